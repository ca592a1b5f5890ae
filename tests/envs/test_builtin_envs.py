import copy
import pickle
import warnings

import numpy as np
import pytest
from env_play import CLASSES, PLAIN, env_class, play, start
from same import assert_same

import compat
from compat import seeding
from compat.config import using_gym
from compat.envs.classic_control import CartPoleEnv, MountainCarEnv, PendulumEnv
from compat.envs.classic_control.acrobot import rk4
from compat.envs.classic_control.pendulum import angle_normalize
from compat.envs.specs import builtin_specs
from compat.envs.toy_text import FrozenLakeEnv, TaxiEnv, frozen_lake, taxi
from compat.envs.toy_text.discrete import DiscreteEnv, categorical_sample
from compat.releases import gym_release


def make(name, gym, **arguments):
    with using_gym(gym):
        return env_class("compat", name)(**arguments)


def test_listing_the_ids_loads_no_env(python):
    python("""
        import sys
        from compat.envs.specs import builtin_specs
        from compat.releases import gym_release
        assert builtin_specs(gym_release("0.21"))
        loaded = [name for name in sys.modules if "classic_control" in name or "toy_text" in name]
        assert not loaded and "pygame" not in sys.modules
    """)


def test_a_release_has_only_its_own_ids():
    old, new = (dict(builtin_specs(gym_release(v))).keys() for v in ("0.10", "0.21"))
    assert new - old == {
        "Pendulum-v1",
        "Blackjack-v1",
        "FrozenLake-v1",
        "FrozenLake8x8-v1",
        "Taxi-v3",
    }
    assert {"NChain-v0", "Taxi-v2", "Pendulum-v0"} < old - new


@pytest.mark.parametrize("gym", ["0.17", "0.23", "0.25", "0.26"])
@pytest.mark.parametrize("name", CLASSES)
def test_upgrade_reads_the_conventions(name, gym):
    old, new = make(name, gym), compat.upgrade(make(name, gym))
    first = start(old, 4)
    assert_same(new.reset(seed=4)[0], first if gym == "0.17" else first[0])
    action = [0.5] if PLAIN[name].form == "float32" else 1
    assert_same(new.step(action)[:3], old.step(action)[:3])


@pytest.mark.parametrize("gym", ["0.17", "0.25"])
@pytest.mark.parametrize("name", CLASSES)
def test_a_copy_goes_on_as_the_original_does(name, gym):
    env, action = make(name, gym), [0.5] if PLAIN[name].form == "float32" else 0
    start(env, 0)
    env.step(action)
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    expected = env.step(action), env.reset()
    for twin in twins:
        assert_same((twin.step(action), twin.reset()), expected)


def test_the_attributes_in_a_pickle_of_real_gyms():
    env = CartPoleEnv()
    start(env, 0)
    public = {name: value for name, value in vars(env).items() if not name.startswith("_")}
    restored = CartPoleEnv.__new__(CartPoleEnv)
    restored.__setstate__({**public, "state": env.state, "np_random": copy.deepcopy(env.np_random)})
    assert_same((restored.step(1), restored.reset()), (env.step(1), env.reset()))


@pytest.mark.parametrize("gym", ["0.10", "0.23", "0.25", "0.26"])
def test_proper_use_gives_no_warning(gym):
    with warnings.catch_warnings(record=True) as records:
        warnings.simplefilter("always")
        for name in CLASSES:
            list(play(make(name, gym), PLAIN[name], 0, 30))
    assert not records


def test_stepping_a_fallen_pole_warns_once_at_the_callers_line():
    env = CartPoleEnv()
    env.state = (3, 0, 0, 0)
    with pytest.warns(UserWarning, match="Call reset") as records:
        rewards = [env.step(0)[1] for _ in range(4)]
    assert (rewards, env.steps_beyond_done) == ([1, 0, 0, 0], 3)
    assert [record.filename for record in records] == [__file__]


def test_a_state_that_is_assigned_or_edited_is_stepped_from():
    env, other = CartPoleEnv(), CartPoleEnv()
    env.reset()
    env.state[:] = 0.01
    other.reset()
    other.step(0)
    other.state = [0.01] * 4
    assert_same(other.step(1), env.step(1))


def test_a_subclass_that_keeps_the_state_itself():
    class Keeper(CartPoleEnv):
        state = None

    games = [list(play(kind(), PLAIN["CartPole"], 0, 40)) for kind in (Keeper, CartPoleEnv)]
    assert_same(*games)


