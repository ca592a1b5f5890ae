"""Python's own functions, given NumPy's values. A rule gives None where nothing has changed."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from functools import partial
from itertools import takewhile
from typing import Any

import numpy as np

from . import changes, runtime
from .conversions import ONE_ELEMENT, has_one_element
from .names import OPERATIONS
from .promotion import is_numeric, promoted
from .runtime import NUMPY_TYPES, Compared

Arguments = tuple[Any, ...]
Options = dict[str, Any]
_ADDITION, _POWER = map(OPERATIONS.index, ("add", "pow"))


def of_numbers(function: Any, args: Arguments, kwargs: Options) -> Any:
    """``float``, ``int`` and the functions of ``math`` took an array of one element."""
    if not any(map(has_one_element, args)) or function.__name__ in ("dist", "fsum", "prod"):
        return None
    changes.warn_of(ONE_ELEMENT, "its `.item()`")
    return partial(function, *(x.item() if has_one_element(x) else x for x in args), **kwargs)


def _map(function: Any, args: Arguments, kwargs: Options) -> Any:
    if len(args) < 2 or not (args[0] is float or args[0] is int or type(args[0]) is np.ufunc):
        return None
    is_list = type(args[1]) in (list, tuple) and not NUMPY_TYPES.isdisjoint(map(type, args[1]))
    if not (is_list or type(args[1]) in runtime.ARRAYS):
        return None
    return partial(map, lambda *values: runtime.adapted(args[0], *values)(), *args[1:], **kwargs)


def _pow(function: Any, args: Arguments, kwargs: Options) -> Any:
    return partial(pow, *runtime.operands(_POWER, *args)) if len(args) == 2 and not kwargs else None


def _divmod(function: Any, args: Arguments, kwargs: Options) -> Any:
    if len(args) != 2 or NUMPY_TYPES.isdisjoint(map(type, args)) or not all(map(is_numeric, args)):
        return None
    converted = promoted(np.divmod, args)
    if changes.is_watched():
        changes.compare(divmod, args, converted, "divmod")
    return partial(divmod, *converted)


def _sum(function: Any, args: Arguments, kwargs: Options) -> Any:
    is_plain = len(args) == 1 and not kwargs and type(args[0]) in (list, tuple, range)
    if not args or (is_plain and NUMPY_TYPES.isdisjoint(map(type, args[0]))):
        return None
    return partial(old_sum, *args, **kwargs)


def old_sum(values: Iterable[Any], /, start: Any = 0) -> Any:
    """Leave the work to Python's ``sum``, up to the first of NumPy's values."""
    # Through a generator, since an iterator's own __iter__ may start it again.
    rest, first = (value for value in values), []

    def is_plain(value: Any) -> bool:
        if type(value) not in NUMPY_TYPES:
            return True
        first.append(value)
        return False

    total = start if type(start) in NUMPY_TYPES else sum(takewhile(is_plain, rest), start)
    for part in (first, rest):
        for value in part:
            total = operator.add(*runtime.operands(_ADDITION, total, value))
    return total


def _extreme(function: Any, args: Arguments, kwargs: Options) -> Any:
    """Only floats of unlike widths compare otherwise."""
    key: Callable[[Any], Any] | None = kwargs.get("key")
    values: Any = args[0] if len(args) == 1 else args
    if key is None and type(values) in runtime.ARRAYS and values.dtype.kind != "O":
        return None
    if key is None and type(values) in (list, tuple):
        kinds = set(map(type, values))
        if (len(kinds) < 2 and np.ndarray not in kinds) or kinds.isdisjoint(NUMPY_TYPES):
            return None

    def compared(value: Any) -> Any:
        value = value if key is None else key(value)
        return Compared(value) if type(value) in NUMPY_TYPES else value

    return partial(function, *args, **{**kwargs, "key": compared})


def _text(function: Any, args: Arguments, kwargs: Options) -> None:
    """The print options have mended this. It remains to tell the user."""
    if len(args) == 1 and type(args[0]) in (tuple, list):
        has_scalars = any(isinstance(part, np.generic) for part in args[0])
        if has_scalars:
            change = "NumPy's scalars printed as bare numbers, and today as in np.int64(1)"
            changes.warn_of(change, "the `.item()` of each, or the `.tolist()` of their array")


RULES: dict[Any, Callable[[Any, Arguments, Options], Any]] = {
    **dict.fromkeys([complex, float, int], of_numbers),
    **dict.fromkeys([max, min], _extreme),
    **dict.fromkeys([repr, str], _text),
    divmod: _divmod,
    map: _map,
    pow: _pow,
    sum: _sum,
}
