"""An AEC or parallel env of any release, with today's PettingZoo API."""

from __future__ import annotations

import copy as copying
from collections.abc import Mapping, Sequence
from typing import Any

from ...conventions.actions import with_python_ints
from ...conventions.flags import Flags, WrittenThrough, join_dones, split_dones
from ...conventions.reset import ResetStyle
from ...conventions.seed import SeedStyle, checked_seed, seed_global_generators
from ...conventions.signatures import methods_named
from ...conventions.stack import defines, name_of
from ...conventions.step import as_info, count_values
from ...deprecations import calls_for_modern_code, catalogue
from ...errors import CompatTypeError
from ...spaces import to_gymnasium
from ..base import derived
from ..upgrading import Upgrading
from .base import AECEnv, Game, ParallelEnv, Turns

ParallelStep = tuple[dict[Any, Any], dict[Any, Any], Flags, Flags, dict[Any, Any]]


class GameResetStyle(ResetStyle):
    """How a PettingZoo env is reset. Its observations are a dict, so any pair holds infos."""

    def __init__(self, layers: Sequence[Any]) -> None:
        super().__init__(layers)
        self.asks_for_info &= not defines(layers[0], "agent_iter")

    def _is_observation_and_info(self, result: Any) -> bool:
        return isinstance(result, tuple) and len(result) == 2


@calls_for_modern_code
class UpgradedGame(Game, Upgrading):
    """Seeding, drawing and spaces, which AEC and parallel envs have alike."""

    _seeded_early: int | None = None

    def __init__(self, env: Any, render_mode: str | None, copy: bool, seed_globals: bool) -> None:
        super().__init__(env, render_mode, copy, seed_globals)
        self.metadata.setdefault("name", name_of(env))

    @classmethod
    def _of(cls, env: Any, *options: Any) -> Any:
        """Upgrade an env. One that has been already is copied, if the options ask for more."""
        if not isinstance(env, UpgradedGame):
            return cls(env, *options)
        if (wanted := env._options_adding(*options)) is not None:
            env = copying.copy(env)
            env.render_mode, env._copy, env._seed_globals = wanted
        return env

    @property
    def unwrapped(self) -> Any:
        """This adapter, since the env within does not have today's API."""
        return self

    @property
    def observation_spaces(self) -> dict[Any, Any]:
        """Each agent's observation space."""
        return self._spaces("observation_space")

    @property
    def action_spaces(self) -> dict[Any, Any]:
        """Each agent's action space."""
        return self._spaces("action_space")

    def _show(self) -> None:
        renderer = self._env_renderer
        if self._render_mode == "human" and (renderer.takes_mode or renderer.own_mode != "human"):
            renderer.draw("human")

    def _reset(self, seed: int | None, options: Any) -> tuple[Any, Any]:
        arguments = self._options_taken(options)
        seeded, self._seeded_early = self._seeded_early, None
        if seed is None or seed == seeded:
            return self._reset_style.reset(**arguments)
        self._check_seed_is_taken(seed := checked_seed(seed, self))
        if self._seed_globals:
            seed_global_generators(seed)
        result = self._reset_with_seed(seed, arguments)
        self._draws = None
        return result

    def _seed_now(self, seed: int | None) -> Any:
        """Call the env's own ``seed``, for a downgraded env above, whose next reset repeats it."""
        if seed is not None and self._seed_globals:
            seed_global_generators(seed)
        self._seeded_early = seed
        return self._seed_style.call_method(seed)

    @derived
    def _reset_style(self) -> ResetStyle:
        return GameResetStyle(self._layers)

    @derived
    def _seed_style(self) -> SeedStyle:
        style = SeedStyle(self._layers, self._reset_style)
        # PettingZoo's own wrappers have a seed() whether or not the game within does.
        style.by_method &= style.method_reaches_base or any(m.definition for m in style.working)
        return style

    def _convert_space(self, space: Any) -> Any:
        converted = to_gymnasium(space)
        self._int_actions |= converted is not space
        return converted

    def _own_space(self, name: str, agent: Any) -> Any:
        own = methods_named(self._layers[-1:], name)
        if not own or own[0].is_inherited_default:  # PettingZoo's default falls back on the dict.
            self._warn_of(catalogue.SPACE_DICTS, methods_named(self._layers[-1:], "__init__"))
        return super()._own_space(name, agent)

    def _as_sent(self, agent: Any, action: Any) -> Any:
        if action is None or type(action) is int:
            return action
        space = self.action_space(agent)
        return with_python_ints(space, action) if self._int_actions else action

    def _handed_on(self, result: Any) -> Any:
        return copying.deepcopy(result) if self._copy else result


