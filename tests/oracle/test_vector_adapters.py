"""The vector adapters between real gym's vector envs and Gymnasium's, over one small env."""

from collections import OrderedDict
from functools import partial

import gym
import gymnasium
import numpy as np
import pytest
from same import assert_same, numbers

import compat
from compat.releases import gym_release

VERSION = tuple(map(int, gym_release(gym.__version__).version.split(".")))
pytestmark = [
    pytest.mark.skipif(VERSION < (0, 15, 4), reason="gym.vector is absent or unsettled"),
    pytest.mark.skipif(not hasattr(gymnasium.vector, "AutoresetMode"), reason="needs both modes"),
]
KINDS = ["SyncVectorEnv", "AsyncVectorEnv"]


class Walk:
    """Ends by itself, by its time limit, or by both at once, according to its number."""

    metadata = {"render_modes": ["rgb_array"], "render.modes": ["rgb_array"]}
    render_mode = None
    position = 0

    def __init__(self, number, is_nested):
        spaces = self.spaces
        self.number, self.observation_space = number, spaces.Box(0, 1e6, (2,), np.float32)
        self.action_space = spaces.Discrete(3)
        if is_nested:
            self.action_space = spaces.Dict(OrderedDict(a=spaces.Discrete(3), b=spaces.Discrete(2)))

    def begin(self, seed):
        self.position, self.steps = self.position + 100 if seed is None else seed, 0
        return np.array([self.position, 0], np.float32), {"began": self.position}

    def advance(self, action):
        move = int(action["a"] + 3 * action["b"] if isinstance(action, dict) else action)
        self.position, self.steps = self.position + move, self.steps + 1
        ended = self.steps == 2 + self.number
        info = {"steps": self.steps, **({"odd": True, "name": "x"} if self.number % 2 else {})}
        observation = np.array([self.position, self.steps], np.float32)
        return observation, move / 2, ended and self.number != 1, ended and self.number != 0, info


class NewWalk(Walk, gymnasium.Env):
    spaces = gymnasium.spaces

    def reset(self, *, seed=None, options=None):
        return self.begin(seed)

    def step(self, action):
        return self.advance(action)


class OldWalk(Walk, gym.Env):
    spaces = gym.spaces
    next_seed = None

    def seed(self, seed=None):
        self.next_seed = seed

    def reset(self, seed=None, return_info=False, options=None):
        result = self.begin(self.next_seed if seed is None else seed)
        self.next_seed = None
        return result if return_info or VERSION >= (0, 26) else result[0]

    if VERSION < (0, 26):

        def render(self, mode="human"):
            return np.full((2, 2, 3), self.steps) if mode == "rgb_array" else None

    else:
        render_mode = "rgb_array"

        def render(self):
            return np.full((2, 2, 3), self.steps)

    def step(self, action):
        observation, reward, terminated, truncated, info = step = self.advance(action)
        if VERSION >= (0, 26):
            return step
        if truncated:
            info["TimeLimit.truncated"] = not terminated
        return observation, reward, terminated or truncated, info


def real(kind, is_nested=False):
    return getattr(gym.vector, kind)([partial(OldWalk, n, is_nested) for n in range(3)])


def modern(kind, mode, is_nested=False):
    env_fns = [partial(NewWalk, n, is_nested) for n in range(3)]
    return getattr(gymnasium.vector, kind)(env_fns, autoreset_mode=mode)


def plain(value):
    """Open arrays of objects, and leave out what the order of keys and kind of sequence are."""
    if isinstance(value, dict):
        return {key: plain(value[key]) for key in sorted(value)}
    if isinstance(value, (list, tuple)) or getattr(value, "dtype", None) == np.dtype(object):
        return [plain(item) for item in value]
    return value


def play(envs, actions, seed, *, by_method):
    seen = [envs.seed(seed), envs.reset()] if by_method else [envs.reset(seed=seed)]
    seen += [envs.step(action) for action in actions]
    envs.close()
    return plain(seen)


def samples(space):
    space.seed(3)
    return [space.sample() for _ in range(13)]


@pytest.mark.parametrize("is_nested", [False, True])
@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
@pytest.mark.parametrize("kind", KINDS)
def test_downgraded_is_real_gyms(kind, mode, is_nested):
    theirs, ours = real(kind, is_nested), compat.downgrade(modern(kind, mode, is_nested))
    for name in ("observation_space", "action_space", "single_action_space"):
        assert getattr(ours, name) == getattr(theirs, name)
    arguments = samples(theirs.action_space), [7, 7, 2] if is_nested else 7
    by_method = VERSION < (0, 22) or (VERSION < (0, 26) and is_nested)
    assert_same(*(play(envs, *arguments, by_method=by_method) for envs in (ours, theirs)))


@pytest.mark.parametrize("is_nested", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_upgraded_is_gymnasiums(kind, is_nested):
    theirs, ours = modern(kind, "SameStep", is_nested), compat.upgrade(real(kind, is_nested))
    assert isinstance(ours, gymnasium.vector.VectorEnv)
    assert ours.metadata["autoreset_mode"] is theirs.metadata["autoreset_mode"]
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    seed = [7, 7, 2] if is_nested else 7
    assert_same(ours.reset(seed=seed)[0], theirs.reset(seed=seed)[0])
    for action in samples(theirs.action_space):
        *got, infos = ours.step(action)
        *expected, their_infos = theirs.step(action)
        if VERSION < (0, 26):  # Four values cannot say "terminated and truncated".
            expected[3] &= ~expected[2]
        assert_same(got, expected)
        ended = np.flatnonzero(expected[2] | expected[3])
        assert ("final_obs" in infos) == bool(len(ended))
        for row in ended:
            assert infos["final_info"]["steps"][row] == their_infos["final_info"]["steps"][row]
            if VERSION < (0, 22) and kind == "AsyncVectorEnv":
                with pytest.raises(compat.CompatError, match="threw this episode's last obs"):
                    np.asarray(infos["final_obs"][row])
            else:
                assert numbers(infos["final_obs"][row]) == numbers(their_infos["final_obs"][row])
    ours.close()
    theirs.close()


@pytest.mark.parametrize("kind", KINDS)
def test_there_and_back(kind):
    theirs = real(kind)
    arguments = samples(theirs.action_space), 7
    both = compat.downgrade(compat.upgrade(real(kind))), theirs
    assert_same(*(play(envs, *arguments, by_method=VERSION < (0, 22)) for envs in both))


@pytest.mark.parametrize("kind", KINDS)
def test_frames_of_real_gyms(kind):
    envs = real(kind)
    film = partial(compat.evaluate, lambda _: [0] * 3, envs, 3, frames=True, tiled=False)
    if kind == "AsyncVectorEnv" and VERSION < (0, 22):
        with pytest.raises(compat.CompatError, match="AsyncVectorEnv cannot render"):
            film()
    else:
        shown = [[frame[0, 0, 0] for frame in frames] for frames in film().frames]
        has_last = kind == "SyncVectorEnv"
        assert shown == [list(range(length + has_last)) for length in (2, 3, 4)]
    envs.close()
