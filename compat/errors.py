"""Exceptions and warning classes. Each error is also of the builtin type that callers expect."""

from __future__ import annotations

import importlib
from types import ModuleType


class CompatError(Exception):
    """The base of every error that this library raises. The message names cause and remedy."""


class CompatTypeError(CompatError, TypeError):
    """An object of the wrong kind."""


class CompatValueError(CompatError, ValueError):
    """An object of the right kind with a value that cannot be used."""


class CompatAttributeError(CompatError, AttributeError):
    """An attribute that is not there."""


class CompatRuntimeError(CompatError, RuntimeError):
    """A call that the state of the process does not allow."""


class MissingModuleError(CompatError, ModuleNotFoundError):
    """A module that is not there."""


class CompatFileExistsError(CompatError, FileExistsError):
    """A place that is taken."""


class ArgumentError(CompatValueError, AssertionError):
    """Arguments that gym checked with ``assert``."""


class SpaceError(ArgumentError):
    """Arguments that describe no space."""


class RecordingError(CompatError, OSError):
    """A recording could not be written."""


class ResetNeeded(CompatError):
    """An env was stepped or drawn outside an episode."""


class DependencyNotInstalled(CompatError):
    """A package that the feature needs is missing."""


class MissingExtraError(DependencyNotInstalled, ImportError):
    """The same, as the ``ImportError`` that Python users expect."""


class _CodedWarning(Warning):
    @property
    def code(self) -> str:
        """The catalogue's code, such as ``"GYM101"``."""
        return str(self).partition(" ")[0]


class GymDeprecationWarning(_CodedWarning, FutureWarning):
    """A use of something that Gymnasium no longer has. The message names the replacement."""


class DifferenceWarning(_CodedWarning, UserWarning):
    """A result differs from what was asked for, or from what gym gave."""


def import_extra(module: str, *, extra: str, purpose: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"{purpose} needs {module}, which could not be imported ({error}). "
            f"Install it with: pip install 'gym-compat[{extra}]'"
        ) from error
