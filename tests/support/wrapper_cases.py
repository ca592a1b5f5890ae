"""Uses of every wrapper. Each gives all that a caller could see, from real gym or from us."""

import copy
from collections import OrderedDict, deque
from types import SimpleNamespace

import numpy as np
from toy_envs import box, toy, toy_atari, toy_vector

CASES = {}  # name: (the wrapper's module and class, a function of a library and that class)
UNCOMPARED = {"env", "t0", "ale", "window", "clock", "obs_buffer", "new_step_api"}
UNCOMPARED |= {"grayscale_newaxis", "scale_obs"}  # Ours has them in every release.
UNCOMPARED |= {"action_space", "observation_space", "metadata", "reward_range", "spec"}


def plain(value):
    """Copy a value, with spaces and the libraries' own objects turned into data."""
    kind = type(value).__name__
    if kind == "Box":
        return kind, value.low, value.high, tuple(map(int, value.shape)), str(value.dtype)
    if kind in ("Dict", "Tuple"):
        return kind, plain(value.spaces)
    if kind == "Graph":
        return kind, plain(value.node_space), plain(value.edge_space)
    if kind == "Sequence":
        return kind, plain(value.feature_space)
    if kind in ("Discrete", "MultiDiscrete", "MultiBinary"):
        return kind, int(np.sum(value.nvec if kind == "MultiDiscrete" else value.n))
    if kind == "LazyFrames":
        return kind, np.array(value), len(value), value[0], value[-1], value[1:]
    if kind == "RunningMeanStd":
        return plain(vars(value))
    if isinstance(value, dict):
        if list(value) == ["r", "l", "t"]:  # The time differs; its type must not.
            value = {**value, "t": value["t"] * 0}
        return type(value)((key, plain(item)) for key, item in value.items())
    if isinstance(value, (list, tuple, deque)):
        items = [plain(item) for item in value]
        return items if kind == "list" else (kind, items)
    if isinstance(value, np.dtype):
        return str(value)
    return "function" if callable(value) else copy.copy(value)


def play(lib, env, actions=(0, 1), steps=16, resets=True):
    release = lib.release
    trace = [plain([env.observation_space, env.action_space]), plain(env.reset())]
    for index in range(steps):
        step = env.step(actions[index % len(actions)])
        trace.append(plain(step))
        if resets and any(step[2:-1]):
            trace.append(plain(env.reset()))
    if release.reset_takes_seed:
        asking = {"return_info": True} if release.bare_reset else {}
        trace.append(plain(env.reset(seed=5, **asking)))
    state = {
        name: plain(value)
        for name, value in sorted(vars(env).items())
        if name[0] != "_" and name not in UNCOMPARED
    }
    return {"trace": trace, "calls": plain(env.unwrapped.calls), "state": state}


def case(path, label=""):
    def add(function):
        name = f"{path.split('.')[1]} {label or function.__name__.replace('_', ' ')}"
        assert name not in CASES, name
        CASES[name] = path, function

    return add


def playing(path, label, *args, env=toy, actions=(0, 1), resets=True, **kwargs):
    @case(path, label)
    def run(lib, wrapper):
        wrapped = wrapper(env(lib), *copy.deepcopy(args), **copy.deepcopy(kwargs))
        return play(lib, wrapped, actions, resets=resets)


def with_(**settings):
    """Give a maker of toy envs. Settings that are functions get the library."""
    return lambda lib: toy(
        lib, **{k: v(lib) if k in ("observations", "actions") else v for k, v in settings.items()}
    )


def nested(lib):
    s = lib.spaces
    inner = s.Tuple([box(lib, shape=(2, 2)), s.Discrete(3), s.MultiBinary(2)])
    parts = [("z", box(lib, dtype=np.float64)), ("m", inner), ("a", s.MultiDiscrete([2, 3]))]
    return s.Dict(OrderedDict(parts))


def boxes(lib):
    return lib.spaces.Dict({"b": box(lib, shape=(2, 2)), "a": box(lib), "c": box(lib)})


def images(lib):
    return box(lib, 0, 255, (4, 6, 3), np.uint8)


def uneven(lib):
    return lib.spaces.Box(np.float32([-0.1, 0.3]), np.float32([0.7, 1.9]), dtype=np.float32)


def limited(lib, **settings):
    return lib.wrapper(LIMIT)(toy(lib, **settings), max_episode_steps=3)


LIMIT = "time_limit.TimeLimit"
playing(LIMIT, "of three steps", max_episode_steps=3)
playing(LIMIT, "stepped past the end", max_episode_steps=3, resets=False)
playing(LIMIT, "with NumPy flags", max_episode_steps=3, env=with_(flag=np.bool_))
playing(LIMIT, "over another", max_episode_steps=3, env=limited)
playing(LIMIT, "over five values", max_episode_steps=3, env=with_(five=True))
playing(LIMIT, "giving five values", 3, new_step_api=True, env=limited)
playing(LIMIT, "by position", 3)
playing(LIMIT, "in seconds", max_episode_seconds=0)


