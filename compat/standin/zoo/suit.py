"""SuperSuit's entry points, taking and giving old envs, and under their old version suffixes."""

from __future__ import annotations

import re
from collections.abc import Callable
from types import ModuleType
from typing import Any

import gymnasium
import pettingzoo

from ...adapters.vectors.downgraded import DowngradedVector
from ...deprecations import catalogue, warn
from ..removed import hooks
from .eras import as_modern, as_old, is_old

_ENTRY_POINT = re.compile(r"(\w+_v)(\d+)")
_ENV_CLASSES = (
    pettingzoo.AECEnv,
    pettingzoo.ParallelEnv,
    gymnasium.Env,
    gymnasium.vector.VectorEnv,
)


def change(supersuit: ModuleType) -> None:
    """Put a seam around each entry point."""
    names = [match for name in vars(supersuit) if (match := _ENTRY_POINT.fullmatch(name))]
    for match in names:
        setattr(supersuit, match[0], _EntryPoint(getattr(supersuit, match[0])))
    versions = {match[1]: int(match[2]) for match in names}

    def find(name: str) -> Any:
        match = _ENTRY_POINT.fullmatch(name)
        if match is None or int(match[2]) > versions.get(match[1], -1):
            return None
        todays = f"{match[1]}{versions[match[1]]}"
        warn(catalogue.NEWER_GAME, f"`supersuit.{name}` gives `{todays}`.")
        return getattr(supersuit, todays), f"`{name}` is now `{todays}`."

    hooks.add_attributes(supersuit, catalogue.PETTINGZOO_NAME, find)


class _EntryPoint:
    """Gives an env of the era that it was given."""

    def __init__(self, todays: Callable[..., Any]) -> None:
        self.__wrapped__, self.__doc__ = todays, todays.__doc__

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        took_old = any(map(is_old, (*args, *kwargs.values())))
        result = self.__wrapped__(
            *map(_as_taken, args), **{name: _as_taken(value) for name, value in kwargs.items()}
        )
        # A trainer's own class of vector env, as base_class= asks for, has that trainer's API.
        return as_old(result) if took_old and isinstance(result, _ENV_CLASSES) else result


def _as_taken(value: Any) -> Any:
    if isinstance(value, str) and value == "gym":
        warn(catalogue.PETTINGZOO_NAME, 'The base_class "gym" is "gymnasium".')
        return "gymnasium"
    if isinstance(value, DowngradedVector):  # SuperSuit joins vector envs of its own kind only.
        return value._given
    return as_modern(value) if is_old(value) else value
