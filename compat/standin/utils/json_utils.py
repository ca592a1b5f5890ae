"""``gym.utils.json_utils``: NumPy values for ``json.dump(default=...)``."""

from __future__ import annotations

from typing import Any

import numpy as np


def json_encode_np(obj: Any) -> Any:
    """Give an array as a list of its rows, a NumPy number as a Python one, and the rest as is."""
    if isinstance(obj, np.ndarray):
        return list(obj) if obj.ndim else obj.item()
    return obj.item() if isinstance(obj, (np.floating, np.integer, np.bool_)) else obj