@case(LIMIT)
def from_the_spec(lib, wrapper):
    env = toy(lib)
    env.spec = SimpleNamespace(max_episode_steps=2, id="Toy-v0")
    seen = play(lib, wrapper(env))
    return seen, wrapper(env, max_episode_steps=7).spec.max_episode_steps


@case(LIMIT)
def with_counters_rewritten(lib, wrapper):
    env = wrapper(toy(lib), max_episode_steps=50)
    before = env._elapsed_steps
    env.reset()
    env._elapsed_steps, env._max_episode_steps = 8, 9
    return before, plain(env.step(0)), env._elapsed_steps


@case(LIMIT)
def over_an_env_that_resets_itself(lib, wrapper):
    env = toy(lib)
    env.metadata = {"semantics.autoreset": True}
    return play(lib, wrapper(env, max_episode_steps=3), resets=False)


playing("order_enforcing.OrderEnforcing", "in order")
playing("env_checker.PassiveEnvChecker", "over a sound env")
playing("autoreset.AutoResetWrapper", "over a limit", env=limited, resets=False)
playing("autoreset.AutoResetWrapper", "giving five values", True, env=limited, resets=False)
STEP_API = "step_api_compatibility.StepAPICompatibility"
playing(STEP_API, "by default", env=limited)
for flag in (False, True):
    playing(STEP_API, f"{flag} over a limit", flag, env=limited)
    playing(STEP_API, f"{flag} over four values", flag, env=with_(five=False))
    playing(STEP_API, f"{flag} over five values", flag, env=with_(five=True))
playing("human_rendering.HumanRendering", "of frames", env=with_(mode="rgb_array"))

for pop in (False, True):

    @case("render_collection.RenderCollection", f"popping {pop}")
    def collect(lib, wrapper, pop=pop):
        env = wrapper(toy(lib, mode="rgb_array"), pop, not pop)
        return play(lib, env), env.render_mode, plain(env.render()), plain(env.render())


@case("compatibility.EnvCompatibility")
def over_an_old_env(lib, wrapper):
    old = copy.copy(lib)
    old.release = type(lib.release)("0.21.0")
    env = wrapper(toy(old), "human")
    env.calls = env.env.calls
    return play(lib, env), plain(env.render()), str(env)


ACTIONS = [
    np.float32([0.11, 0.9]),
    np.float64([-0.73, 0.31]),
    [0.2, -0.4],
    0.3,
    np.float64(0.1),
    np.float32(-0.6),
    np.array(0.7),
    1,
]
wide, on_a_line = with_(actions=uneven), with_(actions=lambda lib: box(lib, -0.3, 0.7, ()))
playing("clip_action.ClipAction", "of every type", env=wide, actions=ACTIONS)
playing("clip_action.ClipAction", "in a scalar space", env=on_a_line, actions=ACTIONS)
RESCALE = "rescale_action.RescaleAction"
playing(RESCALE, "to ints", -1, 1, env=wide, actions=ACTIONS)
playing(RESCALE, "to NumPy scalars", np.float64(-0.9), np.float64(1.1), env=wide, actions=ACTIONS)
playing(RESCALE, "to arrays", np.array([-1.1, -2]), np.array([1.3, 2]), env=wide, actions=ACTIONS)
playing(RESCALE, "in a scalar space", -0.9, 1.1, env=on_a_line, actions=ACTIONS)
playing(RESCALE, "at a bound that rounds", -0.1, 0.7, env=wide, actions=[-0.1, np.float64(0.7)])
playing(RESCALE, "by a and b", a=-1, b=1, env=wide, actions=ACTIONS)
playing(RESCALE, "by min and max", min_action=-1, max_action=1, env=wide, actions=ACTIONS)

STATISTICS = "record_episode_statistics.RecordEpisodeStatistics"
for number in (float, int, np.float32, np.float64):
    rewarding, of = with_(reward=number), f"of {number.__name__}"
    playing("clip_reward.ClipReward", of, -0.7, 1, env=rewarding)
    playing("sign_reward.SignReward", of, env=rewarding)
    playing("normalize.NormalizeReward", of, 0.9, env=rewarding)
    playing(STATISTICS, of, 2, env=rewarding)

    @case("frame_skipping.SkipWrapper", of)
    def skip(lib, wrapper, rewarding=rewarding):
        return play(lib, wrapper(2)(rewarding(lib)))


playing(STATISTICS, "over a limit", env=limited)
playing("normalize.NormalizeReward", "over a limit", env=limited)
playing("transform_reward.TransformReward", "halving", lambda reward: reward / 2, env=limited)
playing("transform_observation.TransformObservation", "negating", np.negative, env=limited)
playing("time_aware_observation.TimeAwareObservation", "over a limit", env=limited)
for path in (STATISTICS, "normalize.NormalizeReward", "normalize.NormalizeObservation"):
    playing(path, "giving five values", new_step_api=True, env=limited)
    playing(path, "over a vector env", env=toy_vector, resets=False)
    playing(
        path,
        "over a vector of float32 scalars",
        env=lambda lib: toy_vector(lib, (), np.float32),
        resets=False,
    )
