"""NumPy 1's choice of a dtype, in which a scalar beside an array counted by its value."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

SCALARS = (bool, int, float, complex, np.float64)
# Not np.matrix or other subclasses, whose operators are their own.
ARRAYS = frozenset({np.ndarray, np.memmap})
_CODES = "?" + np.typecodes["AllInteger"] + np.typecodes["AllFloat"]
NUMPY_TYPES = ARRAYS | {np.dtype(code).type for code in _CODES} - {np.float64}
_RANKS = {"b": 0, "u": 1, "i": 1, "f": 2, "c": 2}
# These ran in the common type of their operands. The others took the first loop that would do.
_UNIFORM = {
    *(np.add, np.subtract, np.multiply, np.maximum, np.minimum, np.fmax, np.fmin, np.gcd, np.lcm),
    *(np.equal, np.not_equal, np.less, np.less_equal, np.greater, np.greater_equal),
}


def is_numeric(value: Any) -> bool:
    """Say whether a value is a number, or one of NumPy's own arrays of numbers."""
    kind = type(value)
    return value.dtype.kind in _RANKS if kind in NUMPY_TYPES else kind in SCALARS


def _is_array(value: Any) -> bool:
    return type(value) in ARRAYS and value.ndim > 0


def _counts_by_value(values: Sequence[np.ndarray]) -> bool:
    """Scalars did so beside an array whose kind was at least as high as theirs."""
    ranks = {True: -1, False: -1}
    for value in values:
        ranks[value.ndim > 0] = max(ranks[value.ndim > 0], _RANKS.get(value.dtype.kind, 3))
    return ranks[True] >= ranks[False]


def _least_types(value: np.ndarray) -> tuple[np.dtype, np.dtype]:
    """Give the type that a value counts as beside unsigned types, and beside all others."""
    if value.ndim:
        return value.dtype, value.dtype
    least = np.min_scalar_type(value)
    if least.kind == "u" and int(value) < 1 << (8 * least.itemsize - 1):
        return least, np.dtype(f"i{least.itemsize}")
    return least, least


def common_type(operands: Sequence[Any]) -> np.dtype:
    """Give what ``np.result_type`` gave for these values."""
    values = [np.asarray(operand) for operand in operands]
    if not _counts_by_value(values):
        return np.result_type(*(value.dtype for value in values))
    unsigned, signed = _least_types(values[0])
    for other_unsigned, other_signed in map(_least_types, values[1:]):
        are_both_small = unsigned != signed and other_unsigned != other_signed
        if unsigned != signed and other_unsigned.kind not in "bu":
            unsigned = signed
        elif other_unsigned != other_signed and unsigned.kind not in "bu":
            other_unsigned = other_signed
        unsigned = np.promote_types(unsigned, other_unsigned)
        signed = np.promote_types(signed, other_signed) if are_both_small else unsigned
    return unsigned


def can_hold(dtype: np.dtype, value: Any, casting: Any = "safe") -> bool:
    """Give what ``np.can_cast`` gave for a scalar."""
    unsigned, signed = _least_types(np.asarray(value))
    return bool(np.can_cast(unsigned if dtype.kind == "u" else signed, dtype, casting))


@cache
def _first_loop(ufunc: np.ufunc, types: tuple[tuple[np.dtype, np.dtype], ...]) -> Any:
    for signature in (signature for signature in ufunc.types if "O" not in signature):
        loop = [np.dtype(code) for code in signature[: ufunc.nin]]
        pairs = zip(types, loop)
        if all(np.can_cast(least[wanted.kind != "u"], wanted) for least, wanted in pairs):
            return loop
    return None


def promoted(ufunc: np.ufunc | None, operands: Sequence[Any]) -> list[Any]:
    """Give each scalar the type in which a ufunc took it, or with None the common type.

    Today a scalar of NumPy's counts with its full type, so the arrays need no conversion.
    """
    values = [np.asarray(operand) for operand in operands]
    types: Any = None
    if _counts_by_value(values):
        are_integers = all(value.dtype.kind in "bui" for value in values)
        if ufunc is None or ufunc in _UNIFORM:
            types = [common_type(values)] * len(values)
        elif not (ufunc is np.true_divide and are_integers):
            types = _first_loop(ufunc, tuple(map(_least_types, values)))
    types = types or [value.dtype for value in values]
    return [
        operand if _is_array(operand) else as_scalar(value, dtype)
        for operand, value, dtype in zip(operands, values, types)
    ]


def as_scalar(value: Any, dtype: np.dtype) -> Any:
    """Convert a number. One that no type of NumPy's holds stays in an array of objects."""
    converted = np.asarray(value).astype(dtype)
    return converted if dtype.kind == "O" else converted[()]
