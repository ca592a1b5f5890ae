"""The one function that warns: at the user's line or definition, and once for each place."""

from __future__ import annotations

import inspect
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import CodeType, FrameType
from typing import Any, TypeVar

from . import report
from .catalogue import Entry

_PACKAGE = __name__.partition(".")[0]
_LIBRARIES = frozenset(
    {
        _PACKAGE,
        "gym",
        "gymnasium",
        "gymnasium_robotics",
        "pettingzoo",
        "supersuit",
        "importlib",
        "contextlib",
        "functools",
    }
)

_T = TypeVar("_T")
# The code of the functions whose legacy calls are translations of modern ones.
_translators: set[CodeType] = set()

# Python's own record is wiped by any use of catch_warnings, so keep another.
_shown: dict[tuple[str, str, int], object] = {}
# The quick way to know a call site. The code object is held so that its id is not reused.
_known_sites: dict[tuple[str, int, int], CodeType] = {}
_policy: str | None = None
_muted = ContextVar("muted", default=False)


def is_library(module_name: str | None) -> bool:
    """Say whether a module belongs to this library or one that it serves, and not to the user."""
    return (module_name or "").partition(".")[0] in _LIBRARIES


def calls_for_modern_code(owner: _T) -> _T:
    """Mark a function, or all methods of a class, whose legacy calls are not the user's own."""
    members: Any = vars(owner).values() if isinstance(owner, type) else [owner]
    for member in members:
        function = inspect.unwrap(
            getattr(member, "fget", None) or getattr(member, "__func__", member)
        )
        if inspect.isfunction(function):
            _translators.update(_code_within(function.__code__))
    return owner


def _code_within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        yield from _code_within(inner) if isinstance(inner, CodeType) else ()


def warn(entry: Entry, detail: str = "", *, at: Any = None, about_caller: bool = False) -> None:
    """Warn at the definition of the function ``at``, or else at the user's line that led here.

    ``about_caller`` says that the call itself is the legacy use, which it is not when an adapter
    made it on behalf of modern code.
    """
    if entry.removed_in and (_muted.get() or (_policy == "quiet" and not report.destinations)):
        return
    code = getattr(inspect.unwrap(at), "__code__", None) if at is not None else None
    if code is not None:
        _emit(entry, detail, code.co_filename, code.co_firstlineno, at.__module__)
        return
    frame = user_frame(unless_translated=about_caller)
    if frame is None:
        return
    site = (_subject(entry, detail), id(frame.f_code), frame.f_lasti)
    if site not in _known_sites:
        module = frame.f_globals.get("__name__")
        on_import = bool(report.destinations) and _is_importing(frame)
        _emit(entry, detail, frame.f_code.co_filename, frame.f_lineno, module, on_import)
        _known_sites[site] = frame.f_code


def warn_at(entry: Entry, detail: str, filename: str) -> None:
    """Warn of a whole file."""
    _emit(entry, detail, filename, 1, None)


def has_warned(entry: Entry, frame: FrameType) -> bool:
    """Say whether the call that a frame is making needs no warning, without walking the stack."""
    if _policy == "quiet" and not report.destinations:
        return True
    return (entry.code, id(frame.f_code), frame.f_lasti) in _known_sites


def watches_lines() -> bool:
    """Say whether a ``step`` must go on warning after its object's first, to find each line."""
    return _policy == "strict" or bool(report.destinations)


@contextmanager
def muted() -> Iterator[None]:
    """Neither warn of, raise at nor report the legacy uses in a block."""
    token = _muted.set(True)
    try:
        yield
    finally:
        _muted.reset(token)


def set_policy(policy: str | None) -> None:
    """Make legacy uses "quiet" or "strict", whatever the filters say. Differences always warn."""
    global _policy
    _policy = policy


def forget_shown() -> None:
    """Let every place warn again."""
    _shown.clear()
    _known_sites.clear()


def user_frame(*, unless_translated: bool = False) -> FrameType | None:
    """Find the nearest frame outside the libraries."""
    frame = sys._getframe(2)
    while frame.f_back is not None and is_library(frame.f_globals.get("__name__")):
        if unless_translated and frame.f_code in _translators:
            return None
        frame = frame.f_back
    return frame


def _is_importing(users: FrameType) -> bool:
    """Say whether the warning comes from a module that the user's line is loading."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and frame is not users:
        if frame.f_code.co_name == "exec_module":
            return True
        frame = frame.f_back
    return False


def _subject(entry: Entry, detail: str) -> str:
    """Give what counts as one warning. A difference in a second env is news, even on one line."""
    return entry.code if entry.removed_in else entry.code + detail


def _emit(
    entry: Entry, detail: str, filename: str, line: int, module: str | None, on_import: bool = False
) -> None:
    if entry.removed_in and report.destinations:
        report.note(entry.code, filename, line, on_import)
    if _policy == "quiet" and entry.removed_in:
        return
    if _policy == "strict" and entry.removed_in:
        raise entry.category(f"{entry.message(detail)} It is at {filename}:{line}.")
    place = (_subject(entry, detail), filename, line)
    if _shown.setdefault(place, mine := object()) is mine:  # Only one of many threads gets here.
        try:
            warnings.warn_explicit(
                entry.message(detail), entry.category, filename, line, module or "<unknown>"
            )
        except BaseException:
            _shown.pop(place, None)  # So that an error filter raises every time.
            raise
