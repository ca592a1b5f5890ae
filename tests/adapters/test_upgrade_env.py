"""The upgraded env as an object: identity, attributes, spec, copies and vector envs."""

import copy
import pickle
from functools import partial
from types import SimpleNamespace

import cloudpickle
import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from legacy import MiddleEnv, NewEnv, OldEnv, OldWrapper, coin_env, play, there_and_back
from same import assert_same
from systems import needs_fork

import compat


def with_spec(env, **more):
    env.spec = SimpleNamespace(
        **{"id": "Old-v3", "_entry_point": type(env), "_kwargs": {"length": 4}, **more}
    )
    return env


@pytest.mark.parametrize("cls", [OldEnv, MiddleEnv])
def test_passes_check_env_without_a_complaint_but_for_its_seed_method(cls, warned):
    env = compat.upgrade(with_spec(cls(4)), render_mode="rgb_array")
    with pytest.warns(Warning) as complaints:  # noqa: PT030
        check_env(env)
    others = [str(c.message) for c in complaints if not str(c.message).startswith("GYM1")]
    assert [text for text in others if "`seed`" not in text and "GYM201" not in text] == []


def test_identity():
    legacy = OldWrapper(OldEnv())
    env = compat.upgrade(legacy)
    assert isinstance(env, gymnasium.Env)
    assert env.unwrapped is env
    assert env.legacy_env is legacy
    assert type(env.action_space) is gymnasium.spaces.Discrete
    assert "OldWrapper" in str(env)


def test_upgrading_twice_changes_nothing():
    env = compat.upgrade(OldEnv(), render_mode="ansi", copy=True)
    wrapped = gymnasium.wrappers.TimeLimit(env, 5)
    assert compat.upgrade(env) is env
    assert compat.upgrade(env, render_mode="ansi", copy=True) is env
    assert compat.upgrade(wrapped) is wrapped


def test_upgrading_again_with_new_arguments_adds_no_layer():
    env = compat.upgrade(OldEnv(), render_mode="ansi")
    again = compat.upgrade(env, render_mode="rgb_array")
    assert again.legacy_env is env.legacy_env
    assert (env.render_mode, again.render_mode) == ("ansi", "rgb_array")


def test_attributes_reach_the_layer_that_owns_them():
    base = OldEnv()
    wrapper = OldWrapper(base)
    wrapper.scale = 2
    env = compat.upgrade(OldWrapper(wrapper))
    assert (env.level, env.scale) == (1, 2)
    env.level, env.scale, env.brand_new = 5, 6, 7
    assert (base.level, wrapper.scale, env.brand_new) == (5, 6, 7)
    assert not hasattr(base, "brand_new")
    assert {"level", "scale", "step"} <= set(dir(env))
    with pytest.raises(AttributeError, match="OldEnv and its wrappers have no public attribute"):
        _ = env.missing


def test_gymnasiums_attribute_helpers_reach_the_env():
    legacy = OldEnv()
    env = gymnasium.wrappers.TimeLimit(compat.upgrade(OldWrapper(legacy)), 5)
    assert env.get_wrapper_attr("length") == 5
    (env if hasattr(type(env), "set_wrapper_attr") else env.unwrapped).set_wrapper_attr("level", 3)
    assert legacy.level == 3


def test_spaces_spec_metadata_and_mode_are_the_adapters_own():
    legacy = with_spec(OldEnv())
    legacy.render_mode = None
    before = dict(vars(legacy))
    env = compat.upgrade(legacy)
    env.action_space = space = gymnasium.spaces.Discrete(9)
    env.spec, env.metadata, env.render_mode = None, {}, "ansi"
    assert env.action_space is space
    assert all(vars(legacy)[name] is value for name, value in before.items())
    assert vars(legacy).keys() == before.keys()


def test_a_property_that_raises_keeps_its_message():
    class Broken(OldEnv):
        @property
        def score(self):
            raise AttributeError("no game yet")

    with pytest.raises(AttributeError, match="no game yet"):
        _ = compat.upgrade(Broken()).score


def test_compute_reward():
    class Goal(OldEnv):
        def compute_reward(self, achieved_goal, desired_goal, info):
            return achieved_goal - desired_goal

    env = gymnasium.Wrapper(compat.upgrade(OldWrapper(Goal())))
    assert env.get_wrapper_attr("compute_reward")(5, 3, {}) == 2


def test_np_random_is_the_envs():
    legacy = OldEnv()
    env = compat.upgrade(OldWrapper(legacy))
    env.reset(seed=3)
    twin = copy.deepcopy(legacy.np_random)
    found = env.np_random.randint(99), env.np_random.integers(99), env.np_random.choice(99)
    assert found == (twin.randint(99), twin.randint(99), twin.choice(99))
    assert (env.np_random.randn(), legacy.np_random.randn()) == (twin.randn(), twin.randn())
    assert isinstance(env.np_random, np.random.Generator)
    assert env._np_random.random() == np.random.default_rng(3).random()
    env.np_random = replacement = np.random.RandomState(1)
    assert legacy.np_random is replacement


