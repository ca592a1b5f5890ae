"""Check what callers give to any vector env: its factories and actions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..errors import ArgumentError, CompatTypeError


def checked_factories(env_fns: Any) -> list[Any]:
    """Give the functions that make the envs as a list."""
    remedy = "Give a list of functions that each make an env, such as [lambda: MyEnv()] * 4."
    if not isinstance(env_fns, Iterable):
        raise CompatTypeError(f"env_fns is of type {type(env_fns).__name__}. {remedy}")
    factories = list(env_fns)
    if not factories:
        raise ArgumentError(f"env_fns is empty. {remedy}")
    for factory in factories:
        if not callable(factory):
            raise CompatTypeError(f"env_fns holds a {type(factory).__name__}. {remedy}")
    return factories


def enough_actions(actions: Any, count: int) -> list[Any]:
    """List an action for each env. Any beyond those are dropped, as gym dropped them."""
    remedy = "Give a list or array with an action for each env."
    try:
        each = iter(actions)
    except TypeError:
        raise CompatTypeError(f"The actions are one {type(actions).__name__}. {remedy}") from None
    listed = [action for _, action in zip(range(count), each)]
    if len(listed) < count:
        raise ArgumentError(f"{count} envs were given {len(listed)} actions. {remedy}")
    return listed
