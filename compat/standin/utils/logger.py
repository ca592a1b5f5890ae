"""``gym.logger``. Its level, ``MIN_LEVEL`` or ``min_level``, also governs the env checkers."""

from __future__ import annotations

import sys
import warnings
from types import ModuleType
from typing import Any

from ...config import chosen_gym
from ...wrappers import advice
from ...wrappers.advice import DEBUG, DISABLED, ERROR, INFO, WARN
from .colorize import colorize

__all__ = [
    "DEBUG",
    "DISABLED",
    "ERROR",
    "INFO",
    "WARN",
    "debug",
    "deprecation",
    "error",
    "info",
    "setLevel",
    "set_level",
    "warn",
]


def set_level(level: int) -> None:
    """Drop messages below ``level`` from now on."""
    advice.level = level


setLevel = set_level


def debug(msg: str, *args: Any) -> None:
    """Print ``msg % args`` at the level DEBUG."""
    if advice.level <= (INFO if chosen_gym().logger_debugs_at_info else DEBUG):
        _print(f"DEBUG: {_filled(msg, args)}")


def info(msg: str, *args: Any) -> None:
    """Print ``msg % args`` at the level INFO."""
    if advice.level <= INFO:
        _print(f"INFO: {_filled(msg, args)}")


def warn(msg: str, *args: Any, category: type[Warning] | None = None, stacklevel: int = 1) -> None:
    """Warn of ``msg % args`` in yellow. Early releases printed it instead."""
    if advice.level > WARN:
        return
    text = colorize(f"WARN: {_filled(msg, args)}", "yellow")
    if chosen_gym().logger_prints_warnings:
        _print(text)
    else:
        warnings.warn(text, category, stacklevel=stacklevel + 1)


def deprecation(msg: str, *args: Any) -> None:
    """Warn of ``msg % args`` with a ``DeprecationWarning``."""
    warn(msg, *args, category=DeprecationWarning, stacklevel=2)


def error(msg: str, *args: Any) -> None:
    """Print ``msg % args`` in red, at the level ERROR."""
    if advice.level <= ERROR:
        _print(colorize(f"ERROR: {_filled(msg, args)}", "red"))


def _filled(msg: Any, args: tuple[Any, ...]) -> Any:
    try:
        return msg % args
    except (TypeError, ValueError):
        if args:
            raise
        return msg  # A lone percent sign in a finished message.


def _print(text: str) -> None:
    print(text, file=sys.stderr if chosen_gym().logger_uses_stderr else sys.stdout)


class _Logger(ModuleType):
    """This module's class, so that old code can read and assign the level under either name."""

    MIN_LEVEL = min_level = property(lambda _: advice.level, lambda _, level: set_level(level))


sys.modules[__name__].__class__ = _Logger
