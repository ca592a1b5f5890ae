"""The -v3 robots, whose weights and limits are arguments."""

from __future__ import annotations

import math
from typing import Any, ClassVar

import numpy as np

from ...core import PerRelease
from .robot import Robot, constructor, squared_sum
from .v2 import humanoid_forces

_LAST = {"exclude_current_positions_from_observation": True}


def _healthy(reward: float) -> dict[str, Any]:
    return {"healthy_reward": reward, "terminate_when_unhealthy": True}


# Each robot's parameters after xml_file, in order, with their defaults.
HALF_CHEETAH = dict(forward_reward_weight=1.0, ctrl_cost_weight=0.1, reset_noise_scale=0.1, **_LAST)
SWIMMER = {**HALF_CHEETAH, "ctrl_cost_weight": 1e-4}
HOPPER = dict(
    forward_reward_weight=1.0,
    ctrl_cost_weight=1e-3,
    **_healthy(1.0),
    healthy_state_range=(-100.0, 100.0),
    healthy_z_range=(0.7, math.inf),
    healthy_angle_range=(-0.2, 0.2),
    reset_noise_scale=5e-3,
    **_LAST,
)
WALKER = {**HOPPER, "healthy_z_range": (0.8, 2.0), "healthy_angle_range": (-1.0, 1.0)}
del WALKER["healthy_state_range"]
ANT = dict(
    ctrl_cost_weight=0.5,
    contact_cost_weight=5e-4,
    **_healthy(1.0),
    healthy_z_range=(0.2, 1.0),
    contact_force_range=(-1.0, 1.0),
    reset_noise_scale=0.1,
    **_LAST,
)
HUMANOID = dict(
    forward_reward_weight=1.25,
    ctrl_cost_weight=0.1,
    contact_cost_weight=5e-7,
    contact_cost_range=(-math.inf, 10.0),
    **_healthy(5.0),
    healthy_z_range=(1.0, 2.0),
    reset_noise_scale=1e-2,
    **_LAST,
)


def mass_center(model: Any, sim: Any) -> Any:
    """Give the x and y coordinates of the model's centre of mass, from a sim or from its data."""
    data = sim if hasattr(sim, "xipos") else sim.data
    return model.body_mass @ data.xipos[:, :2] / model.body_mass.sum()


def _is_within(value: Any, bounds: Any) -> Any:
    return bounds[0] < value < bounds[1]


class _AdjustableRobot(Robot):
    _location_size: ClassVar[int]  # How many of the first positions say where the robot is.
    _forward_reward_weight: float
    _ctrl_cost_weight: float
    _reset_noise_scale: float
    _exclude_current_positions_from_observation: bool

    def control_cost(self, action: Any) -> Any:
        """Give the charge for an action."""
        return self._ctrl_cost_weight * squared_sum(action)

    def reset_model(self) -> Any:
        """Start near rest."""
        return self._start_near_rest(self._reset_noise_scale)

    def _observed_positions(self) -> Any:
        is_excluded = self._exclude_current_positions_from_observation
        return self.sim.data.qpos[self._location_size if is_excluded else 0 :]

    def _count_values(self) -> int:
        is_excluded = self._exclude_current_positions_from_observation
        return self._observed_values + (0 if is_excluded else self._location_size)

    def _get_obs(self) -> Any:
        return np.concatenate((self._observed_positions(), self.sim.data.qvel))

    def _move_along_x(self, action: Any) -> dict[str, Any]:
        before = self.sim.data.qpos[0]
        self.do_simulation(action, self.frame_skip)
        after = self.sim.data.qpos[0]
        return {"x_position": after, "x_velocity": (after - before) / self.dt}

    def _place_on_floor(self) -> Any:
        return self.sim.data.qpos[:2]

    def _move_over_the_floor(self, action: Any) -> dict[str, Any]:
        x_before, y_before = self._place_on_floor()
        self.do_simulation(action, self.frame_skip)
        (x, y), dt = self._place_on_floor(), self.dt
        return {
            "x_position": x,
            "y_position": y,
            "distance_from_origin": np.sqrt(x * x + y * y),
            "x_velocity": (x - x_before) / dt,
            "y_velocity": (y - y_before) / dt,
        }


