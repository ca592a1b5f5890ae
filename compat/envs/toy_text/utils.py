"""Drawing from a list of probabilities."""

from __future__ import annotations

from typing import Any

import numpy as np


def categorical_sample(prob_n: Any, np_random: Any) -> Any:
    """Draw an index with the probabilities ``prob_n``, using one uniform number."""
    return index_at(prob_n, np_random.random())


def index_at(probabilities: Any, point: float) -> Any:
    """Give the first index at which the running total passes ``point``, or 0 if it never does."""
    return (np.asarray(probabilities).cumsum() > point).argmax()
