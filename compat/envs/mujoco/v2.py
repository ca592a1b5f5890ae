"""The -v2 robots, whose weights and limits are fixed."""

from __future__ import annotations

from typing import Any, ClassVar

import numpy as np

from .robot import Robot, constructor, squared_sum


def mass_center(model: Any, sim: Any) -> Any:
    """Give the x coordinate of the model's centre of mass."""
    return model.body_mass @ sim.data.xipos[:, 0] / model.body_mass.sum()


class _FixedRobot(Robot):
    __init__ = constructor()

    def _speed_under(self, action: Any) -> Any:
        """Simulate one step, and give the speed along x."""
        before = self.sim.data.qpos[0]
        self.do_simulation(action, self.frame_skip)
        return (self.sim.data.qpos[0] - before) / self.dt


class HalfCheetahEnv(_FixedRobot):
    """Run on two legs, in a plane."""

    _asset_name, _frames_per_step, _observed_values = "half_cheetah.xml", 5, 17
    _velocity_noise_is_normal = True
    _camera_settings: ClassVar = {"extents": 0.5}

    def step(self, action: Any) -> Any:
        """Reward speed, less the effort."""
        run, effort = self._speed_under(action), -0.1 * squared_sum(action)
        info = {"reward_run": run, "reward_ctrl": effort}
        return self._step_result(self._get_obs(), run + effort, False, info)

    def _get_obs(self) -> Any:
        data = self.sim.data
        return np.concatenate((data.qpos[1:], data.qvel))

    def reset_model(self) -> Any:
        """Start near rest."""
        return self._start_near_rest(0.1)


class SwimmerEnv(_FixedRobot):
    """Swim with three links."""

    _asset_name, _frames_per_step, _observed_values = "swimmer.xml", 4, 8

    def step(self, a: Any) -> Any:
        """Reward speed, less the effort."""
        forward, effort = self._speed_under(a), -1e-4 * squared_sum(a)
        info = {"reward_fwd": forward, "reward_ctrl": effort}
        return self._step_result(self._get_obs(), forward + effort, False, info)

    def _get_obs(self) -> Any:
        data = self.sim.data
        return np.concatenate((data.qpos[2:], data.qvel))

    def reset_model(self) -> Any:
        """Start near rest."""
        return self._start_near_rest(0.1)


class _UprightRobot(_FixedRobot):
    def _stands_within_limits(self, height: float, angle: float) -> Any:
        raise NotImplementedError

    def step(self, a: Any) -> Any:
        """Reward speed and staying up, less the effort."""
        reward = self._speed_under(a) + 1.0 - 1e-3 * squared_sum(a)
        has_fallen = not self._stands_within_limits(*self.sim.data.qpos[1:3])
        return self._step_result(self._get_obs(), reward, has_fallen, {})

    def _get_obs(self) -> Any:
        data = self.sim.data
        return np.concatenate((data.qpos[1:], data.qvel.clip(-10, 10)))

    def reset_model(self) -> Any:
        """Start near rest."""
        return self._start_near_rest(0.005)


class HopperEnv(_UprightRobot):
    """Hop on one leg."""

    _asset_name, _frames_per_step, _observed_values = "hopper.xml", 4, 11
    _camera_settings: ClassVar = {
        "trackbodyid": 2,
        "extents": 0.75,
        "height": 1.15,
        "elevation": -20,
    }

    def _stands_within_limits(self, height: float, angle: float) -> Any:
        return height > 0.7 and abs(angle) < 0.2 and abs(self.state_vector()[2:]).max() < 100


class Walker2dEnv(_UprightRobot):
    """Walk on two legs, in a plane."""

    _asset_name, _frames_per_step, _observed_values = "walker2d.xml", 4, 17
    _camera_settings: ClassVar = {
        "trackbodyid": 2,
        "extents": 0.5,
        "height": 1.15,
        "elevation": -20,
    }

    def _stands_within_limits(self, height: float, angle: float) -> Any:
        return 0.8 < height < 2.0 and abs(angle) < 1.0


