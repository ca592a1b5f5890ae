"""PettingZoo's base classes as they were up to 1.22, for envs and for wrappers."""

from __future__ import annotations

from typing import Any, Generic, TypeVar

import pettingzoo
from pettingzoo.utils import wrappers

from ... import seeding
from ...adapters import downgrade
from ...adapters.multiagent import DowngradedGame
from ...config import chosen_pettingzoo
from ...conventions.flags import join_dones
from ...deprecations import catalogue, muted, warn

_SHARED_STATE = ("agent_selection", "rewards", "infos", "agents", "_cumulative_rewards")
_T = TypeVar("_T")


class _Swappable(Generic[_T]):
    """Python swaps one base for another only if both have one layout, and today's are Generic."""


def flag_names() -> tuple[str, ...]:
    """Name the dicts in which an AEC env of the chosen release says whose game is over."""
    return ("dones",) if chosen_pettingzoo().four_value_step else ("terminations", "truncations")


def dones_of(env: Any) -> dict[Any, Any]:
    """Say whose game is over, from whichever flags an env has."""
    dones = getattr(env, "dones", None) if chosen_pettingzoo().four_value_step else None
    return join_dones(env.terminations, env.truncations) if dones is None else dones


def select_finished_agent(env: Any) -> Any:
    """Give the turn to an agent whose game is over, if there is one, and note whose it was."""
    dones = dones_of(env)
    if finished := [agent for agent in env.agents if dones[agent]]:
        env._skip_agent_selection, env.agent_selection = env.agent_selection, finished[0]
    return env.agent_selection


def remove_finished_agent(env: Any, action: Any) -> None:
    """Take the last turn of an agent whose game is over."""
    leaving = env.agent_selection
    if action is not None:
        raise ValueError(f"The game is over for {leaving!r}, so its only action is None.")
    assert dones_of(env)[leaving], f"The game is not over for {leaving!r}."
    for name in (*flag_names(), "rewards", "_cumulative_rewards", "infos"):
        del getattr(env, name)[leaving]
    env.agents.remove(leaving)
    dones, waiting = dones_of(env), getattr(env, "_skip_agent_selection", None)
    if finished := [agent for agent in env.agents if dones[agent]]:
        env._skip_agent_selection = leaving if waiting is None else waiting
        env.agent_selection = finished[0]
    else:
        env._skip_agent_selection = None
        env.agent_selection = leaving if waiting is None else waiting
    env._clear_rewards()


class OldGame(_Swappable[Any]):
    """What both kinds of env had."""

    agents: Any
    observation_spaces: Any
    action_spaces: Any

    def seed(self, seed: int | None = None) -> Any:
        """Do nothing. An env that can be seeded overrides this."""

    def observation_space(self, agent: Any) -> Any:
        """Give an agent's observation space, from the env's dict."""
        warn(catalogue.SPACE_DICTS, f"{type(self).__name__} has only the dict.", about_caller=True)
        return self.observation_spaces[agent]

    def action_space(self, agent: Any) -> Any:
        """Give an agent's action space, from the env's dict."""
        warn(catalogue.SPACE_DICTS, f"{type(self).__name__} has only the dict.", about_caller=True)
        return self.action_spaces[agent]


class AECEnv(OldGame, pettingzoo.AECEnv):  # type: ignore[misc]
    """The base of an old AEC env."""

    def last(self, observe: bool = True) -> Any:
        """Give ``obs, reward, done, info`` for the agent whose turn it is."""
        if not chosen_pettingzoo().four_value_step:
            return super().last(observe)
        warn(catalogue.DONES, about_caller=True)
        agent = self.agent_selection
        observation = self.observe(agent) if observe else None
        reward = self._cumulative_rewards[agent]
        return observation, reward, dones_of(self)[agent], self.infos[agent]

    def _was_done_step(self, action: Any) -> None:
        warn(catalogue.PETTINGZOO_NAME, "`_was_done_step` is `_was_dead_step`.", about_caller=True)
        remove_finished_agent(self, action)

    def _dones_step_first(self) -> Any:
        detail = "`_dones_step_first` is `_deads_step_first`."
        warn(catalogue.PETTINGZOO_NAME, detail, about_caller=True)
        return select_finished_agent(self)


