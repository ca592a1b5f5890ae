"""``PyMjData``: today's ``MjData``, with mujoco_py's accessors."""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING, Any

import mujoco
import numpy as np
from numpy.typing import ArrayLike

from ...errors import ArgumentError
from .errors import not_provided
from .model import PyMjModel

# For get_<kind>_<quantity>(name): what today's name of the array starts with, and the quantities.
_GETTERS = {
    "body": ("", "xpos xquat xmat xipos ximat"),
    "joint": ("", "xanchor xaxis"),
    "geom": ("geom_", "xpos xmat"),
    "site": ("site_", "xpos xmat"),
    "camera": ("cam_", "xpos xmat"),
    "light": ("light_", "xpos xdir"),
}
_JACOBIANS = {"body": mujoco.mj_jacBody, "geom": mujoco.mj_jacGeom, "site": mujoco.mj_jacSite}


class PyMjData(mujoco.MjData):  # type: ignore[misc]
    """A simulation's state, and all that follows from it.

    It has getters by name, such as ``get_body_xpos``, ``get_site_xmat`` and ``get_geom_xvelp``.
    Those for positions and orientations give views, which change with the simulation.
    """

    body_xpos = property(attrgetter("xpos"))
    body_xquat = property(attrgetter("xquat"))
    body_xmat = property(attrgetter("xmat"))

    def __init__(self, model: PyMjModel) -> None:
        super().__init__(model)
        self._model, self._ctrl = model, super().ctrl

    def __copy__(self, memo: object = None) -> PyMjData:
        twin = PyMjData(self._model)
        mujoco.mj_copyData(twin, self._model, self)
        return twin

    __deepcopy__ = __copy__

    @property
    def ctrl(self) -> Any:
        """The controls, or None if the model has no actuators, which old code tests for."""
        return self._ctrl if len(self._ctrl) else None

    @ctrl.setter
    def ctrl(self, values: ArrayLike) -> None:
        self._ctrl[:] = values

    @property
    def ten_J(self) -> np.ndarray:
        """The tendons' Jacobian, with a row for each tendon. Today's mujoco keeps it sparse."""
        model, values = self._model, super().ten_J
        if values.ndim == 2:
            return np.asarray(values)
        dense = np.zeros((model.ntendon, model.nv))
        layout = model.ten_J_rownnz, model.ten_J_rowadr, model.ten_J_colind
        mujoco.mju_sparse2dense(dense, values, *layout)
        return dense

    def get_sensor(self, name: str) -> np.float64:
        """Give the entry of ``sensordata`` at a sensor's id, as mujoco_py did for any sensor."""
        reading: np.float64 = np.float64(self.sensordata[self._model.sensor_name2id(name)])
        return reading

    def get_mocap_pos(self, name: str) -> np.ndarray:
        """Give a mocap body's position."""
        return np.asarray(self.mocap_pos[self._mocap_id(name)])

    def set_mocap_pos(self, name: str, value: ArrayLike) -> None:
        """Move a mocap body."""
        self.mocap_pos[self._mocap_id(name)] = value

    def get_mocap_quat(self, name: str) -> np.ndarray:
        """Give a mocap body's orientation."""
        return np.asarray(self.mocap_quat[self._mocap_id(name)])

    def set_mocap_quat(self, name: str, value: ArrayLike) -> None:
        """Turn a mocap body."""
        self.mocap_quat[self._mocap_id(name)] = value

    def get_joint_qpos(self, name: str) -> np.float64 | np.ndarray:
        """Give a joint's position: a number, or an array for a free or a ball joint."""
        return self.qpos[_index(self._model.get_joint_qpos_addr(name))]  # type: ignore[no-any-return]

    def set_joint_qpos(self, name: str, value: ArrayLike) -> None:
        """Set a joint's position."""
        _assign(self.qpos, self._model.get_joint_qpos_addr(name), value, name)

    def get_joint_qvel(self, name: str) -> np.float64 | np.ndarray:
        """Give a joint's velocity: a number, or an array for a free or a ball joint."""
        return self.qvel[_index(self._model.get_joint_qvel_addr(name))]  # type: ignore[no-any-return]

    def set_joint_qvel(self, name: str, value: ArrayLike) -> None:
        """Set a joint's velocity."""
        _assign(self.qvel, self._model.get_joint_qvel_addr(name), value, name)

    def _mocap_id(self, name: str) -> Any:
        return self._model.body_mocapid[self._model.body_name2id(name)]

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            raise not_provided("PyMjData", name)


def _index(address: int | tuple[int, int]) -> int | slice:
    return slice(*address) if isinstance(address, tuple) else address


def _assign(array: np.ndarray, address: Any, value: ArrayLike, joint: str) -> None:
    start, end = address if isinstance(address, tuple) else (address, address + 1)
    if np.size(value) != end - start:
        raise ArgumentError(
            f"The joint {joint!r} was given {np.size(value)} numbers. Give it {end - start}."
        )
    array[start:end] = np.ravel(value)


def _add_getter(kind: str, quantity: str, array_name: str) -> None:
    id_of, array_of = getattr(PyMjModel, f"{kind}_name2id"), attrgetter(array_name)
    is_matrix = quantity.endswith("mat")

    def get(data: PyMjData, name: str) -> Any:
        row = array_of(data)[id_of(data._model, name)]
        return row.reshape(3, 3) if is_matrix else row

    setattr(PyMjData, f"get_{kind}_{quantity}", get)


def _add_motion(kind: str, letter: str) -> None:
    """Add the Jacobians and velocities of positions ("p") or of rotations ("r")."""
    id_of = getattr(PyMjModel, f"{kind}_name2id")

    def jacobian(data: PyMjData, id: int, out: np.ndarray | None = None) -> np.ndarray:
        flat = np.zeros(3 * data._model.nv) if out is None else out
        rows = flat.reshape(3, -1)
        _JACOBIANS[kind](data._model, data, *((rows, None) if letter == "p" else (None, rows)), id)
        return flat

    def get_jacobian(data: PyMjData, name: str, *out: Any, **named_out: Any) -> np.ndarray:
        return jacobian(data, id_of(data._model, name), *out, *named_out.values())

    def get_velocity(data: PyMjData, name: str) -> Any:
        return get_jacobian(data, name).reshape(3, -1) @ data.qvel

    def jacobians(data: PyMjData) -> np.ndarray:
        return np.array([jacobian(data, id) for id in range(getattr(data._model, f"n{kind}"))])

    def velocities(data: PyMjData) -> Any:
        return jacobians(data).reshape(-1, 3, data._model.nv) @ data.qvel

    setattr(PyMjData, f"get_{kind}_jac{letter}", get_jacobian)
    setattr(PyMjData, f"get_{kind}_xvel{letter}", get_velocity)
    setattr(PyMjData, f"{kind}_jac{letter}", property(jacobians))
    setattr(PyMjData, f"{kind}_xvel{letter}", property(velocities))


for _kind, (_prefix, _quantities) in _GETTERS.items():
    for _quantity in _quantities.split():
        _add_getter(_kind, _quantity, _prefix + _quantity)
for _kind in _JACOBIANS:
    _add_motion(_kind, "p")
    _add_motion(_kind, "r")
