import runpy
import sys
import tempfile
import threading
from pathlib import Path

import av
import numpy as np
import pytest
from filming import decode, number_on, numbered, numbers_in, times_in

import compat


def write(path, frames, **settings):
    with compat.VideoWriter(path, **settings) as video:
        for frame in frames:
            video.write(frame)
    return path


@pytest.mark.parametrize("extension", ["mp4", "mkv", "gif", "MP4"])
@pytest.mark.parametrize("fps", [5, 29.97, 30, 50, 60])
def test_each_frame_once_in_order_and_on_time(extension, fps, tmp_path):
    path = write(tmp_path / f"a.{extension}", map(numbered, range(70)), fps=fps)
    assert numbers_in(path) == list(range(70))
    assert times_in(path) == pytest.approx([n / fps for n in range(70)], abs=0.0101)


@pytest.mark.parametrize("extension", ["mp4", "mkv", "gif"])
def test_one_frame_and_repeated_frames(extension, tmp_path):
    assert numbers_in(write(tmp_path / f"a.{extension}", [numbered(5)])) == [5]
    assert numbers_in(write(tmp_path / f"b.{extension}", [numbered(5)] * 4)) == [5] * 4


def test_browsers_can_play_it_even_at_an_odd_size(tmp_path):
    path = write(tmp_path / "a.mp4", [np.full((17, 21, 3), 200, np.uint8)])
    with av.open(str(path)) as container:
        codec = container.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt, codec.height, codec.width) == ("h264", "yuv420p", 18, 22)
    assert np.abs(decode(path)[0] - 200.0).max() < 4


def test_a_closed_mp4_is_an_ordinary_one_that_seeks(tmp_path):
    path = write(tmp_path / "a.mp4", map(numbered, range(600)))
    content = path.read_bytes()
    assert b"moof" not in content
    assert content.index(b"moov") < content.index(b"mdat")  # It plays while it downloads.
    with av.open(str(path)) as container:
        (stream,) = container.streams
        stream.codec_context.thread_count = 1  # See frames_in.
        assert (stream.frames, stream.duration * stream.time_base) == (600, 20)
        container.seek(int(19 / stream.time_base), stream=stream)
        frame = next(container.decode(stream))
    assert 300 < number_on(frame.to_ndarray(format="rgb24")) == round(frame.time * 30) <= 570


def test_a_still_scene_costs_a_few_bytes_a_frame(tmp_path):
    assert write(tmp_path / "a.mp4", [numbered(5)] * 300).stat().st_size < 300 * 30


COLOUR = np.tile(np.uint8([255, 102, 0]), (16, 16, 1))
GREY = np.full((16, 16, 3), 102, np.uint8)


@pytest.mark.parametrize(
    ("frame", "expected"),
    [
        (np.dstack([COLOUR, np.zeros((16, 16), np.uint8)]), COLOUR),
        (COLOUR / 255, COLOUR),
        (COLOUR.astype(np.float32), COLOUR),
        (COLOUR.astype(np.int64) + [50, 0, -9], COLOUR),  # noqa: RUF005
        (COLOUR.astype(np.uint16), COLOUR),
        (COLOUR * [1, 1, np.nan], COLOUR),
        (COLOUR.tolist(), COLOUR),
        (np.ascontiguousarray(COLOUR[..., ::-1])[..., ::-1], COLOUR),
        (np.asfortranarray(COLOUR), COLOUR),
        (GREY[..., 0], GREY),
        (GREY[..., :1], GREY),
        (np.full((16, 16), 0.4), GREY),
        (np.ones((16, 16), bool), np.full((16, 16, 3), 255)),
    ],
)
def test_kinds_of_frame(frame, expected, tmp_path):
    assert np.array_equal(decode(write(tmp_path / "a.mp4", [frame], lossless=True))[0], expected)
    lossy = decode(write(tmp_path / "b.mp4", [frame]))[0]
    assert np.abs(lossy - expected.astype(float)).max() < 6


def test_a_dark_float_frame_does_not_flash(tmp_path):
    frames = [np.full((8, 8), 200.0), np.full((8, 8), 1.0)]
    assert [f.max() for f in decode(write(tmp_path / "a.mkv", frames, lossless=True))] == [200, 1]


@pytest.mark.parametrize("extension", ["mp4", "mkv"])
def test_lossless_keeps_noise_exactly(extension, tmp_path):
    noise = np.random.default_rng(0).integers(0, 256, (5, 17, 21, 3), np.uint8)
    assert np.array_equal(decode(write(tmp_path / f"a.{extension}", noise, lossless=True)), noise)


def test_a_gif_keeps_a_few_colours_exactly(tmp_path):
    frames = [COLOUR, GREY, np.vstack([COLOUR[:8], GREY[:8]])]
    assert np.array_equal(decode(write(tmp_path / "a.gif", frames)), frames)


