import os

import gym
import numpy as np
import pytest
from same import assert_same

from compat.config import chosen_gym
from compat.registry import EnvRegistry

OURS = EnvRegistry.of(chosen_gym(gym.__version__))
IDS = [id for id, spec in OURS.items() if "unittest" in spec.entry_point]

if IDS:

    @pytest.mark.parametrize("random_colors", [False, True])
    @pytest.mark.parametrize("id", IDS)
    def test_episodes(id, random_colors):
        envs = OURS.make(id), gym.make(id)
        assert envs[0].metadata == envs[1].metadata
        for seed in range(100 if os.environ.get("GYM_COMPAT_FULL") else 1):
            for env in envs:
                env.unwrapped.use_random_colors = random_colors
                env.seed(seed)
            done = True
            for action in np.random.default_rng(seed).integers(envs[1].action_space.n, size=1000):
                if done:
                    assert_same(*(env.reset() for env in envs))
                ours, theirs = (env.step(action) for env in envs)
                assert_same(ours, theirs)
                done = theirs[2]
        assert_same(*(env.render("rgb_array") for env in envs))
