"""NumPy 1's rules of promotion, on any NumPy.

There a float32 scalar became float64 on meeting a Python number, and no scalar widened an array.
Python's floats behave so in both NumPy 1 and 2, and are faster than NumPy's.
"""

from __future__ import annotations

from typing import Any

import numpy as np


def plain(value: Any) -> Any:
    """Give a scalar as a Python float, and an array as it is."""
    return value if isinstance(value, np.ndarray) and value.ndim else float(value)


def widened(value: Any) -> Any:
    """Give one of NumPy's floating scalars as a float64, and anything else as it is."""
    return np.float64(value) if isinstance(value, np.floating) else value
