"""What the adapters of AEC and parallel envs share: agents, and a space for each."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ...conventions.stack import name_of, owner_of
from ...errors import CompatAttributeError
from ..base import Adapter

if TYPE_CHECKING:
    AECEnv = object
    ParallelEnv = object
else:
    try:  # Libraries test for these classes. The adapters themselves need nothing of them.
        from pettingzoo import AECEnv, ParallelEnv
    except ImportError:
        AECEnv = ParallelEnv = object

__all__ = ["AECEnv", "Game", "ParallelEnv", "Turns", "forwarded"]


def forwarded(name: str) -> Any:
    """Make a property for a part of the game's state, which wrappers read and write."""

    def write(game: Game, value: Any) -> None:
        setattr(game._holder(name), name, value)

    return property(lambda game: getattr(game._inner, name), write)


class Game(Adapter):
    """Stands for a PettingZoo env."""

    metadata: Any = None
    agents = forwarded("agents")
    possible_agents = forwarded("possible_agents")

    def observation_space(self, agent: Any) -> Any:
        """Give an agent's observation space, the same object each time."""
        return self._space("observation_space", agent)

    def action_space(self, agent: Any) -> Any:
        """Give an agent's action space, the same object each time."""
        return self._space("action_space", agent)

    @property
    def state_space(self) -> Any:
        """The space of ``state()``."""
        assigned = self._assigned_spaces.get("state_space")
        return self._converted(self._inner.state_space) if assigned is None else assigned

    @state_space.setter
    def state_space(self, space: Any) -> None:
        self._assigned_spaces["state_space"] = space

    @property
    def num_agents(self) -> int:
        """How many agents are in the game."""
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        """How many agents there can be."""
        return len(self.possible_agents)

    def state(self) -> Any:
        """Give the view of the whole game."""
        return self._inner.state()

    def _space(self, name: str, agent: Any) -> Any:
        if (name, agent) not in self._assigned_spaces:
            self._assigned_spaces[name, agent] = self._converted(self._own_space(name, agent))
        return self._assigned_spaces[name, agent]

    def _spaces(self, name: str) -> dict[Any, Any]:
        return {agent: self._space(name, agent) for agent in self.possible_agents}

    def _own_space(self, name: str, agent: Any) -> Any:
        if callable(method := getattr(self._inner, name, None)):
            with warnings.catch_warnings():  # PettingZoo's own fallback on the dict complains.
                warnings.filterwarnings("ignore", "Your environment should override")
                return method(agent)
        if (spaces := getattr(self._inner, f"{name}s", None)) is None:
            raise CompatAttributeError(
                f"{name_of(self)} has neither {name}(agent) nor {name}s. Give it the method."
            )
        return spaces[agent]

    def _converted(self, source: Any) -> Any:
        # Agents that shared one space drew their samples from one stream, and still do.
        known: list[tuple[Any, Any]] = self._mirrors.setdefault("converted", [])
        converted = next((new for old, new in known if old is source), None)
        if converted is None:
            known.append((source, converted := self._convert_space(source)))
        return converted

    def _holder(self, name: str) -> Any:
        return owner_of(self._layers, name) or self._layers[-1]

    def __str__(self) -> str:
        return str(self._inner)


class Turns(Game):
    """The part of an AEC env that no era changed, and the helpers that wrappers call."""

    agent_selection = forwarded("agent_selection")
    rewards = forwarded("rewards")
    infos = forwarded("infos")
    _cumulative_rewards = forwarded("_cumulative_rewards")

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[Any]:
        """Give the agent whose turn it is, until none is left."""
        return self._inner.agent_iter(max_iter)  # type: ignore[no-any-return]

    def _was_dead_step(self, action: Any) -> None:
        self._helper("_was_done_step", "_was_dead_step")(action)

    def _deads_step_first(self) -> Any:
        return self._helper("_dones_step_first", "_deads_step_first")()

    def _helper(self, old: str, new: str) -> Any:
        holder = self._holder("agent_selection")
        is_old = owner_of([holder], "terminations") is None
        return getattr(holder, old if is_old else new)
