"""One of today's AEC or parallel envs, as the callers of a PettingZoo release expect it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from ...config import chosen_gym, installed_gym
from ...conventions.flags import Flags, WrittenThrough, join_dones
from ...conventions.render import EnvRenderer
from ...conventions.seed import checked_seed
from ...conventions.signatures import methods_named
from ...conventions.stack import layers_of
from ...deprecations import catalogue, warn, watches_lines
from ...releases import PettingZooRelease, Release, default_gym_beside
from ...seeding import create_seed
from ...spaces import to_gym
from ..downgrading import Downgrading, old_conventions, real_spaces
from .base import AECEnv, Game, ParallelEnv, Turns, forwarded
from .upgraded import UpgradedAEC, UpgradedGame, UpgradedParallel

_TODAYS_EPISODE = "This seed gives the episode of today's game, not the old release's."


class DowngradedGame(Game, Downgrading):
    """Seeding, drawing and spaces, which AEC and parallel envs have alike."""

    _upgraded: type[UpgradedGame]
    _gym_release: Any = None
    _gym: Any = None

    def __init__(
        self, env: Any, release: PettingZooRelease, gym: Release | None, modern: Iterable[str]
    ) -> None:
        super().__init__(env if _is_modern(env) else self._upgraded(env, None, False, False))
        self._given, self._gym_release, self._asked_for = env, release, gym
        self._gym = chosen_gym(gym or installed_gym() or default_gym_beside(release))
        self._old = old_conventions(release, modern)
        self.metadata = self._old_metadata("human")

    @property
    def observation_spaces(self) -> dict[Any, Any]:
        """Each agent's observation space."""
        warn(catalogue.SPACE_DICTS, about_caller=True)
        return self._spaces("observation_space")

    @observation_spaces.setter
    def observation_spaces(self, spaces: Mapping[Any, Any]) -> None:
        self._assign_spaces("observation_space", spaces)

    @property
    def action_spaces(self) -> dict[Any, Any]:
        """Each agent's action space."""
        warn(catalogue.SPACE_DICTS, about_caller=True)
        return self._spaces("action_space")

    @action_spaces.setter
    def action_spaces(self, spaces: Mapping[Any, Any]) -> None:
        self._assign_spaces("action_space", spaces)

    @property
    def env_done(self) -> bool:
        """Whether no agent is left."""
        warn(catalogue.PETTINGZOO_NAME, "`env_done` is `not env.agents`.", about_caller=True)
        return not self.agents

    def _seed(self, seed: int | None = None) -> Any:
        """``seed(n)`` passes ``n`` to the next reset only, and gives ``[n]``."""
        base = self._layers[-1]
        is_old_env = isinstance(base, UpgradedGame)
        if is_old_env and base._seed_style.method_reaches_base:
            warn(catalogue.SEED_METHOD, about_caller=True)
            # The wrappers between are seeded by the next reset.
            self._next_seed = None if seed is None else checked_seed(seed, self)
            return base._seed_now(self._next_seed)
        warn(catalogue.SEED_METHOD, "" if is_old_env else _TODAYS_EPISODE, about_caller=True)
        self._next_seed = create_seed(max_bytes=3) if seed is None else checked_seed(seed, self)
        return [self._next_seed]

    def _reset(self, seed: int | None, options: Any) -> Any:
        seed = self._next_seed if seed is None else checked_seed(seed, self)
        result = self._inner.reset(seed=seed, options=options)
        self._next_seed = None
        return result

    def _frame_in(self, mode: str, **keywords: Any) -> Any:
        frame = super()._frame_in(mode, **keywords)
        return None if mode == "human" else frame

    def _spaces(self, name: str) -> dict[Any, Any]:
        spaces = super()._spaces(name)
        if not self._gym_release.spaces_are_dicts:
            return spaces
        return WrittenThrough(spaces, lambda agent, new: self._assign_spaces(name, {agent: new}))

    def _assign_spaces(self, name: str, spaces: Mapping[Any, Any]) -> None:
        self._assigned_spaces.update({(name, agent): space for agent, space in spaces.items()})

    def _convert_space(self, space: Any) -> Any:
        if not self._gym_release.spaces_come_from_gym:
            return space
        return to_gym(space, self._gym, real_spaces(self._asked_for))


