"""gym's Sequence."""

from __future__ import annotations

import collections.abc
from typing import Any

import gymnasium
import numpy as np

from ..errors import CompatTypeError, SpaceError
from .containers import as_list
from .space import Space, given


class Sequence(Space, gymnasium.spaces.Sequence):
    """Tuples of any length, with items from one space."""

    stack = False

    def __init__(self, space: Any, seed: Any = None) -> None:
        self.feature_space = space
        Space.__init__(self, None, None, seed)

    def seed(self, seed: Any = None) -> Any:
        """Give the lengths and the items the same seed."""
        return as_list(Space.seed(self, seed)) + as_list(self.feature_space.seed(seed))

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        """Draw a tuple. ``mask`` is a length or lengths to choose from, and the items' mask."""
        if probability is not None:
            return super().sample(mask, probability)
        length, item_mask = mask or (None, None)
        if length is None:
            length = self.np_random.geometric(0.25)
        elif np.asarray(length).dtype.kind not in "iu":
            raise CompatTypeError(f"{self} was given the length {length!r}. Give whole numbers.")
        elif np.ndim(length) > 1 or np.min(length) < 0:
            raise SpaceError(f"{self} was given the lengths {length}. Give one row, from 0 up.")
        elif np.ndim(length):
            length = self.np_random.choice(length)
        return tuple(self.feature_space.sample(**given(mask=item_mask)) for _ in range(length))

    def contains(self, x: Any) -> bool:
        """Say whether ``x`` is a sequence of items from the space."""
        return isinstance(x, collections.abc.Sequence) and all(map(self.feature_space.contains, x))

    def __repr__(self) -> str:
        return f"Sequence({self.feature_space})"
