from types import MappingProxyType

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from legacy import NewEnv, OldEnv, OldWrapper, Scripted, TwoAgents
from same import assert_same

import compat
from compat import spaces

KEY = "TimeLimit.truncated"
USUAL = (0, 0.0, False, {})


def after_a_usual_step(result):
    """The first step takes another path through the adapter than later ones."""
    first, later = compat.upgrade(Scripted(result)), compat.upgrade(Scripted(USUAL, result))
    later.step(0)
    return first, later


@pytest.mark.parametrize(
    ("done", "info", "expected"),
    [
        (False, {"a": 1}, (False, False, {"a": 1})),
        (True, {}, (True, False, {})),
        (True, {KEY: True, "a": 1}, (False, True, {"a": 1})),
        (True, {KEY: False}, (True, False, {KEY: False})),
        (False, {KEY: True}, (False, False, {KEY: True})),
        (np.bool_(True), {KEY: np.bool_(True)}, (False, True, {})),
        (np.bool_(False), {}, (False, False, {})),
        (1, {}, (True, False, {})),
        (0, {}, (False, False, {})),
        (np.array([True]), {}, (True, False, {})),
        (False, None, (False, False, {})),
        (True, "won", (True, False, {"legacy_info": "won"})),
        (False, MappingProxyType({"a": 1}), (False, False, {"a": 1})),
    ],
)
def test_flags_and_info(done, info, expected):
    for env in after_a_usual_step(("obs", 2.5, done, info)):
        assert_same(env.step(0), ("obs", 2.5, *expected))


@pytest.mark.parametrize("done", [False, True])
def test_the_envs_info_is_never_changed_or_shared(done):
    info = {KEY: True}
    for env in after_a_usual_step((0, 0.0, done, info)):
        env.step(0)[4]["added by a wrapper"] = 1
        assert info == {KEY: True}


def test_a_limit_that_sets_no_key_still_truncates():
    class Limit(OldWrapper):
        def __init__(self, env):
            super().__init__(env)
            self._max_episode_steps, self._elapsed_steps = 2, 0

        def step(self, action):
            observation, reward, done, info = self.env.step(action)
            self._elapsed_steps += 1
            return observation, reward, done or self._elapsed_steps >= 2, info

    env = compat.upgrade(Limit(OldEnv(length=9)))
    assert [env.step(0)[2:4], env.step(0)[2:4]] == [(False, False), (False, True)]
    assert compat.upgrade(Limit(OldEnv(length=1))).step(0)[2:4] == (True, False)


def test_a_done_for_each_agent(warned):
    env = compat.upgrade(TwoAgents())
    first, second = (env.step([0, 0]) for _ in range(2))
    assert first[1:] == ([1.0, 2.0], False, False, {"done_per_agent": [True, False]})
    assert second[2] is True
    assert warned.only("GYM903").category is compat.DifferenceWarning
    old = compat.downgrade(gymnasium.Wrapper(compat.upgrade(TwoAgents())))
    assert [old.step([0, 0])[2:] for _ in range(2)] == [([True, False], {}), ([True, True], {})]


@pytest.mark.parametrize(
    ("done", "expected"),
    [({"a": True, "b": False}, False), ({"a": False, "__all__": True}, True), ([False], False)],
)
def test_other_forms_of_done_for_each_agent(done, expected, warned):
    assert compat.upgrade(Scripted((0, 0, done, {}))).step(0)[2] is expected
    assert "GYM903" in warned.codes


@pytest.mark.parametrize(
    ("result", "builtin", "found"),
    [
        ((0, 0.0, False), ValueError, "3 values"),
        ((0, 0.0, False, False, {}, 0), ValueError, "6 values"),
        (None, TypeError, "None"),
    ],
)
def test_a_step_of_the_wrong_shape(result, builtin, found):
    for env in after_a_usual_step(result):
        with pytest.raises(builtin, match=rf"Scripted.step\(\) returned {found}. Return") as raised:
            env.step(0)
        assert isinstance(raised.value, compat.CompatError)


@pytest.mark.parametrize("kind", [TypeError, ValueError, AttributeError])
@pytest.mark.parametrize("method", ["step", "reset", "seed", "render"])
def test_the_envs_exception_passes_untouched_and_nothing_is_tried_twice(method, kind):
    error, calls = kind("unexpected keyword argument 'seed'"), []

    def fail(self, mode=None):
        calls.append(mode)
        raise error

    legacy = OldEnv()
    env = compat.upgrade(legacy, render_mode="ansi")
    env.step(0)
    legacy.__class__ = type("Failing", (OldEnv,), {method: fail})
    call = {"step": lambda: env.step(0), "render": env.render}.get(
        method, lambda: env.reset(seed=1)
    )
    with pytest.raises(kind) as raised:
        call()
    assert raised.value is error
    assert (len(calls), error.__context__) == (1, None)


