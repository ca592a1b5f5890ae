"""mujoco_py's exceptions, and the error for a part that is not provided."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ...errors import CompatAttributeError, CompatError, CompatValueError

warnings_are_ignored = ContextVar("warnings_are_ignored", default=False)


class MujocoException(CompatError):
    """MuJoCo found that the simulation has gone wrong, as when it becomes unstable."""


class ModelError(CompatValueError, OSError):
    """A model that cannot be loaded."""


@contextmanager
def ignore_mujoco_warnings() -> Iterator[None]:
    """Raise no ``MujocoException`` within a block."""
    token = warnings_are_ignored.set(True)
    try:
        yield
    finally:
        warnings_are_ignored.reset(token)


def not_provided(owner: str, name: str) -> CompatAttributeError:
    """Make the error for a name that one of mujoco_py's objects does not have here."""
    return CompatAttributeError(
        f"gym-compat's mujoco_py does not provide {owner}.{name}. It has the API of mujoco-py 1.50 "
        "to 2.1, over the package mujoco. Check the spelling, or use that package's counterpart."
    )
