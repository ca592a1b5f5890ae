"""SuperSuit's entry points, taking and giving old envs, and under their old version suffixes."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import gymnasium

from ...adapters.vector import DowngradedVector
from ...config import chosen_pettingzoo
from ...deprecations import catalogue, warn
from ...restored import hooks
from . import supersuit_fixes
from .adapters import is_game
from .conversion import as_modern, as_old, is_old, make_otherwise_for_old_envs
from .differences import OF_WRAPPERS

_ENTRY_POINT = re.compile(r"(\w+_v)(\d+)")
_GROUPS = ("generic_wrappers", "lambda_wrappers", "multiagent_wrappers")


def change(supersuit: ModuleType) -> None:
    """Put a seam around each entry point."""
    for module in (supersuit, *(sys.modules[f"supersuit.{group}"] for group in _GROUPS)):
        for name in filter(_ENTRY_POINT.fullmatch, list(vars(module))):
            setattr(module, name, _EntryPoint(name, getattr(module, name)))
    markov = supersuit.vector.MarkovVectorEnv
    make_otherwise_for_old_envs(markov, _EntryPoint(markov.__name__, markov))
    matches = sorted(filter(None, map(_ENTRY_POINT.fullmatch, vars(supersuit))), key=_version)

    def find(name: str) -> Any:
        if (asked := _ENTRY_POINT.fullmatch(name)) is None:
            return None
        later = (m[0] for m in matches if m[1] == asked[1] and _version(m) > _version(asked))
        if (todays := next(later, None)) is None:
            return None
        if asked[1].removesuffix("_v") not in (*OF_WRAPPERS, "black_death"):
            warn(catalogue.NEWER_GAME, f"`supersuit.{name}` gives `{todays}`.")
        return getattr(supersuit, todays), f"`{name}` is now `{todays}`."

    hooks.add_attributes(supersuit, catalogue.PETTINGZOO_NAME, find)


def _version(match: re.Match[str]) -> int:
    return int(match[2])


class _EntryPoint:
    """Gives an env of the era that it was given."""

    def __init__(self, name: str, todays: Callable[..., Any]) -> None:
        self.__name__, self.__wrapped__, self.__doc__ = name, todays, todays.__doc__

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if not any(map(is_old, (*args, *kwargs.values()))):
            return self.__wrapped__(*args, **kwargs)
        name, function = self.__name__.rpartition("_v")[0], self.__wrapped__
        if name == "black_death":
            function = supersuit_fixes.black_death
        elif name == "agent_indicator" and chosen_pettingzoo().supersuit_marks_agents_with_one:
            function = supersuit_fixes.agent_indicator
        elif name in OF_WRAPPERS:
            warn(catalogue.NEWER_GAME, f"Today's `{self.__name__}` {OF_WRAPPERS[name]}.")
        result = function(*map(self._taken, args), **{k: self._taken(v) for k, v in kwargs.items()})
        if is_game(result) or isinstance(result, (gymnasium.Env, gymnasium.vector.VectorEnv)):
            return as_old(result)
        # A trainer's own class of vector env, as base_class= asks for.
        return supersuit_fixes.with_seed_and_modes(result) if hasattr(result, "venv") else result

    def _taken(self, value: Any) -> Any:
        if isinstance(value, str) and value == "gym":
            warn(catalogue.PETTINGZOO_NAME, 'The base_class "gym" is "gymnasium".')
            return "gymnasium"
        if isinstance(value, DowngradedVector):  # SuperSuit joins vector envs of its own kind only.
            return value._given
        if callable(value) and "_lambda_" in self.__name__:
            return supersuit_fixes.GivenOldSpaces(value)
        return as_modern(value)
