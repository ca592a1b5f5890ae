"""Follow PettingZoo envs of any era. A game's episode lasts until every agent is done."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ...adapters.steps import count_values
from ...deprecations.emit import muted
from ...errors import CompatValueError
from ..tally import Tally
from .base import Follower, Listener, Step, unfilmed


def check_frame_per(frame_per: Any) -> str:
    """Refuse an unknown way to film turns."""
    if frame_per not in ("turn", "cycle"):
        raise CompatValueError(f'frame_per cannot be {frame_per!r}. Give "turn" or "cycle".')
    return str(frame_per)


class ParallelFollower(Follower):
    """Follows a parallel env. Steps outside an episode are no events."""

    _tally: Tally | None = None

    def after_reset(self, listener: Listener, observation: Any) -> None:
        """Tell of the episode that a reset began."""
        self._tally = Tally()
        self._finished: set[Any] = set()
        super().after_reset(listener, observation)

    def step(self, listener: Listener, action: Any, call: Callable[[], Any]) -> Any:
        """Make the call that steps the env, tell of it, and give its result."""
        result = call()
        if (tally := self._tally) is not None:
            count_values(result, self.env)
            observations, rewards, *flags, infos = result
            # An old env reports a finished agent once more. A new one may bring it back to life.
            finished = {agent for one in flags for agent, flag in one.items() if flag}
            gone, self._finished = self._finished & finished, finished
            tally.add_by_agent(rewards, (action.keys() & flags[0].keys()) - gone)
            ends = self._ends(getattr(self.env, "agents", flags[0]), flags)
            listener._on_step(0, Step(observations, action, rewards, *ends, infos, tally))
        return result

    def _ends(self, agents: Any, flags: list[Mapping[Any, Any]]) -> tuple[bool, bool]:
        """Give the whole game's ``terminated, truncated``, and note its end."""
        # Up to PettingZoo 1.11, and in any AEC env, finished agents are still listed.
        if not all(any(one.get(agent) for one in flags) for agent in agents):
            return False, False
        self._tally = None
        truncated = len(flags) > 1 and any(flags[1].values())
        return not truncated, truncated


class AECFollower(ParallelFollower):
    """Follows an AEC env. A step is a turn; the ``step(None)`` of a finished agent is none."""

    def __init__(self, env: Any, frame_per: str) -> None:
        super().__init__(env)
        self._by_cycle = frame_per == "cycle"
        self._have_moved: set[Any] = set()

    def after_reset(self, listener: Listener, observation: Any) -> None:
        """Tell of the episode that a reset began."""
        self._have_moved = set()
        super().after_reset(listener, None)

    def step(self, listener: Listener, action: Any, call: Callable[[], Any]) -> Any:
        """Make the call that steps the env, tell of it, and give its result."""
        env, tally = self.env, self._tally
        if tally is None:
            return call()
        agent = env.agent_selection
        was_finished, result = any(one.get(agent) for one in self._flags()), call()
        if was_finished and env.agents:  # With none left, this is the first sign of the end.
            return result
        rewards, flags = dict(env.rewards), self._flags()
        tally.add_by_agent(rewards, [agent])
        self._have_moved.add(agent)
        is_within_cycle = self._by_cycle and any(
            other not in self._have_moved and not any(one.get(other) for one in flags)
            for other in env.agents
        )
        if not is_within_cycle:
            self._have_moved = set()
        step = Step(
            None, {agent: action}, rewards, *self._ends(env.agents, flags), env.infos, tally
        )
        with unfilmed(listener, is_within_cycle):
            listener._on_step(0, step)
        return result

    def _flags(self) -> list[Mapping[Any, Any]]:
        with muted():  # The user has not read these.
            if (terminations := getattr(self.env, "terminations", None)) is None:
                return [self.env.dones]
            return [terminations, self.env.truncations]
