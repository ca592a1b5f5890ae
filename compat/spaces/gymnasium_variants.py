"""Gymnasium's spaces, each with one change that a converted space may need."""

from __future__ import annotations

import copy
from typing import Any

import gymnasium

from ..pickling import StablePickle
from .box import box_contains
from .graph import is_graph


class AnyDtypeBox(StablePickle, gymnasium.spaces.Box):
    """A Box from before gym 0.20, whose envs put float64 observations in float32 boxes."""

    def contains(self, x: Any) -> bool:
        """Say whether ``x`` is within bounds, whatever its dtype."""
        return box_contains(self, x, check_dtype=False)


class AnyInstanceGraph(StablePickle, gymnasium.spaces.Graph):
    """A Graph from real gym, whose envs give that library's ``GraphInstance``."""

    def contains(self, x: Any) -> bool:
        """Say whether ``x`` is a graph of this space, whichever library's class it is of."""
        return is_graph(x) and super().contains(gymnasium.spaces.GraphInstance(*x))


class StreamMultiDiscrete(StablePickle, gymnasium.spaces.MultiDiscrete):
    """A MultiDiscrete on a ``RandomState`` stream, which Gymnasium's indexing cannot hand on."""

    def __getitem__(self, index: Any) -> Any:
        part = gymnasium.spaces.MultiDiscrete(self.nvec, self.dtype, start=self.start)[index]
        if isinstance(part, gymnasium.spaces.MultiDiscrete):
            part = StreamMultiDiscrete(part.nvec, part.dtype, start=part.start)
        part._np_random = copy.deepcopy(self.np_random)
        return part
