"""The Fetch arm, which brings its gripper or an object to a goal."""

from __future__ import annotations

import copy
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..ezpickle import EzPickle
from . import successor
from .robot_env import Observation, RobotEnv

_GRIP, _OBJECT, _OBJECT_JOINT = "robot0:grip", "object0", "object0:joint"
_POINTING_DOWN = 1.0, 0.0, 1.0, 0.0
_METRES_PER_ACTION, _LEAST_GAP, _HIGHEST_GOAL = 0.05, 0.1, 0.45
_PUSH = {
    "has_object": True,
    "block_gripper": True,
    "gripper_extra_height": 0.0,
    "target_in_the_air": False,
    "target_offset": 0.0,
    "obj_range": 0.15,
    "target_range": 0.15,
    "distance_threshold": 0.05,
}


def goal_distance(goal_a: np.ndarray, goal_b: np.ndarray) -> np.ndarray:
    """Give the distance between two goals, or between each pair in two batches."""
    return np.linalg.norm(goal_a - goal_b, axis=-1)  # type: ignore[no-any-return]


class FetchEnv(RobotEnv):
    """An action moves the gripper along three axes, and opens or shuts its fingers."""

    def __init__(
        self,
        model_path: str | os.PathLike[str],
        n_substeps: int,
        gripper_extra_height: float,
        block_gripper: bool,
        has_object: bool,
        target_in_the_air: bool,
        target_offset: float | np.ndarray,
        obj_range: float,
        target_range: float,
        distance_threshold: float,
        initial_qpos: Mapping[str, ArrayLike],
        reward_type: str,
    ) -> None:
        self.gripper_extra_height, self.block_gripper = gripper_extra_height, block_gripper
        self.has_object, self.obj_range = has_object, obj_range
        self.target_in_the_air, self.target_offset = target_in_the_air, target_offset
        self.target_range, self.distance_threshold = target_range, distance_threshold
        self.reward_type = reward_type
        super().__init__(model_path, initial_qpos, 4, n_substeps)

    def compute_reward(self, achieved_goal: np.ndarray, goal: np.ndarray, info: object) -> Any:
        """Give minus the distance or, if rewards are sparse, -1 until the goal is reached."""
        distance = goal_distance(achieved_goal, goal)
        is_sparse = self.reward_type == "sparse"
        return -(np.float32(distance > self.distance_threshold) if is_sparse else distance)

    def _is_success(self, achieved_goal: np.ndarray, desired_goal: np.ndarray) -> Any:
        return np.float32(goal_distance(achieved_goal, desired_goal) < self.distance_threshold)

    def _env_setup(self, initial_qpos: Mapping[str, ArrayLike]) -> None:
        data = self.sim.data
        for joint, position in initial_qpos.items():
            data.set_joint_qpos(joint, position)
        successor.utils.reset_mocap_welds(self.sim)
        self.sim.forward()
        to_the_table = -0.498, 0.005, self.gripper_extra_height - 0.431
        data.set_mocap_pos("robot0:mocap", data.get_site_xpos(_GRIP) + to_the_table)
        data.set_mocap_quat("robot0:mocap", np.array(_POINTING_DOWN))
        for _ in range(10):
            self.sim.step()
        self.initial_gripper_xpos = data.get_site_xpos(_GRIP).copy()
        if self.has_object:
            self.height_offset = data.get_site_xpos(_OBJECT)[2]

    def _reset_sim(self) -> bool:
        self.sim.set_state(self.initial_state)
        if self.has_object:
            place = gripper = self.initial_gripper_xpos[:2]
            while np.linalg.norm(place - gripper) < _LEAST_GAP:
                place = gripper + self.np_random.uniform(-self.obj_range, self.obj_range, size=2)
            self.sim.data.get_joint_qpos(_OBJECT_JOINT)[:2] = place
        self.sim.forward()
        return True

    def _sample_goal(self) -> np.ndarray:
        is_fixed = not self.has_object and self._gym_release.fetch_reach_has_one_range
        reach = 0.15 if is_fixed else self.target_range
        goal = self.initial_gripper_xpos[:3] + self.np_random.uniform(-reach, reach, size=3)
        if self.has_object:
            goal += self.target_offset
            is_raised = self.target_in_the_air and self.np_random.uniform() < 0.5
            goal[2] = self.height_offset + (is_raised and self.np_random.uniform(0, _HIGHEST_GOAL))
        return goal  # type: ignore[no-any-return]

    def _set_action(self, action: np.ndarray) -> None:
        action = action.reshape(4)
        movement, fingers = action[:3] * _METRES_PER_ACTION, 0 if self.block_gripper else action[3]
        controls = np.array([*movement, *_POINTING_DOWN, fingers, fingers])
        successor.utils.ctrl_set_action(self.sim, controls)
        successor.utils.mocap_set_action(self.sim, controls)

    def _step_callback(self) -> None:
        if self.block_gripper:
            for side in "lr":
                self.sim.data.set_joint_qpos(f"robot0:{side}_gripper_finger_joint", 0.0)
            self.sim.forward()

    def _get_obs(self) -> Observation:
        data, dt = self.sim.data, self.dt
        grip, grip_velocity = data.get_site_xpos(_GRIP), data.get_site_xvelp(_GRIP) * dt
        positions, velocities = successor.utils.robot_get_obs(self.sim)
        achieved, places, motion = grip, [], []
        if self.has_object:
            achieved = data.get_site_xpos(_OBJECT)
            places = [achieved, achieved - grip]
            motion = [
                successor.rotations.mat2euler(data.get_site_xmat(_OBJECT)),
                data.get_site_xvelp(_OBJECT) * dt - grip_velocity,
                data.get_site_xvelr(_OBJECT) * dt,
            ]
        parts = grip, *places, positions[-2:], *motion, grip_velocity, velocities[-2:] * dt
        return {
            "observation": np.concatenate(parts),
            "achieved_goal": achieved.copy(),
            "desired_goal": self.goal.copy(),
        }

    def _viewer_setup(self) -> None:
        camera = self.viewer.cam
        camera.lookat[:] = self.sim.data.get_body_xpos("robot0:gripper_link")
        camera.distance, camera.azimuth, camera.elevation = 2.5, 132.0, -14.0

    def _render_callback(self) -> None:
        """Move the red marker to the goal."""
        model = self.sim.model
        origin = self.sim.data.site_xpos[0] - model.site_pos[0]
        model.site_pos[model.site_name2id("target0")] = self.goal - origin
        self.sim.forward()


