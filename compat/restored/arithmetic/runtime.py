"""What rewritten code calls. It loads the rules only once the program has imported NumPy itself,
since scripts set variables such as OMP_NUM_THREADS before that."""

from __future__ import annotations

import builtins
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from ..hooks import after_import
from .names import OPERATIONS

# The sites that have warned, or never will.
quiet_sites: set[int] = set()

# Among themselves, these types compute as they did. NumPy's float64 joins them.
NUMBERS: set[Any] = {bool, int, float}
# NumPy's arrays, and those with its other scalars. No rule applies unless an operand is one.
ARRAYS: set[Any] = set()
NUMPY_TYPES: set[Any] = set()

# A module may have variables of its own with these names.
type, list, str = builtins.type, builtins.list, builtins.str
globals().update({name: getattr(operator, name) for name in operator.__all__ if name != "abs"})

_operators: Any = None
_indexing: Any = None
_float32: Any = None
_float64: Any = None
_ndarray: Any = None
_double: Any = None
_array_makers: tuple[Any, ...] = (None, None)


def operands(site: int, left: Any, right: Any) -> tuple[Any, Any]:
    """Give operands for which today's operator gives the old result."""
    if type(left) in NUMPY_TYPES or type(right) in NUMPY_TYPES:
        return _operators.operands(site, left, right)  # type: ignore[no-any-return]
    if (
        type(left) is str
        and type(right) in (tuple, dict)
        and _operators
        and OPERATIONS[site % 32] == "mod"
    ):
        return _operators.format_operands(left, right)  # type: ignore[no-any-return]
    return left, right


def terms(site: int, left: Any, right: Any) -> tuple[Any, Any]:
    """Do the same for ``+``, ``-``, ``*`` and ``/``, settling the commonest pairs with no call."""
    kind, other = type(left), type(right)
    if kind is _ndarray:
        if other is _ndarray:
            if left.ndim and right.ndim:
                return left, right
        elif (other is float or other is _float64) and left.dtype is _double:
            return left, right
    elif kind is float or kind is _float64:
        if other not in NUMPY_TYPES or (other is _ndarray and right.dtype is _double):
            return left, right
        if other is _float32 and (kind is _float64 or site in quiet_sites):
            return _float64(left), right
    elif kind is _float32:
        if other is float and site in quiet_sites:
            return left, _float64(right)
    elif (kind not in NUMPY_TYPES and other not in NUMPY_TYPES) or (
        kind is int and other is _ndarray and right.dtype is _double and -999 < left < 999
    ):
        return left, right
    return _operators.operands(site, left, right)  # type: ignore[no-any-return]


def rivals(function: Any, first: Any, second: Any) -> tuple[Any, ...]:
    """Give the arguments for ``min`` or ``max`` of two values."""
    if type(first) not in NUMPY_TYPES and type(second) not in NUMPY_TYPES:
        return first, second
    is_rounded = type(first) is _float32 and type(second) is float and -3e38 < second < 3e38
    if is_rounded and first != second:  # Rounding can only make a tie.
        return first, second
    if function is not min and function is not max:
        return first, second
    return ([adapted(function, first, second)()],)


def array(function: Any, data: Any) -> Any:
    """Make the commonest call of all quickly. It gives no warning that would need a user's line."""
    if function is _array_makers[0] or function is _array_makers[1]:
        try:
            return function(data)
        except ValueError:
            pass
    return adapted(function, data)()


def indexed(container: Any, index: Any) -> tuple[Any, Any]:
    """Give the arguments for ``getitem``."""
    if type(index) is list and type(container) in ARRAYS:
        return container, _indexing.index_of(container, index)
    return container, index


def joined(joiner: Any, parts: Any) -> tuple[Any, Any]:
    """Give the arguments for ``getitem``, where the container may be ``np.r_`` or ``np.c_``."""
    return joiner, _indexing.parts_to_join(joiner, parts) if _indexing else parts


def grid(container: Any) -> Any:
    """Give what to index in place of a container that may be ``np.ogrid``."""
    return _indexing.old_grid(container) if _indexing else container


def stored(value: Any, container: Any, index: Any) -> tuple[Any, Any, Any]:
    """Give the arguments for ``setitem``. They come in the order in which Python evaluates them."""
    if type(container) not in ARRAYS:
        return container, index, value
    is_whole = type(value) is _ndarray and value.size > 1
    if type(index) is not list and (
        is_whole or (type(value) in NUMBERS and container.dtype is _double)
    ):
        return container, index, value
    return _indexing.stored(container, index, value)  # type: ignore[no-any-return]


# Gives a function of no arguments, which makes the call as NumPy 1 did.
adapted: Callable[..., Callable[[], Any]] = partial
# Gives an attribute, or the method of that name which arrays have lost.
method: Callable[[Any, builtins.str], Any] = getattr


class Compared:
    """One side of a chained comparison, or a key for ``min`` and ``max``."""

    __slots__ = ("value",)
    __array_ufunc__ = None  # So that NumPy's own scalars hand the comparison over.

    def __init__(self, value: Any) -> None:
        self.value = value


def _comparison(operation: builtins.str) -> Callable[[Compared, Any], Any]:
    function, site = getattr(operator, operation), OPERATIONS.index(operation)

    def compare(self: Compared, other: Any) -> Any:
        right = other.value if type(other) is Compared else other
        return function(*operands(site, self.value, right))

    return compare


for _name in ("eq", "ne", "lt", "le", "gt", "ge"):
    setattr(Compared, f"__{_name}__", _comparison(_name))


def _load_rules(numpy: Any) -> None:
    global _operators, _indexing, adapted, method
    global _float32, _float64, _ndarray, _double, _array_makers
    NUMBERS.add(numpy.float64)
    if numpy.__version__.startswith("1."):  # A worker's NumPy may be older than its sender's.
        return
    from . import calls, indexing, methods, operators, promotion

    _operators, _indexing, adapted, method = operators, indexing, calls.adapted, methods.method
    _float32, _float64, _array_makers = numpy.float32, numpy.float64, (numpy.array, numpy.asarray)
    _ndarray, _double = numpy.ndarray, numpy.dtype(float)
    ARRAYS.update(promotion.ARRAYS)
    NUMPY_TYPES.update(promotion.NUMPY_TYPES)


after_import("numpy", _load_rules)