def test_a_gif_shows_each_frame_as_written_while_palettes_come_and_go(tmp_path):
    random = np.random.default_rng(0)
    palettes = [random.integers(0, 256, (count, 3), np.uint8) for count in (2, 2, 3, 256)]
    frames = [
        palettes[which][random.permutation(256).reshape(16, 16) % len(palettes[which])]
        for which in (0, 0, 1, 0, 0, 2, 3, 0, 3, 3, 1, 1, 0)
    ]
    assert np.array_equal(decode(write(tmp_path / "a.gif", frames)), frames)


def test_a_gif_of_more_than_256_colours_is_near(tmp_path):
    ramp = np.dstack([*np.mgrid[:32, :32] * 4, np.zeros((32, 32))]).astype(np.uint8)
    frames = np.array([ramp, 255 - ramp, ramp, ramp * 0, ramp])
    errors = np.abs(decode(write(tmp_path / "a.gif", frames)) - frames.astype(int))
    assert errors.mean(axis=(1, 2, 3)).max() < 4


def test_a_size_that_changes(tmp_path, warned):
    doubled = numbered(7).repeat(2, 0).repeat(2, 1)
    path = write(tmp_path / "a.mp4", [numbered(6), doubled, numbered(8, height=16)])
    assert numbers_in(path) == [6, 7, 8]
    assert decode(path)[2][:6].max() < 16
    assert warned.codes == ["GYM907"]


@pytest.mark.parametrize(
    "bad", [None, "text", np.zeros(5), np.zeros((3, 32, 96)), np.zeros((0, 4, 3)), [[1], [1, 2]]]
)
def test_a_bad_frame_warns_and_is_skipped(bad, tmp_path, warned):
    assert numbers_in(write(tmp_path / "a.mp4", [bad, numbered(1), bad, numbered(2)])) == [1, 2]
    assert warned.only("GYM906").filename == __file__


def test_older_files_get_a_suffix(tmp_path):
    for number in range(3):
        write(tmp_path / "a.mp4", [numbered(number)])
    found = {path.name: numbers_in(path) for path in tmp_path.iterdir()}
    assert found == {"a-1.mp4": [0], "a-2.mp4": [1], "a.mp4": [2]}


def test_two_open_writers_of_one_name(tmp_path):
    first, second, idle = (compat.VideoWriter(tmp_path / "a.mp4") for _ in range(3))
    first.write(numbered(1)), second.write(numbered(2))
    first.close(), second.close(), idle.close()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a-1.mp4", "a.mp4"]
    assert (numbers_in(first.path), numbers_in(second.path)) == ([1], [2])


@pytest.mark.parametrize("name", ["file:a.mp4", "pipe:1.mp4", "new/é %d/é %d.mp4"])
def test_a_name_is_only_ever_a_local_file(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(name, [numbered(3)])
    assert numbers_in(tmp_path / name) == [3]


def test_closing(tmp_path):
    threads = threading.active_count()
    video = compat.VideoWriter(tmp_path / "a.mp4")
    video.write(numbered(1))
    assert threading.active_count() == threads + 1
    video.close(), video.close()
    assert threading.active_count() == threads
    with pytest.raises(ValueError, match="is closed"):
        video.write(numbered(2))
    assert not write(tmp_path / "empty.mp4", []).exists()


def test_a_writer_that_is_dropped_finishes(tmp_path):
    video = compat.VideoWriter(tmp_path / "a.mp4")
    for number in range(20):
        video.write(numbered(number))
    del video
    assert numbers_in(tmp_path / "a.mp4") == list(range(20))


@pytest.mark.parametrize(
    ("name", "settings", "builtin", "words"),
    [
        ("a.avi", {}, ValueError, "Use one of .mp4, .mkv, .gif"),
        ("a.gif", {"lossless": True}, ValueError, "cannot be lossless"),
        ("a.mp4", {"fps": 0}, ValueError, "0 is not a frame rate"),
        ("a.mp4", {"fps": "30"}, ValueError, "not a frame rate"),
        ("a.mp4/b.mp4", {}, OSError, "Cannot write .*b.mp4"),
    ],
)
def test_bad_arguments_touch_nothing(name, settings, builtin, words, tmp_path):
    (tmp_path / "a.mp4").write_text("precious")
    with pytest.raises(builtin, match=words) as raised:
        compat.VideoWriter(tmp_path / name, **settings)
    assert isinstance(raised.value, compat.CompatError)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_without_pyav(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.raises(ImportError, match=r"gym-compat\[video\]"):
        compat.VideoWriter(tmp_path / "a.mp4")


def test_the_case_of_a_colour_that_comes_and_goes(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    runpy.run_path(str(Path(__file__).parent / "cases" / "gif_palette_returns.py"))
