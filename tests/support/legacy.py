"""Envs of each era, as plain classes: the adapters must not need gym."""

import random

import gymnasium
import numpy as np

import compat
from compat import seeding, spaces


def picture(number):
    return np.full((4, 6, 3), number, np.uint8)


class OldEnv:
    """gym 0.21: seed(), a bare reset(), four values, and a mode at each render()."""

    metadata = {"render.modes": ["human", "rgb_array", "ansi"], "video.frames_per_second": 12}

    def __init__(self, length=5):
        self.observation_space = spaces.Box(0, 1, (2,), np.float64)
        self.action_space = spaces.Discrete(3)
        self.length, self.level, self.steps = length, 1, 0
        self.drawn, self.actions, self.closed = [], [], 0
        self.seed(0)

    def seed(self, seed=None):
        self.np_random, seed = seeding.np_random(seed)
        return [seed]

    def reset(self):
        self.steps = 0
        return self.np_random.rand(2)

    def step(self, action):
        self.steps += 1
        self.actions.append(action)
        return (
            self.np_random.rand(2),
            float(self.steps),
            self.steps >= self.length,
            {"n": self.steps},
        )

    def render(self, mode="human"):
        self.drawn.append(mode)
        return {"rgb_array": picture(self.steps), "ansi": f"step {self.steps}\n"}.get(mode, True)

    def close(self):
        self.closed += 1


class MiddleEnv(OldEnv):
    """gym 0.22 to 0.25: reset(seed=, return_info=, options=)."""

    def reset(self, *, seed=None, return_info=False, options=None):
        if seed is not None:
            self.np_random, _ = seeding.np_random(seed, gym="0.23")
        observation = super().reset()
        return (observation, {"options": options}) if return_info else observation


class NewEnv(gymnasium.Env):
    metadata = {"render_modes": ["human", "rgb_array", "ansi"], "render_fps": 12}

    def __init__(self, length=5, render_mode=None):
        self.observation_space = gymnasium.spaces.Box(0, 1, (2,), np.float64)
        self.action_space = gymnasium.spaces.Discrete(3)
        self.length, self.level, self.steps = length, 1, 0
        self.render_mode, self.drawn, self.seeds = render_mode, [], []

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.seeds.append(seed)
        self.steps = 0
        return self.np_random.random(2), {"options": options}

    def step(self, action):
        self.steps += 1
        return self.np_random.random(2), float(self.steps), self.steps >= self.length, False, {}

    def render(self):
        self.drawn.append(self.render_mode)
        frames = {"rgb_array": picture(self.steps), "ansi": f"step {self.steps}\n"}
        return frames.get(self.render_mode)


class OldWrapper:
    """As gym 0.10's: it forwards its methods, and no attributes."""

    def __init__(self, env):
        self.env, self.metadata = env, env.metadata
        self.observation_space, self.action_space = env.observation_space, env.action_space

    def seed(self, seed=None):
        return self.env.seed(seed)

    def reset(self, **kwargs):
        return self.env.reset(**kwargs)

    def step(self, action):
        return self.env.step(action)

    def render(self, mode="human", **kwargs):
        return self.env.render(mode, **kwargs)

    def close(self):
        return self.env.close()


class Scripted(OldEnv):
    """Gives these results from step(), in turn."""

    def __init__(self, *results):
        super().__init__()
        self.results = list(results)

    def step(self, action):
        return self.results.pop(0)


class DrawsFromNumpy:
    observation_space = spaces.Box(0, 1, (2,), np.float64)
    action_space = spaces.Discrete(3)

    def reset(self):
        return np.array([np.random.rand(), random.random()])

    def step(self, action):
        return self.reset(), 0.0, False, {}


class TwoAgents(OldEnv):
    def step(self, actions):
        self.steps += 1
        return self.np_random.rand(2), [1.0, 2.0], [True, self.steps >= 2], {}


class Coin:
    """A space of the user's own, with no base class."""

    def __init__(self):
        self.sides = ["heads", "tails"]
        self.seed()

    def seed(self, seed=None):
        self.np_random = np.random.RandomState(seed)
        return [seed]

    def sample(self):
        return self.sides[self.np_random.randint(2)]

    def contains(self, x):
        return x in self.sides


def coin_env():
    env = OldEnv()
    env.action_space = Coin()
    return compat.upgrade(env)


def there_and_back():
    return compat.upgrade(compat.downgrade(NewEnv()))


def play(env, seed, actions):
    """Give everything that a Gymnasium env returns, resetting it after each episode."""
    events = [env.reset(seed=seed)]
    for action in actions:
        events.append(env.step(action))
        if any(events[-1][2:4]):
            events.append(env.reset())
    return events


def play_old(env, seed, actions):
    events = [env.seed(seed), env.reset()]
    for action in actions:
        events.append(env.step(action))
        if events[-1][2]:
            events.append(env.reset())
    return events
