"""Private copies of Gymnasium's Box2D modules, whose terrain, tracks and cars are still gym's.

A copy serves as gym's module of the same name. So a constant that a user sets there reaches both
its functions and ours, and Gymnasium's own envs are not affected.
"""

from __future__ import annotations

import importlib.util
from functools import cache
from types import ModuleType
from typing import Any

import gymnasium

from ... import seeding, spaces
from ...errors import MissingExtraError
from ..ezpickle import EzPickle

_CLASSES = {
    "lunar_lander": "LunarLander",
    "bipedal_walker": "BipedalWalker",
    "car_racing": "CarRacing",
    "car_dynamics": "Car",
}


@cache
def private_copy(name: str) -> Any:
    """Import one of the modules a second time. Its class stays at hand as ``_gymnasium_class``."""
    try:
        spec: Any = importlib.util.find_spec(f"gymnasium.envs.box2d.{name}")
        module: ModuleType = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    except (ImportError, gymnasium.error.DependencyNotInstalled) as error:
        raise MissingExtraError(
            "This env needs Box2D and pygame, which could not both be imported. "
            "Install them with: pip install 'gym-compat[box2d]'"
        ) from error
    names = vars(module)
    names["_gymnasium_class"] = names[_CLASSES[name]]
    # `from gym.envs.box2d.lunar_lander import *` must not hand out Gymnasium under gym's names.
    names.pop("gym", None)
    names.update(spaces=spaces, seeding=seeding, EzPickle=EzPickle)
    if name == "car_racing":
        from .car_dynamics import Car

        names.update(Car=Car, ROAD_COLOR=[0.4, 0.4, 0.4])
    return module


class GymnasiumView:
    """Our env as ``self`` for a method of Gymnasium's class, with some attributes held fixed."""

    def __init__(self, env: Any, module: Any, **fixed: Any) -> None:
        vars(self).update(fixed, _env=env, _gym_module=module)

    @property  # type: ignore[misc]
    def __class__(self) -> Any:  # For the method's super().
        return self._gym_module._gymnasium_class

    def __getattr__(self, name: str) -> Any:
        return getattr(self._env, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in vars(self):
            setattr(self._env, name, value)
