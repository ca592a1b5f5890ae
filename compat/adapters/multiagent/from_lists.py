"""A gym env whose lists or dicts have an item for each agent, as a parallel env."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ...conventions.flags import join_dones, split_dones
from ...conventions.reset import ResetStyle
from ...conventions.stack import name_of
from ...conventions.step import TRUNCATED, as_info, at_time_limit, count_values
from ...deprecations import calls_for_modern_code
from ...errors import CompatValueError
from ...spaces.kinds import children_of, kind_of
from ..base import derived
from .upgraded import UpgradedParallel

_ALL = "__all__"  # RLlib's key for the end of the whole game.


@calls_for_modern_code
class UpgradedTeam(UpgradedParallel):
    """What ``compat.upgrade`` gives when it is told of ``agents``."""

    possible_agents: Any = None
    _takes_dicts = False
    _last_actions: Any = None

    def __init__(
        self, env: Any, render_mode: str | None, copy: bool, seed_globals: bool, agents: Any
    ) -> None:
        super().__init__(env, render_mode, copy, seed_globals)
        self.possible_agents = _names(env, agents)
        self._last_actions = {}

    def _own_agents(self) -> Any:
        return self.possible_agents

    def _own_space(self, name: str, agent: Any) -> Any:
        space = getattr(self._inner, name)
        parts, names = _parts_of(space), self.possible_agents
        if isinstance(parts, Mapping):
            return parts[agent] if all(name in parts for name in names) else space
        # Beside one action space for all, a Tuple is more likely each agent's than the team's.
        is_split = isinstance(space, (list, tuple)) or _parts_of(self._inner.action_space)
        return parts[names.index(agent)] if is_split and len(parts or ()) == len(names) else space

    @derived
    def _reset_style(self) -> ResetStyle:
        return ResetStyle(self._layers)

    def _split_reset(self, observations: Any, infos: Any) -> tuple[Any, Any]:
        self._takes_dicts = isinstance(observations, Mapping)
        self._last_actions = {}
        everyone = self.possible_agents
        return self._observations(observations, everyone), self._infos(infos, everyone)

    def _step(self, actions: dict[Any, Any]) -> Any:
        playing = self.agents
        result = self._inner.step(actions if self._takes_dicts else self._listed(actions))
        is_old = count_values(result, self._inner) == 4
        observations, rewards, *flags, info = result
        infos = self._infos(info, playing)
        ends = [self._flags(flag, playing) for flag in flags]
        if is_old:
            self._warn_of_four_values()
            # gym's limit wrote "not done" under its key, which is false of any list of flags.
            if flags[0] is True and at_time_limit(self._inner):
                infos = {agent: {**info, TRUNCATED: True} for agent, info in infos.items()}
            ends = list(split_dones(ends[0], infos))
        rewards = self._each(rewards, "rewards", shared=playing)
        dones = join_dones(*ends)
        seen = self._observations(observations, [agent for agent in playing if not dones[agent]])
        return (
            {agent: view for agent, view in seen.items() if agent in playing},
            # What an agent earns after its end has no place in today's API, but is not dropped.
            {agent: r for agent, r in rewards.items() if agent in playing or np.any(r)},
            *ends,
            infos,
        )

    def _listed(self, actions: dict[Any, Any]) -> list[Any]:
        """Give every agent's action. One that has finished repeats its last."""
        known = {**self._last_actions, **actions}
        if missing := [agent for agent in self.agents if agent not in actions]:
            raise CompatValueError(
                f"{name_of(self)}.step() was given no action for {missing}. "
                "Give one for each of env.agents."
            )
        self._last_actions = known
        return [known[agent] for agent in self.possible_agents]

    def _observations(self, observations: Any, playing: list[Any]) -> dict[Any, Any]:
        each = self._each(observations, "observations", shared=None)
        if waiting := [agent for agent in playing if agent not in each]:
            raise CompatValueError(
                f"{name_of(self)} gave no observation for {waiting}, so its agents take turns, "
                "which a parallel env cannot express. Upgrade it without agents=."
            )
        return each

    def _flags(self, flags: Any, playing: list[Any]) -> dict[Any, bool]:
        each = self._each(flags, "done flags", shared=playing)
        everyone = dict.fromkeys(playing, each.get(_ALL, False))
        return join_dones(everyone, each)

    def _infos(self, info: Any, playing: list[Any]) -> dict[Any, Any]:
        names = self.possible_agents
        if isinstance(info, (list, tuple)) and len(info) == len(names):
            info = dict(zip(names, info))
        info = as_info(info)
        common = {key: value for key, value in info.items() if key not in names}
        return {agent: {**common, **as_info(info.get(agent))} for agent in playing}

    def _each(self, values: Any, what: str, *, shared: list[Any] | None) -> dict[Any, Any]:
        """Give values by agent. A lone one, where that can be, is for each of ``shared``."""
        names = self.possible_agents
        if isinstance(values, Mapping):
            if values.keys() <= {*names, _ALL}:
                return dict(values)
            found = f"{what} for {list(values)}"
        elif isinstance(values, (list, tuple)) or np.ndim(values):
            if len(values) == len(names):
                return dict(zip(names, values))
            found = f"{len(values)} {what}"
        elif shared is not None:
            return dict.fromkeys(shared, values)
        else:
            found = f"one {type(values).__name__} as its {what}"
        raise CompatValueError(
            f"{name_of(self)} gave {found}, but its agents are {names}. "
            "Give upgrade() their names or their number as agents=."
        )


def _names(env: Any, agents: Any) -> list[Any]:
    if agents is True:
        parts = _parts_of(getattr(env, "action_space", None))
        if parts is None:
            raise CompatValueError(
                f"The agents of {name_of(env)} cannot be read off its action_space, which is no "
                "list or dict of spaces. Give their names or their number as agents=."
            )
        agents = parts if isinstance(parts, Mapping) else len(parts)
    if isinstance(agents, (int, np.integer)):
        agents = [f"agent_{number}" for number in range(agents)]
    names = list(agents) if isinstance(agents, Iterable) and not isinstance(agents, str) else []
    if not names or len(set(names)) < len(names):
        raise CompatValueError(
            f"agents= was given {agents!r}. Give True, a number above zero, or distinct names."
        )
    return names


def _parts_of(space: Any) -> Any:
    if isinstance(space, (list, tuple, dict)):
        return space
    kind = kind_of(space)
    return space.spaces if kind == "Dict" else children_of(space) if kind == "Tuple" else None
