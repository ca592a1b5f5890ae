"""Arrays that hold a batch of samples, nested as their space is."""

from __future__ import annotations

from collections import OrderedDict
from copy import deepcopy
from functools import singledispatch
from typing import Any

import numpy as np

from .dispatch import ARRAYS, handles, in_release_order, not_a_space

# Up to this many numbers a sample, copying twice is quicker than looking at each.
_SMALL = 256


@singledispatch
def concatenate_by_space(space: Any, items: Any, out: Any) -> Any:
    """Write one sample from each env into ``out``, and give the batch."""
    raise not_a_space(space)


@handles(concatenate_by_space, *ARRAYS)
def _concatenate_arrays(space: Any, items: Any, out: Any) -> Any:
    if out is None:
        return np.stack(items)
    if out.size <= _SMALL * len(items):
        batch = np.array(items)
        if batch.shape == out.shape:
            np.copyto(out, batch)
            return out
    elif out.flags.c_contiguous and {getattr(i, "shape", None) for i in items} == {out.shape[1:]}:
        np.concatenate(items, out=out.reshape(-1, *out.shape[2:]))
        return out
    return np.stack(items, out=out)  # Slower than either, and explains a wrong shape.


@handles(concatenate_by_space, "Tuple")
def _concatenate_tuples(space: Any, items: Any, out: Any) -> Any:
    return tuple(_concatenate_parts(enumerate(space.spaces), items, out).values())


@handles(concatenate_by_space, "Dict")
def _concatenate_dicts(space: Any, items: Any, out: Any) -> Any:
    return _concatenate_parts(space.spaces.items(), items, out)


def _concatenate_parts(parts: Any, items: Any, out: Any) -> OrderedDict[Any, Any]:
    return OrderedDict(
        (key, concatenate_by_space(part, [item[key] for item in items], out[key]))
        for key, part in parts
    )


@handles(concatenate_by_space, "Space")
def _concatenate_custom(space: Any, items: Any, out: Any) -> Any:
    return tuple(items)


@singledispatch
def create_empty_array_by_space(space: Any, n: int | None = 1, fn: Any = np.zeros) -> Any:
    """Make room for ``n`` samples with ``fn`` or, if ``n`` is None, for one with no batch axis."""
    raise not_a_space(space)


@handles(create_empty_array_by_space, *ARRAYS)
def _create_array(space: Any, n: int | None = 1, fn: Any = np.zeros) -> Any:
    return fn(space.shape if n is None else (n, *space.shape), dtype=space.dtype)


@handles(create_empty_array_by_space, "Tuple")
def _create_tuple(space: Any, n: int | None = 1, fn: Any = np.zeros) -> Any:
    return tuple(create_empty_array_by_space(part, n=n, fn=fn) for part in space.spaces)


@handles(create_empty_array_by_space, "Dict")
def _create_dict(space: Any, n: int | None = 1, fn: Any = np.zeros) -> Any:
    return OrderedDict(
        (key, create_empty_array_by_space(part, n=n, fn=fn)) for key, part in space.spaces.items()
    )


@handles(create_empty_array_by_space, "Space")
def _create_nothing(space: Any, n: int | None = 1, fn: Any = np.zeros) -> None:
    return None


def copy_of(batch: Any) -> Any:
    """Copy a batch, however it is nested."""
    return batch.copy() if type(batch) is np.ndarray else deepcopy(batch)


concatenate = in_release_order(concatenate_by_space, "items", "out", "space")
create_empty_array = in_release_order(create_empty_array_by_space, "space", "n", "fn")