class AntEnv(_FixedRobot):
    """Walk on four legs. Under MuJoCo 2 the 84 contact forces in the observation were zero."""

    _asset_name, _frames_per_step, _observed_values = "ant.xml", 5, 111
    _velocity_noise_is_normal = True
    _camera_settings: ClassVar = {"extents": 0.5}

    def step(self, a: Any) -> Any:
        """Reward speed and survival, less the effort and the impacts."""
        before = self.get_body_com("torso")[0]
        self.do_simulation(a, self.frame_skip)
        info = {
            "reward_forward": (self.get_body_com("torso")[0] - before) / self.dt,
            "reward_ctrl": -0.5 * squared_sum(a),
            "reward_contact": -5e-4 * squared_sum(self.sim.data.cfrc_ext.clip(-1, 1)),
            "reward_survive": 1.0,
        }
        state = self.state_vector()
        has_fallen = not (0.2 <= state[2] <= 1.0 and np.isfinite(state).all())
        return self._step_result(self._get_obs(), sum(info.values()), has_fallen, info)

    def _get_obs(self) -> Any:
        data = self.sim.data
        return np.concatenate((data.qpos[2:], data.qvel, data.cfrc_ext.clip(-1, 1).ravel()))

    def reset_model(self) -> Any:
        """Start near rest."""
        return self._start_near_rest(0.1)


def humanoid_forces(data: Any) -> tuple[Any, ...]:
    """Give what a humanoid observes beside its positions and velocities."""
    return data.cinert.ravel(), data.cvel.ravel(), data.qfrc_actuator, data.cfrc_ext.ravel()


class _HumanoidRobot(_FixedRobot):
    _frames_per_step, _observed_values = 5, 376

    def _effort_and_impact(self) -> tuple[Any, Any]:
        data = self.sim.data
        return -0.1 * squared_sum(data.ctrl), -min(5e-7 * squared_sum(data.cfrc_ext), 10)

    def _get_obs(self) -> Any:
        data = self.sim.data
        return np.concatenate((data.qpos[2:], data.qvel, *humanoid_forces(data)))

    def reset_model(self) -> Any:
        """Start near rest."""
        return self._start_near_rest(0.01)


class HumanoidEnv(_HumanoidRobot):
    """Walk upright."""

    _asset_name = "humanoid.xml"
    _camera_settings: ClassVar = {"trackbodyid": 1, "extents": 1.0, "height": 2.0, "elevation": -20}

    def step(self, a: Any) -> Any:
        """Reward the speed of the centre of mass and survival, less the effort and the impacts."""
        before = mass_center(self.model, self.sim)
        self.do_simulation(a, self.frame_skip)
        distance = mass_center(self.model, self.sim) - before
        if self._gym_release.humanoid_speed_is_per_step:
            forward = 1.25 * distance / self.dt
        else:
            forward = 0.25 * distance / self.model.opt.timestep
        effort, impact = self._effort_and_impact()
        info = {
            "reward_linvel": forward,
            "reward_quadctrl": effort,
            "reward_alive": 5.0,
            "reward_impact": impact,
        }
        height = self.sim.data.qpos[2]
        has_fallen = bool(height < 1.0 or height > 2.0)
        return self._step_result(self._get_obs(), forward + effort + impact + 5, has_fallen, info)


class HumanoidStandupEnv(_HumanoidRobot):
    """Get up from the floor."""

    _asset_name = "humanoidstandup.xml"
    _camera_settings: ClassVar = {
        "trackbodyid": 1,
        "extents": 1.0,
        "height": 0.8925,
        "elevation": -20,
    }

    def step(self, a: Any) -> Any:
        """Reward height, less the effort and the impacts."""
        self.do_simulation(a, self.frame_skip)
        upward = self.sim.data.qpos[2] / self.model.opt.timestep
        effort, impact = self._effort_and_impact()
        info = {"reward_linup": upward, "reward_quadctrl": effort, "reward_impact": impact}
        return self._step_result(self._get_obs(), upward + effort + impact + 1, False, info)


class InvertedPendulumEnv(_FixedRobot):
    """Balance a pole on a cart."""

    _asset_name, _frames_per_step, _observed_values = "inverted_pendulum.xml", 2, 4
    _camera_settings: ClassVar = {"trackbodyid": 0, "extents": 1.0}

    def step(self, a: Any) -> Any:
        """Reward each step, until the pole leans."""
        self.do_simulation(a, self.frame_skip)
        observation = self._get_obs()
        has_fallen = not (abs(observation[1]) <= 0.2 and np.isfinite(observation).all())
        return self._step_result(observation, 1.0, has_fallen, {})

    def _get_obs(self) -> Any:
        data = self.sim.data
        return np.concatenate((data.qpos, data.qvel))

    def reset_model(self) -> Any:
        """Start near rest."""
        return self._start_near_rest(0.01)


