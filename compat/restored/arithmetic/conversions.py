"""Data that NumPy 1 turned into an array or a number, and that today's NumPy refuses."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import changes
from .promotion import ARRAYS

ONE_ELEMENT = "An array of one element served as a number"


def has_one_element(value: Any) -> bool:
    """Say whether a value is an array that once served as a number, and no longer does."""
    return type(value) in ARRAYS and value.size == 1 and value.ndim > 0


class Number:
    """An array of one element, for ``%`` to format in any way."""

    def __init__(self, array: np.ndarray) -> None:
        self._array = array

    def __float__(self) -> float:
        return float(self._array.item())

    def __int__(self) -> int:
        return int(self._array.item())

    def __str__(self) -> str:
        return str(self._array)

    def __repr__(self) -> str:
        return repr(self._array)


def as_array(data: Any, dtype: Any = None) -> Any:
    """Do what ``np.asarray`` did."""
    try:
        return np.asarray(data, dtype)
    except (OverflowError, ValueError) as error:
        if (array := array_despite(error, data, dtype)) is None:
            raise
        return array


def array_despite(error: Exception, data: Any, dtype: Any) -> Any:
    """Give the array that NumPy 1 made of data that has raised ``error``, if it made one."""
    if isinstance(error, OverflowError):
        wide = np.asarray(data)
        if dtype is None or np.dtype(dtype).kind not in "iu" or wide.dtype.kind not in "iuf":
            return None
        if not np.all(abs(wide) < 2**64):
            return None
        change = f"An integer out of the range of {np.dtype(dtype)} wrapped around"
        changes.warn_of(change, f"`np.asarray(value).astype(np.{np.dtype(dtype)})`")
        return (wide.astype(np.int64) if wide.dtype.kind == "f" else wide).astype(dtype)
    if "with a sequence" not in str(error):
        return None
    try:
        ragged = np.array(data, object)
    except ValueError:
        return None
    if dtype is None:
        changes.warn_of("Ragged data made an array of objects", "`np.array(data, dtype=object)`")
        return ragged
    items = [item.item() if has_one_element(item) else item for item in ragged.flat]
    if any(map(np.ndim, items)):
        return None
    changes.warn_of(ONE_ELEMENT, "its `.item()`")
    return as_array(items, dtype).reshape(ragged.shape)


def as_list(result: Any) -> Any:
    """Give several arrays in a list, where today they come in a tuple."""
    return list(result) if type(result) is tuple else result
