"""gym's MuJoCo envs, on Gymnasium's v4, which kept their observations and rewards."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

import numpy as np

from .base import BorrowedEnv, modern_class


class _MujocoEnv(BorrowedEnv):
    _module: str
    _version = 4

    def __init__(self, render_mode: Any = None, **arguments: Any) -> None:
        name = next(cls.__name__ for cls in type(self).__mro__ if "_module" in vars(cls))
        path = f"gymnasium.envs.mujoco.{self._module}_v{self._version}:{name}"
        modern = modern_class(path, "gymnasium[mujoco]")(render_mode="rgb_array", **arguments)
        self._borrow(
            modern,
            render_mode,
            f"{name} is Gymnasium's v{self._version} on today's MuJoCo, whose physics differ.",
        )

    @property
    def sim(self) -> Any:
        """The ``model`` and ``data``, where mujoco-py kept them."""
        return SimpleNamespace(model=self._modern.model, data=self._modern.data)

    def _new_action(self, action: Any) -> Any:
        return np.asarray(action).reshape(self.action_space.shape)


class AntEnv(_MujocoEnv):
    """Walk on four legs. Before v4 the observation had the contact forces."""

    _module = "ant"

    def __init__(self, use_contact_forces: bool = True, **arguments: Any) -> None:
        super().__init__(use_contact_forces=use_contact_forces, **arguments)


class HalfCheetahEnv(_MujocoEnv):
    """Run on two legs, in a plane."""

    _module = "half_cheetah"


class HopperEnv(_MujocoEnv):
    """Hop on one leg."""

    _module = "hopper"


class HumanoidEnv(_MujocoEnv):
    """Walk upright."""

    _module = "humanoid"


class HumanoidStandupEnv(_MujocoEnv):
    """Get up from the floor."""

    _module = "humanoidstandup"


class InvertedDoublePendulumEnv(_MujocoEnv):
    """Balance two poles on a cart."""

    _module = "inverted_double_pendulum"


class InvertedPendulumEnv(_MujocoEnv):
    """Balance a pole on a cart."""

    _module = "inverted_pendulum"


class PusherEnv(_MujocoEnv):
    """Push an object to a goal. Gymnasium's v4 does not run on MuJoCo 3."""

    _module, _version = "pusher", 5


class ReacherEnv(_MujocoEnv):
    """Touch a target with a two-jointed arm."""

    _module = "reacher"


class SwimmerEnv(_MujocoEnv):
    """Swim with three links."""

    _module = "swimmer"


class Walker2dEnv(_MujocoEnv):
    """Walk on two legs, in a plane."""

    _module = "walker2d"
