import importlib
import inspect
import io
import os
from itertools import zip_longest

import gym
import numpy as np
import pytest
from env_play import CASES, CLASSES, PLAIN, Case, env_class, play, start
from same import assert_same

from compat.config import chosen_gym
from compat.envs.specs import builtin_specs

FULL = bool(os.environ.get("GYM_COMPAT_FULL"))
NAMES = [name for name in CLASSES if env_class("gym", name)]
CONTROL = NAMES[:5]
GRIDS = ["FrozenLake", "Taxi", "CliffWalking"]


def pair(case):
    case = PLAIN[case] if isinstance(case, str) else case
    return case.make("compat"), case.make("gym")


def modules(name):
    return [importlib.import_module(f"{package}.envs.{name}") for package in ("compat", "gym")]


def parameters(method):
    return [(p.name, p.kind, p.default) for p in inspect.signature(method).parameters.values()]


def modes_of(env):
    return env.metadata.get("render_modes", env.metadata.get("render.modes"))


def draw(env, mode):
    if chosen_gym().render_mode_per_call:
        return env.render(mode)
    env.render_mode = mode
    return env.render()


def exactly(value):
    """Give types and bits. Over a million steps this is much quicker than assert_same."""
    kind = type(value)
    if kind is tuple or kind is list:
        return kind, [exactly(part) for part in value]
    if kind is np.ndarray:
        return value.dtype, value.shape, value.tobytes()
    if kind is dict:
        return kind, exactly(list(value.items())) if value else None
    return kind, value.hex() if isinstance(value, float) else value


def assert_same_play(ours, real, case, seed, steps):
    games = zip_longest(play(ours, case, seed, steps), play(real, case, seed, steps))
    for index, (actual, expected) in enumerate(games):
        assert exactly(actual) == exactly(expected), f"seed {seed}, result {index}"


@pytest.mark.parametrize("label", [label for label in CASES if CASES[label].name in NAMES])
def test_episodes(label):
    seeds, steps = ((100, 1000) if label in PLAIN else (5, 1000)) if FULL else (2, 300)
    ours, real = pair(CASES[label])
    for seed in range(seeds):
        assert_same_play(ours, real, CASES[label], seed, steps)


def test_ids():
    registry = gym.envs.registry
    expected = {}
    for spec in registry.all() if hasattr(registry, "all") else registry.values():
        entry_point = getattr(spec, "entry_point", None) or getattr(spec, "_entry_point", "")
        endings = tuple(path[path.index(":") :] for path in CLASSES.values())
        if str(entry_point).endswith(endings) or "unittest" in str(entry_point):
            keywords = {
                "entry_point": entry_point,
                "max_episode_steps": spec.max_episode_steps,
                "reward_threshold": spec.reward_threshold,
                "kwargs": spec.kwargs if hasattr(spec, "kwargs") else spec._kwargs,
            }
            expected[spec.id] = {key: value for key, value in keywords.items() if value}
    assert_same(dict(builtin_specs(chosen_gym())), expected)


@pytest.mark.parametrize("name", NAMES)
def test_signatures(name):
    ours, real = pair(name)
    for method in ("__init__", "step", "reset", "seed"):
        assert hasattr(ours, method) == hasattr(real, method)
        if hasattr(real, method):
            assert parameters(getattr(ours, method)) == parameters(getattr(real, method)), method
    # gym 0.25 hides the signature behind a decorator.
    if modes_of(real) and not hasattr(real, "renderer"):
        assert parameters(ours.render) == parameters(real.render)


@pytest.mark.parametrize("name", NAMES)
def test_spaces_and_metadata(name):
    ours, real = pair(name)
    assert_same(ours.metadata, real.metadata)
    assert_same(type(ours).metadata, type(real).metadata)
    assert_same(ours.reward_range, real.reward_range)
    for kind in ("action_space", "observation_space"):
        actual, expected = getattr(ours, kind), getattr(real, kind)
        assert repr(actual) == repr(expected)
        for attribute in ("n", "low", "high"):
            assert_same(getattr(actual, attribute, None), getattr(expected, attribute, None))


