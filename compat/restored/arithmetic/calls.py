"""Find the old rule for a call. What is handed back runs in the user's frame, where it can."""

from __future__ import annotations

import math
import sys
from collections import deque
from collections.abc import Callable
from functools import lru_cache, partial
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

import numpy as np

from . import builtin_rules, changes, numpy_rules, old_functions, random_rules
from .conversions import array_despite

Call = Callable[[], Any]
# By id, since a user's callable need not be hashable. These functions live as long as the process.
_RULES = {
    id(function): rule
    for module in (builtin_rules, numpy_rules, old_functions, random_rules)
    for function, rule in module.RULES.items()
}
_METHOD_RULES = {"clip": numpy_rules.clip_method, "fill": numpy_rules.fill_method}
_METHOD_RULES |= old_functions.METHOD_RULES
_DATA = (list, tuple, deque)
_NAMED = (BuiltinFunctionType, FunctionType, type)
_MAKER_IDS = set(map(id, (np.array, np.asarray, np.asanyarray, np.ascontiguousarray)))
# One line, so that a copy can stand for the user's.
_CALLER = (lambda function, args, kwargs: function(*args, **kwargs)).__code__


def adapted(function: Any, /, *args: Any, **kwargs: Any) -> Call:
    """Give a function of no arguments, which makes the call as NumPy 1 did."""
    rule, kind = _RULES.get(id(function)), type(function)
    if rule is None and kind is np.ufunc:
        rule = numpy_rules.ufunc
    elif rule is None and kind is BuiltinFunctionType:
        if function.__self__ is math:
            rule = builtin_rules.of_numbers
        elif type(function.__self__) is np.ndarray or isinstance(function.__self__, np.generic):
            rule = _METHOD_RULES.get(function.__name__)
    if rule is not None and (call := rule(function, args, kwargs)) is not None:
        return call  # type: ignore[no-any-return]
    may_overflow = args and type(args[0]) is int and (kind is type or id(function) in _MAKER_IDS)
    if (may_overflow or any(map(_is_data, (*args, *kwargs.values())))) and _is_numpys(function):
        return partial(_with_a_second_try, function, args, kwargs)
    return partial(function, *args, **kwargs)


def _is_data(value: Any) -> bool:
    return issubclass(type(value), _DATA)


def _is_numpys(function: Any) -> bool:
    owner = function.__self__ if type(function) in (BuiltinFunctionType, MethodType) else None
    holders = type(function), type(owner), function if type(function) in _NAMED else None
    return any(str(getattr(x, "__module__", "")).partition(".")[0] == "numpy" for x in holders)


def _with_a_second_try(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Converting data twice would be slow, so correct it only once today's NumPy has refused it."""
    frame = changes.users_frame()
    # A debugger would stop a second time at a breakpoint on the user's line.
    is_debugged = sys.gettrace() or (sys.version_info >= (3, 12) and sys.monitoring.get_tool(0))
    code = _CALLER if is_debugged else _caller_at(frame.f_code.co_filename, frame.f_lineno)
    caller = FunctionType(code, frame.f_globals)
    try:
        try:
            return caller(function, args, kwargs)
        except (OverflowError, ValueError) as error:
            mended = _mended(error, function, args, kwargs) if args else None
            named = {name: _as_array_if_ragged(value) for name, value in kwargs.items()}
            if mended is None and all(named[name] is value for name, value in kwargs.items()):
                raise
        return caller(function, mended or args, named)
    except BaseException as error:
        _drop_our_frames(error)
        raise


@lru_cache(maxsize=4096)
def _caller_at(filename: str, line: int) -> Any:
    """NumPy's warnings name the line of its caller."""
    return _CALLER.replace(co_filename=filename, co_firstlineno=line)


def _drop_our_frames(error: BaseException) -> None:
    entry = error.__traceback__
    while entry and (entry.tb_frame.f_globals is globals() or _is_caller(entry.tb_frame.f_code)):
        entry = entry.tb_next
    error.__traceback__ = entry


def _is_caller(code: Any) -> bool:
    return bool(code.co_varnames == _CALLER.co_varnames and code.co_name == _CALLER.co_name)


def _mended(error: Exception, function: Any, args: tuple[Any, ...], kwargs: Any) -> Any:
    """Give the arguments as NumPy 1 took them, or None if it refused them too."""
    data, *rest = args
    dtype = None
    if id(function) in _MAKER_IDS:
        dtype = rest[0] if rest else kwargs.get("dtype")
    elif isinstance(function, type) and issubclass(function, np.generic):
        dtype = function
    if function in numpy_rules.STACKING:
        return [_as_array_if_ragged(part) for part in data], *rest
    if dtype is not None:
        array = array_despite(error, data, dtype)
        return None if array is None else (array, *rest)
    mended = tuple(map(_as_array_if_ragged, args))
    return mended if any(new is not old for new, old in zip(mended, args)) else None


def _as_array_if_ragged(data: Any) -> Any:
    if _is_data(data):
        try:
            np.asarray(data)
        except ValueError as error:
            array = array_despite(error, data, None)
            return data if array is None else array
    return data
