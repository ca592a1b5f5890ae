"""Other writers and readers of the same files. Windows renames and deletes no file that is open."""

import json
import os
import sys
from contextlib import ExitStack, contextmanager

import pytest
from filming import OldCounter, always, numbered, numbers_in, run_episodes

import compat
from compat.recording.monitor_files import run


@pytest.fixture
def reading(monkeypatch):
    """Hold files open within a block, under Windows' rules on every system."""
    held = set()

    def refusing(function):
        def call(*paths, **settings):
            if held.intersection(map(os.fspath, paths)):
                raise PermissionError(13, "The file is being used by another process")
            return function(*paths, **settings)

        return call

    for name in () if sys.platform == "win32" else ("rename", "replace", "unlink", "remove"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))

    @contextmanager
    def hold(*paths):
        with ExitStack() as stack:
            for path in paths:
                stack.enter_context(open(path, "rb"))
            held.update(map(os.fspath, paths))
            stack.callback(held.clear)
            yield

    return hold


def videos_in(folder):
    return {path.name: numbers_in(path) for path in folder.glob("*.mp4")}


def test_two_recorders_in_one_folder_each_keep_their_own_paths(tmp_path):
    envs = [compat.RecordVideo(OldCounter(length), tmp_path) for length in (1, 2)]
    [env.reset() for env in envs]
    [env.step(0) for env in (*envs, envs[1])]
    assert [numbers_in(env.video_recorder.path) for env in envs] == [[0, 1], [0, 1, 2]]
    assert len(os.listdir(tmp_path)) == 4


def test_a_cell_that_is_run_again_gives_the_name_to_its_new_video(tmp_path):
    for length in (1, 2):
        env = compat.RecordVideo(OldCounter(9), tmp_path)
        env.reset()
        for _ in range(length):
            env.step(0)
    env.close()
    expected = {"rl-video-episode-0.mp4": [0, 1, 2], "rl-video-episode-0-1.mp4": [0, 1]}
    assert videos_in(tmp_path) == expected


@pytest.mark.parametrize("ending", [".mp4", ".meta.json"])
def test_an_older_video_that_is_being_read_keeps_its_name(ending, reading, tmp_path):
    run_episodes(compat.RecordVideo(OldCounter(1), tmp_path)).close()
    with reading(tmp_path / f"rl-video-episode-0{ending}"):
        run_episodes(compat.RecordVideo(OldCounter(2), tmp_path)).close()
    expected = {"rl-video-episode-0.mp4": [0, 1], "rl-video-episode-0-1.mp4": [0, 1, 2]}
    assert (videos_in(tmp_path), len(os.listdir(tmp_path))) == (expected, 4)


def test_a_video_that_is_read_while_it_closes_is_whole(reading, tmp_path):
    video = compat.VideoWriter(tmp_path / "a.mp4")
    with reading(video.path), video:
        for number in range(20):
            video.write(numbered(number))
    assert [numbers_in(path) for path in tmp_path.iterdir()] == [list(range(20))]


def test_statistics_are_written_while_they_are_being_read(reading, tmp_path):
    env = run_episodes(compat.Monitor(OldCounter(), tmp_path, False, write_upon_reset=True))
    (stats,) = tmp_path.glob("*.stats.json")
    with reading(*tmp_path.iterdir()):
        run_episodes(env, 2)
        assert json.loads(stats.read_text())["episode_lengths"] == [3, 3]
        env.close()
    assert json.loads(stats.read_text())["episode_lengths"] == [3, 3, 3]
    assert len(os.listdir(tmp_path)) == 3


@pytest.mark.skipif(sys.platform != "win32", reason="only on Windows can a reader bar writing")
def test_a_reader_that_bars_writing_does_not_stop_the_run(tmp_path):
    import _winapi as api

    with compat.Monitor(OldCounter(), tmp_path, False, write_upon_reset=True) as env:
        path, only_readers = run_episodes(env).stats_recorder.path, 1
        handle = api.CreateFile(path, api.GENERIC_READ, only_readers, 0, api.OPEN_EXISTING, 0, 0)
        run_episodes(env, 2)
        api.CloseHandle(handle)
    assert compat.load_results(tmp_path)["episode_lengths"] == [3, 3, 3]


def test_force_while_an_old_video_is_playing(reading, tmp_path):
    run_episodes(compat.Monitor(OldCounter(1), tmp_path)).close()
    with reading(*tmp_path.glob("*.mp4")):
        run_episodes(compat.Monitor(OldCounter(2), tmp_path, force=True)).close()
    assert [numbers_in(path) for path, _ in compat.load_results(tmp_path)["videos"]] == [[0, 1, 2]]
    with reading(*tmp_path.glob("*.manifest.json")), pytest.raises(OSError, match="close any"):
        compat.Monitor(OldCounter(), tmp_path, force=True)


def test_a_rerun_while_the_older_run_is_being_read(reading, tmp_path, monkeypatch):
    for length in (1, 2):
        monkeypatch.setattr(run, "_monitor_numbers", iter(range(9)))  # As in a new process.
        with reading(*tmp_path.glob("*.mp4")):
            run_episodes(compat.Monitor(OldCounter(length), tmp_path, resume=True)).close()
    results = compat.load_results(tmp_path)
    assert [numbers_in(path) for path, _ in results["videos"]] == [[0, 1], [0, 1, 2]]


def test_a_new_monitor_does_not_list_its_folder(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        for name in ("listdir", "scandir"):
            patch.setattr(os, name, lambda *_: pytest.fail("This costs more with each Monitor."))
        for _ in range(2):
            patch.setattr(run, "_monitor_numbers", iter(range(9)))
            for _ in range(2):
                run_episodes(compat.Monitor(OldCounter(), tmp_path, False, resume=True)).close()
    assert compat.load_results(tmp_path)["episode_lengths"] == [3] * 4


def test_characters_that_windows_reserves_become_underscores(tmp_path):
    name = 'a<>:"/\\|?*b'
    env = compat.RecordVideo(OldCounter(), tmp_path, name_prefix=name)
    run_episodes(compat.Monitor(env, tmp_path, always, uid=name)).close()
    assert ["a_________b" in video for video in videos_in(tmp_path)] == [True, True]
    assert "<video" in env._repr_html_()
