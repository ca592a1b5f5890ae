import copy
import importlib
import inspect
import itertools
import operator
import warnings

import gym
import gym.wrappers
import numpy as np
import pytest
from compat.standin.utils.ezpickle import EzPickle
from recorded_wrappers import real_results, record_real_gym, recorded
from same import assert_same
from toy_envs import Library, box, toy
from wrapper_cases import CASES, boxes, images, nested, plain, run, uneven

from compat import gym_errors as errors
from compat import wrappers
from compat.standin.utils import env_checker, logger
from compat.standin.utils.colorize import color2num, colorize
from compat.wrappers import arithmetic, step_conversion

REAL, OURS = Library.real(), Library.ours(gym.__version__)
RESULTS = real_results("wrappers")
RECORDERS = {"Monitor", "RecordVideo", "capped_cubic_video_schedule"}
EXPORTED = {name for name, value in vars(gym.wrappers).items() if callable(value)} - RECORDERS


def real_module(name):
    try:
        return importlib.import_module(f"gym.{name}")
    except ImportError:
        return None


def real_has(path):
    module, name = path.split(".")
    return hasattr(real_module(f"wrappers.{module}"), name)


@pytest.mark.parametrize("name", RESULTS)
def test_behaviour(name):
    assert_same(run(name, OURS), RESULTS[name])


def test_every_wrapper_of_the_release_has_a_case_that_ran():
    paths = {path for path, _ in CASES.values()}
    assert {CASES[name][0] for name in RESULTS} == set(filter(real_has, paths))
    assert {path.split(".")[1] for path in paths} >= EXPORTED


def test_the_recorded_results_are_this_releases():
    assert recorded()[gym.__version__]["wrappers"] == record_real_gym("wrappers")


def test_names():
    assert set(wrappers.__all__) >= EXPORTED


@pytest.mark.parametrize("path", sorted({CASES[name][0] for name in RESULTS}))
def test_every_argument_is_taken_with_its_default(path):
    theirs, ours = (inspect.signature(lib.wrapper(path)).parameters for lib in (REAL, OURS))
    if inspect.isclass(OURS.wrapper(path)):
        ours = dict(inspect.signature(OURS.wrapper(path).__init__).parameters)
    for name, parameter in theirs.items():
        if parameter.kind == parameter.POSITIONAL_OR_KEYWORD and "kwargs" not in ours:
            assert name in ours
            assert parameter.default is parameter.empty or ours[name].default in (
                parameter.default,
                None,  # The default is the release's; a case shows which.
            )


def early(path, call):
    return path, lambda lib, wrapper: call(wrapper(toy(lib)))


MISUSES = {
    "step before reset": early("order_enforcing.OrderEnforcing", lambda env: env.step(0)),
    "render before reset": early("order_enforcing.OrderEnforcing", lambda env: env.render()),
    "clipping a choice": early("clip_action.ClipAction", id),
    "filtering a Box": early("filter_observation.FilterObservation", id),
    "greying a vector": early("gray_scale_observation.GrayScaleObservation", id),
    "lists from one env": early("vector_list_info.VectorListInfo", id),
    "a window with no mode": early("human_rendering.HumanRendering", id),
    "frames with no mode": early("render_collection.RenderCollection", id),
    "pixels with no mode": early("pixel_observation.PixelObservationWrapper", id),
    "an unknown key": (
        "filter_observation.FilterObservation",
        lambda lib, wrapper: wrapper(toy(lib, nested(lib)), ["nope"]),
    ),
    "a pixel key that is taken": (
        "pixel_observation.PixelObservationWrapper",
        lambda lib, wrapper: wrapper(toy(lib, nested(lib), mode="rgb_array"), False, None, "z"),
    ),
    "flattening no dict": (
        "dict.FlattenDictWrapper",
        lambda lib, wrapper: wrapper(toy(lib, boxes(lib)), ["a"]).observation([0]),
    ),
    "crossed bounds": (
        "rescale_action.RescaleAction",
        lambda lib, wrapper: wrapper(toy(lib, actions=uneven(lib)), 1, -1),
    ),
    "an action out of bounds": (
        "rescale_action.RescaleAction",
        lambda lib, wrapper: wrapper(toy(lib, actions=uneven(lib)), -1, 1).step([0, 2]),
    ),
    "no size": (
        "resize_observation.ResizeObservation",
        lambda lib, wrapper: wrapper(toy(lib, images(lib)), 0),
    ),
    "no function": ("transform_reward.TransformReward", lambda lib, wrapper: wrapper(toy(lib), 2)),
}