@pytest.mark.parametrize("action", [np.int64(2), np.int8(2), np.array(2), 2])
def test_discrete_actions_arrive_as_python_ints(action):
    env = compat.upgrade(OldEnv())
    env.step(action), env.step(action)
    assert_same(env.legacy_env.actions, [2, 2])


def test_nested_actions_too_and_others_are_left_alone():
    legacy = OldEnv()
    legacy.action_space = spaces.Dict(
        a=spaces.Tuple([spaces.Discrete(3), spaces.Box(0, 1, (), np.int64)])
    )
    action = {"a": (np.int64(1), np.array(1))}
    compat.upgrade(legacy).step(action)
    assert_same(legacy.actions, [{"a": (1, np.array(1))}])
    assert_same(action, {"a": (np.int64(1), np.array(1))})


class ReusesItsBuffer(OldEnv):
    def __init__(self):
        super().__init__()
        self.buffer = np.zeros(2)

    def reset(self):
        self.buffer[:] = super().reset()
        return self.buffer

    def step(self, action):
        self.buffer[:], *rest, _ = super().step(action)
        return (self.buffer, *rest, {"position": self.buffer})


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_copy_serves_an_env_that_reuses_its_buffer():
    env, plain = compat.upgrade(ReusesItsBuffer(), copy=True), compat.upgrade(OldEnv())
    kept = [env.reset(seed=1)[0], env.step(0)[0], env.step(0)[4]["position"], env.step(0)[0]]
    assert_same(kept, [plain.reset(seed=1)[0]] + [plain.step(0)[0] for _ in range(3)])
    check_env(env)
    uncopied = compat.upgrade(ReusesItsBuffer())
    assert uncopied.step(0)[0] is uncopied.legacy_env.buffer


def test_a_half_migrated_gymnasium_env(warned):
    class Half(NewEnv):
        def step(self, action):
            observation, reward, terminated, _, info = super().step(action)
            return observation, reward, terminated, info

    env, whole = compat.upgrade(Half(length=1)), NewEnv(length=1)
    assert_same([env.reset(seed=1), env.step(0)], [whole.reset(seed=1), whole.step(0)])
    assert warned.codes == ["GYM101"]


def test_a_modern_env_is_unchanged_and_unwarned(warned):
    env, same = compat.upgrade(gymnasium.make("CartPole-v1")), gymnasium.make("CartPole-v1")
    assert_same([env.reset(seed=1), env.step(0)], [same.reset(seed=1), same.step(0)])
    assert env.action_space is env.legacy_env.action_space
    assert warned.codes == []


class Underscored:
    observation_space = action_space = spaces.Discrete(1000)
    metadata = {"render.modes": ["ansi"]}

    def __init__(self):
        self.calls = []

    def _seed(self, seed=None):
        self.rolls = np.random.RandomState(seed)

    def _reset(self):
        return self.rolls.randint(1000)

    def _step(self, action):
        return self.rolls.randint(1000), 1.0, False, {}

    def _render(self, mode="human", close=False):
        self.calls.append("viewer closed" if close else mode)
        return "text"

    def _close(self):
        self.calls.append("closed")


@pytest.mark.parametrize("wrap", [lambda env: env, OldWrapper])
def test_underscore_methods(wrap, warned):
    legacy, rolls = Underscored(), np.random.RandomState(3)
    with compat.upgrade(wrap(legacy), render_mode="ansi") as env:
        assert [env.reset(seed=3)[0], env.step(0)[0]] == rolls.randint(1000, size=2).tolist()
        assert env.render() == "text"
    assert legacy.calls == ["ansi", "viewer closed", "closed"]
    assert warned.only("GYM106").lineno == Underscored._step.__code__.co_firstlineno


def test_a_helper_called_step_is_not_the_old_hook(warned):
    class WithHelper(OldEnv):
        def step(self, action):
            return self._step(action + 1)

        def _step(self, action):
            return OldEnv.step(self, action)

    env = compat.upgrade(WithHelper())
    env.step(0)
    assert env.legacy_env.actions == [1]
    assert "GYM106" not in warned.codes
