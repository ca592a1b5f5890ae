"""The catalogue of warning codes, the one function that warns, and the record of uses."""

from . import catalogue
from .emit import is_library, muted, warn, watches_lines

__all__ = ["catalogue", "is_library", "muted", "warn", "watches_lines"]
