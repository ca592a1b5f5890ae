"""Reduce what envs take and give to small constants that can be compared between processes."""

from __future__ import annotations

import hashlib
import re
import sys
from collections.abc import Mapping
from typing import Any

_LARGEST_KEPT = 512  # Of an array, in bytes. A larger one is known by its hash.
_DEEPEST = 12
_TRUNCATED = "TimeLimit.truncated"


def plain(value: Any, depth: int = 0) -> object:
    """Give a value as nested tuples. A number counts by its value, an array by its dtype too."""
    kind = type(value)
    if value is None or kind in (int, bool, str, bytes):
        return value
    if kind is float:
        return value if value == value else "nan"
    if depth > _DEEPEST:
        return kind.__name__
    if hasattr(kind, "__array__"):
        return _plain_array(value.detach().cpu() if hasattr(kind, "detach") else value, depth)
    if isinstance(value, Mapping):
        items = ((str(key), plain(item, depth + 1)) for key, item in value.items())
        return ("dict", *sorted(items, key=lambda pair: pair[0]))
    if isinstance(value, (list, tuple)):
        return ("list", *(plain(item, depth + 1) for item in value))
    if isinstance(value, int):  # A member of an IntEnum.
        return int(value)
    return re.sub(r" at 0x\w+", "", repr(value))


def _plain_array(value: Any, depth: int) -> object:
    array = sys.modules["numpy"].asarray(value)
    if array.ndim == 0 or array.dtype.hasobject:
        return plain(array.tolist(), depth + 1)
    data = array.tobytes()
    content = data if len(data) <= _LARGEST_KEPT else hashlib.sha1(data).hexdigest()
    return "array", array.dtype.str, array.shape, content


def parts_of_reset(result: Any) -> tuple[object, dict[str, object]]:
    """Give the observation and the info, in either API.

    An old observation may itself look like ``obs, info``, so every such pair is taken apart.
    """
    info: dict[str, object] = {}
    while isinstance(result, tuple) and len(result) == 2 and _may_be_info(result[1]):
        result, more = result
        info.update(_flat(more if isinstance(more, dict) else dict(enumerate(more))))
    return plain(result), info


def _may_be_info(value: Any) -> bool:
    """A vector env's may be a list."""
    parts = value if isinstance(value, list) and value else [value]
    return all(isinstance(part, dict) for part in parts)


def parts_of_step(result: Any) -> tuple[object, object, object, object, dict[str, object]]:
    """Give the observation, the reward, ``done``, whether it was a truncation, and the info."""
    if not isinstance(result, (tuple, list)) or len(result) not in (4, 5):
        return plain(result), None, None, None, {}
    observation, reward, *flags, info = result
    info = info if isinstance(info, dict) else {}
    if len(flags) == 1:
        done = _each(flags[0], False, _either)
        truncated = _each(False, info[_TRUNCATED], _only_second) if _TRUNCATED in info else None
    else:
        done, truncated = (_each(flags[0], flags[1], rule) for rule in (_either, _only_second))
    return plain(observation), plain(reward), done, truncated, _flat(info) if info else {}


def _either(terminated: Any, truncated: Any) -> bool:
    return bool(terminated or truncated)


def _only_second(terminated: Any, truncated: Any) -> bool:
    return bool(truncated and not terminated)


def _each(terminated: Any, truncated: Any, rule: Any) -> object:
    """Join two flags, of which either may have a part for each agent or each env."""
    if type(terminated) is type(truncated) is bool:
        return rule(terminated, truncated)
    flags = [flag.tolist() if hasattr(flag, "tolist") else flag for flag in (terminated, truncated)]
    many = next((flag for flag in flags if isinstance(flag, (dict, list, tuple))), None)
    if many is None:
        return rule(*flags)
    parts = [dict(enumerate(f)) if isinstance(f, (list, tuple)) else f for f in flags]

    def joined(key: Any) -> object:
        first, second = (part.get(key) if isinstance(part, dict) else part for part in parts)
        return _each(first, second, rule)

    if isinstance(many, dict):
        return ("dict", *sorted((str(key), joined(key)) for key in many))
    return ("list", *map(joined, range(len(many))))


def _flat(info: dict[Any, Any], prefix: str = "info", depth: int = 0) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in info.items():
        if isinstance(value, dict) and depth < _DEEPEST:
            found.update(_flat(value, f"{prefix}[{str(key)!r}]", depth + 1))
        elif key != _TRUNCATED:
            found[f"{prefix}[{str(key)!r}]"] = plain(value)
    return found


def spelt(value: Any) -> str:
    """Write one of ``plain``'s values for people."""
    if not isinstance(value, tuple):
        return repr(value)
    kind, *items = value
    if kind == "dict":
        return "{" + ", ".join(f"{key!r}: {spelt(item)}" for key, item in items) + "}"
    if kind == "list":
        return "[" + ", ".join(map(spelt, items)) + "]"
    import numpy as np

    dtype, shape, content = np.dtype(items[0]), *items[1:]
    if isinstance(content, str):
        return f"a {dtype} array of shape {shape}, with the hash {content[:8]}"
    return f"{np.frombuffer(content, dtype).reshape(shape).tolist()} as {dtype}"
