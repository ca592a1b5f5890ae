"""Drawing from a list of probabilities."""

from __future__ import annotations

from typing import Any

import numpy as np

# Up to this length a Python loop is quicker than three calls to NumPy.
_SHORT = 64


def categorical_sample(prob_n: Any, np_random: Any) -> Any:
    """Draw an index with the probabilities ``prob_n``, using one uniform number."""
    return index_at(prob_n, np_random.random())


def index_at(probabilities: Any, point: float) -> Any:
    """Give the first index at which the running total passes ``point``, or 0 if it never does."""
    array = np.asarray(probabilities)
    if array.dtype.char == "d" and array.ndim == 1 and len(array) <= _SHORT:
        total = 0.0
        for index, probability in enumerate(array.tolist()):
            total += probability
            if total > point:
                return np.intp(index)
    return (array.cumsum() > point).argmax()
