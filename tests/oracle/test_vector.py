"""``gym.vector`` beside the real one. Both run the same small env, on their own spaces."""

import inspect
from collections import OrderedDict
from functools import partial
from types import SimpleNamespace

import gym
import numpy as np
import pytest
from same import assert_same

from compat import core, spaces
from compat.releases import gym_release
from compat.vector import arrays, batched_spaces, making, shared_memory
from compat.vector.async_vector_env import AsyncVectorEnv
from compat.vector.sync_vector_env import SyncVectorEnv
from compat.vector.vector_env import VectorEnvWrapper

RELEASE = gym_release(gym.__version__)
VERSION = tuple(map(int, RELEASE.version.split(".")))
pytestmark = pytest.mark.skipif(VERSION < (0, 15, 4), reason="gym.vector is absent or unsettled")

OURS = SimpleNamespace(
    Env=core.Env,
    spaces=spaces,
    vector=SimpleNamespace(
        SyncVectorEnv=SyncVectorEnv,
        AsyncVectorEnv=AsyncVectorEnv,
        VectorEnvWrapper=VectorEnvWrapper,
        make=making.make,
        utils=SimpleNamespace(**{**vars(arrays), **vars(batched_spaces), **vars(shared_memory)}),
    ),
)
SPACES = {
    "box": lambda s: s.Box(-np.ones(2), np.array([1.0, 2.0]), dtype=np.float32),
    "image": lambda s: s.Box(0, 255, (20, 20, 3), np.uint8),
    "discrete": lambda s: s.Discrete(5),
    "shifted": lambda s: s.Discrete(5, **({"start": 2} if VERSION >= (0, 22) else {})),
    "nested": lambda s: s.Dict(
        OrderedDict(z=s.MultiBinary(3), a=s.Tuple((s.MultiDiscrete([2, 9]), s.Discrete(3))))
    ),
}
KINDS = {
    "sync": ("SyncVectorEnv", {}),
    "shared": ("AsyncVectorEnv", {}),
    "piped": ("AsyncVectorEnv", {"shared_memory": False}),
}


def since(*version):
    return pytest.mark.skipif(version > VERSION, reason="not in this release")


def make_env(library, space, number):
    class Walk(library.Env):
        """Ends by itself, by its time limit, or by both at once, according to its number."""

        metadata = {"number": number}
        observation_space, action_space = (SPACES[space](library.spaces) for _ in range(2))
        rate = 1

        def seed(self, seed=None):
            self.observation_space.seed(seed)

        def reset(self, seed=None, return_info=False, options=None):
            if seed is not None:
                self.seed(seed)
            self.steps, observation = 0, self.observation_space.sample()
            info = {"options": options, "number": number}
            return (observation, info) if return_info or VERSION >= (0, 26) else observation

        def step(self, action):
            self.steps += 1
            info = {"action": (action,), "flag": np.bool_(True), "half": np.float32(0.5)}
            if number:
                info["steps"] = self.steps
            ended = self.steps == 2 + number
            terminated, truncated = ended and number != 1, ended and number != 0
            start = self.observation_space.sample(), self.steps * self.rate
            if VERSION >= (0, 26):
                return *start, terminated, truncated, info
            if truncated:
                info["TimeLimit.truncated"] = not terminated
            return *start, ended, info

        def times(self, factor):
            return number * factor

    return Walk()


def build(library, kind, space="box", **settings):
    name, own = KINDS[kind]
    env_fns = [partial(make_env, library, space, number) for number in range(3)]
    return getattr(library.vector, name)(env_fns, **own, **settings)


def plain(value):
    """Open arrays of objects, whose bytes are addresses."""
    if isinstance(value, np.ndarray) and value.dtype == object:
        return {"objects": [plain(item) for item in value]}
    if isinstance(value, dict):
        return type(value)((key, plain(item)) for key, item in value.items())
    return type(value)(map(plain, value)) if isinstance(value, (list, tuple)) else value


def agree(observe):
    assert_same(plain(observe(OURS)), plain(observe(gym)))


def play(envs, seed=7, steps=13):
    seen = [envs.reset(seed=seed)] if RELEASE.reset_takes_seed else [envs.seed(seed), envs.reset()]
    envs.action_space.seed(3)
    seen += [envs.step(envs.action_space.sample()) for _ in range(steps)]
    envs.close()
    return seen


def outcome(action):
    try:
        return action()
    except Exception as error:
        names = (cls.__name__ for cls in type(error).__mro__)
        return [name for name in names if not name.startswith(("_", "Compat"))]


@pytest.mark.parametrize("space", ["box", "image", "discrete", "nested"])
@pytest.mark.parametrize("kind", KINDS)
def test_episodes(kind, space):
    if (kind, space) == ("sync", "nested") and VERSION < (0, 17, 3):
        pytest.skip("reset() copied a dict as an array")
    agree(lambda library: play(build(library, kind, space)))


