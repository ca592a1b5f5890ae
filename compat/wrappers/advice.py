"""The checkers' warnings, and the level of ``gym.logger`` that silences them."""

from __future__ import annotations

import sys
import warnings

from ..deprecations import is_library

DEBUG, INFO, WARN, ERROR, DISABLED = 10, 20, 30, 40, 50
level: int = WARN


def advise(message: str) -> None:
    """Warn about an env at the user's line, as a ``UserWarning`` like gym's."""
    if level > WARN:
        return
    frame, depth = sys._getframe(), 1
    while frame.f_back is not None and is_library(frame.f_globals.get("__name__")):
        frame, depth = frame.f_back, depth + 1
    warnings.warn(f"WARN: {message}", stacklevel=depth)
