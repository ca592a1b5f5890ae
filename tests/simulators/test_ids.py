"""Every family's ids run, repeat, draw and copy."""

import copy

import numpy as np
import pytest

import compat
from compat.envs.families import simulator_ids
from compat.releases import gym_release

pytestmark = pytest.mark.filterwarnings("ignore")
IDS = [
    spec.id
    for spec in simulator_ids(gym_release("0.19"))
    if (spec.kwargs or {}).get("game", "pong") == "pong"
    and not any(word in spec.id for word in ("Dense", "Rotate", "Full", "Block"))
]


@pytest.mark.parametrize("id", IDS)
def test_each_id_runs_and_repeats(id, make):
    def run():
        env = make(id, "0.19")
        env.seed(1), env.action_space.seed(1)
        return [env.reset(), *(env.step(env.action_space.sample())[0] for _ in range(2))]

    np.testing.assert_equal(run(), run())


@pytest.mark.parametrize("gym", ["0.10", "0.21", "0.23", "0.25", "0.26"])
@pytest.mark.parametrize(
    "id", ["LunarLander-v2", "BipedalWalker-v3", "CarRacing-v1", "Pong-v4", "Hopper-v2"]
)
def test_each_family_draws_in_each_era(id, gym):
    with compat.make(id, gym=gym, render_mode="rgb_array") as env:
        env.reset(seed=1), env.step(env.action_space.sample())
        frame = env.render()
        assert (frame.ndim, frame.dtype) == (3, np.uint8)
        assert frame.std() > 0


@pytest.mark.parametrize("id", ["LunarLander-v2", "Pong-v4", "Hopper-v3", "FetchReach-v1"])
def test_a_copy_plays_as_the_original_does(id, make):
    env = make(id, "0.21")
    twin = copy.deepcopy(env)
    env.seed(1), twin.seed(1)
    np.testing.assert_equal(twin.reset(), env.reset())


@pytest.mark.parametrize(
    ("id", "gym", "words"),
    [
        ("LunarLander-v2", "0.17", None),
        ("BipedalWalker-v3", "0.26", None),
        ("Pong-v0", "0.17", None),
        ("MsPacman-v4", "0.21", None),
        ("Reacher-v2", "0.21", None),
        ("Swimmer-v4", "0.26", None),
        ("CarRacing-v0", "0.21", "pixels"),
        ("BipedalWalker-v2", "0.21", "--gym 0.15.4"),
        ("Amidar-v4", "0.17", "amidar. Its screen had 250 lines, and now has 210"),
        ("Adventure-v4", "0.17", "presses reset"),
        ("Hopper-v2", "0.21", "a long episode"),
        ("Reacher-v1", "0.21", "MuJoCo 1.31"),
    ],
)
def test_the_warning_names_the_difference_or_is_silent(id, gym, words, make, differences):
    make(id, gym).reset()
    assert [words in text for text in differences()] == ([True] if words else [])
