"""What an episode adds up to, in all and for each agent."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np


@dataclass
class Tally:
    """An agent's length is the number of steps in which it acted."""

    length: int = 0
    reward: float = 0.0
    agent_rewards: dict[Any, float] = field(default_factory=dict)
    agent_lengths: dict[Any, int] = field(default_factory=dict)

    def add(self, reward: Any) -> None:
        """Count a step."""
        self.length += 1
        self.reward += total_reward(reward)

    def add_by_agent(self, rewards: Mapping[Any, Any], actors: Iterable[Any]) -> None:
        """Count a step in which ``actors`` acted, and any agent may have been rewarded."""
        self.length += 1
        for agent, reward in rewards.items():
            self.reward += (number := total_reward(reward))
            self.agent_rewards[agent] = self.agent_rewards.get(agent, 0.0) + number
            self.agent_lengths.setdefault(agent, 0)
        for agent in actors:
            self.agent_rewards.setdefault(agent, 0.0)
            self.agent_lengths[agent] = self.agent_lengths.get(agent, 0) + 1


def total_reward(reward: Any) -> float:
    """Give a reward as a Python float. One for each agent or objective is summed."""
    if isinstance(reward, Mapping):
        reward = list(reward.values())
    return float(np.sum(reward) if isinstance(reward, (list, tuple, np.ndarray)) else reward)