class ParallelEnv(OldGame, pettingzoo.ParallelEnv):  # type: ignore[misc]
    """The base of an old parallel env."""


class _SpaceDict:
    """A wrapper's dict of spaces. Up to 1.11, wrappers changed their spaces by writing to it."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, wrapper: Any, owner: type) -> Any:
        if wrapper is None:
            return self
        warn(catalogue.SPACE_DICTS, about_caller=True)
        if self._name in vars(wrapper):
            return vars(wrapper)[self._name]
        space_of = getattr(wrapper, self._name.removesuffix("s"))
        spaces = {agent: space_of(agent) for agent in wrapper.possible_agents}
        if chosen_pettingzoo().spaces_are_dicts:
            vars(wrapper)[self._name] = spaces
        return spaces

    def __set__(self, wrapper: Any, spaces: Any) -> None:
        vars(wrapper)[self._name] = spaces


class OldWrapper(_Swappable[Any]):
    """What both kinds of wrapper had. Arguments are handed on as they came, whatever their era."""

    observation_spaces, action_spaces = _SpaceDict(), _SpaceDict()

    def __init__(self, env: Any) -> None:
        self.env: Any = (
            env if isinstance(env, (DowngradedGame, OldWrapper, OldGame)) else downgrade(env)
        )
        if hasattr(env, "metadata"):
            self.metadata: Any = getattr(self.env, "metadata", None)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "env":
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
        return getattr(self.env, name)

    @property
    def unwrapped(self) -> Any:
        """The innermost env."""
        return self.env.unwrapped

    def seed(self, seed: int | None = None) -> Any:
        """Seed the env."""
        warn(catalogue.SEED_METHOD, about_caller=True)
        return self.env.seed(seed)

    def render(self, *args: Any, **kwargs: Any) -> Any:
        """Draw the env."""
        if chosen_pettingzoo().render_mode_per_call:
            warn(catalogue.RENDER_MODE_PER_CALL, about_caller=True)
            if not (args or kwargs):
                return self.env.render("human")
            args = (*args, *([kwargs.pop("mode")] if "mode" in kwargs else []))
        return self.env.render(*args, **kwargs)

    def state(self) -> Any:
        """Give the view of the whole game."""
        return self.env.state()

    def close(self) -> None:
        """Close the env."""
        self.env.close()

    def observation_space(self, agent: Any) -> Any:
        """Give an agent's observation space."""
        own = vars(self).get("observation_spaces")
        return self.env.observation_space(agent) if own is None else own[agent]

    def action_space(self, agent: Any) -> Any:
        """Give an agent's action space."""
        own = vars(self).get("action_spaces")
        return self.env.action_space(agent) if own is None else own[agent]


class BaseWrapper(OldWrapper, AECEnv, wrappers.BaseWrapper):  # type: ignore[misc]
    """The base of an old AEC wrapper, which holds its own references to the game's state."""

    def reset(self, *args: Any, **kwargs: Any) -> None:
        """Reset the env."""
        self.env.reset(*args, **kwargs)
        self._take_state()

    def step(self, action: Any) -> None:
        """Take the turn of ``agent_selection``."""
        self.env.step(action)
        self._take_state()

    def observe(self, agent: Any) -> Any:
        """Give what an agent sees."""
        return self.env.observe(agent)

    def _take_state(self) -> None:
        with muted():
            for name in (*_SHARED_STATE, *flag_names()):
                setattr(self, name, getattr(self.env, name))

    def __str__(self) -> str:
        return f"{type(self).__name__}<{self.env}>"


class BaseParallelWrapper(OldWrapper, ParallelEnv, wrappers.BaseParallelWrapper):  # type: ignore[misc]
    """The base of an old parallel wrapper."""

    def reset(self, *args: Any, **kwargs: Any) -> Any:
        """Reset the env."""
        if chosen_pettingzoo().parallel_wrappers_have_generator:
            self.np_random = seeding.np_random(args[0] if args else kwargs.get("seed"))[0]
        result = self.env.reset(*args, **kwargs)
        self.agents = self.env.agents
        return result

    def step(self, actions: Any) -> Any:
        """Step every agent."""
        result = self.env.step(actions)
        self.agents = self.env.agents
        return result
