"""What gym's own robots share: a constructor, noise at reset, and the camera."""

from __future__ import annotations

import importlib
from collections.abc import Collection
from inspect import Parameter, Signature, signature
from typing import Any, ClassVar

import numpy as np

from ...deprecations import catalogue, warn
from ...errors import CompatTypeError
from ...spaces import Box
from ..ezpickle import EzPickle
from .mujoco_env import MujocoEnv, MuJocoPyEnv

_VIEW = ("render_mode", "width", "height", "camera_id", "camera_name", "rgb_rendering_tracking")


def constructor(**defaults: Any) -> Any:
    """Make an ``__init__`` that keeps each argument under its name, after an underscore."""
    names = [Parameter("self", Parameter.POSITIONAL_OR_KEYWORD)]
    names += [Parameter(n, Parameter.POSITIONAL_OR_KEYWORD, default=v) for n, v in defaults.items()]
    rest = [name for name in ("xml_file", *_VIEW) if name not in defaults]
    accepted = Signature(names + [Parameter(n, Parameter.KEYWORD_ONLY, default=None) for n in rest])

    def __init__(self: Robot, *args: Any, **kwargs: Any) -> None:
        try:
            given = accepted.bind(self, *args, **kwargs).arguments
        except TypeError as error:
            raise CompatTypeError(
                f"{type(self).__name__}() {error}. Its parameters are {[*defaults, *rest]}."
            ) from None
        EzPickle.__init__(self, *args, **kwargs)
        for name, default in defaults.items():
            setattr(self, f"_{name}", given.get(name, default))
        view = {name: given[name] for name in _VIEW if name in given}
        if self._gym_release.mujoco_is_told_its_spaces:
            view["observation_space"] = Box(-np.inf, np.inf, (self._count_values(),), np.float64)
        model_path = given.get("xml_file") or self._asset_name
        MujocoEnv.__init__(self, model_path, self._frames_per_step, **view)

    __init__.__signature__ = accepted  # type: ignore[attr-defined]
    return __init__


def version_taking(name: str, arguments: Collection[str], first: int = 2) -> Any:
    """Give a robot's earliest class, from the version ``first``, that has these parameters."""
    for version in range(max(first, 2), 5):
        robot = getattr(importlib.import_module(f".v{version}", __package__), name, None)
        if robot and set(arguments) <= signature(robot.__init__).parameters.keys():
            return robot
    return None


def squared_sum(values: Any) -> Any:
    """Add up squares in their own precision, and widen the sum, as NumPy 1 did at its next use."""
    return np.float64(np.square(values).sum())


class Robot(MuJocoPyEnv, EzPickle):
    """Its settings are class attributes, since subclasses often skip a robot's ``__init__``."""

    _asset_name: ClassVar[str]
    _frames_per_step: ClassVar[int]
    _observed_values: ClassVar[int]
    _velocity_noise_is_normal: ClassVar[bool] = False
    # Attributes of the camera, its distance in "extents" of the model, or the "height" it looks at.
    _camera_settings: ClassVar[dict[str, Any]] = {}

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        """Give a later version of the robot if only that has these arguments, as 0.1.0 allowed."""
        if kwargs and cls.__module__.rpartition(".")[0] == __package__:
            later = version_taking(cls.__name__, kwargs, int(cls.__module__[-1]))
            if later not in (cls, None):
                version = later.__module__[-2:]
                note = f"This is the -{version} robot, since only that takes {sorted(kwargs)}."
                warn(catalogue.SIMULATION_DIFFERS, note)
                return later(*args, **kwargs)
        return super().__new__(cls)

    def _count_values(self) -> int:
        return self._observed_values

    def _get_obs(self) -> Any:
        raise NotImplementedError

    def _start_near_rest(self, noise: float) -> Any:
        random, model = self.np_random, self.model
        qpos = self.init_qpos + random.uniform(-noise, noise, model.nq)
        if self._velocity_noise_is_normal:
            qvel = self.init_qvel + noise * random.standard_normal(model.nv)
        else:
            qvel = self.init_qvel + random.uniform(-noise, noise, model.nv)
        self.set_state(qpos, qvel)
        return self._get_obs()

    def viewer_setup(self) -> None:
        """Place the camera."""
        for name, value in self._camera_settings.items():
            if name == "extents":
                name, value = "distance", value * self.model.stat.extent
            elif name == "height":
                name, value = "lookat", [*self.viewer.cam.lookat[:2], value]
            setattr(self.viewer.cam, name, value)