@pytest.mark.parametrize("name", NAMES)
def test_attributes_of_a_new_env(name):
    def seeded(package):
        class Seeded(env_class(package, name)):
            def seed(self, seed=None):
                return super().seed(5)

        return Seeded()

    ours, real = seeded("compat"), seeded("gym")
    drawing = (
        "img",
        "images",
        "window",
        "window_surface",
        "_size",
        "_colors",
        "_orientation",
        "_loc",
    )
    for attribute, expected in {**vars(type(real).__base__), **vars(real)}.items():
        if attribute.startswith(("_", "median")) or attribute.endswith((*drawing, "imgs")):
            continue
        if attribute == "clock" and name in GRIDS:
            continue
        actual = getattr(ours, attribute)
        if attribute == "np_random":
            assert actual.uniform() == expected.uniform()
        elif not (callable(expected) or attribute.endswith(("_space", "renderer"))):
            assert_same(actual, expected, attribute)
    for attribute in ("state", "s", "isd", "viewer", "player", "steps_beyond_done", "renderer"):
        if (name, attribute) != ("CartPole", "state"):
            assert hasattr(ours, attribute) == hasattr(real, attribute), attribute


@pytest.mark.parametrize("name", GRIDS)
def test_text(name, capsys):
    def texts(env):
        for _ in play(env, PLAIN[name], 1, 120):
            for mode in ["ansi"] if "rgb_array" in modes_of(env) else ["ansi", "human"]:
                text = draw(env, mode)
                content = (text.tell(), text.getvalue()) if isinstance(text, io.StringIO) else text
                yield content, capsys.readouterr().out

    ours, real = pair(name)
    assert list(texts(ours)) == list(texts(real))


def test_text_of_every_taxi_state():
    ours, real = pair("Taxi")
    for state in range(500):
        texts = []
        for env in (ours, real):
            env.s, env.lastaction = state, state % 6
            text = draw(env, "ansi")
            texts.append(text if isinstance(text, str) else text.getvalue())
        assert texts[0] == texts[1]
        assert_same(list(ours.decode(state)), list(real.decode(state)))
        if hasattr(real, "action_mask"):
            assert_same(ours.action_mask(state), real.action_mask(state))


# Up to gym 0.21 the real envs need a display.
if chosen_gym(gym.__version__).envs_draw_with_pygame:

    @pytest.mark.parametrize(
        "name", [n for n in NAMES if "rgb_array" in modes_of(env_class("gym", n))]
    )
    def test_frames_have_the_size_and_take_the_random_numbers(name):
        def seen(env):
            for _ in play(env, PLAIN[name], 3, 3):
                frame = draw(env, "rgb_array")
                yield frame.shape, frame.dtype, env.np_random.uniform()
            yield draw(env, "human")

        ours, real = pair(name)
        assert list(seen(ours)) == list(seen(real))


if chosen_gym(gym.__version__).envs_have_render_mode:

    @pytest.mark.parametrize("name", ["CartPole", "FrozenLake"])
    def test_modes_chosen_at_construction(name):
        def outline(frames):
            if isinstance(frames, list):
                return [outline(frame) for frame in frames]
            return getattr(frames, "shape", frames)

        def seen(env):
            start(env, 0)
            env.step(0)
            start(env, 1)
            env.step(1)
            return outline([env.render(), env.render()])

        for mode in modes_of(env_class("gym", name)):
            if (name, mode) != ("FrozenLake", "human"):  # It waits a quarter of a second a frame.
                ours, real = pair(Case(name, arguments={"render_mode": mode}))
                assert seen(ours) == seen(real), mode


if chosen_gym(gym.__version__).reset_takes_seed:

    @pytest.mark.parametrize("name", CONTROL)
    @pytest.mark.parametrize(
        "options", [{}, {"low": -0.9, "x_init": 1}, {"high": "2", "y_init": 3}]
    )
    def test_reset_options(name, options):
        ours, real = pair(name)
        assert_same(ours.reset(seed=1, options=options), real.reset(seed=1, options=options))


