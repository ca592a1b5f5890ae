"""``RobotEnv``, the base of gym's Fetch envs and of users' own robots with goals."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...core import GoalEnv, PerRelease
from ...releases import Release
from ...spaces import Box, Dict
from ..base import DrawnEnv, warns_of_render
from ..declarations import Built, metadata_in, picture_modes
from . import successor

DEFAULT_SIZE = 500
Observation = dict[str, np.ndarray]


def _metadata(release: Release, fps: int = 25) -> dict[str, Any]:
    return metadata_in(release, ["human", *picture_modes(release)], fps, dotted_fps=True)


class DrawnRobot(DrawnEnv, GoalEnv):
    """The spaces, metadata and ``render`` that all of gym's robots with goals share."""

    metadata: Any = Built(_metadata)

    def _set_spaces(self, n_actions: int, observation: Observation) -> None:
        goal = observation["achieved_goal"]
        parts = {"achieved_goal": goal, "desired_goal": goal}
        parts["observation"] = observation["observation"]
        self.observation_space = Dict(
            {key: Box(-np.inf, np.inf, part.shape, np.float32) for key, part in parts.items()}
        )
        self.action_space = Box(-1.0, 1.0, (n_actions,), np.float32)

    def _draw(self, mode: str, width: int, height: int) -> Any:
        raise NotImplementedError

    def _frame_in(self, mode: str, width: int = DEFAULT_SIZE, height: int = DEFAULT_SIZE) -> Any:
        if mode not in ("human", "rgb_array"):
            raise self._unknown_mode(mode)
        return self._draw(mode, width, height)

    def _render_at_size(
        self, mode: str = "human", width: int = DEFAULT_SIZE, height: int = DEFAULT_SIZE
    ) -> Any:
        """Draw the env in ``mode``."""
        return self._frame_in(mode, width, height)

    render: Any = PerRelease(
        DrawnEnv._render_own_mode,
        render_mode_gives_lists=DrawnEnv._render_collected,
        render_mode_per_call=warns_of_render(_render_at_size),
    )


class RobotEnv(DrawnRobot):
    """A MuJoCo model with a goal.

    A subclass supplies ``_get_obs``, ``_set_action``, ``_sample_goal``, ``_is_success`` and
    ``compute_reward``. A relative ``model_path``, such as "fetch/push.xml", is one of gym's models.
    """

    def __init__(
        self,
        model_path: str | os.PathLike[str],
        initial_qpos: Mapping[str, ArrayLike],
        n_actions: int,
        n_substeps: int,
    ) -> None:
        model = successor.load_model(os.fspath(model_path))
        self.sim = successor.engine().MjSim(model, nsubsteps=n_substeps)
        self.viewer: Any = None
        self._viewers: dict[str, Any] = {}
        self.metadata = _metadata(self._gym_release, round(1 / self.dt))
        if self._gym_release.envs_have_render_mode:
            self._adopt_render_mode(None)
        self._seed_on_construction()
        self._env_setup(initial_qpos=initial_qpos)
        self.initial_state = self.sim.get_state()
        self.goal = self._sample_goal()
        self._set_spaces(n_actions, self._get_obs())

    @property
    def dt(self) -> float:
        """The simulated time of one step, in seconds."""
        return self.sim.nsubsteps * self.sim.model.opt.timestep  # type: ignore[no-any-return]

    def _begin_episode(self, options: Any) -> Observation:
        while not self._reset_sim():
            pass
        self.goal = self._sample_goal().copy()
        return self._get_obs()

    def step(self, action: ArrayLike) -> tuple[Any, ...]:
        """Move the robot. An episode ends only at its time limit."""
        self._set_action(np.clip(action, self.action_space.low, self.action_space.high))
        self.sim.step()
        self._step_callback()
        observation = self._get_obs()
        achieved = observation["achieved_goal"]
        info = {"is_success": self._is_success(achieved, self.goal)}
        reward = self.compute_reward(achieved, self.goal, info)
        return self._step_result(observation, reward, False, info)  # type: ignore[no-any-return]

    def _get_viewer(self, mode: str = "rgb_array") -> Any:
        self.viewer = self._viewers.get(mode)
        if self.viewer is None:
            engine = successor.engine()
            kind = engine.MjViewer if mode == "human" else engine.MjRenderContextOffscreen
            self.viewer = self._viewers[mode] = kind(self.sim)
            self._viewer_setup()
        return self.viewer

    def _draw(self, mode: str, width: int, height: int) -> Any:
        self._render_callback()
        viewer = self._get_viewer(mode)
        if mode == "human":
            return viewer.render()
        viewer.render(width, height)
        return viewer.read_pixels(width, height, depth=False)[::-1]

    def close(self) -> None:
        """Shut the env's viewers. A later frame makes new ones."""
        for viewer in getattr(self, "_viewers", {}).values():
            if hasattr(viewer, "close"):  # A subclass may have put its own there.
                viewer.close()
        self.viewer, self._viewers = None, {}

    def _get_obs(self) -> Observation:
        raise self._lacking("_get_obs")

    def _set_action(self, action: np.ndarray) -> None:
        raise self._lacking("_set_action")

    def _sample_goal(self) -> np.ndarray:
        raise self._lacking("_sample_goal")

    def _is_success(self, achieved_goal: np.ndarray, desired_goal: np.ndarray) -> Any:
        raise self._lacking("_is_success")

    def _lacking(self, method: str) -> Exception:
        return NotImplementedError(f"{type(self).__name__} must define {method}().")

    def _reset_sim(self) -> bool:
        """Put the robot in a first state, or give False to be asked again."""
        self.sim.set_state(self.initial_state)
        self.sim.forward()
        return True

    def _env_setup(self, initial_qpos: Mapping[str, ArrayLike]) -> None:
        """Bring the model to the state that every episode starts from."""

    def _step_callback(self) -> None:
        """Act after each step of the simulation."""

    def _viewer_setup(self) -> None:
        """Place the camera of ``self.viewer``, which has just been made."""

    def _render_callback(self) -> None:
        """Act before each frame."""
