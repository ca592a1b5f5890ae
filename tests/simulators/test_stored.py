"""Simulator envs that a release pickled open in every later one.

Run this file with a path, in the row simulators-lowest, to write another sample.
As in gym, the simulation of a copy starts afresh,
and keeps its arguments, its wrappers and its random stream.
"""

import pickle
import sys
from pathlib import Path

import numpy as np
import pytest

from compat.registry import EnvRegistry
from compat.releases import gym_release

STORED = Path(__file__).parents[1] / "stored" / "simulators"
ENVS = [
    ("0.17", "LunarLanderContinuous-v2", {}),
    ("0.26", "LunarLander-v2", {"gravity": -5.0}),
    ("0.21", "BipedalWalkerHardcore-v3", {}),
    ("0.21", "CarRacing-v0", {"verbose": 0}),
    ("0.17", "Ant-v2", {}),
    ("0.21", "Hopper-v3", {"reset_noise_scale": 0.1}),
    ("0.26", "Ant-v4", {"use_contact_forces": True}),
    ("0.26", "Reacher-v4", {}),
    ("0.17", "BreakoutNoFrameskip-v4", {}),
    ("0.26", "ALE/Pong-v5", {"obs_type": "ram", "repeat_action_probability": 0.0}),
]
pytestmark = pytest.mark.filterwarnings("ignore")


def make(gym, id, arguments):
    return EnvRegistry.of(gym_release(gym)).make(id, **arguments)


def play(env, gym):
    first = env.reset(seed=3)[0] if gym == "0.26" else (env.seed(3), env.reset())[1]
    env.action_space.seed(3)
    return [first, *(env.step(env.action_space.sample())[0] for _ in range(10))]


@pytest.mark.parametrize("index", range(len(ENVS)), ids=[id for _, id, _ in ENVS])
@pytest.mark.parametrize("path", sorted(STORED.glob("*.pkl")), ids=lambda path: path.name)
def test_it_opens_and_plays_as_a_new_one(path, index):
    stored, new = pickle.loads(pickle.loads(path.read_bytes())[index]), make(*ENVS[index])
    assert (type(stored.unwrapped), stored.spec.id) == (type(new.unwrapped), new.spec.id)
    assert np.array_equal(play(stored, ENVS[index][0]), play(new, ENVS[index][0]))


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(pickle.dumps([pickle.dumps(make(*env)) for env in ENVS]))