def raised(function, *args):
    try:
        function(*args)
    except Exception as error:
        return error
    return None


def assert_caught_alike(ours, theirs):
    assert (ours is None) == (theirs is None), (ours, theirs)
    if theirs is not None:
        kind = type(theirs)
        assert isinstance(ours, getattr(errors, kind.__name__, kind)), (ours, theirs)


@pytest.mark.parametrize("name", [name for name in MISUSES if real_has(MISUSES[name][0])])
def test_misuse_is_caught_by_the_same_except_clause(name):
    path, misuse = MISUSES[name]
    assert_caught_alike(*(raised(misuse, lib, lib.wrapper(path)) for lib in (OURS, REAL)))


def test_exceptions_and_their_hierarchy():
    for name, theirs in inspect.getmembers(gym.error, inspect.isclass):
        bases = [getattr(errors, base.__name__, base) for base in theirs.__mro__]
        assert all(issubclass(getattr(errors, name), base) for base in bases), name


SCALARS = [True, 3, -3, 200, 70000, 2**40, 0.1, 1e30, 1e300, np.inf, np.array(0.1)]
SCALARS += [kind(7.3) for kind in (np.float16, np.float32, np.float64, np.int8, np.uint8, np.int64)]
ARRAYS = [np.array([1.7, 100]).astype(code) for code in "?bBilefd"] + [[0.3, 2]]


@pytest.mark.parametrize("name", ["add", "multiply", "divide"])
def test_promotion_is_numpy_1s(name):
    assert np.lib.NumpyVersion(np.__version__).major == 1
    theirs = getattr(operator, {"multiply": "mul", "divide": "truediv"}.get(name, name))
    for left, right in itertools.product(SCALARS + ARRAYS[:-1], repeat=2):
        if any(isinstance(x, (np.ndarray, np.generic)) for x in (left, right)):
            assert_same(getattr(arithmetic, name)(left, right), theirs(left, right), (left, right))


def steps():
    key, both = "TimeLimit.truncated", (False, True)
    for done, info in [(False, {}), (True, {}), (True, {key: False}), (True, {key: True})]:
        yield (0, 1.0, done, info), False
    for ends, info in itertools.product(itertools.product(both, both), [{}, {key: True}]):
        yield (0, 1.0, *ends, info), False
    over, cut = np.array([False, True, False, True]), np.array([False, False, True, True])
    for infos in ({}, {key: cut & ~over, f"_{key}": cut}, [{}, {}, {key: True}, {key: False}]):
        yield (0, 1.0, over | cut, infos), True
        yield (0, 1.0, over, cut, infos), True
        yield (0, 1.0, over & False, cut & False, infos), True


if conversion := real_module("utils.step_api_compatibility"):

    @pytest.mark.parametrize("flag", [False, True, "default"])
    def test_step_conversion(flag):
        flags = () if flag == "default" else (flag,)
        for step, is_vector in steps():
            ours, theirs = (
                module.step_api_compatibility(copy.deepcopy(step), *flags, is_vector_env=is_vector)
                for module in (step_conversion, conversion)
            )
            assert_same(ours, theirs, str(step))


def altered(method, change):
    def make(lib):
        env = toy(lib)
        original = getattr(env, method)
        setattr(env, method, lambda *args, **kwargs: change(original(*args, **kwargs)))
        return env

    return make


def without_spaces(lib):
    env = toy(lib)
    env.action_space = [0, 1]
    return env


