"""``mujoco_py.functions``: MuJoCo's C functions, with the arguments that they take today."""

from __future__ import annotations

from typing import Any

import mujoco

from .data import PyMjData
from .errors import not_provided
from .model import PyMjModel
from .sim import MjSim


def mj_step(model: PyMjModel, data: PyMjData) -> None:
    """Advance by one timestep, as ``MjSim.step`` does."""
    _sim_of(model, data).step()


def mj_forward(model: PyMjModel, data: PyMjData) -> None:
    """Compute all that follows from the state, as ``MjSim.forward`` does."""
    _sim_of(model, data).forward()


def _sim_of(model: PyMjModel, data: PyMjData) -> MjSim:
    sim: MjSim | None = vars(data).get("_sim")
    if sim is None or sim.model is not model:
        sim = data._sim = MjSim(model, data)
    return sim


def __getattr__(name: str) -> Any:
    if name.startswith("mj") and hasattr(mujoco, name):
        return getattr(mujoco, name)
    raise not_provided("functions", name)