def test_a_state_too_large_for_float32():
    env = CartPoleEnv()
    env.state = (0, 0, 0.1, 3e38)
    assert np.isinf(env.step(0)[0][3])


def test_an_unsigned_action_does_not_wrap_round():
    env, other = MountainCarEnv(), MountainCarEnv()
    start(env, 0), start(other, 0)
    assert_same(env.step(np.uint8(0)), other.step(0))


def test_helpers_widen_float32_scalars():
    assert_same(angle_normalize(np.float32(9.1)), angle_normalize(np.float64(np.float32(9.1))))


def test_rk4_follows_the_active_release():
    with using_gym("0.19"):
        assert rk4(lambda y, t, k: k * t, 0.0, [0, 1, 2], 2) == pytest.approx([0, 1, 4])
    assert rk4(lambda y: [1] * 5, [0] * 5, [0, 1, 2]) == pytest.approx([2] * 4)


def test_an_env_of_ones_own_table():
    table = {0: {0: [(0.5, 0, 0, False), (0.5, 1, 3, True)]}}
    env, generator = DiscreteEnv(2, 1, table, [1, 0]), seeding.np_random(8)[0]
    env.seed(8)
    for _ in range(20):
        assert env.reset() == categorical_sample([1, 0], generator) == 0
        _, *expected = table[0][0][int(generator.rand() >= 0.5)]
        assert env.step(0) == (*expected, {"prob": 0.5})
    env.s = 1
    with pytest.raises(KeyError, match="no transitions for the action 0 in the state 1"):
        env.step(0)


def test_underscored_methods_of_a_subclass_in_gym_0_9_4():
    class Generous(CartPoleEnv):
        def _step(self, action):
            observation, reward, done, info = super()._step(action)
            return observation, 5 * reward, done, info

    with using_gym("0.9.4"):
        env = Generous()
    env._seed(0)
    env._reset()
    assert env.step(0)[1] == 5
    assert env.render(close=True) is None


def test_a_map_that_the_user_changed(monkeypatch):
    monkeypatch.setattr(taxi, "MAP", [row.replace("| |", "| :") for row in taxi.MAP])
    for gym in ("0.10", "0.21"):
        env = make("Taxi", gym)
        assert env.P[env.encode(3, 0, 0, 1)][2][0][1] == env.encode(3, 1, 0, 1)


@pytest.mark.parametrize("name", [name for name in CLASSES if name != "NChain"])
def test_step_before_reset(name):
    with pytest.raises(AssertionError, match=r"Call its reset\(\)") as raised:
        make(name, "0.23").step([0] if PLAIN[name].form == "float32" else 0)
    assert isinstance(raised.value, compat.CompatError)


@pytest.mark.parametrize("name", CLASSES)
def test_an_action_outside_the_space(name):
    env = make(name, "0.19")
    env.reset()
    with pytest.raises(compat.CompatError, match=r"invalid action 9, .* action space, (Dis|Box)"):
        env.step(9)


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: PendulumEnv(render_mode="human"), TypeError, r"gym 0.21.0 .* \['g'\]"),
        (lambda: make("Pendulum", "0.12", g=9.8), TypeError, "choose the release"),
        (lambda: FrozenLakeEnv(map_name="5x5"), KeyError, "Choose one of"),
        (lambda: FrozenLakeEnv(desc=["SF", "G"]), ValueError, "of one length"),
        (lambda: FrozenLakeEnv(desc="SFFG"), ValueError, "of one length"),
        (lambda: frozen_lake.generate_random_map(1), ValueError, "at least 2"),
        (lambda: frozen_lake.generate_random_map(4, 0), ValueError, "above 0"),
        (lambda: TaxiEnv().decode(500), AssertionError, "0 to 499"),
        (lambda: TaxiEnv().render("rgb_array"), ValueError, "Choose one of"),
        (lambda: make("CartPole", "0.25").render("ansi"), AssertionError, "Choose one of"),
        (lambda: make("CartPole", "0.26").reset(options={"low": 1}), ValueError, "the smaller"),
        (lambda: make("Pendulum", "0.26").reset(options={"x_init": "up"}), ValueError, "a float"),
    ],
)
def test_bad_input(call, kind, words):
    with pytest.raises(kind, match=words) as raised:
        call()
    assert isinstance(raised.value, compat.CompatError)
