"""Each use of the base classes gives what real gym gave, unless it failed there."""

import copy
from types import SimpleNamespace

import gym
import pytest
from same import assert_same
from toy_envs import Library, box, toy
from wrapper_cases import plain, play

REAL, OURS = Library.real(), Library.ours(gym.__version__)
USES = {}


def use(function):
    USES[function.__name__] = function
    return function


def attempt(function, *args):
    """Give the result, or the name of an exception that old code catches on purpose."""
    try:
        return plain(function(*args))
    except NotImplementedError:
        return "NotImplementedError"
    except AttributeError:
        return "AttributeError"


def bare(lib):
    return type("Bare", (lib.core.Env,), {})()


@use
def defaults(lib):
    env = bare(lib)
    names = ("metadata", "reward_range", "spec", "render_mode")
    return [attempt(getattr, env, name) for name in names], type(env).metadata, env.unwrapped is env


@use
def spaces_left_undefined(lib):
    env = bare(lib)
    return [hasattr(owner, "action_space") for owner in (env, type(env))], [
        attempt(getattr, env, name) for name in ("action_space", "observation_space")
    ]


@use
def what_a_wrapper_sets_before_its_base_is_built(lib):
    names, mark = ("action_space", "observation_space", "reward_range", "metadata"), {"early": 1}

    class Early(lib.core.Wrapper):
        def __init__(self, env):
            for name in names:
                setattr(self, name, mark)
            super().__init__(env)

    wrapper = Early(toy(lib))
    return [getattr(wrapper, name) is mark for name in names]


@use
def methods_left_undefined(lib):
    env = bare(lib)
    return [attempt(call) for call in (lambda: env.step(0), env.reset, env.render, env.close)]


@use
def seeding(lib):
    env = bare(lib)
    return attempt(lambda: env.seed(3)), attempt(lambda: env.np_random.uniform() * 0)


@use
def the_stream(lib):
    env = bare(lib)
    env.reset(seed=3)
    return (
        env.np_random.uniform(),
        type(env.np_random).__name__,
        env.reset(),
        env.np_random.random(),
    )


@use
def a_generator_set_to_none(lib):
    env = bare(lib)
    env.np_random = None
    return env.np_random is None, attempt(lambda: lib.core.Wrapper(toy(lib)).np_random is None)


@use
def generators_through_wrappers(lib):
    env = toy(lib)
    wrapper = lib.core.Wrapper(env)
    env.np_random = "inner"
    read = attempt(lambda: wrapper.np_random == "inner")
    wrapper.np_random = "outer"
    return read, env.np_random, wrapper.np_random


@use
def names(lib):
    env = toy(lib)
    before = str(env), repr(lib.core.Wrapper(lib.core.RewardWrapper(env)))
    env.spec = SimpleNamespace(id="Toy-v0")
    return before, str(lib.core.Wrapper(env)), lib.core.ActionWrapper.class_name()


@use
def as_a_context(lib):
    with lib.core.Wrapper(toy(lib)) as env:
        pass
    return env.unwrapped.calls


@use
def reading_and_writing_through(lib):
    env = toy(lib)
    wrapper = lib.core.Wrapper(env)
    env.level = env._hidden = 1
    reads = [
        attempt(getattr, wrapper, name) for name in ("level", "_hidden", "nope", "render_mode")
    ]
    wrapper.level = 2
    return reads, env.level, hasattr(wrapper, "compute_reward"), hasattr(wrapper, "seed")


@use
def spaces_followed_or_copied(lib):
    env = toy(lib)
    wrapper = lib.core.Wrapper(env)
    env.observation_space, env.reward_range, env.metadata = box(lib, 0, 1), (0, 1), {"new": 1}
    followed = plain([wrapper.observation_space, wrapper.reward_range, wrapper.metadata])
    wrapper.action_space = box(lib)
    return followed, plain([wrapper.action_space, env.action_space])


@use
def calls_handed_on(lib):
    env = lib.core.Wrapper(toy(lib))
    return (
        play(lib, env),
        plain(env.render()),
        plain(env.render(mode="ansi")),
        env.close(),
        env.env.calls,
    )


@use
def five_values_through_a_plain_wrapper(lib):
    return play(lib, lib.core.Wrapper(toy(lib, five=True)))


@use
def five_values_on_request(lib):
    return play(lib, lib.core.Wrapper(toy(lib), new_step_api=True))


def transforming(base, method):
    def run(lib):
        change = {method: lambda self, value: value * 2}
        return attempt(play, lib, type("Twice", (getattr(lib.core, base),), change)(toy(lib)))

    return run


for kind in ("observation", "reward", "action"):
    for name in (kind, f"_{kind}"):
        USES[f"overriding {name}"] = transforming(f"{kind.title()}Wrapper", name)


def hooked(base):
    def run(lib):
        hooks = {name: lambda self, *args, name=name: name for name in ("_step", "_reset")}
        same = dict.fromkeys(("observation", "reward", "action"), lambda self, value: value)
        env = type("Hooked", (getattr(lib.core, base),), {**hooks, **same})(toy(lib))
        return plain([env.reset(), env.step(0)])

    return run


for base in ("Wrapper", "ObservationWrapper", "RewardWrapper", "ActionWrapper"):
    USES[f"underscored methods on {base}"] = hooked(base)


@use
def a_wrapper_that_skips_init(lib):
    class Lazy(lib.core.Wrapper):
        def __init__(self, env):
            self.env = env

    env = Lazy(toy(lib))
    return plain(env.reset()), str(env), env.unwrapped is env.env


@use
def copies(lib):
    env = lib.core.Wrapper(toy(lib))
    env.reset()
    twin = copy.deepcopy(env)
    return plain([twin.step(0), env.step(1)]), twin.env.calls


@use
def goals(lib):
    class Reach(lib.core.GoalEnv):
        def compute_reward(self, achieved_goal, desired_goal, info):
            return achieved_goal - desired_goal

    env, keys = Reach(), ("observation", "achieved_goal", "desired_goal")
    env.observation_space = lib.spaces.Dict({key: box(lib) for key in keys})
    return env.reset(), lib.core.Wrapper(env).compute_reward(5, 2, {})


@use
def generics(lib):
    class Typed(lib.core.Wrapper[int, int]):
        pass

    return issubclass(Typed, lib.core.Env), Typed(toy(lib)).class_name()


RELEASE = REAL.release
POSSIBLE = {
    "the_stream": RELEASE.reset_takes_seed,
    "generics": RELEASE.reset_takes_seed,
    "as_a_context": hasattr(gym.Env, "__enter__"),
    "five_values_on_request": RELEASE.wrappers_convert_steps,
    "goals": hasattr(gym, "GoalEnv") and not RELEASE.wrappers_call_hooks,
}


@pytest.mark.parametrize("name", [name for name in USES if POSSIBLE.get(name, True)])
def test_as_on_real_gym(name):
    assert_same(USES[name](OURS), USES[name](REAL))


def test_the_state_in_real_gyms_pickles_is_found():
    inner = bare(REAL)
    inner.np_random, inner.observation_space, inner.action_space = "stream", "inner", "inner"
    outer = gym.Wrapper(inner)
    outer.observation_space = "outer"
    env, wrapper = object.__new__(OURS.core.Env), object.__new__(OURS.core.Wrapper)
    vars(env).update(vars(inner), _gym_release=RELEASE)
    vars(wrapper).update(vars(outer), _gym_release=RELEASE, env=env)
    assert env.np_random == "stream"
    assert (wrapper.observation_space, wrapper.action_space) == ("outer", "inner")