class DowngradedAEC(DowngradedGame, Turns, AECEnv):
    """What ``compat.downgrade`` gives for an AEC env."""

    _upgraded = UpgradedAEC
    terminations = forwarded("terminations")
    truncations = forwarded("truncations")

    def reset(
        self, seed: int | None = None, return_info: bool = False, options: Any = None
    ) -> None:
        """Reset the env."""
        self._reset(seed, options)

    def step(self, action: Any) -> None:
        """Take the turn of ``agent_selection``. Once no agent is left, do nothing."""
        if getattr(self._inner, "agents", True):
            self._inner.step(action)

    def observe(self, agent: Any) -> Any:
        """Give what an agent sees."""
        return self._inner.observe(agent)

    def last(self, observe: bool = True) -> Any:
        """Give ``obs, reward, done, info`` for the agent whose turn it is."""
        if "step" not in self._old:
            return self._inner.last(observe)
        warn(catalogue.DONES, about_caller=True)
        observation, reward, terminated, truncated, info = self._inner.last(observe)
        return observation, reward, bool(terminated or truncated), info

    @property
    def dones(self) -> Flags:
        """Whose game is over."""
        warn(catalogue.DONES, about_caller=True)
        return WrittenThrough(join_dones(self.terminations, self.truncations), self._set_done)

    @dones.setter
    def dones(self, dones: Flags) -> None:
        for agent, done in dones.items():
            self._set_done(agent, done)

    def _set_done(self, agent: Any, done: bool) -> None:
        if not done:
            self.truncations[agent] = False
        if not self.truncations[agent]:
            self.terminations[agent] = done

    _was_done_step, _dones_step_first = Turns._was_dead_step, Turns._deads_step_first


class DowngradedParallel(DowngradedGame, ParallelEnv):
    """What ``compat.downgrade`` gives for a parallel env."""

    _upgraded = UpgradedParallel
    _staying: list[Any] | None = None  # The agents of the last step, where finished ones stay.
    _started = False

    @property
    def agents(self) -> Any:
        """The agents in the game. Up to PettingZoo 1.11, they stay for a step after their end."""
        return self._inner.agents if self._staying is None else self._staying

    @agents.setter
    def agents(self, agents: list[Any]) -> None:
        self._holder("agents").agents, self._staying = agents, None

    def reset(self, seed: int | None = None, return_info: bool = False, options: Any = None) -> Any:
        """Reset the env, and give the observations alone unless ``reset`` is modern."""
        is_bare = self._is_bare_reset(return_info)
        result = self._reset(seed, options)
        self._staying, self._started = None, True
        # In PettingZoo 1.22, an env with no other sign of its age still gave no infos.
        observations, infos = result if isinstance(result, tuple) else (result, {})
        return observations if is_bare else (observations, infos)

    def step(self, actions: Mapping[Any, Any]) -> Any:
        """Step every agent, and give ``obs, rewards, dones, infos`` unless ``step`` is modern."""
        if "step" not in self._old:
            return self._step_in_five(actions)
        if not self._stepped:
            warn(catalogue.FOUR_VALUE_STEP, about_caller=True)
            self._stepped = not watches_lines()
        playing = list(getattr(self._inner, "agents", ()))
        observations, rewards, terminations, truncations, infos = self._step_in_five(actions)
        if self._gym_release.agents_stay_for_a_step:
            self._staying = list(dict.fromkeys([*playing, *self._inner.agents]))
        return observations, rewards, join_dones(terminations, truncations), infos

    def _step_in_five(self, actions: Mapping[Any, Any]) -> Any:
        staying, self._staying = self._staying, None
        if self._started and not self._inner.agents:  # MAgent would crash the process.
            return {}, {}, {}, {}, {}
        if staying is not None:
            finished = set(staying).difference(self._inner.agents)
            actions = {agent: action for agent, action in actions.items() if agent not in finished}
        return self._inner.step(actions)


def _is_modern(env: Any) -> bool:
    """Say whether an env takes its seed, options and render mode as today's do."""
    layers = layers_of(env)
    resets = methods_named(layers, "reset")
    takes = all(m.passes_keywords or {"seed", "options"} <= m.parameters.keys() for m in resets)
    return takes and not EnvRenderer(layers).takes_mode
