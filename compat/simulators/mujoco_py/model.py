"""``PyMjModel``: today's ``MjModel``, with mujoco_py's lookups by name."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import mujoco
import numpy as np

from ...errors import CompatValueError
from .errors import not_provided

_OBJECT = mujoco.mjtObj
# For each kind of named element: its type, and the model's count of it.
_KINDS = {
    "actuator": (_OBJECT.mjOBJ_ACTUATOR, "nu"),
    "body": (_OBJECT.mjOBJ_BODY, "nbody"),
    "camera": (_OBJECT.mjOBJ_CAMERA, "ncam"),
    "geom": (_OBJECT.mjOBJ_GEOM, "ngeom"),
    "joint": (_OBJECT.mjOBJ_JOINT, "njnt"),
    "light": (_OBJECT.mjOBJ_LIGHT, "nlight"),
    "mesh": (_OBJECT.mjOBJ_MESH, "nmesh"),
    "sensor": (_OBJECT.mjOBJ_SENSOR, "nsensor"),
    "site": (_OBJECT.mjOBJ_SITE, "nsite"),
    "tendon": (_OBJECT.mjOBJ_TENDON, "ntendon"),
}
# How many numbers a free joint and a ball joint have in qpos and in qvel. Other joints have one.
_FREE, _BALL = int(mujoco.mjtJoint.mjJNT_FREE), int(mujoco.mjtJoint.mjJNT_BALL)
_POSITIONS, _VELOCITIES = {_FREE: 7, _BALL: 4}, {_FREE: 6, _BALL: 3}
_TODAYS_EQ_DATA = mujoco.MjModel.eq_data


class PyMjModel(mujoco.MjModel):  # type: ignore[misc]
    """A compiled model. The package mujoco's own functions accept it too.

    For each of bodies, joints, geoms, sites, lights, cameras, actuators, sensors, tendons and
    meshes it has attributes like ``body_names``, ``body_name2id(name)`` and ``body_id2name(id)``.
    """

    _xml: str | None = None
    _old_eq_data: np.ndarray | None = None

    @classmethod
    def _from_mjb(cls, mjb: bytes) -> PyMjModel:
        model: PyMjModel = cls.__new__(cls)
        model.__setstate__(mjb)
        return model

    def __reduce__(self) -> tuple[Any, ...]:
        self._store_eq_data()
        return _restore, (self.get_mjb(), self._xml)

    def __copy__(self, memo: object = None) -> PyMjModel:
        return _restore(*self.__reduce__()[1])

    __deepcopy__ = __copy__

    def get_mjb(self) -> bytes:
        """Give the model in the installed mujoco's binary format."""
        return bytes(mujoco.MjModel.__getstate__(self))

    def get_xml(self) -> str:
        """Give the XML that was loaded, in one piece. Later changes to arrays are not in it."""
        if self._xml is None:
            raise CompatValueError("This model came from an MJB file. Load its XML instead.")
        return self._xml

    def get_joint_qpos_addr(self, name: str) -> int | tuple[int, int]:
        """Give a joint's index in ``qpos``; for a free or a ball joint, its start and end."""
        return self._address(name, self.jnt_qposadr, _POSITIONS)

    def get_joint_qvel_addr(self, name: str) -> int | tuple[int, int]:
        """Give a joint's index in ``qvel``; for a free or a ball joint, its start and end."""
        return self._address(name, self.jnt_dofadr, _VELOCITIES)

    def _address(
        self, name: str, starts: np.ndarray, sizes: dict[int, int]
    ) -> int | tuple[int, int]:
        joint = self.joint_name2id(name)
        start, size = int(starts[joint]), sizes.get(self.jnt_type[joint])
        return start if size is None else (start, start + size)

    @property
    def eq_active(self) -> np.ndarray:
        """Which equality constraints hold. ``MjSim`` hands this on to its data."""
        return np.asarray(self.eq_active0)

    @property
    def eq_data(self) -> np.ndarray:
        """The seven numbers of each equality constraint. A weld's now come after an anchor."""
        if self._old_eq_data is None:
            self._old_eq_data = np.take_along_axis(self._todays_eq_data, self._eq_columns, 1)
        return self._old_eq_data

    @cached_property
    def _todays_eq_data(self) -> np.ndarray:
        return np.asarray(_TODAYS_EQ_DATA.__get__(self))

    @cached_property
    def _eq_columns(self) -> np.ndarray:
        is_weld = self.eq_type == int(mujoco.mjtEq.mjEQ_WELD)
        return np.asarray(np.arange(7) + 3 * is_weld[:, None])

    def _store_eq_data(self) -> None:
        if self._old_eq_data is not None:
            np.put_along_axis(self._todays_eq_data, self._eq_columns, self._old_eq_data, 1)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            raise not_provided("PyMjModel", name)


def _restore(mjb: bytes, xml: str | None) -> PyMjModel:
    model = PyMjModel._from_mjb(mjb)
    model._xml = xml
    return model


def _add_lookups(kind: str, object_type: mujoco.mjtObj, count: str) -> None:
    by_id, by_name = f"_{kind}_id2name", f"_{kind}_name2id"

    def names_by_id(model: PyMjModel) -> dict[int, str | None]:
        ids = range(getattr(model, count))
        return {id: mujoco.mj_id2name(model, object_type, id) or None for id in ids}

    def ids_by_name(model: PyMjModel) -> dict[str, int]:
        return {name: id for id, name in getattr(model, by_id).items() if name}

    def names(model: PyMjModel) -> tuple[str, ...]:
        return tuple(getattr(model, by_name))

    def name2id(model: PyMjModel, name: str) -> Any:
        try:
            return getattr(model, by_name)[name]
        except KeyError:
            raise CompatValueError(
                f"The model has no {kind} named {name!r}. Choose from {names(model)}."
            ) from None

    def id2name(model: PyMjModel, id: int) -> Any:
        try:
            return getattr(model, by_id)[id]
        except KeyError:
            raise CompatValueError(
                f"The model has no {kind} with the id {id}. It has {getattr(model, count)} of them."
            ) from None

    for name, build in {by_id: names_by_id, by_name: ids_by_name, f"{kind}_names": names}.items():
        attribute = cached_property(build)
        attribute.__set_name__(PyMjModel, name)
        setattr(PyMjModel, name, attribute)
    setattr(PyMjModel, f"{kind}_name2id", name2id)
    setattr(PyMjModel, f"{kind}_id2name", id2name)


for _kind, _details in _KINDS.items():
    _add_lookups(_kind, *_details)
