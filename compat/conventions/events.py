"""The events that every kind of env's calls are turned into, and what an episode adds up to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..errors import CompatValueError


class Step(NamedTuple):
    """One step of one game. With several agents, all but the flags are dicts by agent."""

    observation: Any
    action: Any
    reward: Any
    terminated: bool
    truncated: bool
    info: Any
    totals: EpisodeTotals | None = None  # Of the episode so far, unless the env is a single one.

    @property
    def done(self) -> bool:
        """Whether the episode is over."""
        return self.terminated or self.truncated


class Listener:
    """Hears of each game's episodes. Only a vector env has other games than number 0."""

    def _on_leave(self, game: int) -> None:
        """The game's episode, finished or not, is about to give way to another."""

    def _on_begin(self, game: int, observation: Any) -> None:
        """The game shows its episode's first frame."""

    def _on_step(self, game: int, step: Step) -> None:
        """The game has taken a step, and a frame shows what came of it."""

    def _active_capture(self) -> Any:
        """Give the recorder's FrameCapture, if the coming events may take frames."""

    def _has_enough(self) -> bool:
        """Say whether to stop playing episodes."""
        return False


def without_frames(listener: Listener, condition: bool) -> AbstractContextManager[Any]:
    """Have the events within the block take no frame, if ``condition`` holds."""
    capture = listener._active_capture() if condition else None
    return nullcontext() if capture is None else capture.paused()


@dataclass
class EpisodeTotals:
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


def check_frame_per(frame_per: Any) -> str:
    """Refuse an unknown way to record the turns of an AEC env."""
    if frame_per not in ("turn", "cycle"):
        raise CompatValueError(f'frame_per cannot be {frame_per!r}. Give "turn" or "cycle".')
    return str(frame_per)
