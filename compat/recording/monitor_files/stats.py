"""Episode statistics, as gym's Monitor kept them."""

from __future__ import annotations

import os
import time
from typing import Any

from ...conventions.events import EpisodeTotals, total_reward
from ...errors import CompatValueError, ResetNeeded
from ...pickling import StablePickle
from ..files import replace_json
from .journal import Journal


class StatsRecorder(StablePickle):
    """Counts steps and rewards. Old code sets ``done`` and calls ``save_complete`` by hand."""

    totals: EpisodeTotals | None = None  # The current episode's, in an env with agents.
    agents: list[dict[str, Any]] | None = None  # For each episode, once one has had agents.

    def __init__(
        self, directory: str, file_prefix: str, autoreset: Any = False, env_id: str | None = None
    ) -> None:
        self.directory, self.file_prefix = directory, file_prefix
        self.autoreset, self.env_id = autoreset, env_id
        self.path = os.path.join(directory, f"{file_prefix}.stats.json")
        self.initial_reset_timestamp: float | None = None
        self.timestamps: list[float] = []
        self.episode_lengths: list[int] = []
        self.episode_rewards: list[float] = []
        self.episode_types: list[str] = []
        self.steps: Any = None
        self.rewards: Any = None
        self.done: Any = None
        self.total_steps, self.closed, self._type = 0, False, "t"
        self._journal: Journal | None = None

    @property
    def type(self) -> str:
        """The kind of the coming episodes: "t" for training, or "e" for evaluation."""
        return self._type

    @type.setter
    def type(self, kind: str) -> None:
        if kind not in ("t", "e"):
            raise CompatValueError(f'{kind!r} is no episode type. Use "t" or "e".')
        self._type = kind

    def before_step(self, action: Any) -> None:
        """Refuse a step outside an episode."""
        if self.done or self.steps is None:
            when = "after its episode ended" if self.done else "before its first reset"
            raise ResetNeeded(f"The monitored env {self.env_id} was stepped {when}. Reset it.")

    def after_step(self, observation: Any, reward: Any, done: Any, info: Any) -> None:
        """Count a step."""
        self.steps += 1
        self.total_steps += 1
        self.rewards += total_reward(reward)
        self.done = done
        if done:
            self.save_complete()
            if self.autoreset:
                self.before_reset()
                self.after_reset(observation)

    def before_reset(self) -> None:
        """Refuse a reset within an episode, which would leave it out of the statistics."""
        if self.steps and not self.done:
            raise CompatValueError(
                f"The monitored env {self.env_id} was reset before its episode ended. Play on "
                "until it is done, or use compat.record, which allows that."
            )
        self.done = False
        if self.initial_reset_timestamp is None:
            self.initial_reset_timestamp = time.time()
            self._note(initial_reset_timestamp=self.initial_reset_timestamp)

    def after_reset(self, observation: Any) -> None:
        """Begin an episode."""
        self.steps = self.rewards = 0
        self.episode_types.append(self._type)

    def save_complete(self) -> None:
        """Count the current episode as finished."""
        if self.steps is None:
            return
        kind = self.episode_types[-1] if self.episode_types else self._type
        self._save(self.steps, float(self.rewards), kind, self.totals)

    def save_another(self, totals: EpisodeTotals) -> None:
        """Count a finished episode of another game, which ran beside the current one."""
        self.episode_types.insert(len(self.episode_lengths), self._type)
        self.total_steps += totals.length
        self._save(totals.length, totals.reward, self._type, totals)

    def _save(self, length: int, reward: float, kind: str, totals: EpisodeTotals | None) -> None:
        more = {}
        if totals is not None and totals.agent_rewards:
            more["agents"] = {
                str(agent): {"reward": total, "length": totals.agent_lengths[agent]}
                for agent, total in totals.agent_rewards.items()
            }
            self.agents = self.agents or [{} for _ in self.episode_lengths]
        if self.agents is not None:
            self.agents.append(more.get("agents", {}))
        self.episode_lengths.append(length)
        self.episode_rewards.append(reward)
        self.timestamps.append(now := time.time())
        self._note(timestamp=now, length=length, reward=reward, type=kind, **more)

    def flush(self) -> None:
        """Write gym's statistics file."""
        if not self.closed:
            names = "timestamps", "episode_lengths", "episode_rewards", "episode_types"
            content = {name: getattr(self, name) for name in ("initial_reset_timestamp", *names)}
            replace_json(self.path, {**content, **({"agents": self.agents} if self.agents else {})})

    def close(self) -> None:
        """Write the file for the last time."""
        self.flush()
        self.closed = True

    def _note(self, **entry: Any) -> None:
        if self._journal is not None:
            self._journal.add(**entry)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_journal": None, "totals": None}
