"""Warn at a line whose result an old rule has changed, and say how to write it for any NumPy."""

from __future__ import annotations

import ast
import linecache
import sys
from collections.abc import Callable, Sequence
from itertools import islice
from types import FrameType
from typing import Any

import numpy as np

from ...deprecations import catalogue, warn
from ...deprecations.emit import has_warned

_PACKAGE = __name__.rpartition(".")[0]
_NOT_GIVEN: Any = object()


def users_frame() -> FrameType:
    """Give the rewritten frame that has called the runtime."""
    frame = sys._getframe(1)
    while frame.f_back is not None and frame.f_globals.get("__package__") == _PACKAGE:
        frame = frame.f_back
    return frame


def is_watched() -> bool:
    """Say whether a change here would be news. If not, nobody need compute today's result."""
    return not has_warned(catalogue.OLD_ARITHMETIC, users_frame())


def warn_of(change: str, spelling: str, *, of_operator: bool = False) -> None:
    """Warn of a change, if any. In the spelling, ``{0}`` and ``{1}`` are the operands' text."""
    if change and is_watched():
        spelling = spelling.format(*_operands_at(users_frame(), of_operator), *["..."] * 3)
        warn(
            catalogue.OLD_ARITHMETIC,
            f"{change}. For the same result on any NumPy, compute it with {spelling}.",
        )


def compare(
    function: Callable[..., Any],
    given: Sequence[Any],
    converted: Sequence[Any],
    symbol: str,
    *,
    first: int = 0,
    is_in_place: bool = False,
    result: Any = _NOT_GIVEN,
) -> None:
    """Warn if the converted arguments change a result.

    ``symbol`` is an operator or a function's name. Arguments before ``first`` are not operands.
    """
    today = outcome(function, *given)
    old = outcome(function, *converted) if result is _NOT_GIVEN else result
    if change := difference(old, today):
        dtypes = (np.asarray(x).dtype for x in converted[first:] if x is not None)
        dtype, kept = np.result_type(*dtypes), max(first, is_in_place)
        parts = [f"{{{place}}}" for place in range(len(given))]
        parts[kept:] = (_with_type(x, text, dtype) for x, text in zip(given[kept:], parts[kept:]))
        if symbol[0].isalpha():
            warn_of(change, f"`{symbol}({', '.join(parts)})`")
        else:
            warn_of(
                change, f"`{parts[0]} {symbol}{'=' * is_in_place} {parts[1]}`", of_operator=True
            )


def same(value: Any) -> Any:
    """Give a result that has been worked out already."""
    return value


def outcome(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Give a call's result or its exception, with none of NumPy's warnings."""
    try:
        with np.errstate(all="ignore"):
            return function(*args, **kwargs)
    except (ArithmeticError, TypeError, ValueError, IndexError) as error:
        return error


def difference(old: Any, today: Any) -> str:
    """Say how two outcomes differ, or give ""."""
    if isinstance(old, Exception):
        return ""
    if isinstance(today, Exception):
        return f"Today this raises {type(today).__name__}"
    if isinstance(old, (list, tuple)):
        return next(filter(None, map(difference, old, today)), "")
    old, today = np.asarray(old), np.asarray(today)
    if old.dtype != today.dtype:
        return f"The result was {old.dtype}, and today it is {today.dtype}"
    if np.array_equal(old, today, equal_nan=old.dtype.kind in "fc"):
        return ""
    return "Today the result has another value"


def _with_type(value: Any, text: str, dtype: np.dtype) -> str:
    """Spell an operand with the old common type, which leaves no NumPy a choice."""
    if value is None or np.asarray(value).dtype == dtype:
        return text
    if dtype.kind in "bO" or np.ndim(value):
        return f"np.asarray({text}, {'np.' * (dtype.kind not in 'bO')}{dtype})"
    return f"np.{dtype}({text})"


def _operands_at(frame: FrameType, of_operator: bool) -> list[str]:
    """Give the text of each operand of what a frame is doing, if Python 3.11's columns tell."""
    code = frame.f_code
    try:
        first, last, start, end = next(islice(code.co_positions(), frame.f_lasti // 2, None))
        lines = [line.encode() for line in linecache.getlines(code.co_filename)[first - 1 : last]]  # type: ignore[operator]
        lines[-1] = lines[-1][:end]
        text = b"".join(lines)[start:].decode()
        node: Any = ast.parse(" ".join(text.split())).body[0]
    except (AttributeError, IndexError, SyntaxError, TypeError, ValueError):
        return []
    node = node.value if isinstance(node, ast.Expr) else node
    if isinstance(node, ast.Call):
        # Within sum or max, with keywords, or in a method, the arguments are not the operands.
        is_method = getattr(node.func, "attr", "") == "clip" and len(node.args) < 3
        operands = [] if of_operator or is_method or node.keywords else node.args
    elif isinstance(node, (ast.BinOp, ast.Compare)):
        operands = [node.left, *(getattr(node, "comparators", None) or [node.right])]  # type: ignore[union-attr]
    else:
        operands = [node.target, node.value] if isinstance(node, ast.AugAssign) else []
    needs_brackets = (ast.BinOp, ast.IfExp, ast.BoolOp, ast.Compare)
    is_operator = not isinstance(node, ast.Call)
    return [
        f"({ast.unparse(x)})" if is_operator and isinstance(x, needs_brackets) else ast.unparse(x)
        for x in operands
    ]
