"""Showing frames on a screen."""

from .window import Window

__all__ = ["Window"]
