"""One env's part of a batch of observations or actions, nested as its space is."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

import numpy as np

from ..spaces.kinds import kind_of

_ARRAYS = ("Box", "Discrete", "MultiBinary", "MultiDiscrete")


def row_of(space: Any, batch: Any, index: int) -> Any:
    """Give a copy of one env's sample. ``space`` is a single env's."""
    kind = kind_of(space)
    if kind == "Dict" and isinstance(batch, Mapping):
        return {key: row_of(part, batch[key], index) for key, part in space.spaces.items()}
    if kind == "Tuple":
        return tuple(row_of(part, column, index) for part, column in zip(space.spaces, batch))
    return deepcopy(batch[index])


def batch_of(space: Any, rows: Sequence[Any], stack: Any = None, mapping: Any = dict) -> Any:
    """Put one sample from each env together. ``stack(space, rows)`` does so for an array."""
    kind = kind_of(space)
    if kind not in ("Dict", "Tuple"):
        return stack(space, rows) if stack else np.asarray(rows) if kind in _ARRAYS else tuple(rows)
    parts = space.spaces.items() if kind == "Dict" else enumerate(space.spaces)
    batch = {key: batch_of(part, [row[key] for row in rows], stack, mapping) for key, part in parts}
    return mapping(batch) if kind == "Dict" else tuple(batch.values())


def is_same_sample(first: Any, second: Any) -> bool:
    """Say whether a row of a batch holds what an env gave, allowing for the batch's dtype."""
    if isinstance(first, Mapping):
        return isinstance(second, Mapping) and all(
            key in second and is_same_sample(value, second[key]) for key, value in first.items()
        )
    if isinstance(first, tuple):
        is_as_long = np.iterable(second) and len(first) == len(list(second))
        return is_as_long and all(map(is_same_sample, first, second))
    if not isinstance(first, (np.ndarray, np.generic)):
        return bool(first == second)
    try:
        return np.array_equal(first, np.asarray(second, first.dtype))
    except (TypeError, ValueError):  # It is not even of the same form.
        return False
