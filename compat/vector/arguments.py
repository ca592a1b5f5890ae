"""Check what callers give to any vector env: its factories, seeds and actions."""

from __future__ import annotations

from collections.abc import Iterable, Sized
from numbers import Integral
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


def seed_for_each(seed: Any, count: int) -> list[Any]:
    """Give each env its seed. One number ``s`` stands for ``s, s + 1, ...``."""
    remedy = "Give one whole number, or a list with a seed for each env."
    if seed is None:
        return [None] * count
    if isinstance(seed, Integral):
        return [int(seed) + index for index in range(count)]
    if isinstance(seed, str) or not (isinstance(seed, Sized) and isinstance(seed, Iterable)):
        raise CompatTypeError(f"The seed is the {type(seed).__name__} {seed!r}. {remedy}")
    if len(seed) != count:
        raise ArgumentError(f"{count} envs were given {len(seed)} seeds. {remedy}")
    return [int(one) if isinstance(one, Integral) else one for one in seed]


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
