"""The -v4 robots: the earlier versions' tasks, with the physics of mujoco 2.3."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import v2, v3
from .robot import constructor
from .v3 import mass_center as mass_center


class HalfCheetahEnv(v3.HalfCheetahEnv):
    """Run on two legs, in a plane."""

    _uses_mujoco_py = False
    __init__ = constructor(**v3.HALF_CHEETAH)


class SwimmerEnv(v3.SwimmerEnv):
    """Swim with three links."""

    _uses_mujoco_py = False
    __init__ = constructor(**v3.SWIMMER)


class HopperEnv(v3.HopperEnv):
    """Hop on one leg."""

    _uses_mujoco_py = False
    __init__ = constructor(**v3.HOPPER)


class Walker2dEnv(v3.Walker2dEnv):
    """Walk on two legs, in a plane."""

    _uses_mujoco_py = False
    __init__ = constructor(**v3.WALKER)


class AntEnv(v3.AntEnv):
    """Walk on four legs. Contact forces are observed, and charged for, only on request."""

    _uses_mujoco_py = False
    _use_contact_forces: bool
    __init__ = constructor(
        **{"xml_file": "ant.xml", "ctrl_cost_weight": 0.5, "use_contact_forces": False} | v3.ANT
    )

    def _count_values(self) -> int:
        return super()._count_values() - (0 if self._use_contact_forces else 84)

    def _get_obs(self) -> Any:
        if self._use_contact_forces:
            return super()._get_obs()
        return np.concatenate((self._observed_positions(), self.sim.data.qvel))

    def _cost_and_info(self, action: Any) -> tuple[Any, dict[str, Any]]:
        effort = self.control_cost(action)
        if not self._use_contact_forces:
            return effort, {"reward_ctrl": -effort}
        impact = self.contact_cost
        return effort + impact, {"reward_ctrl": -impact}  # gym reported it under this key.


class HumanoidEnv(v3.HumanoidEnv):
    """Walk upright, with no charge for impacts."""

    _uses_mujoco_py = _charges_for_impacts = False
    __init__ = constructor(**{k: v for k, v in v3.HUMANOID.items() if "contact" not in k})


class HumanoidStandupEnv(v2.HumanoidStandupEnv):
    """Get up from the floor."""

    _uses_mujoco_py = False


class InvertedPendulumEnv(v2.InvertedPendulumEnv):
    """Balance a pole on a cart."""

    _uses_mujoco_py = False


class InvertedDoublePendulumEnv(v2.InvertedDoublePendulumEnv):
    """Balance two poles on a cart."""

    _uses_mujoco_py = False


class ReacherEnv(v2.ReacherEnv):
    """Touch a target with a two-jointed arm."""

    _uses_mujoco_py = False


class PusherEnv(v2.PusherEnv):
    """Push a cylinder to a goal."""

    _uses_mujoco_py = False
