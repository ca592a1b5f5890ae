"""Code in the style of a PettingZoo release, which prints all that it sees: ``transcript.py V``.

It runs on the real release and on the stand-in, and must print the same.
"""

import copy
import sys

import numpy as np
import pettingzoo.test
import pettingzoo.utils
from pettingzoo import AECEnv, ParallelEnv
from pettingzoo.classic import tictactoe_v3
from pettingzoo.utils import agent_selector, conversions, wrappers

MINOR = int(sys.argv[1].split(".")[1])
FLAGS = ["dones"] if MINOR < 21 else ["terminations", "truncations"]
MODES = "render.modes" if MINOR < 17 else "render_modes"
if MINOR < 22:
    from gym import spaces
    from gym.utils import seeding
else:
    from gymnasium import spaces
    from gymnasium.utils import seeding
to_parallel = pettingzoo.utils.to_parallel if MINOR < 15 else conversions.aec_to_parallel
to_aec = pettingzoo.utils.from_parallel if MINOR < 15 else conversions.parallel_to_aec


class Race:
    """Runners leave the game one by one, as they pass the line."""

    def set_up(self, space):
        self.metadata = {MODES: ["human"], "name": "race", "is_parallelizable": True}
        self.possible_agents = ["runner_0", "runner_1", "runner_2"]
        self.action_spaces = dict.fromkeys(self.possible_agents, space)
        self.observation_spaces = dict.fromkeys(self.possible_agents, spaces.Discrete(99))
        self.render_mode = "human"
        if MINOR >= 12:
            self.action_space = self.action_spaces.get
            self.observation_space = self.observation_spaces.get

    def seed(self, seed=None):
        self.rng = seeding.np_random(seed)[0]

    def start(self, seed):
        if seed is not None:
            self.seed(seed)
        self.agents = self.possible_agents[:]
        self.places = dict.fromkeys(self.agents, 0)

    def run(self, agent, action):
        self.places[agent] += int(np.sum(action) + 3 * self.rng.random())
        return self.places[agent] >= 12

    def render(self, mode="human"):
        print(self.places)


class RaceInTurns(Race, AECEnv):
    def __init__(self, space):
        self.set_up(space)

    def reset(self, seed=None, return_info=False, options=None):
        self.start(seed)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0) for _ in "ab")
        self.infos = {agent: {} for agent in self.agents}
        for name in FLAGS:
            setattr(self, name, dict.fromkeys(self.agents, False))
        self.selector = agent_selector(self.agents)
        self.agent_selection = self.selector.next()

    def observe(self, agent):
        return {"observation": self.places[agent], "action_mask": np.array([1, 1, 1, 0])}

    def step(self, action):
        agent, flags = self.agent_selection, getattr(self, FLAGS[0])
        if flags[agent]:
            return self._was_done_step(action) if MINOR < 21 else self._was_dead_step(action)
        self._clear_rewards()
        self._cumulative_rewards[agent] = 0
        self.run(agent, action)
        self.rewards[agent] = self.places[agent]
        if self.selector.is_last() and max(self.places.values()) >= 12:
            flags.update(dict.fromkeys(self.agents, True))
        self.agent_selection = self.selector.next()
        self._accumulate_rewards()
        return self._dones_step_first() if MINOR < 21 else self._deads_step_first()


class RaceAtOnce(Race, ParallelEnv):
    def __init__(self):
        self.set_up(spaces.Discrete(4))

    def reset(self, seed=None, return_info=False, options=None):
        self.start(seed)
        self.playing = self.agents[:]
        return dict(self.places)

    def step(self, actions):
        dones = {agent: self.run(agent, actions[agent]) for agent in self.playing}
        seen = {agent: self.places[agent] for agent in dones}
        self.playing = [agent for agent in dones if not dones[agent]]
        self.agents = list(dones) if MINOR < 12 else self.playing[:]
        flags = [dones] if MINOR < 21 else [dones, dict.fromkeys(dones, False)]
        return seen, dict(seen), *flags, {agent: {} for agent in dones}


class Doubling(wrappers.BaseWrapper):
    def step(self, action):
        super().step(action)
        self.rewards = {agent: 2 * reward for agent, reward in self.rewards.items()}


def plain(value):
    if isinstance(value, dict):
        return {key: plain(part) for key, part in value.items()}
    if isinstance(value, (list, tuple)):
        return [plain(part) for part in value]
    return np.asarray(value).tolist()


def begin(env, seed):
    if MINOR >= 18:
        return env.reset(seed=seed)
    env.seed(seed)
    return env.reset()


def play_in_turns(title, env, choose):
    print("#", title, isinstance(env, AECEnv), env.possible_agents, MODES in env.metadata)
    for seed in range(3):
        print(begin(env, seed))
        rng = np.random.RandomState(seed)
        for agent in env.agent_iter(200):
            observation, reward, *flags, _ = env.last()
            print(agent, plain([observation, reward, flags, env.agents, env.rewards]))
            print([getattr(env, name) for name in FLAGS])
            env.step(None if any(flags) else choose(rng, observation))
        env.step(None)
        print(env.agents)


def play_at_once(title, env):
    print("#", title, isinstance(env, ParallelEnv), env.possible_agents)
    for seed in range(3):
        print(plain(begin(env, seed)))
        while env.agents:
            result = env.step(dict.fromkeys(env.agents, 1 + seed % 2))
            print(plain(result), env.agents)


def legal(rng, observation):
    return int(rng.choice(np.flatnonzero(observation["action_mask"])))


def wrapped(env):
    env = wrappers.TerminateIllegalWrapper(wrappers.CaptureStdoutWrapper(env), illegal_reward=-5)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(env))


def race():
    return RaceInTurns(spaces.Discrete(4))


play_in_turns("wrapped", wrapped(race()), legal)
play_in_turns("illegal moves", wrapped(race()), lambda rng, _: int(rng.randint(4)))
play_in_turns("own wrapper", wrappers.OrderEnforcingWrapper(Doubling(race())), legal)
clipped = wrappers.ClipOutOfBoundsWrapper(RaceInTurns(spaces.Box(0, 1, (2,), np.float32)))
clipped = wrappers.OrderEnforcingWrapper(clipped)
play_in_turns("clipped", clipped, lambda rng, _: np.float32(3 * rng.rand(2)))
play_in_turns("from parallel", to_aec(RaceAtOnce()), lambda rng, _: int(rng.randint(4)))
play_in_turns("tic-tac-toe", tictactoe_v3.env(), legal)
play_at_once("parallel", RaceAtOnce())
play_at_once("to parallel", to_parallel(wrappers.OrderEnforcingWrapper(race())))
play_at_once("factory", conversions.parallel_wrapper_fn(lambda: wrapped(race()))())

game = tictactoe_v3.env()
game.reset()
game.step(4)
game.board = "kept on the wrapper"
twin = copy.deepcopy(game)
twin.step(0)
print([plain(one.unwrapped.last()) for one in (game, twin)], getattr(game.unwrapped, FLAGS[0]))
pettingzoo.test.seed_test(tictactoe_v3.env, num_cycles=3)

env = wrapped(race())
begin(env, 1)
print(repr(env.render("ansi") if MINOR < 22 else env.render()), type(env.unwrapped).__name__)
space = tictactoe_v3.env().action_spaces["player_1"] if MINOR < 12 else env.action_space("runner_0")
space.seed(3)
print(isinstance(space, spaces.Discrete), plain([space.sample() for _ in range(9)]))
