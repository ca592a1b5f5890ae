"""Taxi: fetch a passenger from one of four stands, and set them down at another."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from ...errors import ArgumentError
from ...releases import Release
from ..declarations import Built, constructor, metadata_in, picture_modes
from .grid import GridEnv, joined, letters_of, styled

MAP = [
    "+---------+",
    "|R: | : :G|",
    "| : | : : |",
    "| : : : : |",
    "| | : | : |",
    "|Y| : |B: |",
    "+---------+",
]
WINDOW_SIZE = (550, 350)
_V3_MAP = tuple(MAP)
_V2_MAP = (*MAP[:2], "| : : : : |", *MAP[3:])
_ACTIONS = ("South", "North", "East", "West", "Pickup", "Dropoff")
_SOUTH, _NORTH, _EAST, _WEST, _PICKUP, _DROPOFF = range(6)
_SIDE, _STATES, _ABOARD = 5, 500, 4
_ON_YELLOW, _ON_GREEN, _BOLD_BLUE, _MAGENTA = "43", "42", "34;1", "35"


def _metadata(release: Release) -> dict[str, Any]:
    pictures = picture_modes(release) if release.taxi_draws_pictures else []
    return metadata_in(release, ["human", "ansi", *pictures], 4)


class TaxiEnv(GridEnv):
    """Dietterich's (2000) taxi: Taxi-v2 up to gym 0.14, and Taxi-v3, with one more wall, after it.

    A step costs 1, a wrong pick-up or drop-off costs 10, and a delivery earns 20.
    """

    metadata = Built(_metadata)

    @constructor()
    def __init__(self) -> None:
        # A MAP that the user has changed holds in every release.
        is_v2 = not self._gym_release.taxi_v3 and tuple(MAP) == _V3_MAP
        self.desc = np.asarray(_V2_MAP if is_v2 else MAP, dtype="c")
        self.locs = [(0, 0), (0, 4), (4, 0), (4, 3)]
        table: dict[int, Any] = {s: {a: [] for a in range(len(_ACTIONS))} for s in range(_STATES)}
        starts = np.zeros(_STATES)
        for parts in product(range(_SIDE), range(_SIDE), range(_ABOARD + 1), range(_ABOARD)):
            state, (passenger, destination) = self.encode(*parts), parts[2:]
            if passenger not in (_ABOARD, destination):
                starts[state] += 1
            for action, transitions in table[state].items():
                transitions.append(self._table_entry(action, *parts))
        self._adopt_table(_STATES, len(_ACTIONS), table, starts / starts.sum())

    def encode(self, taxi_row: Any, taxi_col: Any, pass_loc: Any, dest_idx: Any) -> Any:
        """Give the number of a state. A passenger at 4 is in the taxi."""
        return ((taxi_row * _SIDE + taxi_col) * (_ABOARD + 1) + pass_loc) * _ABOARD + dest_idx

    def decode(self, i: Any) -> Iterator[Any]:
        """Give an iterator over the four arguments of ``encode`` for the state ``i``."""
        if not 0 <= i < _STATES:
            raise ArgumentError(f"Taxi has no state {i!r}. Give one from 0 to {_STATES - 1}.")
        rest, destination = divmod(i, _ABOARD)
        rest, passenger = divmod(rest, _ABOARD + 1)
        return iter((rest // _SIDE, rest % _SIDE, passenger, destination))

    def action_mask(self, state: Any) -> Any:
        """Mark with 1 each action that would change ``state``."""
        row, column, passenger, _ = self.decode(state)
        allowed = (
            row < _SIDE - 1,
            row > 0,
            self._can_drive(row, column, 1),
            self._can_drive(row, column, -1),
            passenger < _ABOARD and self.locs[passenger] == (row, column),
            passenger == _ABOARD and (row, column) in self.locs,
        )
        return np.array(allowed, np.int8)

    def _can_drive(self, row: int, column: int, east: int) -> bool:
        return 0 <= column + east < _SIDE and self.desc.item(row + 1, 2 * column + 1 + east) == b":"

    def _table_entry(
        self, action: int, row: int, column: int, passenger: int, destination: int
    ) -> tuple[float, Any, int, bool]:
        here, reward, done = (row, column), -1, False
        if action in (_SOUTH, _NORTH):
            row = min(row + 1, _SIDE - 1) if action == _SOUTH else max(row - 1, 0)
        elif action in (_EAST, _WEST):
            east = 1 if action == _EAST else -1
            column += east * self._can_drive(row, column, east)
        elif action == _PICKUP and passenger < _ABOARD and here == self.locs[passenger]:
            passenger = _ABOARD
        elif action == _DROPOFF and passenger == _ABOARD and here in self.locs:
            if here == self.locs[destination]:
                reward, done = 20, True
            if not done or self._gym_release.taxi_sets_passenger_down:
                passenger = self.locs.index(here)
        else:
            reward = -10
        return 1.0, self.encode(row, column, passenger, destination), reward, done

    def _step_result(self, observation: Any, reward: Any, done: Any, info: Any) -> Any:
        if self._gym_release.taxi_masks_actions:
            info["action_mask"] = self.action_mask(observation)
        return GridEnv._step_result(self, observation, reward, done, info)

    def _reset_info(self) -> dict[str, Any]:
        if self._gym_release.taxi_masks_actions:
            return {"prob": 1.0, "action_mask": self.action_mask(int(self.s))}
        return super()._reset_info()

    def _render_text(self) -> str:
        rows = letters_of(self.desc)

        def mark(cell: tuple[int, int], code: str, blank: str = " ") -> None:
            line, place = rows[cell[0] + 1], 2 * cell[1] + 1
            line[place] = styled(blank if line[place] == " " else line[place], code)

        row, column, passenger, destination = self.decode(self.s)
        if passenger < _ABOARD:
            mark((row, column), _ON_YELLOW)
            mark(self.locs[passenger], _BOLD_BLUE)
        else:
            mark((row, column), _ON_GREEN, blank="_")
        mark(self.locs[destination], _MAGENTA)
        return joined(rows) + self._caption(_ACTIONS)

    def _draws_pictures(self) -> bool:
        return self._gym_release.taxi_draws_pictures

    def _borrow_picture(self) -> Any:
        return self._painter("toy_text.taxi:TaxiEnv").paint(
            WINDOW_SIZE, desc=self.desc, locs=self.locs, s=self.s, lastaction=self.lastaction
        )
