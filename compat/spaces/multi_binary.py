"""gym's MultiBinary."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np

from .space import Space


class MultiBinary(Space, gymnasium.spaces.MultiBinary):
    """Arrays of zeros and ones, of size or shape ``n``, which may be zero."""

    n: Any
    dtype = np.dtype(np.int8)

    def __init__(self, n: Any, seed: Any = None) -> None:
        shape = tuple(int(size) for size in np.atleast_1d(n))
        if self._gym_release.sizes_become_ints:
            n = shape if np.ndim(n) else int(n)
        self.n = n
        Space.__init__(self, shape, np.int8, seed)

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        """Draw the bits. A mask's 0 fixes a bit at 0; from gym 0.26, 1 fixes it and 2 frees it."""
        if probability is not None:
            return super().sample(mask, probability)
        width = np.int8 if self._gym_release.multi_binary_draws_int8 else np.int64
        bits = self._integers(0, 2, size=self.n, dtype=width).astype(np.int8)
        if mask is None:
            return bits
        if self._gym_release.multi_binary_mask_multiplies:
            return bits * mask
        return np.where(mask == 2, bits, mask).astype(np.int8)

    def contains(self, x: Any) -> bool:
        """Say whether ``x`` is all zeros and ones and, from gym 0.17.3, of the right shape."""
        try:
            x = np.asarray(x)
        except ValueError:  # It is ragged.
            return False
        if self._gym_release.multi_binary_checks_shape and x.shape != self.shape:
            return False
        return x.dtype.kind in "biufO" and bool(np.all((x == 0) | (x == 1)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, gymnasium.spaces.MultiBinary) and np.array_equal(self.n, other.n)
