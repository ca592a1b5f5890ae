"""Where today's SuperSuit would treat an old env otherwise than the old one did."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

import gymnasium
import numpy as np
from supersuit.lambda_wrappers.observation_lambda import observation_lambda_v0
from supersuit.multiagent_wrappers.agent_indication import (
    agent_indicator_v0 as todays_agent_indicator,
)
from supersuit.multiagent_wrappers.black_death import black_death_par
from supersuit.utils.wrapper_chooser import WrapperChooser

from ...adapters import downgrade
from ...config import chosen_gym, chosen_pettingzoo
from ...spaces import to_gym


class _BlackDeath(black_death_par):  # type: ignore[misc]
    """Ends with the game. Today's waits for both flags at once, and so invents a step."""

    def step(self, actions: Any) -> Any:
        observations, rewards, *flags, infos = super().step(actions)
        if self.agents and not self.env.agents:
            flags = [dict.fromkeys(self.agents, True) for _ in flags]
            self.agents: list[Any] = []
        return observations, rewards, *flags, infos


black_death = WrapperChooser(parallel_wrapper=_BlackDeath)


def agent_indicator(env: Any, type_only: bool = False) -> Any:
    """Mark each agent with 1. Today's marks it with the upper bound of the observations."""
    marked = todays_agent_indicator(env, type_only)
    plain = env.observation_space(env.possible_agents[0])
    if not isinstance(plain, gymnasium.spaces.Box):
        return marked
    start = 1 if len(plain.shape) == 2 else plain.shape[-1]

    def with_ones(array: Any, *_: Any) -> Any:
        array = np.array(array)
        array[..., start:] = array[..., start:] != 0
        return array

    def space_with_ones(space: Any, *_: Any) -> Any:
        high = space.high.copy()
        high[..., start:] = 1
        return gymnasium.spaces.Box(space.low, high, dtype=space.dtype)

    return observation_lambda_v0(marked, with_ones, space_with_ones)


class GivenOldSpaces:
    """A function of the user's that is called with spaces, and may test for gym's classes."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._converted: list[tuple[Any, Any]] = []

    def __call__(self, *args: Any) -> Any:
        """Call the function."""
        return self._function(*map(self._as_old, args))

    def _as_old(self, value: Any) -> Any:
        if not (isinstance(value, gymnasium.Space) and chosen_pettingzoo().spaces_come_from_gym):
            return value
        old = next((old for given, old in self._converted if given is value), None)
        if old is None:
            self._converted.append((value, old := to_gym(value, chosen_gym())))
        return old


class _SeedAndModes:
    """What a trainer calls on a vector env, and today's wrapper for it cannot do."""

    venv: Any
    _next_seed: int | None = None

    def seed(self, seed: int | None = None) -> None:
        self._next_seed = seed

    def reset(self, seed: int | None = None, options: Any = None) -> Any:
        seed, self._next_seed = self._next_seed if seed is None else seed, None
        observations, self.reset_infos = self.venv.reset(seed=seed, options=options)
        return observations

    def render(self, mode: str | None = None) -> Any:
        return self._with_modes.render(mode)

    @cached_property
    def _with_modes(self) -> Any:
        return downgrade(self.venv, "0.21")


def with_seed_and_modes(env: Any) -> Any:
    """Let a trainer's vector env over SuperSuit's be seeded, and be drawn in any mode."""
    mixed = _with_mixin(env.__class__)(env.venv)
    for name in ("observation_space", "action_space") if _trainer_is_old(env) else ():
        setattr(mixed, name, to_gym(getattr(env, name), chosen_gym()))
    return mixed


def _trainer_is_old(env: Any) -> bool:
    """Say whether the module of the trainer's base class has gym's spaces, and not Gymnasium's."""
    modules = (vars(sys.modules[cls.__module__]) for cls in type(env).__mro__)
    return any(getattr(names.get("gym"), "__name__", "") == "gym" for names in modules)


@cache
def _with_mixin(todays: Any) -> type:
    return type(todays.__name__, (_SeedAndModes, todays), {})