class HalfCheetahEnv(_AdjustableRobot):
    """Run on two legs, in a plane."""

    _asset_name, _frames_per_step, _observed_values, _location_size = "half_cheetah.xml", 5, 17, 1
    _velocity_noise_is_normal = True
    _camera_settings: ClassVar = {"distance": 4.0}
    __init__ = constructor(xml_file=_asset_name, **HALF_CHEETAH)

    def step(self, action: Any) -> Any:
        """Reward speed, less the effort."""
        info = self._move_along_x(action)
        run, effort = self._forward_reward_weight * info["x_velocity"], -self.control_cost(action)
        info.update(reward_run=run, reward_ctrl=effort)
        return self._step_result(self._get_obs(), run + effort, False, info)


class SwimmerEnv(_AdjustableRobot):
    """Swim with three links."""

    _asset_name, _frames_per_step, _observed_values, _location_size = "swimmer.xml", 4, 8, 2
    _camera_settings: ClassVar = {}
    __init__ = constructor(xml_file=_asset_name, **SWIMMER)

    def step(self, action: Any) -> Any:
        """Reward speed, less the effort."""
        motion = self._move_over_the_floor(action)
        forward = self._forward_reward_weight * motion["x_velocity"]
        effort = -self.control_cost(action)
        info = {"reward_fwd": forward, "reward_ctrl": effort, **motion, "forward_reward": forward}
        return self._step_result(self._get_obs(), forward + effort, False, info)


class _FallingRobot(_AdjustableRobot):
    _healthy_reward: float
    _terminate_when_unhealthy: bool
    _healthy_z_range: tuple[float, float]
    is_healthy: Any

    @property
    def healthy_reward(self) -> float:
        """The reward for this step's survival."""
        return float(self._terminate_when_unhealthy or self.is_healthy) * self._healthy_reward

    def _ends_unhealthy(self) -> bool:
        return bool(self._terminate_when_unhealthy) and not self.is_healthy

    # Unlike bare properties, these leave a subclass free to assign the name that gym did not use.
    done: Any = PerRelease(property(_ends_unhealthy), envs_step_in_five_values=None)
    terminated: Any = PerRelease(property(_ends_unhealthy))

    def _result_with_health(self, reward: Any, info: dict[str, Any]) -> Any:
        has_ended = self.terminated if self._gym_release.envs_step_in_five_values else self.done
        return self._step_result(self._get_obs(), reward, has_ended, info)


class _UprightRobot(_FallingRobot):
    _frames_per_step, _location_size = 4, 1
    _healthy_angle_range: tuple[float, float]

    def _stands_within_limits(self) -> Any:
        z, angle = self.sim.data.qpos[1:3]
        return _is_within(z, self._healthy_z_range) and _is_within(angle, self._healthy_angle_range)

    def _get_obs(self) -> Any:
        return np.concatenate((self._observed_positions(), self.sim.data.qvel.clip(-10, 10)))

    def step(self, action: Any) -> Any:
        """Reward speed and staying up, less the effort."""
        info = self._move_along_x(action)
        forward = self._forward_reward_weight * info["x_velocity"]
        return self._result_with_health(
            forward + self.healthy_reward - self.control_cost(action), info
        )


class HopperEnv(_UprightRobot):
    """Hop on one leg."""

    _asset_name, _observed_values = "hopper.xml", 11
    _healthy_state_range: tuple[float, float]
    _camera_settings: ClassVar = {
        "trackbodyid": 2,
        "distance": 3.0,
        "lookat": np.array([0, 0, 1.15]),
        "elevation": -20.0,
    }
    __init__ = constructor(xml_file=_asset_name, **HOPPER)

    @property
    def is_healthy(self) -> bool:
        """Whether the hopper is upright, with every angle and speed in range."""
        state, (least, most) = self.state_vector()[2:], self._healthy_state_range
        return bool(self._stands_within_limits() and least < state.min() and state.max() < most)


class Walker2dEnv(_UprightRobot):
    """Walk on two legs, in a plane."""

    _asset_name, _observed_values = "walker2d.xml", 17
    _camera_settings: ClassVar = {**HopperEnv._camera_settings, "distance": 4.0}
    __init__ = constructor(xml_file=_asset_name, **WALKER)
    is_healthy = property(_UprightRobot._stands_within_limits, doc="Whether the walker is upright.")


