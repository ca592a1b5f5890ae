import random

import gymnasium
import numpy as np
import pytest
from legacy import Coin, DrawsFromNumpy, MiddleEnv, NewEnv, OldEnv, OldWrapper
from same import assert_same

import compat
from compat import core, spaces


def first_observation(cls, seed):
    env = cls()
    if cls is OldEnv:
        env.seed(seed)
        return env.reset()
    result = env.reset(seed=seed)
    return result[0] if cls is NewEnv else result


class BareReset(OldWrapper):
    def reset(self):
        return self.env.reset()


class DropsKeywords(OldWrapper):
    def reset(self, **kwargs):
        return self.env.reset()


WRAPPERS = [
    lambda env: env,
    OldWrapper,
    BareReset,
    DropsKeywords,
    lambda env: OldWrapper(BareReset(OldWrapper(env))),
]


@pytest.mark.parametrize("wrap", WRAPPERS)
@pytest.mark.parametrize("cls", [OldEnv, NewEnv])
def test_the_seed_reaches_the_env_through_any_stack(cls, wrap):
    legacy = cls()
    env = compat.upgrade(wrap(legacy))
    first = env.reset(seed=7)[0]
    assert_same(first, first_observation(cls, 7))
    assert env.reset()[0].tolist() != first.tolist()
    assert_same(env.reset(seed=np.int64(7))[0], first)
    assert "reset" not in vars(legacy)


@pytest.mark.parametrize("wrap", WRAPPERS[:2])
def test_return_info_and_options(wrap, warned):
    env = compat.upgrade(wrap(MiddleEnv()))
    expected = first_observation(MiddleEnv, 7), {"options": {"level": 2}}
    assert_same(env.reset(seed=7, options={"level": 2}), expected)
    assert warned.only("GYM107").lineno == MiddleEnv.reset.__code__.co_firstlineno
    assert "GYM102" not in warned.codes


def test_info_gets_past_a_wrapper_that_a_pair_would_break():
    class Doubled(OldWrapper):
        def reset(self, **kwargs):
            observation = self.env.reset(**kwargs)
            return observation * 2

    class Counting(OldWrapper):
        def reset(self, **kwargs):
            result = self.env.reset(**kwargs)
            self.count = 0
            return result

    expected = first_observation(MiddleEnv, 7)
    assert_same(
        compat.upgrade(Doubled(MiddleEnv())).reset(seed=7), (expected * 2, {"options": None})
    )
    assert_same(compat.upgrade(Counting(MiddleEnv())).reset(seed=7), (expected, {"options": None}))


def test_a_wrapper_with_a_generator_of_its_own_is_seeded_too():
    class Noisy(OldWrapper):
        def seed(self, seed=None):
            self.noise = np.random.RandomState(seed)
            return self.env.seed(seed)

    env = compat.upgrade(Noisy(MiddleEnv()))
    assert_same(env.reset(seed=7)[0], first_observation(MiddleEnv, 7))
    assert env.noise.rand() == np.random.RandomState(7).rand()


@pytest.mark.parametrize("signature", ["seed=None, options=None", "**kwargs", "seed, options"])
def test_a_seed_argument_that_is_never_read_does_not_count(signature):
    namespace = {"OldEnv": OldEnv}
    exec(f"def reset(self, {signature}): return OldEnv.reset(self)", namespace)
    env = compat.upgrade(type("Half", (OldEnv,), {"reset": namespace["reset"]})())
    assert_same(env.reset(seed=7)[0], first_observation(OldEnv, 7))


def test_keywords_handed_to_a_base_class():
    class Child(NewEnv):
        def reset(self, **kwargs):
            self.level = 0
            return super().reset(**kwargs)

    assert_same(compat.upgrade(Child()).reset(seed=7)[0], first_observation(NewEnv, 7))


def test_a_decorated_reset():
    def logged(function):
        def wrapper(*args, **kwargs):
            return function(*args, **kwargs)

        return wrapper

    class Decorated(NewEnv):
        @logged
        def reset(self, seed=None):
            return super().reset(seed=seed)

    assert_same(compat.upgrade(Decorated()).reset(seed=7)[0], first_observation(NewEnv, 7))


def test_options_that_cannot_be_taken_are_reported(warned):
    env = compat.upgrade(OldEnv())
    env.reset(options={})
    assert "GYM902" not in warned.codes
    env.reset(options={"level": 2})
    assert warned.only("GYM902").category is compat.DifferenceWarning


