"""Recognise a space, whether its class is gym's, Gymnasium's, ours or the user's."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..deprecations import is_library

KINDS = frozenset(
    [
        "Box",
        "Dict",
        "Discrete",
        "Graph",
        "MultiBinary",
        "MultiDiscrete",
        "OneOf",
        "Sequence",
        "Text",
        "Tuple",
    ]
)


def kind_of(space: Any) -> str | None:
    """Name the standard class that a space is, or descends from."""
    for cls in type(space).__mro__:
        if cls.__name__ in KINDS and is_library(cls.__module__):
            return cls.__name__
    return None


def is_standard(space: Any) -> bool:
    """Say whether a space is of a standard class itself, with no behaviour of the user's."""
    return is_library(type(space).__module__) and kind_of(space) is not None


def real_gym_class(space: Any) -> type | None:
    """Give the class of real gym's that a space is, or descends from."""
    return next((cls for cls in type(space).__mro__ if cls.__module__.startswith("gym.")), None)


def children_of(space: Any) -> list[Any]:
    """List the spaces within a Tuple or Dict."""
    if kind_of(space) not in ("Tuple", "Dict"):
        return []
    spaces = getattr(space, "spaces", ())
    return list(spaces.values() if isinstance(spaces, Mapping) else spaces)
