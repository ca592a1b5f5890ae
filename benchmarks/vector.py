"""A step of the stand-in's vector envs, beside real gym 0.21's.

Run it with `tox -e bench-0.21.0 -- vector`. Both step one env that does next to nothing, so
that the figures are the vector envs' own cost.
"""

import statistics
import time
import warnings
from functools import partial

import gym
import numpy as np
from report import heading, table

from compat import spaces
from compat.config import using_gym
from compat.vector.async_vector_env import AsyncVectorEnv
from compat.vector.sync_vector_env import SyncVectorEnv

ROUNDS, SECONDS_A_ROUND = 30, 0.02
OBSERVATIONS = {
    "4 floats": np.zeros(4, np.float32),
    "84x84x4 bytes": np.zeros((84, 84, 4), np.uint8),
}


class Idle:
    metadata = {}

    def __init__(self, spaces, observation):
        self.observation_space = spaces.Box(0, 1, observation.shape, observation.dtype)
        self.action_space = spaces.Discrete(2)
        self.observation = observation

    def reset(self):
        self.steps = 0
        return self.observation

    def step(self, action):
        self.steps += 1
        return self.observation, 1.0, self.steps == 20, {}

    def close(self):
        pass


def microseconds_a_step(envs, steps):
    actions = np.zeros(envs.num_envs, np.int64)
    start = time.perf_counter()
    for _ in range(steps):
        envs.step(actions)
    return (time.perf_counter() - start) / steps * 1e6


def compare(kind, count, name):
    ours = kind([partial(Idle, spaces, OBSERVATIONS[name])] * count)
    real = getattr(gym.vector, kind.__name__)(
        [partial(Idle, gym.spaces, OBSERVATIONS[name])] * count
    )
    with ours, real:
        for envs in (ours, real):
            envs.reset()
            cost = microseconds_a_step(envs, 20)
        steps = max(int(SECONDS_A_ROUND * 1e6 / cost), 5)
        # Interleaved, so that a busy spell falls on both alike.
        rounds = [[microseconds_a_step(e, steps) for e in (ours, real)] for _ in range(ROUNDS)]
    mine, theirs = map(statistics.median, zip(*rounds))
    return f"`{kind.__name__}`", count, name, f"{mine:.0f}", f"{theirs:.0f}", f"{mine / theirs:.2f}"


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    heading("gymnasium", "numpy")
    with using_gym(gym.__version__):
        table(
            ["Class", "Envs", "Observation", "Ours, µs", f"gym {gym.__version__}, µs", "Ratio"],
            (
                compare(kind, count, name)
                for kind in (SyncVectorEnv, AsyncVectorEnv)
                for count in (8, 80)
                for name in OBSERVATIONS
            ),
        )
