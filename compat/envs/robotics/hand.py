"""One of gymnasium-robotics' envs for mujoco_py, with gym's conventions and random stream."""

from __future__ import annotations

import contextlib
import io
import warnings
from functools import partial
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np

from ...core import GoalEnv, PerRelease
from ...errors import import_extra
from ...simulators.imports import offer_modules
from ...spaces import Box, Dict
from ...spaces.streams import for_gymnasium
from ..base import DrawnEnv, warns_of_render
from ..declarations import Built, metadata_in, picture_modes
from ..ezpickle import EzPickle


def _free_the_arm(fetch: Any) -> None:
    """gymnasium-robotics enforces the ranges of the torso, head and arm, and gym did not."""
    model = fetch.sim.model
    for joint in (name for name in model.joint_names if "finger" not in name):
        model.jnt_limited[model.joint_name2id(joint)] = False
    fetch.sim.reset()
    fetch._env_setup(fetch.initial_qpos)
    fetch.initial_state = fetch.sim.get_state()


def _with_the_object_last(observe: Any) -> Any:
    """gym put the touch sensors before the object's pose, and its successor puts them after."""
    observation = observe()
    robot, pose, touch = np.split(observation["observation"], [54, 61])
    return {**observation, "observation": np.concatenate([robot, touch, pose])}


class RobotEnv(DrawnEnv, GoalEnv, EzPickle):
    """Its other attributes, such as ``sim``, ``goal`` and ``_get_obs``, are the inner env's."""

    metadata: Any = Built(
        lambda r: metadata_in(r, ["human", *picture_modes(r)], 25, dotted_fps=True)
    )
    _inner: Any = None

    def __init__(self, successor: str, render_mode: str | None = None, **kwargs: Any) -> None:
        EzPickle.__init__(self, successor, render_mode, **kwargs)
        offer_modules()
        import_extra("mujoco_py", extra="robotics", purpose="A Fetch or Hand env")
        # The package tells all who import it of its Adroit envs, and these envs advise upgrading.
        with contextlib.redirect_stderr(io.StringIO()):
            import_extra("gymnasium_robotics", extra="robotics", purpose="A Fetch or Hand env")
        spec = gymnasium.spec(successor)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*mujoco-py bindings")
            kind = gymnasium.envs.registration.load_env_creator(str(spec.entry_point))
            inner: Any = kind(**{**spec.kwargs, **kwargs})
        if successor.startswith("Fetch"):
            _free_the_arm(inner)
        if "TouchSensors" in successor:
            inner._get_obs = partial(_with_the_object_last, inner._get_obs)
        parts = inner.observation_space.items()
        self.observation_space = Dict(
            {key: Box(-np.inf, np.inf, part.shape, np.float32) for key, part in parts}
        )
        self.action_space = Box(-1.0, 1.0, inner.action_space.shape, np.float32)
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

    def _frame_in(self, mode: str, width: int = 500, height: int = 500) -> Any:
        if mode not in ("human", "rgb_array"):
            raise self._unknown_mode(mode)
        inner = self._inner
        inner.render_mode, inner.width, inner.height = mode, width, height
        try:
            return inner.render()
        finally:
            inner.render_mode = None

    def _render_at_size(self, mode: str = "human", width: int = 500, height: int = 500) -> Any:
        """Draw the env in ``mode``."""
        return self._frame_in(mode, width, height)

    render: Any = PerRelease(
        DrawnEnv._render_own_mode,
        render_mode_gives_lists=DrawnEnv._render_collected,
        render_mode_per_call=warns_of_render(_render_at_size),
    )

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
