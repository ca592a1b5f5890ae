"""Factories, each in a process of its own."""

import os
import threading

import pytest
from legacy import NewEnv

import compat
from compat.testing import assert_same_episodes

BEFORE = """
import gym
import numpy as np
from gym.utils import seeding

class Mark:
    def __init__(self, place):
        self.place = place

class Walk(gym.Env):
    action_space, observation_space = gym.spaces.Discrete(2), gym.spaces.Discrete(99)
    stride = np.random.randint(1, 10**6)

    def seed(self, seed=None):
        self.np_random, _ = seeding.np_random(seed)

    def reset(self):
        print("a new walk")
        self.place = self.np_random.randint(9)
        return self.place

    def step(self, action):
        self.place += action + self.np_random.randint(3)
        return self.place, self.stride, self.place > 20, {"mark": Mark(self.place)}

assert gym.__version__ == "0.17.3"
gym.register("Walk-v0", entry_point=Walk, max_episode_steps=9)
"""
AFTER = """
import importlib.util
import gymnasium
import numpy as np

class Mark:
    def __init__(self, place):
        self.place = place

class Walk(gymnasium.Env):
    action_space, observation_space = gymnasium.spaces.Discrete(2), gymnasium.spaces.Discrete(99)
    stride = np.random.randint(1, 10**6)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.place = self.np_random.integers(9)
        return self.place, {}

    def step(self, action):
        self.place += action + self.np_random.integers(3)
        return self.place, self.stride, bool(self.place > 20), False, {"mark": Mark(self.place)}

assert importlib.util.find_spec("gym") is None
gymnasium.register("Walk-v0", entry_point=Walk, max_episode_steps=9)
"""


def test_one_package_before_and_after_from_within_a_strict_run(tmp_path, command):
    for name, source in [("before", BEFORE), ("after", AFTER), (".", "raise SystemExit(9)")]:
        (tmp_path / name).mkdir(exist_ok=True)
        (tmp_path / name / "walks.py").write_text(source)
    (tmp_path / "prove.py").write_text(
        "import compat\n"
        "compat.testing.assert_same_episodes('walks:Walk-v0', 'walks:Walk-v0', steps=40,\n"
        "    gym=(None, False), path=('before', 'after'), same_stream=True)\n"
    )
    done = command("run", "--gym", "0.17", "--strict", "--report", "uses", "prove.py")
    assert done.stderr.count("a new walk") > 9
    assert "GYM" not in done.stderr + (tmp_path / "uses").read_text()


def short_env():
    return NewEnv(SHORT)


SHORT = 3


def test_a_test_files_own_function_against_an_env_in_this_process():
    with pytest.raises(AssertionError, match=r"seed 0, step 3 .* in terminated"):
        assert_same_episodes(short_env, NewEnv(), policy=lambda env, observation: 0)


@pytest.mark.parametrize(
    ("factory", "message"),
    [
        (lambda: 1 / 0, r"(?s)Env b raised ZeroDivisionError.* before any reset.*Traceback"),
        (lambda: os._exit(7), "process of env b ended with status 7"),
        (lambda lock=threading.Lock(): None, "for env b cannot be sent"),  # noqa: B008
    ],
)
def test_a_factory_that_fails(factory, message):
    with pytest.raises(compat.CompatError, match=message):
        assert_same_episodes(NewEnv(), factory)
