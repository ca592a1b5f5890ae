"""gym's Graph."""

from __future__ import annotations

import warnings
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import GraphInstance as GraphInstance

from ..config import using_gym
from ..errors import SpaceError
from .box import Box
from .multi_discrete import MultiDiscrete
from .space import Space


def is_graph(x: Any) -> bool:
    """Say whether ``x`` is a ``GraphInstance``, be it gym's or Gymnasium's."""
    return getattr(x, "_fields", None) == GraphInstance._fields


class Graph(Space, gymnasium.spaces.Graph):
    """Graphs whose nodes and edges carry values from a Box or a Discrete."""

    def __init__(self, node_space: Any, edge_space: Any, seed: Any = None) -> None:
        self.node_space, self.edge_space = node_space, edge_space
        Space.__init__(self, None, None, seed)

    def sample(  # type: ignore[override]
        self, mask: Any = None, num_nodes: int = 10, num_edges: int | None = None
    ) -> Any:
        """Draw a graph, all from this space's own generator."""
        if num_nodes < 1:
            raise SpaceError(f"{self} cannot sample {num_nodes} nodes. Ask for one or more.")
        if num_edges is not None and num_edges < 0:
            raise SpaceError(f"{self} cannot sample {num_edges} edges. Ask for none or more.")
        if num_edges is not None and self.edge_space is None:
            warnings.warn(f"WARN: {self} has no edge space, so it samples no edges.", stacklevel=2)
        node_mask, edge_mask = mask or (None, None)
        if num_edges is None:
            num_edges = self._integers(num_nodes * (num_nodes - 1)) if num_nodes > 1 else 0
            if edge_mask is not None:
                edge_mask = (edge_mask,) * num_edges
        nodes = self._draw_many(self.node_space, num_nodes, node_mask)
        if self.edge_space is None or num_edges == 0:
            return GraphInstance(nodes, None, None)
        edges = self._draw_many(self.edge_space, num_edges, edge_mask)
        return GraphInstance(nodes, edges, self._integers(0, num_nodes, size=(num_edges, 2)))

    def _draw_many(self, space: Any, count: int, mask: Any) -> Any:
        with using_gym(self._gym_release):
            if isinstance(space, gymnasium.spaces.Discrete):
                return MultiDiscrete([space.n] * count, seed=self.np_random).sample(mask)
            low, high = (np.stack([bound] * count) for bound in (space.low, space.high))
            return Box(low, high, dtype=space.dtype, seed=self.np_random).sample(mask)

    def contains(self, x: Any) -> bool:
        """Say whether ``x`` has valid nodes and edges, and links between nodes that exist."""
        if not is_graph(x) or not isinstance(x.nodes, np.ndarray):
            return False
        if not all(map(self.node_space.contains, x.nodes)):
            return False
        if not isinstance(x.edges, np.ndarray) or not isinstance(x.edge_links, np.ndarray):
            return x.edges is None and x.edge_links is None
        return (
            self.edge_space is not None
            and all(map(self.edge_space.contains, x.edges))
            and x.edge_links.dtype.kind in "iu"
            and x.edge_links.shape == (len(x.edges), 2)
            and bool(np.all((x.edge_links >= 0) & (x.edge_links < len(x.nodes))))
        )

    def to_jsonable(self, sample_n: Any) -> Any:
        """Turn graphs into dicts of nested lists."""
        return [
            {name: part.tolist() for name, part in graph._asdict().items() if part is not None}
            for graph in sample_n
        ]

    def from_jsonable(self, sample_n: Any) -> Any:
        """Turn dicts of nested lists into graphs."""
        graphs = []
        for parts in sample_n:
            arrays: Any = {name: np.asarray(part) for name, part in parts.items()}
            graphs.append(GraphInstance(*map(arrays.get, GraphInstance._fields)))
        return graphs
