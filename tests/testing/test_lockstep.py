import enum
import random
import re
import warnings

import gymnasium
import numpy as np
import pytest
from legacy import NewEnv, OldEnv

import compat
from compat.testing import assert_same_episodes


def failure(a, b, **options):
    with pytest.raises(AssertionError) as caught:
        assert_same_episodes(a, b, **options)
    assert not isinstance(caught.value, compat.CompatError)
    return str(caught.value)


class Changed(gymnasium.Wrapper):
    """Replaces one of the five values, in one step under one seed."""

    def __init__(self, index, value, seed=0, step=1):
        super().__init__(NewEnv())
        self.index, self.value, self.when = index, value, (seed, step)

    def reset(self, *, seed=None, options=None):
        if seed is not None:
            self.now = seed, 0
        return super().reset(seed=seed)

    def step(self, action):
        result = list(super().step(action))
        self.now = self.now[0], self.now[1] + 1
        if self.now == self.when:
            result[self.index] = self.value
        return tuple(result)


def informing(**info):
    return Changed(4, info)


def test_envs_of_two_eras_agree_and_nothing_warns():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        old = compat.downgrade(gymnasium.make("CartPole-v1"), "0.17")
        assert_same_episodes(old, gymnasium.make("CartPole-v1"), steps=50)


@pytest.mark.parametrize(
    ("index", "value", "field"),
    [
        (0, np.zeros(2), "observation[0] (2 of 2 elements differ)"),
        (1, -1.0, "reward:\n  a: 2.0\n  b: -1.0"),
        (2, True, "terminated"),
        (3, True, "truncated"),
        (4, {"lives": 1}, "info.lives:\n  a: (absent)\n  b: 1"),
    ],
)
def test_the_first_seed_step_and_field_are_named(index, value, field):
    message = failure(NewEnv(), Changed(index, value, seed=8, step=7), seeds=[3, 8], steps=7)
    assert re.match(r"The envs differ at seed 8, step 7 \(episode 2, action \d\), in ", message)
    assert f", in {field}" in message
    assert_same_episodes(NewEnv(), Changed(index, value, seed=8, step=7), seeds=[3, 8], steps=6)


def test_an_end_at_the_time_limit_is_a_termination_in_every_era():
    def limited():
        return gymnasium.wrappers.TimeLimit(NewEnv(5), 5)

    assert_same_episodes(compat.downgrade(limited()), limited(), steps=5)


def test_spaces_are_compared_first():
    wider = NewEnv()
    wider.action_space = gymnasium.spaces.Discrete(4)
    assert "before any reset, in action_space.n:\n  a: 3\n  b: 4" in failure(NewEnv(), wider)


def test_frames_are_compared_on_request():
    a, b = NewEnv(render_mode="ansi"), NewEnv(render_mode="ansi")
    b.render = lambda: "step 0\n"
    assert_same_episodes(a, b, steps=3)
    assert re.search("step 1 .* in frame", failure(a, b, render_mode="ansi"))


class Colour(enum.Enum):
    RED = 1


class Piece:
    def __init__(self, place):
        self.place, self.itself = place, self


@pytest.mark.parametrize(
    ("a", "b", "options"),
    [
        (float("nan"), np.float32("nan"), {}),
        (np.array([np.nan, np.inf]), np.array([np.nan, np.inf]), {}),
        (1, np.float64(1), {}),
        (Colour.RED, 1, {}),
        (Piece({1, 2}), Piece({2, 1}), {}),
        (1.0, 1.001, {"rtol": 0.01}),
        (np.zeros(2), np.full(2, 0.001), {"atol": 0.01}),
        (np.zeros(2), np.zeros(2, np.float32), {"check_dtypes": False}),
        (1, 2, {"ignore": "info"}),
        ({"p": {"time": 1}}, {"p": {"time": 2}}, {"ignore": ["info.x.*.time"]}),
    ],
)
def test_what_counts_as_the_same(a, b, options):
    assert_same_episodes(informing(x=a), informing(x=b), steps=1, **options)
    if options:
        failure(informing(x=a), informing(x=b))