@calls_for_modern_code
class UpgradedAEC(UpgradedGame, Turns, AECEnv):
    """What ``compat.upgrade`` gives for an AEC env."""

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        """Seed the env in whichever way it takes a seed, and reset it."""
        self._reset(seed, options)
        if not self._stepped and self._has_dones():
            self._warn_of(catalogue.DONES, methods_named(self._layers, "step"))
        self._stepped = True
        self._show()

    def step(self, action: Any) -> None:
        """Take the turn of ``agent_selection``. Once no agent is left, do nothing."""
        if getattr(self._inner, "agents", True):
            self._inner.step(self._as_sent(getattr(self._inner, "agent_selection", None), action))
            self._show()

    def observe(self, agent: Any) -> Any:
        """Give what an agent sees."""
        return self._handed_on(self._inner.observe(agent))

    def last(self, observe: bool = True) -> tuple[Any, Any, bool, bool, Any]:
        """Give ``obs, reward, terminated, truncated, info`` for the agent whose turn it is."""
        observation, reward, *_, info = self._handed_on(self._inner.last(observe))
        agent = self.agent_selection
        terminations, truncations = self._flags()
        return observation, reward, terminations[agent], truncations[agent], info

    @property
    def terminations(self) -> Flags:
        """Whose game has ended."""
        return self._flags_to_write(0)

    @terminations.setter
    def terminations(self, flags: Flags) -> None:
        self._set_flags("terminations", flags)

    @property
    def truncations(self) -> Flags:
        """Whose game was cut short."""
        return self._flags_to_write(1)

    @truncations.setter
    def truncations(self, flags: Flags) -> None:
        self._set_flags("truncations", flags)

    def _has_dones(self) -> bool:
        return not defines(self._holder("agent_selection"), "terminations")

    def _flags(self) -> tuple[Flags, Flags]:
        if self._has_dones():
            return split_dones(self._inner.dones, self._inner.infos)
        holder = self._holder("agent_selection")
        return holder.terminations, holder.truncations

    def _flags_to_write(self, which: int) -> Flags:
        flags = self._flags()
        if not self._has_dones():
            return flags[which]

        def write(agent: Any, flag: bool) -> None:
            self._inner.dones[agent] = flag or flags[1 - which].get(agent, False)

        return WrittenThrough(flags[which], write)

    def _set_flags(self, name: str, flags: Flags) -> None:
        holder = self._holder("agent_selection")
        if self._has_dones():
            holder.dones = join_dones(flags, self._flags()[name == "terminations"])
        else:
            setattr(holder, name, flags)


@calls_for_modern_code
class UpgradedParallel(UpgradedGame, ParallelEnv):
    """What ``compat.upgrade`` gives for a parallel env."""

    _finished: frozenset[Any] = frozenset()
    _started = False

    @property
    def agents(self) -> list[Any]:
        """The agents that are still playing. Up to PettingZoo 1.11, others stayed for a step."""
        return [agent for agent in self._own_agents() if agent not in self._finished]

    @agents.setter
    def agents(self, agents: list[Any]) -> None:
        self._holder("agents").agents = agents

    def reset(
        self, seed: int | None = None, options: Any = None
    ) -> tuple[dict[Any, Any], dict[Any, Any]]:
        """Seed the env in whichever way it takes a seed, reset it, and give ``obs, infos``."""
        observations, infos = self._split_reset(*self._reset(seed, options))
        style = self._reset_style
        if not self._started and (style.asks_for_info or not style.gives_info):
            # Some envs take return_info and ignore it, so only a missing pair is surely old.
            entry = catalogue.RETURN_INFO if style.gives_info else catalogue.BARE_RESET
            if not style.gives_info or style.taker_of("return_info") is not None:
                self._warn_of(entry, style.methods)
        self._finished, self._started = frozenset(), True
        infos = {**{agent: {} for agent in observations}, **infos}
        self._show()
        return self._handed_on((observations, infos))  # type: ignore[no-any-return]

    def step(self, actions: Mapping[Any, Any]) -> ParallelStep:
        """Step every agent. Once none is left, give empty dicts without reaching the env."""
        if self._started and not self.agents:
            return {}, {}, {}, {}, {}
        if not isinstance(actions, Mapping):
            raise CompatTypeError(
                f"{name_of(self)}.step() was given an object of type {type(actions).__name__}. "
                "Give a dict with an action for each agent."
            )
        step = self._step({agent: self._as_sent(agent, a) for agent, a in actions.items()})
        dones = join_dones(step[2], step[3])
        self._finished = frozenset(
            agent for agent in (*self._finished, *dones) if dones.get(agent, True)
        )
        self._show()
        return self._handed_on(step)  # type: ignore[no-any-return]

    def _own_agents(self) -> Any:
        return self._inner.agents

    def _split_reset(self, observations: Any, infos: Any) -> tuple[Any, Any]:
        return observations, infos

    def _step(self, actions: dict[Any, Any]) -> Any:
        # An env that we downgraded still knows a termination from a truncation.
        result = getattr(type(self._inner), "_step_in_five", _step_of)(self._inner, actions)
        if count_values(result, self._inner) == 5:
            return result
        self._warn_of_four_values()
        observations, rewards, dones, infos = result
        infos = {agent: as_info(infos.get(agent)) for agent in (*dones, *infos)}
        return observations, rewards, *split_dones(dones, infos), infos

    def _warn_of_four_values(self) -> None:
        if not self._stepped:
            self._warn_of(catalogue.FOUR_VALUE_STEP, methods_named(self._layers, "step"))
            self._stepped = True


def _step_of(env: Any, actions: Any) -> Any:
    return env.step(actions)
