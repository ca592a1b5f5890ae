"""Drawing from a list of probabilities."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.random import RandomState

# Up to this length a Python loop is quicker than three calls to NumPy.
_SHORT = 64
_FLOAT64 = np.dtype(np.float64)
_INDICES = list(np.arange(_SHORT))  # As NumPy's integers, which argmax gives.


def categorical_sample(prob_n: Any, np_random: Any) -> Any:
    """Draw an index with the probabilities ``prob_n``, using one uniform number."""
    point = np_random.random_sample() if type(np_random) is RandomState else np_random.random()
    return index_at(prob_n, point)


def index_at(probabilities: Any, point: float) -> Any:
    """Give the first index at which the running total passes ``point``, or 0 if it never does."""
    array = np.asarray(probabilities)
    if array.dtype is _FLOAT64 and array.ndim == 1 and array.size <= _SHORT:
        total = 0.0
        for index, probability in zip(_INDICES, array.tolist()):
            total += probability
            if total > point:
                return index
    return (array.cumsum() > point).argmax()
