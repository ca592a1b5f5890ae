"""Small envs for the vector envs' tests: single-agent, and parallel in three eras of PettingZoo."""

import os
import signal
import time

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete


class Unpicklable(Exception):
    def __init__(self, first, second):
        super().__init__(f"{first} and {second}")


def misbehave(action):
    if action == "raise":
        raise KeyError("the third lever")
    if action == "raise oddly":
        raise Unpicklable("this", "that")
    if action == "die":
        os._exit(7)
    if action == "hang":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        time.sleep(120)


class OldCounter:
    """Observes its seed and its steps, in one reused array, and ends after ``length`` steps."""

    metadata = {"render.modes": ["rgb_array", "ansi"]}
    observation_space = Box(0, np.inf, (2,), np.float32)
    action_space = Discrete(9)

    def __init__(self, length=2):
        self.length, self.state = length, np.zeros(2)

    def seed(self, seed=None):
        self.state[0] = seed

    def reset(self):
        self.state[1] = 0
        return self.state

    def step(self, action):
        misbehave(action)
        self.state[1] += 1
        return self.state, float(action), bool(self.state[1] >= self.length), {}

    def render(self, mode="human"):
        return f"length {self.length}" if mode == "ansi" else picture(self.length)

    def close(self):
        pass


class NewCounter(gymnasium.Env):
    metadata = {"render_modes": ["rgb_array", "ansi"]}
    observation_space, action_space = OldCounter.observation_space, OldCounter.action_space

    def __init__(self, length=2):
        self.length, self.state = length, np.zeros(2)

    def reset(self, *, seed=None, options=None):
        self.state[:] = self.state[0] if seed is None else seed, 0
        return self.state, {}

    def step(self, action):
        misbehave(action)
        self.state[1] += 1
        return self.state, float(action), False, bool(self.state[1] >= self.length), {}

    def render(self):
        frames = {"ansi": f"length {self.length}", "rgb_array": picture(self.length)}
        return frames.get(self.render_mode)


def picture(shade):
    return np.full((2, 4, 3), shade, np.uint8)


class _Duel:
    """Each agent observes the seed plus the steps. "a" is done after one step, "b" after two."""

    possible_agents = ["a", "b"]
    metadata = {"render_modes": ["rgb_array"]}
    start = 0

    def begin(self, seed=None):
        self.start = self.start if seed is None else seed
        self.agents, self.steps = ["a", "b"], 0
        return dict.fromkeys(self.agents, self.start)

    def advance(self, actions):
        self.steps += 1
        acting, self.agents = self.agents, self.agents[1:]
        observations = dict.fromkeys(acting, self.start + self.steps)
        dones = {agent: agent not in self.agents for agent in acting}
        return observations, dict(actions), dones, {agent: {} for agent in acting}


class DuelWithSeedMethod(_Duel):
    observation_spaces = {"a": Discrete(99), "b": Discrete(99)}
    action_spaces = {"a": Discrete(2), "b": Discrete(3)}

    def seed(self, seed=None):
        self.start = seed

    def reset(self):
        return self.begin()

    def step(self, actions):
        return self.advance(actions)

    def render(self, mode="human"):
        return picture(self.start)


class _SpacesByMethod(_Duel):
    def observation_space(self, agent):
        return DuelWithSeedMethod.observation_spaces[agent]

    def action_space(self, agent):
        return DuelWithSeedMethod.action_spaces[agent]


class DuelWithBareReset(_SpacesByMethod):
    def seed(self, seed=None):
        raise NotImplementedError("Use reset(seed=)")

    def reset(self, seed=None):
        return self.begin(seed)

    def step(self, actions):
        return self.advance(actions)

    def render(self, mode="human"):
        return picture(self.start)


class DuelOfToday(_SpacesByMethod):
    render_mode = None

    def reset(self, seed=None, options=None):
        return self.begin(seed), {"a": {}, "b": {}}

    def step(self, actions):
        observations, rewards, dones, infos = self.advance(actions)
        return observations, rewards, dones, dict.fromkeys(dones, False), infos

    def render(self):
        return picture(self.start) if self.render_mode == "rgb_array" else None
