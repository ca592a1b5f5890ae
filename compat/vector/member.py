"""One env of any release within a vector env, single-agent or with a dict of actions.

Each public method takes one argument, since it is also a command to a worker.
"""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy, deepcopy
from functools import cached_property
from typing import Any, NamedTuple

from ..conventions.flags import join_flags_by_agent
from ..conventions.metadata import metadata_of
from ..conventions.render import EnvRenderer, as_modern_frame
from ..conventions.reset import ResetStyle
from ..conventions.seed import SeedStyle
from ..conventions.stack import is_env, layers_of, name_of, owner_of, stored
from ..conventions.step import as_info, count_values, is_all_done, to_four_values
from ..conventions.underscore import close_viewer, connect_underscore_methods
from ..deprecations import calls_for_modern_code, catalogue, warn
from ..errors import CompatTypeError, ResetNeeded
from ..releases import DEFAULT_GYM
from ..spaces import Dict

_SPACES = ("observation_space", "action_space")


class Description(NamedTuple):
    """What a vector env needs to know of an env before it runs."""

    observation_space: Any
    action_space: Any
    metadata: dict[str, Any]
    has_agents: bool


@calls_for_modern_code
class Member:
    """Gives an env a bare ``reset``, a four-value ``step``, ``seed`` and ``render(mode)``."""

    def __init__(self, env: Any) -> None:
        _check(env)
        self.env, self._layers = env, layers_of(env)
        connect_underscore_methods(self._layers)
        self._reset_style = ResetStyle(self._layers)
        # A parallel env made from an AEC env keeps its attributes and its drawing in that.
        aec_env = stored(self._layers[-1], "aec_env")
        self._all_layers = self._layers + (layers_of(aec_env) if is_env(aec_env) else [])
        self._has_agents = any(
            owner_of(self._all_layers, name) is not None
            for name in ("possible_agents", "action_spaces")
        ) and not _is_space(getattr(env, "action_space", None))
        self._next_seed: int | None = None
        self._is_over = False
        self._last_frame_mode: str | None = None
        self._last_frame: Any = None

    def describe(self, _: None) -> Description:
        """Describe the env."""
        observations, actions = map(self.get, _SPACES)
        metadata = dict(metadata_of(self.env).items())
        return Description(observations, actions, metadata, self._has_agents)

    def seed(self, seed: int | None) -> None:
        """Seed the env now or at its next reset, whichever it takes."""
        style = SeedStyle(self._layers, self._reset_style)
        # Once PettingZoo's reset took a seed, its seed() only raised.
        by_method = style.by_method and not (self._has_agents and style.by_reset)
        if by_method:
            style.call_method(seed)
        if style.by_reset:
            self._next_seed = seed
        elif not by_method:
            detail = f"{name_of(self.env)} has no seed() or reset(seed=) that uses it."
            warn(catalogue.SEED_NOT_TAKEN, detail)

    def reset(self, _: None = None) -> Any:
        """Reset the env, and give the observation alone."""
        arguments = {} if self._next_seed is None else {"seed": self._next_seed}
        observation, _info = self._reset_style.reset(**arguments)
        self._next_seed, self._is_over = None, False
        return _own_copy(observation)

    def step(self, action: Any) -> tuple[Any, Any, Any, Any]:
        """Step the env, and give four values."""
        if self._is_over:  # Some simulators crash the process on such a step.
            raise ResetNeeded(f"Every agent of {name_of(self.env)} is done. Reset this env first.")
        step = self.env.step(action)
        if count_values(step, self.env) == 5:
            per_agent = isinstance(step[2], Mapping)
            step = join_flags_by_agent(*step) if per_agent else to_four_values(step, DEFAULT_GYM)
        observation, reward, done, info = step
        self._is_over = self._has_agents and is_all_done(done)
        if isinstance(done, Mapping):  # Envs hand out their own dicts, and reset them in place.
            observation, reward, done = map(_own_copy, (observation, reward, done))
        return observation, reward, done, as_info(info)

    def step_and_reset(self, action: Any) -> tuple[Any, Any, Any, Any]:
        """Step the env, and reset it if that ends the episode for every agent."""
        step = self.step(action)
        mode, self._last_frame_mode, self._last_frame = self._last_frame_mode, None, None
        if not is_all_done(step[2]):
            return step
        last, reward, done = deepcopy(step[:3])  # The reset may write to the same arrays.
        if mode is not None:
            self._last_frame = deepcopy(self.render((mode, {})))
        return self.reset(), reward, done, {**step[3], "terminal_observation": last}

    def keep_last_frame(self, mode: str | None) -> Any:
        """Give the frame that the last step kept before its reset, and have the next keep one."""
        frame, self._last_frame, self._last_frame_mode = self._last_frame, None, mode
        return frame

    def render(self, request: tuple[str, dict[str, Any]]) -> Any:
        """Draw the env in a mode, with keywords for its ``render``."""
        mode, keywords = request
        self._env_renderer.check(mode)
        return as_modern_frame(self._env_renderer.draw(mode, **keywords))

    def get(self, name: str) -> Any:
        """Read an attribute through any wrappers, as old envs had it."""
        if self._has_agents:
            if name in _SPACES:
                return Dict(list(self._spaces_by_agent(name).items()))
            if name.removesuffix("s") in _SPACES:
                return self._spaces_by_agent(name.removesuffix("s"))
            if name == "agents" and not hasattr(self.env, name):  # Not until the first reset.
                return list(self.get("possible_agents"))
        holder = self._holder_of(name)
        return getattr(holder, name, None) if name in _SPACES else getattr(holder, name)

    def set(self, assignment: tuple[str, Any]) -> None:
        """Set an attribute on the layer that has it, or else on the outermost."""
        setattr(self._holder_of(assignment[0]), *assignment)

    def call(self, call: tuple[str, Any, Any]) -> Any:
        """Call a method."""
        name, args, kwargs = call
        return self.get(name)(*args, **kwargs)

    def close(self) -> None:
        """Close the env, if it can be closed."""
        close_viewer(self._layers)
        if hasattr(self.env, "close"):
            self.env.close()

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("env", "_next_seed", "_is_over")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Member.__init__(self, state["env"])  # What it had learnt of the env holds code objects.
        vars(self).update(state)

    @cached_property
    def _env_renderer(self) -> EnvRenderer:
        return EnvRenderer(self._all_layers)

    def _holder_of(self, name: str) -> Any:
        owner = owner_of(self._all_layers, name)
        return self.env if owner is None else owner

    def _spaces_by_agent(self, name: str) -> dict[Any, Any]:
        space_of = getattr(self.env, name, None)
        if callable(space_of):
            return {agent: space_of(agent) for agent in self.get("possible_agents")}
        return dict(getattr(self.env, f"{name}s"))


def _check(env: Any) -> None:
    if isinstance(env, type) or not is_env(env):
        found = "None" if env is None else f"an object of type {type(env).__name__}"
        raise CompatTypeError(f"A function in env_fns returned {found}. Have it return a new env.")
    if owner_of([env], "agent_iter") is not None:
        raise CompatTypeError(
            f"{name_of(env)} is an AEC env, whose agents take turns. Use its parallel_env()."
        )


def _is_space(candidate: Any) -> bool:
    return candidate is not None and not callable(candidate)


def _own_copy(values: Any) -> Any:
    return copy(values) if isinstance(values, dict) else values
