"""Small multi-agent envs in the styles of old, which need neither gym nor PettingZoo."""

import numpy as np

from compat import spaces

AGENTS = ["runner_0", "runner_1"]


def taking_any_mask(env):
    """Gymnasium samples under int8 masks only, and some games' own spaces say another dtype."""
    for space in {id(s): s for s in map(env.action_space, env.possible_agents)}.values():
        space.sample = lambda mask=None, sample=space.sample: sample(
            None if mask is None else np.int8(mask)
        )
    return env


class Runners:
    """Runner n is out after n + 2 moves, and earns 10 by the last."""

    metadata = {"render.modes": ["human", "rgb_array"], "name": "runners"}
    possible_agents = AGENTS

    def __init__(self):
        self.observation_spaces = {a: spaces.Box(0, 99, (1,), np.int64) for a in AGENTS}
        self.action_spaces = dict.fromkeys(AGENTS, spaces.Discrete(3))
        self.rng, self.shown, self.actions = np.random.RandomState(0), 0, []

    def seed(self, seed=None):
        self.rng = np.random.RandomState(seed)

    def start(self):
        self.agents, self.moves = AGENTS[:], dict.fromkeys(AGENTS, 0)
        self.views = {agent: self.rng.randint(99, size=1, dtype=np.int64) for agent in AGENTS}

    def move(self, agent, action):
        self.actions.append(action)
        self.moves[agent] += 1
        self.views[agent][:] = self.rng.randint(99)
        done = self.moves[agent] == AGENTS.index(agent) + 2
        return 10 if done else 1, done

    def render(self, mode="human"):
        self.shown += mode == "human"
        return np.full((8, 8, 3), sum(self.moves.values()), np.uint8)

    def close(self):
        pass


class RunnersAtOnce(Runners):
    """As up to PettingZoo 1.11: finished agents stay for a step."""

    def reset(self):
        self.start()
        self.playing = AGENTS[:]
        return dict(self.views)

    def step(self, actions):
        assert self.playing, "The process would have crashed."
        self.agents = self.playing
        moved = {agent: self.move(agent, actions[agent]) for agent in self.agents}
        rewards, dones = ({agent: moved[agent][part] for agent in moved} for part in (0, 1))
        self.playing = [agent for agent in self.agents if not dones[agent]]
        return {agent: self.views[agent] for agent in moved}, rewards, dones, {}


class RunnersInTurns(Runners):
    def reset(self):
        self.start()
        self.rewards, self._cumulative_rewards = dict.fromkeys(AGENTS, 0), dict.fromkeys(AGENTS, 0)
        self.dones, self.infos = dict.fromkeys(AGENTS, False), {agent: {} for agent in AGENTS}
        self.agent_selection = AGENTS[0]

    def agent_iter(self, max_iter=99):
        for _ in range(max_iter):
            if not self.agents:
                return
            yield self.agent_selection

    def observe(self, agent):
        return self.views[agent]

    def last(self, observe=True):
        agent = self.agent_selection
        view = self.observe(agent) if observe else None
        return view, self._cumulative_rewards[agent], self.dones[agent], self.infos[agent]

    def step(self, action):
        agent = self.agent_selection
        self.rewards = dict.fromkeys(self.agents, 0)
        if self.dones[agent]:
            for table in (self.dones, self.rewards, self.infos):
                del table[agent]
            self.agents.remove(agent)
        else:
            self.rewards[agent], self.dones[agent] = self.move(agent, action)
            self._cumulative_rewards[agent] = self.rewards[agent]
        if not self.dones.get(agent):
            self.agent_selection = next((a for a in self.agents if a != agent), agent)


class Team:
    """A gym env with a list for everything. The first agent finishes early, and still earns."""

    action_space = [spaces.Discrete(3), spaces.Discrete(4)]
    observation_space = [spaces.Discrete(9)] * 2

    def reset(self):
        self.steps, self.actions = 0, []
        return [0, 0]

    def step(self, actions):
        self.steps += 1
        self.actions.append(actions)
        rewards = [5 * (self.steps == 3), 1]
        return [self.steps] * 2, rewards, [True, self.steps == 3], {"steps": self.steps}


class NamedTeam:
    """A gym env with dicts, as RLlib had them."""

    action_space = observation_space = spaces.Discrete(3)

    def reset(self):
        return {"cat": 0, "dog": 1}

    def step(self, actions):
        return actions, 1.5, {"cat": False, "__all__": True}, {"dog": {"tired": True}}
