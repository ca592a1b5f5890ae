"""gymnasium-robotics' Hand envs for mujoco_py, with gym's conventions and random stream."""

from __future__ import annotations

import warnings
from functools import partial
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np

from ...spaces.streams import for_gymnasium
from ..ezpickle import EzPickle
from .robot_env import DrawnRobot
from .successor import imported


def _with_the_object_last(observe: Any) -> Any:
    """gym put the touch sensors before the object's pose, and its successor puts them after."""
    observation = observe()
    robot, pose, touch = np.split(observation["observation"], [54, 61])
    return {**observation, "observation": np.concatenate([robot, touch, pose])}


class HandEnv(DrawnRobot, EzPickle):
    """Its other attributes, such as ``sim``, ``goal`` and ``_get_obs``, are the inner env's."""

    _inner: Any = None

    def __init__(self, successor: str, render_mode: str | None = None, **kwargs: Any) -> None:
        EzPickle.__init__(self, successor, render_mode, **kwargs)
        imported()
        spec = gymnasium.spec(successor)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*mujoco-py bindings")
            kind = gymnasium.envs.registration.load_env_creator(str(spec.entry_point))
            inner: Any = kind(**{**spec.kwargs, **kwargs})
        if "TouchSensors" in successor:
            inner._get_obs = partial(_with_the_object_last, inner._get_obs)
        self._set_spaces(inner.action_space.shape[0], inner.observation_space)
        self._adopt_render_mode(render_mode)
        self._seed_on_construction()
        self._inner = inner
        inner.goal = inner._sample_goal()

    def _begin_episode(self, options: Any) -> Any:
        self._inner.np_random = for_gymnasium(self.np_random)
        return self._inner.reset()[0]

    def step(self, action: Any) -> Any:
        """Move the robot. An episode ends only at its time limit."""
        observation, reward, _, _, info = self._inner.step(np.ravel(action))
        if self._ezpickle_args[0].startswith("HandManipulate"):
            reward = np.float64(reward)  # NumPy 1 widened it.
        return self._step_result(observation, reward, False, info)

    def compute_reward(self, achieved_goal: Any, desired_goal: Any, info: Any) -> Any:
        """Give the reward for reaching one goal when another was wanted."""
        return self._inner.compute_reward(achieved_goal, desired_goal, info)

    def _draw(self, mode: str, width: int, height: int) -> Any:
        inner = self._inner
        inner.render_mode, inner.width, inner.height = mode, width, height
        try:
            return inner.render()
        finally:
            inner.render_mode = None

    def close(self) -> None:
        """Shut the env's viewers."""
        self._inner.close()

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name.startswith("__") or self._inner is None or name in dir(type(self)):
                return object.__getattribute__(self, name)
            return getattr(self._inner, name)

        def __setattr__(self, name, value):
            is_ours = name in vars(self) or name in dir(type(self))
            is_inner = not is_ours and hasattr(self._inner, name)
            object.__setattr__(self._inner if is_inner else self, name, value)
