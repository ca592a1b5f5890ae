"""The operands that make today's operators give NumPy 1's results."""

from __future__ import annotations

import math
import operator
from typing import Any

import numpy as np

from . import changes
from .conversions import ONE_ELEMENT, Number, has_one_element
from .names import OPERATIONS
from .promotion import ARRAYS, NUMPY_TYPES, is_numeric, promoted
from .runtime import quiet_sites

# Each operator's symbol and ufunc.
_PLAIN = {
    "add": ("+", np.add),
    "sub": ("-", np.subtract),
    "mul": ("*", np.multiply),
    "truediv": ("/", np.true_divide),
    "floordiv": ("//", np.floor_divide),
    "mod": ("%", np.remainder),
    "pow": ("**", np.power),
    "lshift": ("<<", np.left_shift),
    "rshift": (">>", np.right_shift),
    "and_": ("&", np.bitwise_and),
    "or_": ("|", np.bitwise_or),
    "xor": ("^", np.bitwise_xor),
    "eq": ("==", np.equal),
    "ne": ("!=", np.not_equal),
    "lt": ("<", np.less),
    "le": ("<=", np.less_equal),
    "gt": (">", np.greater),
    "ge": (">=", np.greater_equal),
}
_BY_SITE = [
    (name, *_PLAIN[name], operation)
    for name, operation in zip([*OPERATIONS[:18], *OPERATIONS[6:18]], OPERATIONS)
]
_SEQUENCES = (np.ndarray, list, tuple)
_PYTHONS, _ROUNDED = (float, int), {float, np.float32}
_FLOAT32, _FLOAT64, _INT64 = map(np.dtype, ("f4", "f8", "i8"))
# The exponents for which ** took a shortcut that kept an array's type.
_SHORTCUTS: dict[float, Any] = {
    -1: np.reciprocal,
    0: np.ones_like,
    0.5: np.sqrt,
    1: np.positive,
    2: np.square,
}


class _Result:
    """A left operand that gives a ready result, whatever the operator."""

    def __init__(self, value: Any) -> None:
        self.value = value


for _name in ("pow", "eq", "ne", "mod"):
    setattr(_Result, f"__{_name}__", lambda self, other: self.value)


def is_unchanged(value: Any, other: Any) -> bool:
    """Know the commonest pairs of operands quickly."""
    if type(value) not in NUMPY_TYPES:
        if type(other) not in NUMPY_TYPES:
            return all(type(x) is not int or abs(x) < 2**63 for x in (value, other))
        value, other = other, value
    dtype, kind = value.dtype, type(other)
    if kind is float or kind is np.float64:
        if dtype is _FLOAT64 or dtype is _INT64:
            return True
        return kind is float and dtype is _FLOAT32 and value.ndim > 0 and -3e38 < other < 3e38
    if kind is int:
        is_wide = dtype is _FLOAT64 or dtype is _INT64
        return -32768 < other < 32768 and (is_wide or (dtype is _FLOAT32 and value.ndim > 0))
    return kind in NUMPY_TYPES and (other.dtype is dtype or (value.ndim > 0 and other.ndim > 0))


def operands(site: int, left: Any, right: Any) -> tuple[Any, Any]:
    """Give the operands to use, and warn if they change the result."""
    name, symbol, ufunc, operation = _BY_SITE[site % 32]
    if ufunc is np.power and type(left) in ARRAYS:
        return (
            _power_operands(left, right, name != operation) if is_numeric(right) else (left, right)
        )
    if symbol in ("==", "!=") and _cannot_be_compared(left, right):
        changes.warn_of(
            "An array counted as unequal to what it could not be compared with",
            "`np.array_equal({0}, {1})`",
        )
        return _Result(name == "ne"), None
    if type(left) is np.float32 and type(right) in _PYTHONS and -1e15 < right < 1e15:
        old: tuple[Any, ...] = left, np.float64(right)
    elif type(right) is np.float32 and type(left) in _PYTHONS and -1e15 < left < 1e15:
        old = np.float64(left), right
    elif is_unchanged(left, right):
        return left, right
    elif is_numeric(left) and is_numeric(right):
        old = tuple(promoted(ufunc, (left, right)))
    else:
        return (
            format_operands(left, right) if type(left) is str and name == "mod" else (left, right)
        )
    is_in_place = name != operation and type(left) in ARRAYS
    if is_in_place:
        old = left, old[1]
    if site not in quiet_sites:
        _watch(site, (left, right), old, is_in_place)
    return old


