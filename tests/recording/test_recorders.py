"""What all recorders share, and VideoRecorder, RecordVideo and record."""

import copy
import json
import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from filming import NewCounter, OldCounter, always, decode, numbers_in, run_episodes, times_in
from legacy import MiddleEnv
from old_games import RunnersAtOnce, RunnersInTurns
from same import assert_same

import compat
from compat.config import using_gym

WRAPPERS = {
    "Monitor": lambda env, folder: compat.Monitor(env, folder, always),
    "RecordVideo": lambda env, folder: compat.RecordVideo(env, folder, always),
    "record": lambda env, folder: compat.record(env, folder, episode_trigger=True),
}
each_wrapper = pytest.mark.parametrize("wrap", WRAPPERS.values(), ids=WRAPPERS)
Autoreset = getattr(gymnasium.wrappers, "Autoreset", None) or gymnasium.wrappers.AutoResetWrapper


def videos(folder):
    return {path.stem: numbers_in(path) for path in sorted(folder.glob("*.mp4"))}


def film_by_hand(env, folder):
    with compat.VideoRecorder(env, folder / "a.mp4") as recorder:
        env.reset(), recorder.capture_frame()
        for _ in range(env.length):
            env.step(0), recorder.capture_frame()


FILMERS = {
    **{
        name: lambda env, folder, wrap=wrap: run_episodes(wrap(env, folder)).close()
        for name, wrap in WRAPPERS.items()
    },
    "VideoRecorder": film_by_hand,
    "evaluate": lambda env, folder: compat.evaluate(lambda _: 0, env, 1, folder=folder),
}


@pytest.mark.parametrize("fps", [5, 30, 50, 60])
@pytest.mark.parametrize("cls", [OldCounter, NewCounter])
@pytest.mark.parametrize("film", FILMERS.values(), ids=FILMERS)
def test_numbered_frames_decode_once_each_and_in_order(film, cls, fps, tmp_path):
    film(cls(70, fps), tmp_path)
    (path,) = tmp_path.glob("*.mp4")
    assert numbers_in(path) == list(range(71))
    assert times_in(path)[-1] == pytest.approx(70 / fps)


@each_wrapper
@pytest.mark.parametrize("cls", [OldCounter, NewCounter])
def test_results_keep_their_shape(wrap, cls, tmp_path):
    with wrap(cls(), tmp_path) as env:
        own = cls()
        assert_same([env.reset(), env.step(0)], [own.reset(), own.step(0)])
        assert isinstance(env, gymnasium.Wrapper) == (cls is NewCounter)
        assert not hasattr(env, "seed")
    assert env.unwrapped.closed == 1


@each_wrapper
def test_gymnasiums_wrappers_go_on_top(wrap, tmp_path, warned):
    modern = gymnasium.make("CartPole-v1")
    with gymnasium.wrappers.TimeLimit(wrap(modern, tmp_path), 500) as env:
        env.reset(seed=1), env.step(0)
        assert (env.spec.id, env.render_mode) == ("CartPole-v1", None)
        assert env.np_random is modern.np_random
        assert env.get_wrapper_attr("gravity") == 9.8
    (path,) = tmp_path.glob("*.mp4")
    assert ([frame.shape for frame in decode(path)], warned.codes) == ([(400, 600, 3)] * 2, [])


@each_wrapper
def test_adapters_go_above_and_below(wrap, tmp_path, warned):
    with compat.upgrade(wrap(MiddleEnv(), tmp_path / "a")) as env:
        assert_same(env.reset(seed=1), MiddleEnv().reset(seed=1, return_info=True))
    with wrap(compat.downgrade(NewCounter()), tmp_path / "b") as env:
        env.seed(1)
        run_episodes(env)
    assert list(videos(tmp_path / "b").values()) == [[0, 1, 2, 3]]
    assert "GYM104" not in warned.codes


@each_wrapper
def test_a_missing_frame_is_skipped(wrap, tmp_path, warned):
    class Blinks(NewCounter):
        def render(self):
            return None if self.shown == 2 else super().render()

    run_episodes(wrap(Blinks(), tmp_path)).close()
    assert (list(videos(tmp_path).values()), warned.codes) == ([[0, 1, 3]], ["GYM906"])


@each_wrapper
@pytest.mark.parametrize("cls", [OldCounter, NewCounter])
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_records_into_files_of_its_own(wrap, cls, clone, tmp_path):
    env = wrap(cls(), tmp_path)
    env.reset()
    twin = clone(env)
    assert type(twin) is type(env)
    for recorder in (twin, env):
        for _ in range(3):
            recorder.step(0)
        run_episodes(recorder).close()
    assert sorted(videos(tmp_path).values()) == [[0, 1, 2, 3], [4, 5, 6, 7], [4, 5, 6, 7]]