PAIR = (1, {"goal": 2})
PAIR_SPACE = spaces.Tuple([spaces.Discrete(3), spaces.Dict(goal=spaces.Discrete(3))])


@pytest.mark.parametrize(
    ("space", "returned", "expected"),
    [
        (PAIR_SPACE, PAIR, (PAIR, {})),
        (PAIR_SPACE, (9, {"goal": 9}), ((9, {"goal": 9}), {})),
        (PAIR_SPACE, (PAIR, {"a": 1}), (PAIR, {"a": 1})),
        (spaces.Tuple([spaces.Discrete(3)] * 2), (1, 2), ((1, 2), {})),
        (spaces.Tuple([spaces.Discrete(3)] * 2), ((1, 2), {}), ((1, 2), {})),
        (spaces.Discrete(3), PAIR, PAIR),
        (spaces.Discrete(3), (1, None), (1, {})),
        (None, PAIR, (PAIR, {})),
    ],
)
def test_an_observation_that_is_a_pair_is_not_taken_for_obs_and_info(space, returned, expected):
    legacy = OldEnv()
    legacy.observation_space, legacy.reset = space, lambda: returned
    env = compat.upgrade(legacy)
    assert [env.reset(), env.reset()] == [expected, expected]


def test_a_reset_that_changes_its_form():
    legacy, results = OldEnv(), [(np.zeros(2), {}), np.zeros(2)]
    legacy.reset = lambda: results.pop(0)
    env = compat.upgrade(legacy)
    env.reset()
    with pytest.raises(compat.CompatError, match="same form every time"):
        env.reset()


@pytest.mark.parametrize(
    ("seed", "builtin"), [(-1, ValueError), (1.5, TypeError), ("7", TypeError)]
)
def test_a_bad_seed(seed, builtin):
    with pytest.raises(builtin, match=r"OldEnv was given the .* Give a whole number") as raised:
        compat.upgrade(OldWrapper(OldEnv())).reset(seed=seed)
    assert isinstance(raised.value, compat.CompatError)


class IgnoresItsSeed(DrawsFromNumpy):
    def seed(self, seed=None):
        return []


class SeedsAnotherGenerator(DrawsFromNumpy):
    def seed(self, seed=None):
        self.unused = np.random.RandomState(seed)


class SeedIsANumber(DrawsFromNumpy):
    seed = 42


@pytest.mark.parametrize(
    "make",
    [
        DrawsFromNumpy,
        IgnoresItsSeed,
        SeedsAnotherGenerator,
        SeedIsANumber,
        lambda: OldWrapper(type("Bare", (DrawsFromNumpy,), {"metadata": None})()),
    ],
)
def test_a_seed_is_never_dropped_in_silence(make, warned):
    np.random.seed(None), random.seed(None)
    compat.upgrade(make()).reset(seed=1)
    warning = warned.only("GYM901")
    assert "seed_globals=True" in str(warning.message)
    assert (warning.category, warning.filename) == (compat.DifferenceWarning, __file__)


def test_a_global_draw_in_the_first_step_is_noticed(warned):
    class Slippery(OldEnv):
        def step(self, action):
            return super().step(random.choice([0, 1]))

    random.seed(None)
    env = compat.upgrade(Slippery())
    env.reset(seed=1)
    assert "GYM901" not in warned.codes
    env.step(0)
    assert "`random`" in str(warned.only("GYM901").message)


@pytest.mark.parametrize("offset", [0, 1])
def test_an_env_that_seeds_the_globals_itself_is_not_warned_of(offset, warned):
    class SeedsThem(DrawsFromNumpy):
        def seed(self, seed=None):
            np.random.seed(seed + offset), random.seed(seed + offset)

    np.random.seed(1), random.seed(1)
    env = compat.upgrade(SeedsThem())
    env.reset(seed=1), env.step(0), env.reset(seed=1), env.step(0)
    assert "GYM901" not in warned.codes


def test_seed_globals(warned):
    env = compat.upgrade(DrawsFromNumpy(), seed_globals=True)
    expected = [np.random.RandomState(5).rand(), random.Random(5).random()]
    assert env.reset(seed=5)[0].tolist() == expected
    assert env.reset()[0].tolist() != expected
    assert_same(env.reset(seed=2**40)[0], env.reset(seed=2**40)[0])
    assert "GYM901" not in warned.codes