CHECKED = {
    "sound": toy,
    "images": lambda lib: toy(lib, images(lib), box(lib, -1, 1), mode="rgb_array"),
    "boxes": lambda lib: toy(lib, lib.spaces.Dict({"a": box(lib), "b": lib.spaces.Discrete(2)})),
    "unbounded": lambda lib: toy(lib, box(lib, -np.inf, np.inf)),
    "a matrix": lambda lib: toy(lib, box(lib, shape=(2, 2))),
    "float images": lambda lib: toy(lib, box(lib, shape=(2, 2, 3))),
    "wide actions": lambda lib: toy(lib, actions=box(lib)),
    "NumPy flags": lambda lib: toy(lib, flag=np.bool_),
    "int flags": lambda lib: toy(lib, flag=int),
    "text rewards": lambda lib: toy(lib, reward=lambda _: "one"),
    "NaN rewards": lambda lib: toy(lib, reward=lambda _: np.nan),
    "no info": altered("step", lambda step: (*step[:-1], None)),
    "three values": altered("step", lambda step: step[:3]),
    "out of bounds": altered("step", lambda step: (step[0] + 99, *step[1:])),
    "doubles": altered("step", lambda step: (step[0].astype(float), *step[1:])),
    "lists": altered("step", lambda step: (step[0].tolist(), *step[1:])),
    "no space": without_spaces,
}


def checked(check, env):
    """Give the error, the calls made, and whether there was advice."""
    if hasattr(env.action_space, "seed"):
        env.action_space.seed(0)
    with warnings.catch_warnings(record=True) as records:
        warnings.simplefilter("always")
        error = raised(check, env)
    advised = any(record.category is UserWarning for record in records)
    return error, plain(env.calls), advised


def assert_checked_alike(name, our_check, their_check):
    ours, theirs = (
        checked(our_check, CHECKED[name](OURS)),
        checked(their_check, CHECKED[name](REAL)),
    )
    if isinstance(theirs[0], TypeError):  # gym's checker itself broke, on a dict.
        assert ours[0] is None
        return
    assert_caught_alike(ours[0], theirs[0])
    if theirs[0] is None:
        assert_same(ours[1], theirs[1], "calls")
        # gym 0.24.1 gave the advice for observations to actions, and the reverse.
        assert ours[2] == theirs[2] or gym.__version__ == "0.24.1"


if real_checker := real_module("utils.env_checker"):

    @pytest.mark.parametrize("name", CHECKED)
    def test_check_env(name):
        assert_checked_alike(name, env_checker.check_env, real_checker.check_env)

    def test_check_env_with_rendering():
        ours, theirs = (
            lambda env, module=module: module.check_env(env, skip_render_check=False)
            for module in (env_checker, real_checker)
        )
        assert_checked_alike("images", ours, theirs)


if real_has("env_checker.PassiveEnvChecker"):

    @pytest.mark.parametrize("name", CHECKED)
    def test_passive_checker(name):
        def using(lib):
            def check(env):
                env = lib.wrapper("env_checker.PassiveEnvChecker")(env)
                return env.reset(), env.step(0), env.render(), env.step(1)

            return check

        assert_checked_alike(name, using(OURS), using(REAL))


@pytest.mark.parametrize("level", ["DEBUG", "INFO", "WARN", "ERROR", "DISABLED"])
def test_logger(level, capsys):
    def heard(module):
        module.set_level(getattr(module, level))
        try:
            with warnings.catch_warnings(record=True) as records:
                warnings.simplefilter("always")
                for name in ("debug", "info", "warn", "error", "deprecation"):
                    if hasattr(gym.logger, name):
                        getattr(module, name)("%s%% of %d", name, 3)
        finally:
            module.setLevel(30)
        return capsys.readouterr(), [(str(r.message), r.category) for r in records]

    assert heard(logger) == heard(gym.logger)


def test_colorize():
    for arguments in itertools.product(color2num, (False, True), (False, True)):
        assert colorize("text", *arguments) == gym.utils.colorize("text", *arguments)


def test_ezpickle_states_load_both_ways():
    def define(lib, mixin):
        class Sized(lib.core.Env, mixin):
            def __init__(self, size, fill):
                mixin.__init__(self, size, fill=fill)
                self.cells = [fill] * size

        return Sized

    for writer, reader in itertools.permutations(
        [define(OURS, EzPickle), define(REAL, gym.utils.EzPickle)]
    ):
        loaded = reader.__new__(reader)
        loaded.__setstate__(writer(2, "x").__getstate__())
        assert loaded.cells == ["x", "x"]