@pytest.mark.parametrize(
    ("a", "b", "options", "shown"),
    [
        (np.zeros(2), np.zeros((2, 1)), {}, "shape (2, 1)"),
        (np.zeros(1), 0.0, {}, "array([0.])"),
        (np.array([2**60]), np.array([2**60 + 1]), {}, str(2**60 + 1)),
        (1.0, float("inf"), {"rtol": 0.1}, "inf"),
        ([1], [1, 2], {}, "2 items"),
        (Piece(1), Piece(2), {}, "info.x.place"),
        ({"time": 1, "n": 1}, {"time": 2, "n": 2}, {"ignore": ["info.x.time"]}, "info.x.n"),
    ],
)
def test_what_does_not(a, b, options, shown):
    assert shown in failure(informing(x=a), informing(x=b), **options)


class DrawsFromEverything(NewEnv):
    def step(self, action):
        return *super().step(action)[:4], {"n": [random.random(), np.random.rand()]}

    def reset(self, *, seed=None, options=None):
        return super().reset(seed=seed)[0], {"n": self.action_space.sample()}


def test_each_env_has_its_own_globals_and_the_callers_are_kept():
    random.seed(5), np.random.seed(5)
    assert_same_episodes(DrawsFromEverything(), DrawsFromEverything(), steps=20)
    assert random.random() == random.Random(5).random()
    assert np.random.rand() == np.random.RandomState(5).rand()


def test_the_same_stream_compares_rules_across_seeding_eras():
    def pair(length=5):
        return compat.upgrade(OldEnv()), NewEnv(length)

    assert "step 0 (the first reset), in observation" in failure(*pair())
    assert_same_episodes(*pair(), same_stream=True, ignore="info", steps=12)
    assert "in terminated" in failure(*pair(4), same_stream=True, ignore="info")


def test_the_same_stream_reaches_a_generator_that_was_handed_on():
    class Old(OldEnv):
        def seed(self, seed=None):
            self.parts = [Piece(compat.seeding.np_random(seed)[0])]

        def reset(self):
            return self.parts[0].place.rand(2)

        def step(self, action):
            return self.reset(), 0.0, False, {}

    options = {"ignore": ["info", "reward"], "steps": 3}
    assert_same_episodes(Old(), NewEnv(), same_stream=True, **options)


def test_actions_are_varied_repeatable_and_shared():
    envs = [OldEnv() for _ in range(4)]
    assert_same_episodes(*envs[:2], steps=20)
    assert_same_episodes(*envs[2:], steps=20)
    assert len({tuple(env.actions) for env in envs}) == 1
    assert set(envs[0].actions) == {0, 1, 2}
    assert envs[0].actions[:20] != envs[0].actions[20:40]
    assert not any(env.closed for env in envs)


def test_a_policy_chooses_for_both():
    a, b = OldEnv(), OldEnv()
    assert_same_episodes(a, b, seeds=[0], steps=7, policy=lambda env, seen: env.steps % 3)
    assert a.actions == b.actions == [0, 1, 2, 0, 1, 0, 1]


def test_a_mask_is_obeyed():
    class Masked(NewEnv):
        def reset(self, *, seed=None, options=None):
            return super().reset(seed=seed)[0], {"action_mask": [False, False, True]}

        def step(self, action):
            assert action == 2
            return super().step(action)

    assert_same_episodes(Masked(1), Masked(1), steps=9)


def test_an_env_that_raises_is_named():
    broken = NewEnv()
    broken.step = lambda action: 1 / 0
    with pytest.raises(compat.CompatError, match=r"Env b raised Zero.* seed 0, step 1") as caught:
        assert_same_episodes(NewEnv(), broken)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seeds": []}, "one or more whole numbers"),
        ({"seeds": 3}, r"such as range\(5\)"),
        ({"steps": 0}, "1 or more"),
        ({"ignore": ["rewards"]}, "Give one of observation, reward"),
        ({"rtol": -1}, "zero or more"),
        ({"policy": 1}, r"policy\(env, observation\)"),
        ({"gym": "0.21"}, "made already"),
        ({"path": ["a", "b", "c"]}, "one for each"),
        ({"b": 7}, "not an env"),
        ({"b": NewEnv, "path": (None, "nowhere")}, "no folder"),
        ({"b": NewEnv, "gym": (None, 0.21)}, "string"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(compat.CompatError, match=message):
        assert_same_episodes(**{"a": NewEnv(), "b": NewEnv(), **options})


def test_one_env_cannot_be_both_sides():
    env = OldEnv()
    with pytest.raises(compat.CompatError, match="Make two"):
        assert_same_episodes(env, compat.upgrade(env))