for label, space in {
    "float32": box,
    "images": images,
    "scalars": lambda lib: box(lib, shape=()),
    "choices": lambda lib: lib.spaces.Discrete(5),
}.items():
    playing("normalize.NormalizeObservation", f"of {label}", env=with_(observations=space))
    playing("flatten_observation.FlattenObservation", f"of {label}", env=with_(observations=space))


@case("normalize.RunningMeanStd")
def of_batches(lib, statistics):
    rng, seen = np.random.RandomState(0), []
    for shape, batch in (((), (5,)), ((), (5, 2)), ((2,), (5, 2))):
        running = statistics(shape=shape)
        for _ in range(3):
            running.update(rng.normal(size=batch).astype(np.float32))
            seen.append(plain(running))
    return seen


LISTS = "vector_list_info.VectorListInfo"
playing(LISTS, "alone", env=toy_vector, resets=False)
playing(
    LISTS, "of statistics", env=lambda lib: lib.wrapper(STATISTICS)(toy_vector(lib)), resets=False
)

playing("flatten_observation.FlattenObservation", "of a Dict", env=with_(observations=nested))
playing("dict.FlattenDictWrapper", "of two keys", ["c", "b"], env=with_(observations=boxes))
FILTER = "filter_observation.FilterObservation"
playing(FILTER, "of two keys", ["a", "z"], env=with_(observations=nested))
playing(FILTER, "of all keys", env=with_(observations=boxes))

STACK = "frame_stack.FrameStack"
playing(STACK, "of vectors", 3, env=limited)
playing(STACK, "compressed", 2, True, env=with_(observations=images))
playing(STACK, "giving five values", 2, new_step_api=True, env=limited)


@case("frame_stack.LazyFrames")
def compared_and_indexed(lib, lazy):
    frames = [np.arange(3), np.arange(3) + 1]
    stack = lazy(frames)
    return (
        stack == lazy(frames),
        stack[0] is frames[0],
        np.array(stack, np.float32),
        list(stack),
        stack[np.int64(1)],
    )


def flat_colours(lib):
    """Give images of one grey each, on which every OpenCV agrees."""
    env = toy(lib, images(lib))
    return lib.wrapper("transform_observation.TransformObservation")(
        env, lambda image: np.full_like(image, image[0, 0, 0])
    )


# Pixels are not promised across OpenCV's versions, so these cases are compared live only.
for keep in (False, True):
    playing(
        "gray_scale_observation.GrayScaleObservation",
        f"live {keep}",
        keep,
        env=with_(observations=images),
    )
RESIZE = "resize_observation.ResizeObservation"
playing(RESIZE, "live square", 3, env=with_(observations=images))
playing(
    RESIZE,
    "live oblong",
    (2, 5),
    env=with_(observations=lambda lib: box(lib, 0, 255, (4, 6), np.uint8)),
)
playing("gray_scale_observation.GrayScaleObservation", "of flat colours", True, env=flat_colours)
playing(RESIZE, "of flat colours", (2, 3), env=flat_colours)


def drawing(**settings):
    return lambda lib: with_(mode="rgb_array" if not lib.release.bare_reset else None, **settings)(
        lib
    )


PIXELS = "pixel_observation.PixelObservationWrapper"
playing(PIXELS, "alone", env=drawing())
playing(PIXELS, "beside a Dict", False, env=drawing(observations=boxes))
playing(PIXELS, "from two cameras", True, {"y": {"width": 2}}, ("y", "x"), env=drawing())


@case(PIXELS)
def beside_the_state(lib, wrapper):
    # Before 0.17.3 gym put the dict itself under "state", which no copy survives.
    return play(lib, wrapper(drawing()(lib), False))


@case(PIXELS)
def with_a_render_mode(lib, wrapper):
    env = wrapper(toy(lib, mode="rgb_array"))
    return play(lib, env), plain(env.render()), plain(env.render())


ATARI = "atari_preprocessing.AtariPreprocessing"
playing(ATARI, "in grey", 5, 4, 4, env=toy_atari)
playing(ATARI, "in colour, losing lives", 30, 3, 4, True, False, env=toy_atari)
playing(ATARI, "with a seventh argument", 5, 2, 4, False, True, True, env=toy_atari)
playing(ATARI, "scaled, without skipping", 0, 1, 4, scale_obs=True, env=toy_atari)
playing(ATARI, "giving five values", 5, 4, 4, True, new_step_api=True, env=toy_atari)


def run(name, lib):
    path, function = CASES[name]
    return function(lib, lib.wrapper(path))
