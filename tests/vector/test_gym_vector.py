"""``gym.vector`` without gym. tests/oracle/test_vector.py compares its numbers with gym's."""

import gymnasium
import numpy as np
import pytest
import vector_envs as toys
from systems import forks_by_default

from compat import spaces
from compat.config import using_gym
from compat.vector.arrays import concatenate
from compat.vector.async_vector_env import AsyncVectorEnv
from compat.vector.batched_spaces import batch_space
from compat.vector.sync_vector_env import SyncVectorEnv
from compat.vector.vector_env import VectorEnvWrapper

kinds = pytest.mark.parametrize("kind", [SyncVectorEnv, AsyncVectorEnv])


@forks_by_default
def test_a_script_with_no_main_guard_warns_at_its_own_lines(python):
    done = python("""
        import compat
        compat.install("0.21")
        import gym
        from gym.vector.utils.shared_memory import create_shared_memory
        gym.register("Mine-v0", entry_point="gym.envs.toy_text:FrozenLakeEnv")
        envs = gym.vector.make("Mine-v0", 2, wrappers=gym.Wrapper, is_slippery=False)
        envs.reset()
        print(envs.step([1, 2])[0])
        envs.close()
    """)
    assert done.stdout == "[4 1]\n"  # One down and one right, on a lake four wide.
    assert "script.py:9: GymDeprecationWarning: GYM101" in done.stderr
    assert "multiprocessing" not in done.stderr


@kinds
def test_the_release_stays_with_the_object(kind):
    with using_gym("0.24"):
        envs = kind([lambda: toys.OldCounter(1)])
    with envs:
        envs.reset()
        assert list(envs.step([0])[3]) == ["terminal_observation", "_terminal_observation"]


@kinds
def test_an_env_of_another_era(kind):
    with kind([toys.NewCounter]) as envs, pytest.raises(ValueError, match=r"compat\.downgrade"):
        envs.step([0])


@kinds
def test_too_few_actions(kind):
    with kind([toys.OldCounter] * 2) as envs, pytest.raises(ValueError, match="given 1 actions"):
        envs.step([0])


def test_a_reward_in_an_array_of_one():
    class Boxed(toys.OldCounter):
        def step(self, action):
            return self.state, np.array([action]), np.array([False]), {}

    with SyncVectorEnv([Boxed, toys.OldCounter]) as envs:
        assert envs.step([3, 4])[1].tolist() == [3, 4]


def test_a_wrapper_shows_the_spaces_and_leaves_the_env_open():
    with SyncVectorEnv([toys.OldCounter] * 2) as envs:
        assert VectorEnvWrapper(envs).observation_space.shape == (2, 2)
        assert not envs.closed


def test_helpers_take_gymnasiums_spaces_and_can_be_extended():
    class Words(spaces.Space):
        pass

    assert batch_space(gymnasium.spaces.Discrete(3), 2) == spaces.MultiDiscrete([3, 3])
    concatenate.register(Words, lambda space, items, out: " ".join(items))
    with using_gym("0.23"):
        assert concatenate(spaces.Tuple([Words()]), [["a"], ["b"]], [None]) == ("a b",)
