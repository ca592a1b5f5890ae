"""Reading and writing an array's elements as NumPy 1 allowed."""

from __future__ import annotations

from itertools import compress
from typing import Any

import numpy as np

from ...deprecations import catalogue, warn
from . import changes
from .conversions import ONE_ELEMENT, as_array, as_list, has_one_element
from .promotion import as_scalar, is_numeric

LIST_AS_INDEX = "A list served as an index with one entry for each axis"
_PARTS_OF_AN_INDEX = {list, tuple, range, slice, np.ndarray, type(None), type(...)}
_INTEGERS = (int, np.integer)
_REALS = (*_INTEGERS, float, np.floating)
# The places that have shown, by failing otherwise, that they were written for NumPy 1.22 or older.
_older_places: set[tuple[object, int]] = set()


def index_of(array: np.ndarray, index: list[Any], *value: Any) -> Any:
    """Up to NumPy 1.22, a list that held sequences or slices had one entry for each axis."""
    if len(index) >= 32:  # NumPy's own limit.
        return index
    if _PARTS_OF_AN_INDEX.isdisjoint(map(type, index)):
        return index
    frame = changes.users_frame()
    place = frame.f_code, frame.f_lasti
    if place not in _older_places and _works(array, index, *value):
        if _works(array, tuple(index), *value):
            warn(catalogue.LIST_AS_INDEX)
        return index
    if not _works(array, tuple(index), *value):
        return index
    _older_places.add(place)
    changes.warn_of(LIST_AS_INDEX, "`tuple(index)`")
    return tuple(index)


def _works(array: np.ndarray, index: Any, *value: Any) -> bool:
    try:
        shape = np.shape(array[index])
        return not value or np.broadcast_shapes(shape, np.shape(value[0])) == shape
    except (IndexError, TypeError, ValueError):
        return False


def stored(array: np.ndarray, index: Any, value: Any) -> tuple[Any, Any, Any]:
    """Give the arguments with which today's ``setitem`` does what it did."""
    if type(index) is list:
        index = index_of(array, index, value)
    kind, dtype = type(value), array.dtype
    if dtype.kind not in "biufc" or (kind is float and dtype.kind == "f"):
        return array, index, value
    if kind is list or kind is tuple:
        if not _is_one_element(array, index):
            value = as_array(value, dtype)
    elif has_one_element(value) and _is_one_element(array, index):
        changes.warn_of(ONE_ELEMENT, "its `.item()`")
        value = value.flat[0]
    if dtype.kind in "iu" and isinstance(value, _REALS) and not 0 <= value < 128:
        is_integer = isinstance(value, _INTEGERS) or np.isfinite(value)
        value = as_array(int(value), dtype)[()] if is_integer else value
    return array, index, value


def _is_one_element(array: np.ndarray, index: Any) -> bool:
    parts = index if type(index) is tuple else (index,)
    return len(parts) == array.ndim and all(
        isinstance(part, _INTEGERS) or (type(part) is np.ndarray and part.ndim == 0)
        for part in parts
    )


def parts_to_join(joiner: Any, parts: tuple[Any, ...]) -> tuple[Any, ...]:
    """In ``np.r_`` and ``np.c_``, scalars took the arrays' type unless their kind was higher."""
    if (joiner is not np.r_ and joiner is not np.c_) or not all(map(is_numeric, parts)):
        return parts
    is_scalar = [not isinstance(part, np.ndarray) for part in parts]
    dtypes = [np.asarray(part).dtype for part in parts]
    if not any(is_scalar):
        return parts
    dtype = np.result_type(*dtypes)
    if arrays := [kind for kind, alone in zip(dtypes, is_scalar) if not alone]:
        of_scalars = np.result_type(*compress(dtypes, is_scalar))
        if "buifc".index(of_scalars.kind) <= "buifc".index(np.result_type(*arrays).kind):
            dtype = np.result_type(*arrays)
    old = tuple(as_scalar(x, dtype) if alone else x for x, alone in zip(parts, is_scalar))
    if changes.is_watched():
        today = changes.outcome(joiner.__getitem__, parts)
        changes.warn_of(changes.difference(joiner[old], today), f"`np.{dtype}()` on each scalar")
    return old


class _OpenGrid:
    def __getitem__(self, slices: Any) -> Any:
        return as_list(np.ogrid[slices])


def old_grid(grid: Any) -> Any:
    """``np.ogrid`` gave a list."""
    return _OpenGrid() if grid is np.ogrid else grid
