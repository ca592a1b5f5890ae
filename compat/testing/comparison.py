"""Find the first place where two snapshots differ."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from typing import Any

import numpy as np

from ..errors import CompatValueError

_FIELDS = (
    *("observation", "reward", "terminated", "truncated", "info", "frame"),
    *("agent", "agents", "observation_space", "action_space", "autoreset_mode"),
)
_Difference = tuple[str, str, str]  # The field, and what each side has there.


class Comparison:
    """What counts as the same."""

    def __init__(self, ignore: Iterable[str], rtol: float, atol: float, check_dtypes: bool) -> None:
        self._ignored = [ignore] if isinstance(ignore, str) else list(ignore)
        for pattern in self._ignored:
            if str(pattern).partition(".")[0] not in _FIELDS:
                raise CompatValueError(
                    f"ignore= was given {pattern!r}. Give one of {', '.join(_FIELDS)}, "
                    'or a part of one, such as "info.time".'
                )
        self._ignored.append("info.*TimeLimit.truncated")  # It is compared as `truncated`.
        if not all(isinstance(x, (int, float, np.floating)) and x >= 0 for x in (rtol, atol)):
            raise CompatValueError(
                f"rtol= and atol= were given {rtol!r} and {atol!r}. Give numbers, zero or more."
            )
        self._rtol, self._atol, self._check_dtypes = rtol, atol, check_dtypes

    def first_difference(self, a: Any, b: Any) -> str | None:
        """Name the first field that differs, with both values."""
        found = next(self._differences("", a, b), None)
        return found and "{}:\n  a: {}\n  b: {}".format(*found)

    def _differences(self, field: str, a: Any, b: Any) -> Iterator[_Difference]:
        if any(fnmatchcase(field, pattern) for pattern in self._ignored):
            return
        if isinstance(a, dict) and isinstance(b, dict):
            for key in {**a, **b}:
                within = f"{field}.{key}" if field else key
                yield from self._differences(within, a.get(key, _ABSENT), b.get(key, _ABSENT))
        elif isinstance(a, list) and isinstance(b, list):
            if len(a) != len(b):
                yield field, f"{len(a)} items, {_shown(a)}", f"{len(b)} items, {_shown(b)}"
            for index, pair in enumerate(zip(a, b)):
                yield from self._differences(f"{field}.{index}", *pair)
        elif isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
            yield from self._in_arrays(field, a, b)
        elif not self._are_equal(a, b):
            yield field, _shown(a), _shown(b)

    def _in_arrays(self, field: str, a: Any, b: Any) -> Iterator[_Difference]:
        if a.shape != b.shape:
            yield field, f"shape {a.shape}", f"shape {b.shape}"
        elif self._check_dtypes and a.dtype != b.dtype:
            yield field, f"dtype {a.dtype}", f"dtype {b.dtype}"
        elif (unlike := ~self._are_close(a, b)).any():
            index = tuple(np.argwhere(unlike)[0].tolist())
            place = f"{field}{list(index)} ({unlike.sum()} of {a.size} elements differ)"
            yield place, repr(a[index].item()), repr(b[index].item())

    def _are_close(self, a: Any, b: Any) -> Any:
        if {a.dtype.kind, b.dtype.kind} <= set("biu"):
            return a == b
        with np.errstate(all="ignore"):
            return np.isclose(a, b, self._rtol, self._atol, equal_nan=True)

    def _are_equal(self, a: Any, b: Any) -> bool:
        if isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
            return False
        if {type(a), type(b)} in ({float}, {int, float}) and a != b:
            is_near = math.isfinite(b) and abs(a - b) <= self._atol + self._rtol * abs(b)
            return is_near or (math.isnan(a) and math.isnan(b))
        return bool(a == b)


class _Absent:
    def __repr__(self) -> str:
        return "(absent)"


_ABSENT = _Absent()


def _shown(value: Any, limit: int = 300) -> str:
    text = repr(value)
    return text if len(text) <= limit else f"{text[:limit]}..."
