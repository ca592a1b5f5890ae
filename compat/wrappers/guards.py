"""How wrappers and checkers refuse: with errors that old ``except`` clauses still catch."""

from __future__ import annotations

import importlib
from types import ModuleType
from typing import Any

from gymnasium.spaces import Box

from ..errors import CompatValueError, MissingExtraError, ResetNeeded

_DISTRIBUTIONS = {"cv2": "opencv-python-headless", "lz4.block": "lz4", "pygame": "pygame-ce"}


class CheckFailed(CompatValueError, AssertionError):
    """What gym refused with ``assert`` or ``ValueError``, depending on the release."""


class NotResetYet(ResetNeeded, AssertionError):
    """A call came before the first reset. Up to gym 0.23 that was an ``assert``."""


def require(condition: Any, message: str) -> None:
    """Raise ``CheckFailed`` unless ``condition`` holds."""
    if not condition:
        raise CheckFailed(message)


def require_box(wrapper: Any, env: Any, name: str) -> None:
    """Refuse an env whose space of this name is not a Box."""
    space = getattr(env, name)
    if not isinstance(space, Box):
        raise CheckFailed(
            f"{type(wrapper).__name__} needs the {name} to be a Box, and it is {space!r}. "
            "Convert it with another wrapper first, or leave this one out."
        )


def not_reset_yet(method: str) -> NotResetYet:
    """Give the error for calling ``method`` too early."""
    return NotResetYet(f"env.{method}() was called before the first reset. Call env.reset() first.")


def import_optional(module: str, purpose: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"{purpose} needs {module}, which could not be imported ({error}). "
            f"Install it with: pip install {_DISTRIBUTIONS[module]}"
        ) from error
