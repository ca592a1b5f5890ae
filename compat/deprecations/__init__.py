"""The catalogue of warning codes, and the one function that warns."""

from . import catalogue
from .emit import is_library, warn

__all__ = ["catalogue", "is_library", "warn"]
