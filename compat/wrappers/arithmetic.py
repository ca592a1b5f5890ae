"""Arithmetic with NumPy 1's promotion of scalars, on any NumPy.

There a float32 scalar met a Python float in float64, and a float32 array met a float64 scalar in
float32. NumPy 2 does the opposite in both cases.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from ..restored.arithmetic.promotion import common_type

_NUMPY = (np.ndarray, np.generic)
_NUMERIC = (*_NUMPY, int, float, list, tuple)


def promoted(*operands: Any) -> tuple[Any, ...]:
    """Cast operands to the dtype in which NumPy 1 combined them, if any is a scalar."""
    if not all(isinstance(operand, _NUMERIC) for operand in operands):
        return operands
    values = [np.asanyarray(operand) for operand in operands]
    if all(value.ndim for value in values) or any(x.dtype.kind not in "buifc" for x in values):
        return operands
    dtype = common_type(values)
    return tuple(value.astype(dtype, copy=False) for value in values)


def _as_in_numpy_1(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def operate(left: Any, right: Any) -> Any:
        if _is_unambiguous(left, right) or _is_unambiguous(right, left):
            return operation(left, right)
        if isinstance(left, _NUMPY) or isinstance(right, _NUMPY):
            left, right = promoted(left, right)
        return operation(left, right)

    return operate


def _is_unambiguous(one: Any, other: Any) -> bool:
    """Spot the usual cases, in which every NumPy agrees."""
    if type(one) is np.ndarray and one.ndim:
        return one.dtype.char == "d" or (type(other) is np.ndarray and other.ndim > 0)
    return isinstance(one, float) and isinstance(other, (float, int))


add = _as_in_numpy_1(operator.add)
subtract = _as_in_numpy_1(operator.sub)
multiply = _as_in_numpy_1(operator.mul)
divide = _as_in_numpy_1(operator.truediv)
at_most = _as_in_numpy_1(np.less_equal)


def clip(value: Any, low: Any, high: Any) -> Any:
    """Clip to two bounds, either of which may be None."""
    if low is None:
        return np.minimum(*promoted(value, high))
    if high is None:
        return np.maximum(*promoted(value, low))
    if _is_unambiguous(value, low) and np.ndim(low) and np.ndim(high):
        return np.clip(value, low, high)
    return np.clip(*promoted(value, low, high))
