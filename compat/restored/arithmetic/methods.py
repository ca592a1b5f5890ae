"""The methods that arrays have lost."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from ...deprecations import catalogue, warn
from ..hooks import switched_off


def _itemset(array: np.ndarray, *arguments: Any) -> None:
    *place, value = arguments
    index = place[0] if len(place) == 1 else tuple(place) or 0
    (array if isinstance(index, tuple) else array.flat)[index] = value


def _newbyteorder(array: np.ndarray, *order: Any) -> Any:
    return array.view(array.dtype.newbyteorder(*order))


# Each method, with its function and its replacement.
_METHODS: dict[str, tuple[Any, str]] = {
    "itemset": (_itemset, "a[index] = value"),
    "newbyteorder": (_newbyteorder, "a.view(a.dtype.newbyteorder())"),
    "ptp": (np.ptp, "np.ptp(a)"),
    "tostring": (lambda array, *order, **named: array.tobytes(*order, **named), "a.tobytes()"),
}


def method(owner: Any, name: str) -> Any:
    """Give an attribute, or the method that an array had under that name."""
    is_ours = isinstance(owner, (np.ndarray, np.generic))
    if not is_ours or catalogue.NUMPY_ALIAS.code in switched_off or hasattr(owner, name):
        return getattr(owner, name)
    function, replacement = _METHODS[name]
    warn(catalogue.NUMPY_ALIAS, f"Replace `a.{name}()` with `{replacement}`.")
    return partial(function, owner)
