"""gym's Discrete."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np

from ..errors import SpaceError
from .space import Space, given


class Discrete(Space, gymnasium.spaces.Discrete):
    """``n`` consecutive integers. Samples are Python ints."""

    n: Any
    start: Any = 0
    _shape = ()
    dtype = np.dtype(np.int64)

    def __init__(self, n: Any, seed: Any = None, start: int = 0) -> None:
        if n < 0:
            raise SpaceError(f"Discrete was given n={n}. Give the number of choices, zero or more.")
        self.n = int(n) if self._gym_release.sizes_become_ints else n
        self.start = int(start)
        Space.__init__(self, (), np.int64, seed)

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        """Draw one of the integers, or one of those that ``mask`` allows."""
        if mask is None and probability is None:
            return self.start + int(self._integers(int(self.n)))
        return int(super().sample(**given(mask=mask, probability=probability)))

    def contains(self, x: Any) -> bool:
        """Say whether ``x`` is one of the integers."""
        kinds = "iu" if self._gym_release.discrete_contains_unsigned else "ib"
        is_scalar = isinstance(x, (np.generic, np.ndarray)) and x.shape == ()
        if isinstance(x, int) or (is_scalar and x.dtype.kind in kinds):
            return bool(self.start <= int(x) < self.start + self.n)
        return False

    def to_jsonable(self, sample_n: Any) -> Any:
        """Give the samples as a list."""
        return list(sample_n)

    def from_jsonable(self, sample_n: Any) -> Any:
        """Give the samples back as they are."""
        return sample_n

    def __repr__(self) -> str:
        start = f", start={self.start}" if self.start else ""
        return f"Discrete({int(self.n)}{start})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, gymnasium.spaces.Discrete):
            return False
        return bool(self.n == other.n and self.start == other.start)