class Fixed(NewCounter):
    render_mode = property(lambda self: None, lambda self, mode: mode and self.refuse)


@pytest.mark.parametrize("wrap", [WRAPPERS["RecordVideo"], WRAPPERS["record"]])
def test_a_modern_env_that_cannot_be_filmed_is_refused_at_once(wrap, tmp_path):
    with pytest.raises(compat.CompatError, match=r"Add 'rgb_array' to its metadata"):
        wrap(NewCounter(modes=["human"]), tmp_path)
    with pytest.raises(compat.CompatError, match="Make it with render_mode='rgb_array'"):
        wrap(Fixed(), tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_one_that_only_shows_it_when_drawn_is_refused_at_its_first_frame(tmp_path):
    modern = NewCounter()
    modern.render = lambda: None
    with compat.record(modern, tmp_path) as env, pytest.raises(ValueError, match="render_mode="):
        env.reset()


def test_record_video_follows_the_cubes_with_no_stray_frames(tmp_path):
    run_episodes(compat.RecordVideo(OldCounter(1), tmp_path), 27).close()
    expected = {f"rl-video-episode-{n}": [2 * n, 2 * n + 1] for n in (0, 1, 8)}
    assert videos(tmp_path) == expected
    meta = json.loads((tmp_path / "rl-video-episode-8.meta.json").read_text())
    assert (meta["step_id"], meta["episode_id"], meta["content_type"]) == (8, 8, "video/mp4")


def test_record_video_is_whole_once_the_episode_ends(tmp_path):
    with run_episodes(compat.RecordVideo(NewCounter(), tmp_path)):
        assert videos(tmp_path) == {"rl-video-episode-0": [0, 1, 2, 3]}


def test_record_video_around_an_env_that_was_reset_already(tmp_path):
    env = OldCounter(3)
    env.reset()
    with compat.RecordVideo(env, tmp_path) as env:
        while not env.step(0)[2]:
            pass
    assert videos(tmp_path) == {"rl-video-episode-0": [1, 2, 3]}


def test_record_video_by_steps_and_length(tmp_path):
    env = compat.RecordVideo(OldCounter(3), tmp_path, None, lambda n: n % 5 == 0, 2, "clip")
    run_episodes(env, 3).close()
    assert videos(tmp_path) == {"clip-step-0": [0, 1, 2], "clip-step-5": [6, 7, 8]}


def test_a_short_length_gives_one_video_an_episode(tmp_path):
    run_episodes(compat.RecordVideo(OldCounter(9), tmp_path, always, video_length=2)).close()
    assert videos(tmp_path) == {"rl-video-episode-0": [0, 1, 2]}


def test_a_clash_keeps_the_older_video_with_its_meta_file(tmp_path):
    for length in (1, 2):
        run_episodes(compat.RecordVideo(OldCounter(length), tmp_path, name_prefix="v")).close()
    assert videos(tmp_path) == {"v-episode-0": [0, 1, 2], "v-episode-0-1": [0, 1]}
    assert len(list(tmp_path.glob("v-episode-0*.meta.json"))) == 2


@pytest.mark.parametrize("text", ["../up", "/top", "a/b", "..\\up", "file:x", "a\0b"])
def test_the_users_text_stays_in_the_folder(text, tmp_path):
    folder = tmp_path / "inner"
    run_episodes(compat.RecordVideo(OldCounter(), folder, name_prefix=text)).close()
    run_episodes(compat.Monitor(OldCounter(), folder, uid=text)).close()
    assert {path.parent for path in tmp_path.rglob("*") if path != folder} == {folder}
    assert len(videos(folder)) == 2


@pytest.mark.parametrize("triggers", [(always, always), (True, None)])
def test_bad_triggers(triggers, tmp_path):
    with pytest.raises(AssertionError, match="trigger"):
        compat.RecordVideo(OldCounter(), tmp_path, *triggers)


def test_recorders_can_be_subclassed(tmp_path):
    class Counted(compat.RecordVideo):
        def __init__(self, env, note):
            super().__init__(env, tmp_path, always)
            self.note = note

        def close_video_recorder(self):
            self.note += self.recording
            super().close_video_recorder()

    for cls in (OldCounter, NewCounter):
        with run_episodes(Counted(cls(), 10), 2) as env:
            assert (isinstance(env, Counted), env.note) == (True, 12)


@pytest.mark.parametrize(("output", "expected"), [(60, [0, 0, 1, 1, 2, 2, 3, 3]), (15, [0, 2])])
def test_an_output_rate(output, expected, tmp_path, warned):
    film_by_hand(OldCounter(**{"video.output_frames_per_second": output}), tmp_path)
    assert numbers_in(tmp_path / "a.mp4") == expected
    assert times_in(tmp_path / "a.mp4")[1] == pytest.approx(1 / output)
    assert warned.codes == ["GYM105", "GYM301"]
    assert warned.only("GYM301").lineno == OldCounter.render.__code__.co_firstlineno


def test_video_recorder_paths_and_metadata(tmp_path):
    env = OldCounter()
    env.reset()
    recorder = compat.VideoRecorder(env, None, {"score": np.float32(2)}, base_path=tmp_path / "v")
    recorder.capture_frame()
    recorder.metadata["late"] = np.arange(2)
    recorder.close()
    meta = json.loads((tmp_path / "v.meta.json").read_text())
    assert (meta["score"], meta["late"], env.closed) == (2, [0, 1], 0)
    assert (recorder.functional, recorder.empty, numbers_in(recorder.path)) == (True, False, [0])
    for arguments in ({"path": "a.txt"}, {"path": "a.mp4", "base_path": "a"}):
        with pytest.raises(compat.CompatError):
            compat.VideoRecorder(env, **arguments)


def test_video_recorder_with_no_path_and_no_frames(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    recorder = compat.VideoRecorder(OldCounter())
    recorder.close()
    assert list(tmp_path.iterdir()) == [Path(recorder.metadata_path)]
    meta = json.loads(Path(recorder.metadata_path).read_text())
    assert meta == {"content_type": "video/mp4", "empty": True}


def test_a_video_recorder_that_is_off(tmp_path, warned):
    for env, enabled in [(OldCounter(), False), (OldCounter(modes=["human"]), True)]:
        with compat.VideoRecorder(env, tmp_path / "a.mp4", enabled=enabled) as recorder:
            recorder.capture_frame()
        assert not recorder.enabled
    assert (list(tmp_path.iterdir()), warned.codes.count("GYM908")) == ([], 1)


def test_record_allows_any_reset_and_leaves_no_one_frame_files(tmp_path):
    with compat.record(NewCounter(), tmp_path, episode_trigger=True) as env:
        env.reset(), env.reset(), env.step(0)
        run_episodes(env).step(0)
        env.reset()
    assert list(videos(tmp_path).values()) == [[1, 2], [3, 4, 5, 6]]
    results = compat.load_results(tmp_path)
    assert (results["episode_lengths"], len(results["videos"])) == ([3], 2)
    assert len(list(tmp_path.glob("*.meta.json"))) == 2


def test_record_adds_to_a_folder_in_any_format(tmp_path):
    for format in ("gif", "mkv"):
        run_episodes(compat.record(OldCounter(), tmp_path, format=format, fps=10)).close()
    paths = [video for video, _ in compat.load_results(tmp_path)["videos"]]
    assert sorted(Path(path).suffix for path in paths) == [".gif", ".mkv"]
    assert [times_in(path)[-1] for path in paths] == pytest.approx([0.3, 0.3])


def test_record_goes_under_an_autoreset(tmp_path):
    with compat.record(Autoreset(NewCounter(2)), tmp_path, episode_trigger=True) as env:
        env.reset()
        while env.unwrapped.shown < 5:
            env.step(0)
    assert list(videos(tmp_path).values()) == [[0, 1, 2], [3, 4, 5]]


@pytest.mark.parametrize(("new_step_api", "values"), [(False, 4), (True, 5)])
def test_record_video_chooses_the_steps_shape_in_gym_0_25(new_step_api, values, tmp_path):
    with (
        using_gym("0.25"),
        compat.RecordVideo(OldCounter(), tmp_path, new_step_api=new_step_api) as env,
    ):
        env.reset()
        assert len(env.step(0)) == values


@pytest.mark.parametrize(
    ("make", "action"),
    [
        (lambda: OldCounter(3), lambda env: 0),
        (RunnersAtOnce, lambda env: dict.fromkeys(env.agents, 1)),
        (RunnersInTurns, lambda env: 1),
        (lambda: compat.vector.DummyVecEnv([lambda: OldCounter(3)]), lambda env: [0]),
    ],
)
def test_record_joins_an_episode_that_has_begun(make, action, tmp_path):
    env = make()
    env.reset()
    with compat.record(env, tmp_path) as env:
        for _ in range(3):
            env.step(action(env))
    assert [len(decode(path)) for path in tmp_path.glob("*.mp4")] == [4]
