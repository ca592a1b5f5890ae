import distutils.util
import distutils.version
import sys
import types

import distutils_cases
import gym
import pytest

from compat import core, spaces
from compat.config import chosen_gym
from compat.conventions.stack import layers_of
from compat.registry import EnvRegistry

THEIRS = gym.envs.registry
THEIR_SPECS = {s.id: s for s in (THEIRS.values() if isinstance(THEIRS, dict) else THEIRS.all())}


@pytest.fixture
def ours():
    return EnvRegistry.of(chosen_gym())


def outcome(call, *args, **kwargs):
    try:
        return call(*args, **kwargs)
    except Exception as error:
        return [cls.__name__ for cls in type(error).__mro__]


def stack(env):
    return [type(layer).__name__ for layer in layers_of(env)], getattr(env, "_max_episode_steps", 0)


def test_every_id_of_the_release_has_its_limits_or_says_where_it_went(ours):
    for id, theirs in THEIR_SPECS.items():
        if id not in ours:
            with pytest.raises(Exception, match=r"is in gym-|gymnasium-robotics|dropped it"):
                ours.spec(id)
            continue
        for name in ("max_episode_steps", "reward_threshold", "nondeterministic"):
            assert getattr(ours[id], name) == getattr(theirs, name), (id, name)


@pytest.mark.parametrize("id", ["CartPole-v1", "CliffWalking-v0"])
def test_wrapper_stacks(id, ours):
    assert stack(ours.make(id)) == stack(gym.make(id))
    assert stack(ours.spec(id).make()) == stack(gym.spec(id).make())
    assert (ours.make(id).spec is ours.spec(id)) == (gym.make(id).spec is gym.spec(id))
    assert str(ours.make(id)) == str(gym.make(id))


OPTIONS = [
    {"max_episode_steps": 7},
    {"autoreset": True},
    {"disable_env_checker": True},
    {"new_step_api": True},
    {"render_mode": "rgb_array_list"},
    {"apply_api_compatibility": True},
]


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_makes_own_keywords(options, ours):
    theirs = outcome(gym.make, "CartPole-v1", **options)
    found = outcome(ours.make, "CartPole-v1", **options)
    if isinstance(theirs, list):
        assert not isinstance(found, list) or theirs[0] in found
    else:
        assert stack(found) == stack(theirs)


@pytest.mark.parametrize("id", ["Nothing-v0", "CartPole-v9", "Acrobot-v0", "No/Thing-v0", "a b"])
def test_errors(id, ours):
    assert outcome(gym.spec, id)[0] in [*outcome(ours.spec, id), "Error"]


def test_registering(ours, monkeypatch):
    def observed(library, base, space):
        class Made(base):
            observation_space = action_space = space.Discrete(2)

            def __init__(self, a=0, b=0):
                self.given = a, b

        monkeypatch.setitem(sys.modules, "somewhere", types.SimpleNamespace(Made=Made))
        keywords = {"entry_point": "somewhere:Made", "kwargs": {"a": 1, "b": 2}}
        library.register(id="Mine-v0", **keywords)
        env = library.make("Mine-v0", b=3)
        again = outcome(library.register, id="Mine-v0", **keywords)
        kwargs = getattr(env.spec, "kwargs", None) or env.spec._kwargs
        return env.unwrapped.given, kwargs, stack(env), again is None

    assert observed(ours, core.Env, spaces) == observed(gym.envs, gym.Env, gym.spaces)


def test_the_distutils_record():
    assert distutils_cases.outcomes(distutils.version, distutils.util) == distutils_cases.RECORDED
