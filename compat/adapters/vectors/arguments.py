"""A seed or a value for a vector env: one for all its envs, or one for each."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Sized
from numbers import Integral
from typing import Any

from ...errors import ArgumentError, CompatTypeError, CompatValueError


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


def value_for_each(values: Any, count: int) -> Sequence[Any]:
    """Give each env its value for ``set_attr``."""
    if not isinstance(values, (list, tuple)):
        return [values] * count
    if len(values) != count:
        raise CompatValueError(
            f"{count} envs were given {len(values)} values. Give a list or tuple with "
            "one for each env, or a single value of another type."
        )
    return values
