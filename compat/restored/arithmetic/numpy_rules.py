"""NumPy's functions whose rules have changed. A rule gives None where nothing has."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from types import GeneratorType
from typing import Any

import numpy as np

from . import changes
from .builtin_rules import Arguments, Options, of_numbers, old_sum
from .conversions import as_array
from .operators import is_unchanged, power
from .promotion import can_hold, common_type, is_numeric, promoted

Rule = Callable[[Any, Arguments, Options], Any]
STACKING = (np.stack, np.vstack, np.hstack, np.dstack, np.column_stack, np.concatenate)
_ROUNDING = (np.floor, np.ceil, np.trunc, np.fix)


def _numeric(values: Arguments) -> list[Any] | None:
    """Give the values with lists made into arrays, or None if any is not NumPy's business."""
    converted = [as_array(x) if type(x) in (list, tuple) else x for x in values]
    return converted if all(map(is_numeric, converted)) else None


def _converted_call(function: Any, given: Any, converted: Any, *rest: Any, **options: Any) -> Any:
    if changes.is_watched():  # Without the rest, which may be written to.
        changes.compare(function, given, converted, f"np.{function.__name__}")
    return partial(function, *converted, *rest, **options)


def ufunc(function: np.ufunc, args: Arguments, kwargs: Options) -> Any:
    """A scalar operand counted by its value beside an array, and otherwise with its full type."""
    count = function.nin
    if count == 1 or len(args) < count or function.signature or "dtype" in kwargs:
        return None
    if (values := _numeric(args[:count])) is None:
        return None
    if function is np.power:
        result = partial(power, *values, *args[count:], **kwargs)
        if changes.is_watched():
            old, converted = changes.outcome(power, *values), promoted(function, values)
            if np.asarray(old).dtype == np.float64:
                change = changes.difference(old, changes.outcome(function, *values))
                changes.warn_of(change, "`np.float_power({0}, {1})`")
            else:
                changes.compare(function, values, converted, "np.power", result=old)
        return result
    # Today's logical functions do not round a Python float to the array's type first.
    if is_unchanged(*values) and function not in (np.logical_and, np.logical_or, np.logical_xor):
        return partial(function, *values, *args[count:], **kwargs)
    return _converted_call(function, values, promoted(function, values), *args[count:], **kwargs)


def _rounding(function: Any, args: Arguments, kwargs: Options) -> Any:
    """``np.floor`` and its relatives gave floats for integers."""
    values = _numeric(args) if len(args) == 1 and not kwargs else None
    if values is None or (dtype := np.asarray(values[0]).dtype).kind not in "biu":
        return None
    converted = [np.asarray(values[0], np.promote_types(dtype, np.float16))]
    return _converted_call(function, values, converted)


def _clip(function: Any, args: Arguments, kwargs: Options) -> Any:
    is_usual = len(args) == 3 and type(args[0]) is np.ndarray and not kwargs
    if is_usual and is_unchanged(args[0], args[1]) and is_unchanged(args[0], args[2]):
        return partial(function, *args)
    options = dict(kwargs)
    named = [options.pop(name) for name in ("a", "a_min", "min", "a_max", "max") if name in options]
    if len(args) < 3 and {"max", "a_max"} & kwargs.keys() and len(args) + len(named) == 2:
        named.insert(0, None)
    given = [*args, *named, None][:3]
    values = _numeric(tuple(x for x in given if x is not None))
    if values is None or len(values) < 2 or len(given) < 3 or "dtype" in options:
        return None
    has_out = bool(args[3:]) or options.get("out") is not None
    if not has_out and all(is_unchanged(np.asarray(values[0]), bound) for bound in values[1:]):
        return None
    unused = iter(promoted(None, values))
    converted = [x if x is None else next(unused) for x in given]
    if changes.is_watched():
        changes.compare(np.clip, given, converted, "np.clip")
    if has_out:
        options.setdefault("casting", "unsafe")
    return partial(np.clip, *converted, *args[3:], **options)


def clip_method(method: Any, args: Arguments, kwargs: Options) -> Any:
    """``x.clip`` followed the rule of ``np.clip``."""
    return _clip(np.clip, (method.__self__, *args), kwargs)


def fill_method(method: Any, args: Arguments, kwargs: Options) -> Any:
    """``x.fill`` took an integer out of range."""
    dtype = method.__self__.dtype
    if dtype.kind not in "iu" or list(map(type, args)) != [int]:
        return None
    return partial(method, as_array(args[0], dtype)[()])


def _where(function: Any, args: Arguments, kwargs: Options) -> Any:
    values = _numeric(args[1:]) if len(args) == 3 else None
    if values is None or is_unchanged(*values):
        return None
    converted = promoted(None, values)
    if changes.is_watched():
        changes.compare(np.where, (args[0], *values), (args[0], *converted), "np.where", first=1)
    return partial(np.where, args[0], *converted)


def _array(function: Any, args: Arguments, kwargs: Options) -> Any:
    """``copy=False`` asked for no copy unless one was needed."""
    if kwargs.get("copy") not in (False, 0) or not args:
        return None
    from .calls import adapted

    array = adapted(function, *args, **{**kwargs, "copy": None})()
    if changes.is_watched() and isinstance(changes.outcome(function, *args, **kwargs), ValueError):
        changes.warn_of("copy=False made a copy if it had to", "`np.asarray`, without `copy`")
    return partial(changes.same, array)


def _of_iterable(function: Any, args: Arguments, kwargs: Options) -> Any:
    """The stacking functions took any iterable, and ``np.sum`` took a generator."""
    if not args or hasattr(args[0], "__getitem__") or not isinstance(args[0], Iterable):
        return None
    if function is not np.sum:
        changes.warn_of(f"np.{function.__name__} took any iterable", "`list({0})`")
        return partial(function, list(args[0]), *args[1:], **kwargs)
    if not isinstance(args[0], GeneratorType):
        return None
    changes.warn_of("np.sum took a generator", "`sum({0})`")
    return partial(old_sum, args[0])


def _result_type(function: Any, args: Arguments, kwargs: Options) -> Any:
    values = [x if is_numeric(x) else np.zeros(1, x) for x in args]
    if not values or not all(map(is_numeric, values)):
        return None
    old = common_type(values)
    if old != function(*args):
        changes.warn_of(f"The type was {old}", "dtypes as the arguments")
    return partial(changes.same, old)


def _can_cast(function: Any, args: Arguments, kwargs: Options) -> Any:
    if len(args) < 2 or not is_numeric(args[0]) or np.ndim(args[0]):
        return None
    old = can_hold(np.dtype(args[1]), args[0], *args[2:], **kwargs)
    if old is not changes.outcome(function, *args, **kwargs):
        changes.warn_of("A scalar counted by its value", "`np.min_scalar_type({0})` in its place")
    return partial(changes.same, old)


RULES: dict[Any, Rule] = {
    **dict.fromkeys(_ROUNDING, _rounding),
    **dict.fromkeys([*STACKING[:-1], np.sum], _of_iterable),
    np.float64: of_numbers,
    np.array: _array,
    np.can_cast: _can_cast,
    np.clip: _clip,
    np.result_type: _result_type,
    np.where: _where,
}
