"""Lockstep for vector, parallel and AEC envs."""

import gymnasium
import numpy as np
import pettingzoo
import pytest
from legacy import NewEnv

from compat.testing import assert_same_episodes


class Member(NewEnv):
    def __init__(self, length):
        super().__init__(length)
        self.metadata = dict(self.metadata)  # Gymnasium writes the autoreset mode into it.


def vector(length=5, **options):
    return gymnasium.vector.SyncVectorEnv([lambda: Member(5), lambda: Member(length)], **options)


class Race(pettingzoo.ParallelEnv):
    metadata = {"name": "race", "render_modes": []}
    possible_agents = ["hare", "tortoise"]
    render_mode = None

    def __init__(self, length=5):
        self.lengths = {"hare": 2, "tortoise": length}
        self.space = gymnasium.spaces.Discrete(9)

    def observation_space(self, agent):
        return self.space

    action_space = observation_space

    def reset(self, seed=None, options=None):
        if seed is not None:
            self.np_random = np.random.default_rng(seed)
        self.agents, self.steps = list(self.possible_agents), 0
        return self.observe(), {agent: {} for agent in self.agents}

    def observe(self):
        return {agent: self.np_random.integers(9) for agent in self.agents}

    def step(self, actions):
        assert list(actions) == self.agents
        self.steps += 1
        seen = self.observe()
        ended = {agent: self.steps >= self.lengths[agent] for agent in self.agents}
        self.agents = [agent for agent in self.agents if not ended[agent]]
        rewards = {agent: float(action) for agent, action in actions.items()}
        return seen, rewards, ended, dict.fromkeys(seen, False), {agent: {} for agent in seen}


def turns(length=5):
    return pettingzoo.utils.parallel_to_aec(Race(length))


@pytest.mark.parametrize(
    ("make", "place"),
    [
        (vector, r"step 4 .* in (observation|terminated)\[1"),
        (Race, r"step 4 .* in agents"),
        (turns, r"step 7 .* in terminated"),
    ],
)
def test_each_kind_is_played_through_several_episodes(make, place):
    assert_same_episodes(make(), make(), seeds=[0], steps=25)
    with pytest.raises(AssertionError, match=place):
        assert_same_episodes(make(), make(4))


@pytest.mark.skipif(not hasattr(gymnasium.vector, "AutoresetMode"), reason="needs Gymnasium 1.1")
def test_vector_envs_must_restart_alike_and_are_reset_if_they_do_not():
    manual = {"autoreset_mode": gymnasium.vector.AutoresetMode.DISABLED}
    assert_same_episodes(vector(**manual), vector(**manual), steps=12)
    with pytest.raises(AssertionError, match="before any reset, in autoreset_mode"):
        assert_same_episodes(vector(), vector(**manual))


def test_envs_of_two_kinds_differ():
    with pytest.raises(AssertionError, match="in kind:\n  a: 'parallel'\n  b: 'AEC'"):
        assert_same_episodes(Race(), turns())
