"""Where today's SuperSuit would treat an old env otherwise than the old one did."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

import gymnasium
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
    return _with_mixin(env.__class__)(env.venv)


@cache
def _with_mixin(todays: Any) -> type:
    return type(todays.__name__, (_SeedAndModes, todays), {})
