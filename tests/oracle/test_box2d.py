"""Box2D envs against the release's own, with one Box2D under both."""

import gym
import numpy as np
import pytest

from compat.config import chosen_gym
from compat.registry import EnvRegistry

RELEASE = chosen_gym(gym.__version__)
registry = gym.envs.registry
KNOWN = registry if isinstance(registry, dict) else registry.env_specs
IDS = ["LunarLander-v2", "LunarLanderContinuous-v2", "BipedalWalker-v3"]


def run(env, seed, actions):
    if RELEASE.seed_method:
        env.seed(seed)
        observations = [env.reset()]
    else:
        observations = [env.reset(seed=seed)[0]]
    rewards = []
    for action in actions:
        observation, reward, *flags, _ = env.step(action)
        observations.append(observation), rewards.append(reward)
        if any(flags):
            env.reset()
    return np.array(observations), np.array(rewards)


@pytest.mark.parametrize("id", [id for id in IDS if id in KNOWN])
def test_trajectories(id):
    theirs, ours = gym.make(id), EnvRegistry.of(RELEASE).make(id)
    ours.action_space.seed(0)
    actions = [ours.action_space.sample() for _ in range(400)]
    (expected, expected_rewards), (found, rewards) = (
        run(env, 1, actions) for env in (theirs, ours)
    )
    assert found.dtype == expected.dtype
    assert np.array_equal(found, expected)
    assert np.array_equal(rewards, expected_rewards)
