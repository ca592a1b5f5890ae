"""Copy what an env gave into plain data, which needs neither its buffers nor its classes."""

from __future__ import annotations

import inspect
from collections import deque
from collections.abc import Mapping, Set
from enum import Enum
from typing import Any

import gymnasium
import numpy as np

from ..conventions.stack import is_env

_SCALARS: tuple[Any, ...] = (bool, int, float, complex, str, bytes)
_SPACE_PARAMETERS = ("shape", "n", "start", "nvec", "low", "high", "min_length", "max_length")
_SPACE_PARTS = ("spaces", "feature_space", "node_space", "edge_space")


def snapshot(value: Any, within: tuple[int, ...] = ()) -> Any:
    """Give dicts, lists, numeric arrays and Python scalars. An object becomes its attributes."""
    if isinstance(value, Enum):
        value = value.value
    if isinstance(value, (np.ndarray, np.generic)):
        if value.ndim and value.dtype.kind in "biufc":
            return np.array(value)
        value = value.tolist()
    if value is None:
        return None
    for scalar in _SCALARS:
        if isinstance(value, scalar):
            return scalar(value)
    if id(value) in within:
        return "<a cycle>"
    within = (*within, id(value))
    if isinstance(value, Mapping):
        return {_key(key): snapshot(item, within) for key, item in value.items()}
    if isinstance(value, (list, tuple, deque)):
        return [snapshot(item, within) for item in value]
    if isinstance(value, Set):
        return sorted((snapshot(item, within) for item in value), key=repr)
    if isinstance(value, gymnasium.Space):
        return snapshot(_parameters_of(value), within)
    if hasattr(type(value), "__array__"):
        return snapshot(np.asarray(value), within)
    return snapshot(_state_of(value), within)


def _key(key: Any) -> Any:
    plain = snapshot(key)
    return repr(plain) if isinstance(plain, (dict, list, np.ndarray)) else plain


def _parameters_of(space: Any) -> dict[str, Any]:
    kind = next(cls for cls in type(space).__mro__ if cls.__module__.startswith("gymnasium."))
    names = (*_SPACE_PARAMETERS, *_SPACE_PARTS) if kind is not gymnasium.Space else ()
    return {"kind": kind.__name__, **{n: getattr(space, n) for n in names if hasattr(space, n)}}


def _state_of(thing: Any) -> Any:
    name = type(thing).__name__
    # An env's own attributes are what a migration changes.
    if is_env(thing) or inspect.isroutine(thing) or inspect.ismodule(thing):
        return f"<{name}>"
    if isinstance(thing, type):
        return f"<class {thing.__name__}>"
    slots = (
        slot
        for cls in type(thing).__mro__
        for slot, member in vars(cls).items()
        if "__slots__" in vars(cls) and inspect.ismemberdescriptor(member)
    )
    state = {**getattr(thing, "__dict__", {}), **{s: getattr(thing, s, None) for s in slots}}
    if state:
        return {"__class__": name, **state}
    text = repr(thing)
    return f"<{name}>" if " at 0x" in text else text
