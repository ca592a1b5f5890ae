"""The catalogue of warning codes, the one function that warns, and the record of uses."""

from . import catalogue
from .emit import calls_for_modern_code, is_library, muted, warn, watches_lines

__all__ = ["calls_for_modern_code", "catalogue", "is_library", "muted", "warn", "watches_lines"]