class InvertedDoublePendulumEnv(_FixedRobot):
    """Balance two poles on a cart."""

    _asset_name, _frames_per_step, _observed_values = "inverted_double_pendulum.xml", 5, 11
    _velocity_noise_is_normal = True
    _camera_settings: ClassVar = {"trackbodyid": 0, "extents": 0.5, "height": 0.1225}

    def step(self, action: Any) -> Any:
        """Reward each step, less the tip's distance from the top and the poles' speeds."""
        self.do_simulation(action, self.frame_skip)
        observation, data = self._get_obs(), self.sim.data
        (x, _, z), (lower, upper) = data.site_xpos[0].tolist(), data.qvel[1:3].tolist()
        reward = 10 - (0.01 * x**2 + (z - 2) ** 2) - (1e-3 * lower**2 + 5e-3 * upper**2)
        return self._step_result(observation, np.float64(reward), z <= 1, {})

    def _get_obs(self) -> Any:
        data = self.sim.data
        angles, limited = data.qpos[1:], np.concatenate((data.qvel, data.qfrc_constraint))
        return np.concatenate(
            (data.qpos[:1], np.sin(angles), np.cos(angles), limited.clip(-10, 10))
        )

    def reset_model(self) -> Any:
        """Start near rest."""
        return self._start_near_rest(0.1)


class _Arm(_FixedRobot):
    def _distance_between(self, body: str, other: str) -> Any:
        gap = self.get_body_com(body) - self.get_body_com(other)
        return np.sqrt(gap.dot(gap))

    def _start_at(self, qpos: Any, still_joints: int) -> Any:
        qvel = self.init_qvel + self.np_random.uniform(-0.005, 0.005, self.model.nv)
        qvel[-still_joints:] = 0
        self.set_state(qpos, qvel)
        return self._get_obs()


class ReacherEnv(_Arm):
    """Touch a target with a two-jointed arm."""

    _asset_name, _frames_per_step, _observed_values = "reacher.xml", 2, 11
    _camera_settings: ClassVar = {"trackbodyid": 0}

    def step(self, a: Any) -> Any:
        """Charge for the distance before the move, and for the effort."""
        distance, effort = -self._distance_between("fingertip", "target"), -np.square(a).sum()
        self.do_simulation(a, self.frame_skip)
        info = {"reward_dist": distance, "reward_ctrl": effort}
        return self._step_result(self._get_obs(), distance + effort, False, info)

    def _get_obs(self) -> Any:
        data, gap = self.sim.data, self.get_body_com("fingertip") - self.get_body_com("target")
        angles = data.qpos[:2]
        return np.concatenate((np.cos(angles), np.sin(angles), data.qpos[2:], data.qvel[:2], gap))

    def reset_model(self) -> Any:
        """Start near rest, with a new target."""
        qpos = self.init_qpos + self.np_random.uniform(-0.1, 0.1, self.model.nq)
        reach = 0.2 if self._gym_release.reacher_goal_is_within_reach else np.inf
        self.goal = np.full(2, np.inf)
        while np.linalg.norm(self.goal) >= reach:
            self.goal = self.np_random.uniform(-0.2, 0.2, 2)
        qpos[-2:] = self.goal
        return self._start_at(qpos, 2)


class PusherEnv(_Arm):
    """Push a cylinder to a goal."""

    _asset_name, _frames_per_step, _observed_values = "pusher.xml", 5, 23
    _camera_settings: ClassVar = {"trackbodyid": -1, "distance": 4.0}

    def step(self, a: Any) -> Any:
        """Charge for the cylinder's distances from the goal and the hand, and for the effort."""
        distance, effort = -self._distance_between("object", "goal"), -np.square(a).sum()
        reward = (
            distance + 0.1 * np.float64(effort) - 0.5 * self._distance_between("object", "tips_arm")
        )
        self.do_simulation(a, self.frame_skip)
        info = {"reward_dist": distance, "reward_ctrl": effort}
        return self._step_result(self._get_obs(), reward, False, info)

    def _get_obs(self) -> Any:
        data, places = self.sim.data, map(self.get_body_com, ("tips_arm", "object", "goal"))
        return np.concatenate((data.qpos[:7], data.qvel[:7], *places))

    def reset_model(self) -> Any:
        """Start with the cylinder in a new place, which is also written into ``init_qpos``."""
        self.goal_pos = self.cylinder_pos = np.zeros(2, int)
        while np.linalg.norm(self.cylinder_pos) <= 0.17:
            self.cylinder_pos = self.np_random.uniform([-0.3, -0.2], [0, 0.2])
        self.init_qpos[-4:] = [*self.cylinder_pos, *self.goal_pos]
        return self._start_at(self.init_qpos, 4)
