"""Small envs for wrappers to wrap, on real gym's base classes or on ours."""

import importlib
from types import SimpleNamespace

import numpy as np

import compat.wrappers  # noqa: F401
from compat.releases import gym_release


class Library:
    """One implementation of a gym release."""

    def __init__(self, version, core, spaces, package, vector_base):
        self.release = gym_release(version)
        self.core, self.spaces, self.vector_base = core, spaces, vector_base
        self._package = package

    @classmethod
    def real(cls):
        import gym.spaces

        vector_base = gym.vector.VectorEnv if hasattr(gym, "vector") else gym.Env
        return cls(gym.__version__, gym.core, gym.spaces, "gym", vector_base)

    @classmethod
    def ours(cls, version):
        from compat import core, spaces

        return cls(version, core, spaces, "compat", core.Env)

    def module(self, name):
        return importlib.import_module(f"{self._package}.{name}")

    def wrapper(self, path):
        module, name = path.split(".")
        return getattr(self.module(f"wrappers.{module}"), name)


def box(lib, low=-9, high=9, shape=(3,), dtype=np.float32):
    return lib.spaces.Box(low, high, shape, dtype)


def draw(space, rng):
    """Sample in a way that owes nothing to either library."""
    kind = type(space).__name__
    if kind == "Dict":
        return {key: draw(child, rng) for key, child in reversed(space.spaces.items())}
    if kind == "Tuple":
        return tuple(draw(child, rng) for child in space.spaces)
    if kind == "Discrete":
        return int(getattr(space, "start", 0) + rng.randint(space.n))
    if kind == "MultiDiscrete":
        return rng.randint(space.nvec, dtype=np.int64)
    if kind == "MultiBinary":
        return rng.randint(2, size=space.n, dtype=np.int8)
    low, high = (np.clip(bound.astype(float), -300, 300) for bound in (space.low, space.high))
    return np.asarray(rng.uniform(low, high)).astype(space.dtype)


def toy(lib, observations=None, actions=None, reward=float, flag=bool, five=None, mode=None):
    """Give an env whose episodes last 2, 3, 4, 5, 2... steps, and that logs each call to it."""
    release = lib.release
    five = not release.four_value_step if five is None else five

    class Toy(lib.core.Env):
        metadata = {
            "render.modes": ["rgb_array"],
            "render_modes": ["rgb_array", "single_rgb_array"],
            "render_fps": 10,
        }
        render_mode = mode
        min_action = a = "the env's own"

        def __init__(self):
            self.observation_space = box(lib) if observations is None else observations
            self.action_space = lib.spaces.Discrete(2) if actions is None else actions
            self.rng, self.calls, self.episode, self.clock = np.random.RandomState(0), [], -1, 0

        def start(self):
            self.episode, self.clock = self.episode + 1, 0
            return draw(self.observation_space, self.rng)

        def start_seeded(self, seed, gives_info, options):
            self.calls.append(("reset", seed, gives_info, options))
            if seed is not None:
                super().reset(seed=seed)
                self.rng.seed(seed)
            if self._np_random is not None:
                self.np_random.random()  # check_env wants each reset to move the stream on.
            observation = self.start()
            return (observation, {"episode number": self.episode}) if gives_info else observation

        if not release.bare_reset:

            def reset(self, *, seed=None, options=None):
                return self.start_seeded(seed, True, options)

        elif release.reset_takes_seed:

            def reset(self, *, seed=None, return_info=False, options=None):
                return self.start_seeded(seed, return_info, options)

        else:

            def reset(self):
                self.calls.append(("reset",))
                return self.start()

            def seed(self, seed=None):
                self.rng.seed(seed)
                return [seed]

        def step(self, action):
            self.calls.append(("step", action))
            self.clock += 1
            over = flag(self.clock >= 2 + self.episode % 4)
            ends = (over, flag(False)) if five else (over,)
            observation = draw(self.observation_space, self.rng)
            return observation, reward(self.rng.uniform(-3, 3)), *ends, {"clock": self.clock}

        def render(self, mode="no mode", **kwargs):
            self.calls.append(("render", mode, kwargs))
            frame = self.rng.randint(256, size=(2, kwargs.get("width", 4), 3), dtype=np.uint8)
            is_list = release.render_mode_gives_lists and self.render_mode == "rgb_array"
            return [frame] if is_list else frame

        def close(self):
            self.calls.append(("close",))

    return Toy()


def toy_vector(lib, shape=(2,), reward=np.float64):
    """Give three envs in one, whose episodes end at different steps and in different ways."""
    release = lib.release

    class Three(lib.vector_base):
        num_envs, is_vector_env, closed = 3, True, True

        def __init__(self):
            self.single_observation_space = box(lib, shape=shape)
            self.observation_space = box(lib, shape=(3, *shape))
            self.action_space = lib.spaces.MultiDiscrete([2, 2, 2])
            self.rng, self.calls, self.clock = np.random.RandomState(0), [], 0

        def infos(self, cut):
            if not release.statistics_fill_info_dicts:
                return [{"clock": self.clock} for _ in range(3)]
            infos = {"clock": np.arange(3) + self.clock, "_clock": np.array([True, False, True])}
            if cut.any() and release.four_value_step:
                infos.update({"TimeLimit.truncated": cut, "_TimeLimit.truncated": cut.copy()})
            return infos

        def reset(self, return_info=False, **kwargs):
            observations = draw(self.observation_space, self.rng)
            if return_info or not release.bare_reset:
                return observations, self.infos(np.zeros(3, bool))
            return observations

        def step(self, action):
            self.clock += 1
            over, cut = (
                self.clock % np.array([2, 3, 99]) == 0,
                self.clock % np.array([99, 99, 4]) == 0,
            )
            ends = (over | cut,) if release.four_value_step else (over, cut)
            rewards = self.rng.uniform(-3, 3, 3).astype(reward)
            return draw(self.observation_space, self.rng), rewards, *ends, self.infos(cut)

    return Three()


def toy_atari(lib, name="ToyNoFrameskip-v4"):
    """Give an env with an emulator's methods. A life is lost every 7 frames, and a game at 23."""
    env = toy(lib, box(lib, 0, 255, (8, 8, 3), np.uint8), reward=np.float32)
    step = env.step

    def long_step(action):
        observation, reward, _, *rest = step(action)
        return observation, reward, env.clock >= 23, *rest

    def paint(screen):
        # In blocks of two by two, which every OpenCV halves to the same pixels.
        blocks = np.random.RandomState(env.clock).randint(256, size=(4, 4, *screen.shape[2:]))
        screen[...] = blocks.repeat(2, axis=0).repeat(2, axis=1)

    env.step, env.spec = long_step, SimpleNamespace(id=name, kwargs={})
    env.ale = SimpleNamespace(
        lives=lambda: 5 - env.clock // 7, getScreenGrayscale=paint, getScreenRGB=paint
    )
    make = np.random.RandomState if lib.release.hashed_seeding else np.random.default_rng
    env.np_random = make(3)
    env.get_action_meanings = lambda: ["NOOP", "FIRE", "UP"]
    if lib.release.hashed_seeding:
        env.ale.getScreenRGB2 = paint
    return env