class AntEnv(_FallingRobot):
    """Walk on four legs. Under MuJoCo 2 the 84 contact forces in the observation were zero."""

    _asset_name, _frames_per_step, _observed_values, _location_size = "ant.xml", 5, 111, 2
    _velocity_noise_is_normal = True
    _contact_cost_weight: float
    _contact_force_range: tuple[float, float]
    _camera_settings: ClassVar = {"distance": 4.0}
    __init__ = constructor(xml_file=_asset_name, **ANT)

    @property
    def contact_forces(self) -> Any:
        """The external force and torque on each body, clipped."""
        return self.sim.data.cfrc_ext.clip(*self._contact_force_range)

    @property
    def contact_cost(self) -> Any:
        """The charge for this step's impacts."""
        return self._contact_cost_weight * squared_sum(self.contact_forces)

    @property
    def is_healthy(self) -> Any:
        """Whether the torso is at a walking height."""
        state, (lowest, highest) = self.state_vector(), self._healthy_z_range
        return np.isfinite(state).all() and lowest <= state[2] <= highest

    def _place_on_floor(self) -> Any:
        return self.get_body_com("torso")[:2]

    def _get_obs(self) -> Any:
        return np.concatenate(
            (self._observed_positions(), self.sim.data.qvel, self.contact_forces.ravel())
        )

    def _cost_and_info(self, action: Any) -> tuple[Any, dict[str, Any]]:
        """Give the total charge, and its entries in ``info``."""
        effort, impact = self.control_cost(action), self.contact_cost
        return effort + impact, {"reward_ctrl": -effort, "reward_contact": -impact}

    def step(self, action: Any) -> Any:
        """Reward speed and survival, less the effort and the impacts."""
        motion = self._move_over_the_floor(action)
        forward, alive = motion["x_velocity"], self.healthy_reward
        cost, charges = self._cost_and_info(action)
        info = {"reward_forward": forward, **charges, "reward_survive": alive, **motion}
        return self._result_with_health(forward + alive - cost, {**info, "forward_reward": forward})


class HumanoidEnv(_FallingRobot):
    """Walk upright."""

    _asset_name, _frames_per_step, _observed_values, _location_size = "humanoid.xml", 5, 376, 2
    _charges_for_impacts = True
    _contact_cost_weight: float
    _contact_cost_range: tuple[float, float]
    _camera_settings: ClassVar = {
        "trackbodyid": 1,
        "distance": 4.0,
        "lookat": np.array([0, 0, 2.0]),
        "elevation": -20.0,
    }
    __init__: Any = PerRelease(
        constructor(xml_file=_asset_name, **HUMANOID | {"forward_reward_weight": 0.25}),
        humanoid_speed_is_per_step=constructor(xml_file=_asset_name, **HUMANOID),
    )

    def control_cost(self, action: Any) -> Any:
        """Give the charge for the control that was last applied, whatever ``action`` is."""
        return super().control_cost(self.sim.data.ctrl)

    @property
    def contact_cost(self) -> Any:
        """The charge for this step's impacts."""
        cost = self._contact_cost_weight * squared_sum(self.sim.data.cfrc_ext)
        return cost.clip(*self._contact_cost_range)

    @property
    def is_healthy(self) -> Any:
        """Whether the torso is at a walking height."""
        return _is_within(self.sim.data.qpos[2], self._healthy_z_range)

    def _place_on_floor(self) -> Any:
        return mass_center(self.model, self.sim.data)

    def _get_obs(self) -> Any:
        data = self.sim.data
        return np.concatenate((self._observed_positions(), data.qvel, *humanoid_forces(data)))

    def step(self, action: Any) -> Any:
        """Reward the speed of the centre of mass and survival, less the effort and the impacts."""
        motion = self._move_over_the_floor(action)
        if self._uses_mujoco_py and not self._gym_release.humanoid_speed_is_per_step:
            motion["x_velocity"] *= self.frame_skip
        forward = self._forward_reward_weight * motion["x_velocity"]
        rewards = {
            "reward_linvel": forward,
            "reward_quadctrl": -self.control_cost(action),
            "reward_alive": self.healthy_reward,
        }
        if self._charges_for_impacts:
            rewards["reward_impact"] = -self.contact_cost
        return self._result_with_health(
            sum(rewards.values()), {**rewards, **motion, "forward_reward": forward}
        )