@pytest.mark.parametrize("kind", ["sync", "shared"])
class TestEachKind:
    def test_a_list_of_seeds(self, kind):
        agree(lambda library: play(build(library, kind), [4, 4, 1]))

    def test_attributes(self, kind):
        def observe(library):
            with build(library, kind, copy=False) as envs:
                names = sorted(name for name in vars(envs) if name[0] != "_")
                spaces = [repr(getattr(envs, name)) for name in names if name.endswith("_space")]
                signatures = [
                    list(inspect.signature(getattr(envs, name)).parameters)
                    for name in ("reset", "seed", "step")
                    if name != "seed" or RELEASE.seed_method
                ]
                first = envs.reset()
                is_reused = (first if RELEASE.bare_reset else first[0]) is envs.observations
                return names, spaces, signatures, repr(envs), envs.metadata, is_reused

        agree(observe)

    @pytest.mark.skipif(not RELEASE.wrappers_convert_steps, reason="only in gym 0.25")
    def test_new_step_api(self, kind):
        agree(lambda library: play(build(library, kind, new_step_api=True)))

    @since(0, 22)
    def test_reset_info_and_calls(self, kind):
        def observe(library):
            asks = {"return_info": True} if RELEASE.bare_reset else {}
            with build(library, kind) as envs:
                envs.set_attr("rate", [2, 3, 4])
                first = envs.reset(seed=1, options={"level": 2}, **asks)
                refusal = outcome(lambda: envs.set_attr("rate", [1]))
                return first, envs.get_attr("rate"), envs.call("times", factor=5), refusal

        agree(observe)

    def test_unequal_spaces(self, kind):
        def observe(library):
            env_fns = [partial(make_env, library, space, 0) for space in ("box", "discrete")]
            return outcome(lambda: getattr(library.vector, KINDS[kind][0])(env_fns))

        agree(observe)

    def test_make(self, kind):
        class Halved(gym.RewardWrapper):
            def reward(self, reward):
                return reward / 2

        def observe(library):
            envs = library.vector.make("CartPole-v1", 2, kind != "sync", [Halved])
            return play(envs, steps=60)

        with pytest.MonkeyPatch.context() as patch:
            real_make = gym.make

            def make(*args, **kwargs):  # Our vector envs batch our spaces, not real gym's.
                env = real_make(*args, **kwargs)
                env.observation_space = spaces.to_gym(env.observation_space, RELEASE)
                env.action_space = spaces.to_gym(env.action_space, RELEASE)
                return env

            expected = observe(gym)
            patch.setattr(gym, "make", make)
            assert_same(plain(observe(OURS)), plain(expected))


def test_calls_out_of_order():
    def observe(library):
        envs = build(library, "shared")
        seen = [outcome(envs.step_wait), outcome(envs.reset_wait), outcome(envs.reset_async)]
        seen += [outcome(envs.reset_async), outcome(envs.close), outcome(envs.reset)]
        return seen

    agree(observe)


def test_a_worker_of_the_users():
    worker = gym.vector.async_vector_env._worker

    def observe(library):
        return play(build(library, "piped", worker=worker))

    agree(observe)


@since(0, 17, 3)
def test_a_wrapper():
    def observe(library):
        class Doubled(library.vector.VectorEnvWrapper):
            def step_wait(self):
                observations, rewards, *rest = super().step_wait()
                return observations, rewards * 2, *rest

        envs = Doubled(build(library, "sync"))
        envs.action_space = envs.env.action_space
        return repr(envs), envs.num_envs, play(envs)

    agree(observe)


@pytest.mark.parametrize("name", SPACES)
def test_helpers(name):
    def observe(library):
        utils, space = library.vector.utils, SPACES[name](library.spaces)
        space.seed(2)
        batch = utils.batch_space(space, 3)
        if VERSION < (0, 24):  # From then on it starts from the space's own stream.
            batch.seed(5)
        items, out = [space.sample() for _ in range(3)], utils.create_empty_array(space, 3)
        memory = utils.create_shared_memory(space, 3)
        if VERSION >= (0, 22):
            utils.write_to_shared_memory(space, 1, items[0], memory)
            seen = [utils.read_from_shared_memory(space, memory, 3)]
            seen += [utils.concatenate(space, items, out), list(utils.iterate(batch, out))]
        else:
            utils.write_to_shared_memory(1, items[0], memory, space)
            seen = [utils.read_from_shared_memory(memory, space, 3)]
            seen += [utils.concatenate(items, out, space)]
        return repr(batch), batch.sample(), utils.create_empty_array(space, None, np.ones), seen

    agree(observe)


@since(0, 17, 3)
def test_a_space_of_the_users():
    def observe(library):
        class Coin(library.spaces.Space):
            def sample(self):
                return self.np_random.uniform()

        utils, space = library.vector.utils, Coin()
        space.seed(1)
        sharing = outcome(lambda: utils.create_shared_memory(space))
        return utils.batch_space(space, 3).sample(), utils.create_empty_array(space), sharing

    agree(observe)
