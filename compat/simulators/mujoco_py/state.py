"""``MjSimState``: a snapshot of a simulation."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from .sim import MjSim


class MjSimState(NamedTuple):
    """``act`` is None if no actuator has a state. ``udd_state`` is always an empty dict."""

    time: float
    qpos: np.ndarray
    qvel: np.ndarray
    act: np.ndarray | None
    udd_state: dict[str, object]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MjSimState) and np.array_equal(self.flatten(), other.flatten())

    def __ne__(self, other: object) -> bool:
        return not self == other

    def flatten(self) -> np.ndarray:
        """Give the time, the positions, the velocities and ``act`` in one array."""
        act = () if self.act is None else self.act
        return np.concatenate(([self.time], self.qpos, self.qvel, act))

    @staticmethod
    def from_flattened(array: np.ndarray, sim: MjSim) -> MjSimState:
        """Undo ``flatten``."""
        model = sim.model
        time, qpos, qvel, act, _ = np.split(array, np.cumsum([1, model.nq, model.nv, model.na]))
        return MjSimState(time[0], qpos, qvel, act if model.na else None, {})
