"""CliffWalking: walk from one corner to the next, along the edge of a cliff."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

from ...releases import Release
from ..declarations import Built, constructor, metadata_in
from .grid import GridEnv

UP, RIGHT, DOWN, LEFT = range(4)
_MOVES = {UP: (-1, 0), RIGHT: (0, 1), DOWN: (1, 0), LEFT: (0, -1)}
_CELL_PIXELS = 60


def _metadata(release: Release) -> dict[str, Any]:
    pictures = ["rgb_array"] if release.cliff_draws_pictures else []
    return metadata_in(release, ["human", *pictures, "ansi"], 4)


class CliffWalkingEnv(GridEnv):
    """Sutton and Barto's example 6.6. A step costs 1; a fall costs 100 and leads to the start."""

    metadata = Built(_metadata)

    @constructor()
    def __init__(self) -> None:
        self.shape = (4, 12)
        self.nS, self.nA = np.prod(self.shape), len(_MOVES)
        self.start_state_index = np.ravel_multi_index((3, 0), self.shape)
        self._cliff = np.zeros(self.shape, bool)
        self._cliff[-1, 1:-1] = True
        table = {
            state: {a: self._calculate_transition_prob(cell, list(_MOVES[a])) for a in _MOVES}
            for state, cell in enumerate(np.ndindex(self.shape))
        }
        starts = np.zeros(self.nS)
        starts[self.start_state_index] = 1
        self._adopt_table(self.nS, self.nA, table, starts)

    def _limit_coordinates(self, coord: Any) -> Any:
        for axis, size in enumerate(self.shape):
            coord[axis] = max(min(coord[axis], size - 1), 0)
        return coord

    def _calculate_transition_prob(self, current: Any, delta: Any) -> list[Any]:
        height, width = self.shape
        row, column = map(int, self._limit_coordinates(np.add(current, delta)))
        if self._cliff[row, column]:
            return [(1.0, self.start_state_index, -100, False)]
        return [(1.0, np.intp(row * width + column), -1, (row, column) == (height - 1, width - 1))]

    def _frame_in(self, mode: str) -> Any:
        if self._gym_release.cliff_always_prints:
            sys.stdout.write(self._render_text())
            return None
        return super()._frame_in(mode)

    def _render_text(self) -> str:
        marks = np.where(self._cliff, "C", "o")
        marks[-1, -1] = "T"
        marks.flat[self.s] = "x"
        return "".join("  ".join(row) + "\n" for row in marks) + "\n"

    def _draws_pictures(self) -> bool:
        return self._gym_release.cliff_draws_pictures

    def _borrow_picture(self) -> Any:
        height, width = self.shape
        return self._painter("toy_text.cliffwalking:CliffWalkingEnv").paint(
            (width * _CELL_PIXELS, height * _CELL_PIXELS),
            s=self.s,
            lastaction=self.lastaction,
            start_state_index=self.start_state_index,
            _cliff=self._cliff,
        )
