"""The names in the modules of ``numpy.lib`` that NumPy 2 made private. Each is also NumPy's own."""

from __future__ import annotations

from typing import Any

import numpy as np

__all__ = [name for name in dir(np) if not name.startswith("_")]


def __getattr__(name: str) -> Any:
    return getattr(np, name)