def test_the_globals_are_otherwise_left_alone():
    before = random.getstate(), np.random.get_state()
    env = compat.upgrade(OldEnv())
    env.reset(seed=1), env.step(0)
    assert_same((random.getstate(), np.random.get_state()), before)


def test_an_env_that_seeds_its_own_action_space():
    class SeedsItsSpace(OldEnv):
        def seed(self, seed=None):
            self.action_space.seed(seed)
            return super().seed(seed)

    own, env = SeedsItsSpace(), compat.upgrade(SeedsItsSpace())
    own.seed(9), env.reset(seed=9)
    assert [env.action_space.sample() for _ in range(20)] == [
        own.action_space.sample() for _ in range(20)
    ]


def test_spaces_follow_an_env_that_replaces_them_without_losing_their_seed():
    class Growing(OldEnv):
        def reset(self):
            self.action_space = spaces.Discrete(1000 * self.level)
            return super().reset()

    env = compat.upgrade(Growing())
    env.reset()
    env.action_space.seed(1)
    env.reset(seed=1)
    assert env.action_space.sample() == gymnasium.spaces.Discrete(1000, seed=1).sample()
    env.level = 2
    env.reset()
    assert env.action_space == gymnasium.spaces.Discrete(2000)


def test_an_env_that_holds_another_without_forwarding_its_seed(warned):
    class Task(core.Env):
        def __init__(self):
            self.env = OldEnv()

        def reset(self):
            return self.env.reset()

    assert_same(compat.upgrade(Task()).reset(seed=7)[0], first_observation(OldEnv, 7))
    assert "GYM901" not in warned.codes


def test_info_is_not_asked_for_where_a_wrapper_may_return_something_else():
    class Skips(OldWrapper):
        def reset(self, **kwargs):
            observation = self.env.reset(**kwargs)
            for _ in range(self.skips.pop()):
                observation, _, _, _ = self.env.step(0)
            return observation

    class Lives(OldWrapper):
        def reset(self, **kwargs):
            if self.skips.pop():
                return self.env.step(0)[0]
            return self.env.reset(**kwargs)

    for cls in (Skips, Lives):
        legacy = cls(MiddleEnv())
        legacy.skips = [0, 2, 0]
        env = compat.upgrade(legacy)
        assert [env.reset()[0].shape for _ in range(3)] == [(2,)] * 3


def test_a_half_migrated_env_with_a_second_generator():
    class Half(NewEnv):
        def seed(self, seed=None):
            self.rng = np.random.RandomState(seed)

    env = compat.upgrade(Half())
    assert_same(env.reset(seed=7)[0], first_observation(NewEnv, 7))
    assert env.rng.rand() == np.random.RandomState(7).rand()
    compat.downgrade(env).seed(8)
    assert env.rng.rand() == np.random.RandomState(8).rand()


def test_each_env_that_drops_its_seed_is_named_even_on_one_line(warned):
    for cls in (DrawsFromNumpy, IgnoresItsSeed, DrawsFromNumpy):
        compat.upgrade(cls()).reset(seed=1)
    assert warned.codes.count("GYM901") == 2


@pytest.mark.parametrize("space_first", [True, False])
@pytest.mark.parametrize(("adapt", "cls"), [(compat.upgrade, OldEnv), (compat.downgrade, NewEnv)])
def test_seeding_the_adapters_space_seeds_the_envs_own_draws(adapt, cls, space_first):
    class Opponent(cls):
        def step(self, action):
            self.moves.append(int(self.action_space.sample()))
            return super().step(action)

    def moves(seed):
        inner = Opponent(length=99)
        inner.moves, env = [], adapt(inner)
        calls = [lambda: env.action_space.seed(seed), lambda: env.reset(seed=0)]
        for call in calls if space_first else calls[::-1]:
            call()
        for _ in range(30):
            env.step(0)
        return inner.moves

    assert moves(1) == moves(1) != moves(2)


def test_a_space_of_the_users_that_is_rebuilt_is_followed():
    class Board(OldEnv):
        def reset(self):
            self.action_space = Coin()
            return super().reset()

    env = compat.upgrade(Board())
    for _ in range(3):
        env.reset()
        assert env.action_space.legacy_space is env.legacy_env.action_space
