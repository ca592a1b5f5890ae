import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from filming import NewCounter, OldCounter, number_on, numbers_in, run_episodes
from PIL import Image

import compat

Autoreset = getattr(gymnasium.wrappers, "Autoreset", None) or gymnasium.wrappers.AutoResetWrapper
TWO_EPISODES = [[0, 1, 2, 3], [4, 5, 6, 7]]
each_era = pytest.mark.parametrize("cls", [OldCounter, NewCounter])


def numbers(episodes):
    return [[number_on(frame) for frame in frames] for frames in episodes]


def idle(observation):
    return 0


@each_era
def test_episode_frames(cls):
    env = run_episodes(compat.EpisodeFrames(cls()), 2)
    env.reset(), env.reset()
    assert numbers(env.episodes) == TWO_EPISODES
    env.step(0)
    assert numbers(env.episodes)[2] == [9, 10]


def test_episode_frames_keeps_the_latest():
    env = run_episodes(compat.EpisodeFrames(OldCounter(1), max_episodes=2), 5)
    assert numbers(env.episodes) == [[6, 7], [8, 9]]
    with pytest.raises(ValueError, match="cannot keep 0"):
        compat.EpisodeFrames(OldCounter(), max_episodes=0)


def test_episode_frames_under_a_vector_env_or_over_an_autoreset():
    under, over = compat.EpisodeFrames(NewCounter()), compat.EpisodeFrames(Autoreset(NewCounter()))
    vector = gymnasium.vector.SyncVectorEnv([lambda: under])
    vector.reset(), over.reset()
    while under.unwrapped.shown < 7:
        vector.step([0]), over.step(0)
    assert numbers(under.episodes) == numbers(over.episodes) == TWO_EPISODES


@each_era
def test_returns_lengths_and_frames(cls):
    env = cls()
    result = compat.evaluate(idle, env, 2, frames=True)
    assert (result.returns, result.lengths) == (pytest.approx([0.3, 0.3]), [3, 3])
    assert (numbers(result.frames), env.closed) == (TWO_EPISODES, 0)
    assert compat.evaluate(idle, cls(modes=[])).lengths == [3] * 10


def test_videos_and_png_folders(tmp_path):
    videos = compat.evaluate(idle, Autoreset(NewCounter()), 2, folder=tmp_path)
    assert ([numbers_in(path) for path in videos.paths], videos.frames) == (TWO_EPISODES, [])
    compat.evaluate(idle, OldCounter(9), 1, folder=tmp_path, format="png")
    result = compat.evaluate(idle, OldCounter(), 2, frames=True, folder=tmp_path, format="png")
    for folder, frames in zip(result.paths, result.frames):
        pictures = [np.asarray(Image.open(path)) for path in sorted(Path(folder).iterdir())]
        assert np.array_equal(pictures, frames)
    assert len(list((tmp_path / "episode-0-1").iterdir())) == 10


def test_callbacks():
    first, second = [], []
    env = gymnasium.wrappers.TimeLimit(NewCounter(), 2)
    compat.evaluate(
        lambda obs: obs % 2, env, 2, frames=True, callbacks=[first.append, second.append]
    )
    seen = [(r.episode, r.step, r.observation, r.action, r.truncated) for r in first]
    assert seen == [
        (0, 0, 1, 0, False),
        (0, 1, 2, 1, True),
        (1, 0, 4, 1, False),
        (1, 1, 5, 0, True),
    ]
    assert [number_on(record.frame) for record in second] == [1, 2, 4, 5]


def test_the_seed_goes_to_the_first_reset_only():
    own, lengths = gymnasium.make("CartPole-v1"), []
    for episode in range(6):
        own.reset(seed=None if episode else 3)
        lengths.append(next(n for n in range(1, 99) if own.step(0)[2]))
    assert len(set(lengths)) > 1
    assert compat.evaluate(idle, gymnasium.make("CartPole-v1"), 6, seed=3).lengths == lengths


def test_models_with_predict():
    calls, actions = [], []

    class Recurrent:
        def predict(self, observation, state=None, episode_start=None, deterministic=False):
            calls.append((state, bool(episode_start[0]), deterministic))
            return 1, observation

        def __call__(self, observation):
            raise AssertionError

    class GivesPairs:
        def predict(self, observation):
            return 1, 0

    for model in (Recurrent(), GivesPairs()):
        compat.evaluate(model, NewCounter(2), 2, callbacks=[lambda r: actions.append(r.action)])
    assert calls == [(None, True, True), (0, False, True), (None, True, True), (3, False, True)]
    assert actions == [1] * 4 + [(1, 0)] * 4


def test_a_policy_that_raises_leaves_a_whole_video(tmp_path):
    with pytest.raises(ZeroDivisionError):
        compat.evaluate(lambda obs: 0 // (2 - obs), OldCounter(), folder=tmp_path)
    assert numbers_in(tmp_path / "episode-0.mp4") == [0, 1, 2]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"policy": 3}, "not a policy"),
        ({"episodes": 1.5}, "cannot play 1.5"),
        ({"callbacks": [3]}, "callbacks must be"),
        ({"folder": "unused", "format": "avi"}, "cannot end in '.avi'"),
        ({"env": OldCounter(modes=[]), "frames": True}, "nothing to record"),
    ],
)
def test_bad_arguments(arguments, words):
    with pytest.raises(compat.CompatError, match=words):
        compat.evaluate(**{"policy": idle, "env": OldCounter(), **arguments})


def test_a_progress_bar_on_a_terminal_only(capsys, monkeypatch):
    compat.evaluate(idle, NewCounter(), 2)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    compat.evaluate(idle, NewCounter(), 2)
    assert "2/2" in capsys.readouterr().err


def test_on_a_server_with_no_display(python):
    script = """
        import compat, gymnasium
        env = compat.EpisodeFrames(gymnasium.make("CartPole-v1"))
        result = compat.evaluate(lambda obs: 0, env, 1, frames=True, seed=1)
        assert len(env.episodes[0]) == len(result.frames[0]) == result.lengths[0] + 1
        assert result.frames[0][0].std() > 0
    """
    done = python(script, SDL_VIDEODRIVER=None, DISPLAY=None, WAYLAND_DISPLAY=None)
    assert "GYM" not in done.stderr