def test_steps_after_the_pole_has_fallen():
    ours, real = pair("CartPole")
    assert_same(start(ours, 0), start(real, 0))
    for _ in range(40):
        assert_same(ours.step(1), real.step(1))
        for name in ("steps_beyond_done", "steps_beyond_terminated"):
            assert getattr(ours, name, "absent") == getattr(real, name, "absent")


def test_a_batch_axis_on_the_cars_action():
    ours, real = pair("ContinuousCar")
    assert_same(start(ours, 0), start(real, 0))
    for force in np.linspace(-0.9, 0.9, 30, dtype=np.float32):
        assert_same(ours.step(force.reshape(1, 1)), real.step(force.reshape(1, 1)))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("action", [7, 0.5, None, "left"])
def test_what_gym_refused_raises_an_error_of_the_same_kind(name, action):
    ours, real = pair(name)
    start(ours, 0), start(real, 0)
    with pytest.raises((AssertionError, LookupError, TypeError)) as expected:
        real.step(action)
    builtin = next(kind for kind in expected.type.__mro__ if kind.__module__ == "builtins")
    with pytest.raises(builtin):
        ours.step(action)


def test_a_table_changed_in_mid_episode():
    ours, real = pair("FrozenLake")
    for env in (ours, real):
        start(env, 0)
        env.step(0)
        env.P[0][1] = [(np.float32(0.1), 1, 5, False), (np.float32(0.6), 2, 6, False)]
        env.P[0][2][0] = (0.05, 14, -3, False)
        env.P[0][3] = [(1, np.int64(9), 2, False)]
        chances = env.isd if hasattr(env, "isd") else env.initial_state_distrib
        chances[:3] = 0.5, 0.2, 0.2
    assert_same_play(ours, real, PLAIN["FrozenLake"], 1, 500)


def test_an_acrobot_with_its_own_equations():
    def damped(package):
        class Damped(env_class(package, "Acrobot")):
            def _dsdt(self, state, *time):
                return np.array(super()._dsdt(state, *time)) - (0.1 + sum(time)) * state

            def _terminal(self):
                return self.state[0] > 0.1

        return Damped()

    assert_same_play(damped("compat"), damped("gym"), PLAIN["Acrobot"], 0, 100)


def test_helpers():
    def results(acrobot, pendulum, blackjack):
        for x in (7, -40.5, np.float32(9.1), np.float64(-3.3), np.float32(0.1)):
            yield acrobot.wrap(x, -np.pi, np.pi), acrobot.bound(x, -1, 2), acrobot.bound(x, (0, 8))
            yield pendulum.angle_normalize(x), pendulum.angle_normalize(np.array([x]))
        yield acrobot.rk4(lambda y, t=1: np.sin(y) * t, [1, 2, 3, 4, 5], [0, 0.1, 0.3])
        yield blackjack.deck, blackjack.draw_hand(np.random.RandomState(1)), blackjack.cmp(1, 2)
        for hand in ([1, 10], [10, 1, 1], [1, 1], [9, 9, 9], [5, 6, 10]):
            for name in ("usable_ace", "sum_hand", "is_bust", "score", "is_natural"):
                yield getattr(blackjack, name)(hand)

    names = "classic_control.acrobot", "classic_control.pendulum", "toy_text.blackjack"
    ours, real = zip(*map(modules, names))
    assert_same(list(results(*ours)), list(results(*real)))


def test_constants_and_random_maps():
    for name in ("toy_text.cliffwalking", "toy_text.frozen_lake"):
        ours, real = modules(name)
        for constant in ("LEFT", "DOWN", "RIGHT", "UP", "MAPS"):
            assert getattr(ours, constant, None) == getattr(real, constant, None)
    for seed in range(10) if hasattr(real, "generate_random_map") else ():
        maps = []
        for module in (ours, real):
            np.random.seed(seed)
            maps.append(
                [module.generate_random_map(5, 0.55), module.FrozenLakeEnv(map_name=None).P]
            )
        assert_same(*maps)
