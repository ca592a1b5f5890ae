"""What comes from gymnasium-robotics: the models, the Hand envs, and two modules of gym's own."""

from __future__ import annotations

import contextlib
import io
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from ...errors import import_extra
from ...simulators.imports import offer_modules

_PURPOSE = "A Fetch or Hand env"
# These are unchanged since gym, where they were in gym.envs.robotics.
_KEPT = {"rotations": ".utils.rotations", "utils": ".utils.mujoco_py_utils"}


def engine() -> Any:
    """Import our mujoco_py only now, so that the classes can be named without mujoco."""
    offer_modules()
    return import_extra("mujoco_py", extra="robotics", purpose=_PURPOSE)


@cache
def imported(module: str = "") -> ModuleType:
    """Import a module of gymnasium-robotics, which then runs on our mujoco_py."""
    engine()
    # The package tells all who import it of its Adroit envs.
    with contextlib.redirect_stderr(io.StringIO()):
        return import_extra(f"gymnasium_robotics{module}", extra="robotics", purpose=_PURPOSE)


def load_model(path: str) -> Any:
    """Load a user's model by its absolute path, or one of gym's by a path like "fetch/push.xml"."""
    if Path(path).is_absolute():
        return engine().load_model_from_path(path)
    model = engine().load_model_from_path(Path(*imported().__path__, "envs", "assets", path))
    if Path(path).parts[0] == "fetch":  # gym did not enforce the ranges of the torso, head and arm.
        for joint in (name for name in model.joint_names if "finger" not in name):
            model.jnt_limited[model.joint_name2id(joint)] = False
    return model


def __getattr__(name: str) -> ModuleType:
    if name not in _KEPT:
        raise AttributeError(name)
    return imported(_KEPT[name])