def _watch(site: int, given: tuple[Any, Any], old: tuple[Any, Any], is_in_place: bool) -> None:
    _, symbol, _, operation = _BY_SITE[site % 32]
    is_rounded = site % 32 < 6 and {type(given[0]), type(given[1])} == _ROUNDED
    if is_rounded and not math.isclose(*old, rel_tol=1e-6, abs_tol=1e-37):
        return  # Rounding cannot have made a tie of this comparison.
    if not changes.is_watched():
        if site >= 32:  # The lower numbers are shared by all chained comparisons and sums.
            quiet_sites.add(site)
        return

    def result_of(left: Any, right: Any) -> Any:
        return getattr(operator, operation)(left.copy() if is_in_place else left, right)

    changes.compare(result_of, given, old, symbol, is_in_place=is_in_place)


def _cannot_be_compared(left: Any, right: Any) -> bool:
    if type(left) is np.ndarray and type(right) is str:
        return is_numeric(left)
    if type(left) not in _SEQUENCES or type(right) not in _SEQUENCES:
        return False
    if any(getattr(side, "dtype", None) == np.dtype(object) for side in (left, right)):
        return False
    try:
        shapes = np.shape(left), np.shape(right)
        return shapes[0] != shapes[1] and np.broadcast_shapes(*shapes) is None
    except ValueError:
        return True


def _power_operands(base: Any, exponent: Any, is_in_place: bool) -> tuple[Any, Any]:
    is_float = base.dtype.kind in "fc"
    if not is_numeric(base) or (type(exponent) is int and exponent == 2 and base.dtype.kind != "b"):
        return base, exponent

    def old_power(base: Any, exponent: Any) -> Any:
        is_real = np.ndim(exponent) == 0 and np.asarray(exponent).dtype.kind in "iuf"
        if is_real or type(exponent) is bool:
            if is_float and (shortcut := _SHORTCUTS.get(float(exponent))):
                return shortcut(base)[()]
            if exponent == 2:
                if is_in_place or base.dtype.kind == "b" or np.asarray(exponent).dtype.kind != "f":
                    return np.square(base)
                return np.asarray(np.square(base.astype(float)))
        return power(base, exponent)

    def todays_power(base: Any, exponent: Any) -> Any:
        return base.copy().__ipow__(exponent) if is_in_place else base**exponent

    result = old_power(base, exponent)
    if is_in_place:
        result = np.positive(result, out=np.empty_like(base))
    if changes.is_watched():
        old = (base, result) if is_in_place else promoted(np.power, (base, exponent))
        changes.compare(
            todays_power, (base, exponent), old, "**", is_in_place=is_in_place, result=result
        )
    if is_in_place:
        result = np.positive(result, out=base)
    return _Result(result), None


def power(base: Any, exponent: Any, *out: Any, **options: Any) -> Any:
    """Give what ``np.power`` gave. Today it squares, or takes a root, for some lone exponents."""
    base, exponent = promoted(np.power, (base, exponent))
    if np.result_type(base, exponent) == _FLOAT64 and "dtype" not in options:
        return np.float_power(base, exponent, *out, **options)
    if np.ndim(base) and not np.ndim(exponent):
        exponent = np.full(base.shape, exponent, exponent.dtype)
    return np.power(base, exponent, *out, **options)


def format_operands(text: str, values: Any) -> tuple[Any, Any]:
    """Let ``"%f" % array`` take an array of one element."""
    parts = (
        values.values() if type(values) is dict else values if type(values) is tuple else [values]
    )
    if not any(map(has_one_element, parts)):
        return text, values
    try:
        return _Result(text % values), None
    except TypeError:
        changes.warn_of(ONE_ELEMENT, "its `.item()`")
        numbers = tuple(Number(part) if has_one_element(part) else part for part in parts)
        return text, dict(zip(values, numbers)) if type(values) is dict else numbers
