"""What the built-in envs say when they are misused."""

from __future__ import annotations

from typing import Any

from ..errors import ArgumentError, CompatValueError
from ..wrappers.guards import NotResetYet


class UnknownKeyError(CompatValueError, KeyError):
    """A name or number that the env has no entry for."""

    __str__ = Exception.__str__  # KeyError's would put the message in quotes.


class ActionIndexError(UnknownKeyError, IndexError, TypeError):
    """An action that gym failed to look up or to index, with any one of three builtin errors."""


def bad_action(env: Any, action: Any, kind: type[Exception] = ArgumentError) -> Exception:
    """Make the error for an action outside the env's action space."""
    return kind(
        f"{type(env).__name__} was given the invalid action {action!r}, of type "
        f"{type(action).__name__}. Give one from its action space, {env.action_space}."
    )


def not_reset(env: Any) -> Exception:
    """Make the error for an env that has no state yet."""
    return NotResetYet(f"{type(env).__name__} has no state yet. Call its reset() first.")
