"""FrozenLake: cross slippery ice from S to G without falling into a hole."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...errors import CompatValueError
from ...releases import Release
from ..declarations import Built, constructor, metadata_in, picture_modes
from ..errors import UnknownKeyError
from .grid import GridEnv, joined, letters_of, styled

LEFT, DOWN, RIGHT, UP = range(4)
MAPS = {
    "4x4": ["SFFF", "FHFH", "FFFH", "HFFG"],
    "8x8": [
        "SFFFFFFF",
        "FFFFFFFF",
        "FFFHFFFF",
        "FFFFFHFF",
        "FFFHFFFF",
        "FHHFFFHF",
        "FHFFHFHF",
        "FFFHFFFG",
    ],
}
_MOVES = {LEFT: (0, -1), DOWN: (1, 0), RIGHT: (0, 1), UP: (-1, 0)}
_ON_RED = "41"


def is_valid(board: Any, max_size: int) -> bool:
    """Say whether G can be reached from the top left corner of a square map."""
    reached, waiting = {(0, 0)}, [(0, 0)]
    while waiting:
        row, column = waiting.pop()
        for down, right in _MOVES.values():
            y, x = cell = row + down, column + right
            if cell in reached or not (0 <= y < max_size and 0 <= x < max_size):
                continue
            if board[y][x] == "G":
                return True
            reached.add(cell)
            if board[y][x] != "H":
                waiting.append(cell)
    return False


def generate_random_map(size: int = 8, p: float = 0.8) -> list[str]:
    """Draw a map that can be crossed, each tile frozen with chance ``p``, from ``np.random``."""
    if size < 2 or not p > 0:
        raise CompatValueError(
            f"No map of size {size} with p={p} can be crossed. "
            "Give a size of at least 2 and a p above 0."
        )
    p = min(p, 1)
    while True:
        tiles = np.random.choice(["F", "H"], (size, size), p=[p, 1 - p])
        tiles[0, 0], tiles[-1, -1] = "S", "G"
        if is_valid(tiles, size):
            return ["".join(row) for row in tiles]


def _metadata(release: Release) -> dict[str, Any]:
    pictures = picture_modes(release) if release.envs_draw_with_pygame else []
    return metadata_in(release, ["human", "ansi", *pictures], 4)


class FrozenLakeEnv(GridEnv):
    """The map is ``desc``, else ``MAPS[map_name]``, else a random one. Reaching G earns 1.

    On slippery ice a step goes ahead or to either side, with equal chances.
    """

    metadata = Built(_metadata)

    @constructor()
    def __init__(self, desc: Any = None, map_name: Any = "4x4", is_slippery: bool = True) -> None:
        self.desc = _tiles(desc, map_name)
        self.nrow, self.ncol = self.desc.shape
        if self._gym_release.lake_has_reward_range:
            self.reward_range = (0, 1)
        starts = (self.desc == b"S").ravel().astype(np.float64)
        table = _table(self.desc, is_slippery)
        self._adopt_table(self.desc.size, len(_MOVES), table, starts / starts.sum())
        if self._gym_release.envs_draw_with_pygame:
            self.window_size = min(64 * self.ncol, 512), min(64 * self.nrow, 512)

    def _render_text(self) -> str:
        rows = letters_of(self.desc)
        row, column = divmod(self.s, self.ncol)
        rows[row][column] = styled(rows[row][column], _ON_RED)
        return self._caption(("Left", "Down", "Right", "Up")) + joined(rows)

    def _draws_pictures(self) -> bool:
        return self._gym_release.envs_draw_with_pygame

    def _borrow_picture(self) -> Any:
        blank = ["S" * self.ncol] * self.nrow
        painter = self._painter("toy_text.frozen_lake:FrozenLakeEnv", desc=blank)
        return painter.paint(self.window_size, desc=self.desc, s=self.s, lastaction=self.lastaction)


def _tiles(desc: Any, map_name: Any) -> Any:
    if desc is None and map_name is not None and map_name not in MAPS:
        raise UnknownKeyError(
            f"FrozenLake has no map {map_name!r}. Choose one of {list(MAPS)}, or give desc."
        )
    if desc is None:
        desc = generate_random_map() if map_name is None else MAPS[map_name]
    try:
        tiles = np.asarray(desc, dtype="c")
    except ValueError:
        tiles = None
    if tiles is None or tiles.ndim != 2:
        raise CompatValueError(
            f"FrozenLake was given the map {desc!r}. "
            "Give a list of strings of one length, such as ['SF', 'HG']."
        )
    return tiles


def _table(desc: Any, slippery: bool) -> dict[int, dict[int, list[Any]]]:
    height, width = desc.shape
    tiles = desc.ravel().tolist()

    def landing(state: int, direction: int) -> tuple[int, float, bool]:
        (row, column), (down, right) = divmod(state, width), _MOVES[direction % 4]
        if 0 <= row + down < height and 0 <= column + right < width:
            state += down * width + right
        return state, float(tiles[state] == b"G"), tiles[state] in b"GH"

    def transitions(state: int, action: int) -> list[Any]:
        if tiles[state] in b"GH":
            return [(1.0, state, 0, True)]
        turns = (-1, 0, 1) if slippery else (0,)
        return [(1 / len(turns), *landing(state, action + turn)) for turn in turns]

    return {s: {a: transitions(s, a) for a in _MOVES} for s in range(len(tiles))}