class _Task(FetchEnv, EzPickle):
    """One of gym's four tasks. Each says how it differs from Push."""

    _model = "push"
    _base_x = 0.405
    _settings: Mapping[str, Any] = {}

    def __init__(self, reward_type: str = "sparse", *, render_mode: str | None = None) -> None:
        settings = copy.deepcopy({**_PUSH, **self._settings})
        base = {f"robot0:slide{axis}": at for axis, at in enumerate((self._base_x, 0.48, 0.0))}
        pose = {_OBJECT_JOINT: [*self._object_place(), 1.0, 0.0, 0.0, 0.0]}
        FetchEnv.__init__(
            self,
            f"fetch/{self._model}.xml",
            n_substeps=20,
            initial_qpos={**base, **pose} if settings["has_object"] else base,
            reward_type=reward_type,
            **settings,
        )
        EzPickle.__init__(
            self, reward_type, **({"render_mode": render_mode} if render_mode else {})
        )
        if render_mode is not None:
            self._adopt_render_mode(render_mode)

    def _object_place(self) -> tuple[float, float, float]:
        return 1.25, 0.53, 0.4


class FetchPushEnv(_Task):
    """Push a block across the table, with the fingers shut."""


class FetchPickAndPlaceEnv(_Task):
    """Grasp a block, and bring it to a goal that may be in the air."""

    _model = "pick_and_place"
    _settings = {"block_gripper": False, "gripper_extra_height": 0.2, "target_in_the_air": True}  # noqa: RUF012


class FetchReachEnv(_Task):
    """Bring the gripper itself to the goal."""

    _model, _base_x = "reach", 0.4049
    _settings = {"has_object": False, "gripper_extra_height": 0.2, "target_in_the_air": True}  # noqa: RUF012


class FetchSlideEnv(_Task):
    """Strike a puck so that it stops at a goal out of reach."""

    _model, _base_x = "slide", 0.05
    _settings = {  # noqa: RUF012
        "gripper_extra_height": -0.02,
        "target_offset": np.array([0.4, 0.0, 0.0]),
        "obj_range": 0.1,
        "target_range": 0.3,
    }

    def _object_place(self) -> tuple[float, float, float]:
        return 1.7, 1.1, 0.4 if self._gym_release.fetch_puck_starts_low else 0.41
