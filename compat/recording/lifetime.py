"""Finish a recording whose owner never closed it."""

from __future__ import annotations

from collections.abc import Callable
from multiprocessing.util import Finalize
from typing import Any


def at_end_of(owner: object, finish: Callable[[], Any], *, order: int) -> Any:
    """Call ``finish`` when ``owner`` is collected or the process exits, lowest order first.

    Unlike atexit, this also runs in multiprocessing's workers, and never in a forked copy.
    The result has a ``cancel()``.
    """
    return Finalize(owner, finish, exitpriority=100 - order)