def test_a_missing_space_is_named_when_it_is_needed():
    legacy = OldEnv()
    legacy.observation_space = None
    env = compat.upgrade(legacy)
    with pytest.raises(compat.CompatError, match="OldEnv has no observation_space"):
        _ = env.observation_space


def test_spec():
    assert compat.upgrade(OldEnv()).spec is None
    spec = compat.upgrade(with_spec(OldEnv(4), reward_threshold=9.0, nondeterministic=True)).spec
    assert isinstance(spec, EnvSpec)
    assert (spec.id, spec.name, spec.version, spec.kwargs) == ("Old-v3", "Old", 3, {"length": 4})
    assert (spec.reward_threshold, spec.nondeterministic) == (9.0, True)
    made = spec.make(length=2, render_mode="ansi").unwrapped
    assert (made.length, made.render()) == (2, "step 0\n")
    assert compat.upgrade(with_spec(OldEnv(), id="a.b/My:Env-v0")).spec.id == "a.b/My:Env-v0"


class Doubled(OldWrapper):
    def step(self, action):
        observation, reward, done, info = self.env.step(action)
        return observation, 2 * reward, done, info


@pytest.mark.parametrize("entry_point", [OldEnv, "legacy:OldEnv", None])
def test_the_spec_makes_the_users_wrappers_too(entry_point):
    env = compat.upgrade(Doubled(with_spec(OldEnv(4), _entry_point=entry_point)))
    made = env.spec.make()
    assert made.unwrapped.legacy_env.env is not env.legacy_env.env
    assert_same(play(made, 1, [0] * 6), play(env, 1, [0] * 6))


CLONES = [
    copy.deepcopy,
    lambda env: pickle.loads(pickle.dumps(env)),
    lambda env: pickle.loads(cloudpickle.dumps(env)),
]


@pytest.mark.parametrize("clone", CLONES)
def test_copies_go_on_alike_and_apart(clone):
    env = compat.upgrade(Doubled(with_spec(OldEnv())), render_mode="rgb_array_list")
    env.action_space.seed(1)
    play(env, 1, [0])
    twin = clone(env)
    assert twin.legacy_env is not env.legacy_env
    results = [
        (e.step(e.action_space.sample()), e.render(), e.reset(), e.actions) for e in (twin, env)
    ]
    assert_same(*results)


@pytest.mark.parametrize("clone", CLONES)
def test_downgraded_copies_go_on_alike(clone):
    env = compat.downgrade(gymnasium.make("CartPole-v1"), "0.25")
    env.reset(), env.step(0), env.seed(4), env.action_space.seed(4)
    results = [
        (e.reset(), e.action_space.sample(), [e.step(0) for _ in range(8)], dict(e.metadata))
        for e in (clone(env), env)
    ]
    assert_same(*results)


@pytest.mark.parametrize("context", [pytest.param("fork", marks=needs_fork), "spawn"])
@pytest.mark.parametrize("make", [partial(compat.upgrade, OldEnv()), coin_env, there_and_back])
def test_in_an_async_vector_env(make, context):
    makers = [make, copy.deepcopy(make)]
    results = []
    for envs in (
        gymnasium.vector.AsyncVectorEnv(makers, context=context),
        gymnasium.vector.SyncVectorEnv(makers),
    ):
        try:
            actions = ("heads", "tails") if make is coin_env else np.array([0, 1])
            steps = [envs.reset(seed=3)[0]] + [envs.step(actions)[:4] for _ in range(12)]
            results.append([steps, envs.get_attr("level")])
        finally:
            envs.close()
    assert_same(*results)
    assert any(step[2].any() for step in results[0][0][1:])


@pytest.mark.parametrize("adapt", [compat.upgrade, compat.downgrade])
@pytest.mark.parametrize(
    ("thing", "words"),
    [
        (lambda: 3, "type int, which is not an env"),
        (lambda: None, "type NoneType, which is not an env"),
        (lambda: "CartPole-v1", "the id 'CartPole-v1'. Make the env"),
        (lambda: OldEnv, r"the class OldEnv. Pass an instance"),
    ],
)
def test_what_is_no_env(adapt, thing, words):
    with pytest.raises(TypeError, match=words) as raised:
        adapt(thing())
    assert isinstance(raised.value, compat.CompatError)


def test_the_spec_does_not_repeat_wrappers_that_the_entry_point_makes():
    def make(length):
        return Doubled(OldEnv(length))

    legacy = make(4)
    with_spec(legacy.env, _entry_point=make)
    assert play(compat.upgrade(legacy).spec.make(), 1, [0])[1][1] == 2
    legacy.unwrapped = legacy.env
    assert play(compat.upgrade(Doubled(legacy)).spec.make(), 1, [0])[1][1] == 4


def test_the_old_ways_to_change_a_time_limit():
    env = compat.upgrade(gymnasium.wrappers.TimeLimit(NewEnv(), 4))
    env._max_episode_steps = 1
    assert play(env, 1, [0])[1][3] is True
    assert compat.downgrade(env).env.step(0)[2] is False
