"""``MujocoEnv``, the base of gym's robots and of users' own."""

from __future__ import annotations

import importlib
import os
from collections import OrderedDict
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...core import PerRelease
from ...deprecations import catalogue, warn
from ...errors import ArgumentError, CompatTypeError, import_extra
from ...releases import Release
from ...spaces import Box, Dict, Space
from ..base import DrawnEnv, warns_of_render
from ..declarations import Built, metadata_in
from . import assets

DEFAULT_SIZE = 500
_ROUNDING = (
    "Rounding differs from the old MuJoCo's, and contacts magnify that, "
    "so a long episode can take another course."
)


@cache
def _engine(module: str = "") -> Any:
    """Import our mujoco_py only now, so that these classes can be named without mujoco."""
    import_extra("mujoco", extra="mujoco", purpose="A MuJoCo env")
    return importlib.import_module(f"...simulators.mujoco_py{module}", __package__)


def _metadata(release: Release, fps: int = 0) -> dict[str, Any]:
    modes = ["human", "rgb_array", "depth_array"]
    if release.render_mode_gives_lists:
        modes += ["single_rgb_array", "single_depth_array"]
    metadata = metadata_in(release, modes, fps, dotted_fps=True)
    return {key: value for key, value in metadata.items() if value}


def convert_observation_to_space(observation: np.ndarray | dict[str, Any]) -> Space:
    """Give an unbounded space for an array, or for a dict of arrays."""
    if isinstance(observation, dict):
        parts = ((key, convert_observation_to_space(part)) for key, part in observation.items())
        return Dict(OrderedDict(parts))
    if not isinstance(observation, np.ndarray):
        raise CompatTypeError(
            f"The env's step gave a {type(observation).__name__} as its observation, so its space "
            "is not known. Give an array, or a dict of arrays."
        )
    unbounded = np.full(observation.shape, np.inf, np.float32)
    return Box(-unbounded, unbounded, dtype=observation.dtype)


class MujocoEnv(DrawnEnv):
    """An env over a MuJoCo model. A subclass supplies ``step`` and ``reset_model``.

    It has the physics of mujoco_py on MuJoCo 2.1.0 up to gym 0.23, and of mujoco 2.3 after that.
    The constructor takes the arguments of every release. Its third is ``rgb_rendering_tracking``
    up to gym 0.14, ``mujoco_bindings`` in 0.24, and ``observation_space`` from 0.25.
    """

    metadata: Any = Built(_metadata)
    model: Any
    data: Any
    sim: Any
    viewer: Any = None
    _uses_mujoco_py: Any = PerRelease(True, mujoco_defaults_to_new_bindings=False)

    def __init__(
        self,
        model_path: str | os.PathLike[str],
        frame_skip: int,
        observation_space: Any = None,
        render_mode: str | None = None,
        width: int | None = None,
        height: int | None = None,
        camera_id: int | None = None,
        camera_name: str | None = None,
        *,
        mujoco_bindings: str | None = None,
        rgb_rendering_tracking: bool = True,
    ) -> None:
        release = self._gym_release
        if isinstance(observation_space, str):
            mujoco_bindings, observation_space = observation_space, None
        elif isinstance(observation_space, bool):
            rgb_rendering_tracking, observation_space = observation_space, None
        if mujoco_bindings is not None:
            self._uses_mujoco_py = mujoco_bindings == "mujoco_py"
        if release.mujoco_takes_tracking_flag:
            self.rgb_rendering_tracking = rgb_rendering_tracking
        self.fullpath, self.frame_skip = str(assets.FOLDER / model_path), frame_skip
        self.viewer, self._viewers = None, dict[str, Any]()
        self._adopt_view(width, height, camera_id, camera_name)
        self._initialize_simulation()
        self.init_qpos, self.init_qvel = self.data.qpos.copy(), self.data.qvel.copy()

        metadata = _metadata(release, round(1 / self.dt))
        is_declared = release.mujoco_is_told_its_spaces
        self.metadata = {**metadata, **self.metadata} if is_declared else metadata
        if release.envs_have_render_mode:
            self._adopt_render_mode(None)  # The step below is not to be drawn.
        self._set_action_space()
        if observation_space is None:
            self._learn_observation_space()
        else:
            self.observation_space = observation_space
        if render_mode is not None:
            self._adopt_render_mode(render_mode)
        self._seed_on_construction()

    def _initialize_simulation(self) -> None:
        mjcf, path = _engine(".mjcf"), assets.FOLDER / self.fullpath
        if path.suffix == ".mjb":
            self.model = _engine().load_model_from_path(path)
        else:
            root = mjcf.parse(mjcf.read(path), path.parent)
            if path.parent == assets.FOLDER:
                assets.undo_later_edits(root, path.name, self._gym_release)
            self.model = _engine(".loading").model_from(root, old_masses=self._uses_mujoco_py)
        self.sim = _engine().MjSim(self.model)
        self.data = self.sim.data
        if not self._uses_mujoco_py:
            self.sim._computes_contact_forces = self.sim._clamps_controls = False

        found = _engine(".differences")
        differences = found.differences_of(self.model, of_mujoco_py=self._uses_mujoco_py)
        if len(found.colliding_geoms(self.model)[0]):
            differences.append(_ROUNDING)
        if differences:
            warn(
                catalogue.SIMULATION_DIFFERS, " ".join([f"The model is {path.name}.", *differences])
            )

    def _set_action_space(self) -> Any:
        low, high = self.model.actuator_ctrlrange.astype(np.float32).T
        self.action_space = Box(low, high, dtype=np.float32)
        return self.action_space

    def _set_observation_space(self, observation: Any) -> Any:
        self.observation_space = convert_observation_to_space(observation)
        return self.observation_space

    def _learn_observation_space(self) -> None:
        """Take one step, as gym did, which subclasses count on."""
        if self._gym_release.mujoco_steps_with_a_sample:
            self._set_observation_space(self.step(self.action_space.sample())[0])
            return
        self.obs_dim = self.step(np.zeros(self.model.nu))[0].size
        self.observation_space = Box(-np.inf, np.inf, (self.obs_dim,), np.float32)

    def reset_model(self) -> Any:
        """Put the robot in a first state, and give its observation."""
        raise NotImplementedError(f"{type(self).__name__} must define reset_model().")

    def viewer_setup(self) -> None:
        """Place the camera of ``self.viewer``, which has just been made."""

    def _reset_simulation(self) -> None:
        self.sim.reset()

    def _begin_episode(self, options: Any) -> Any:
        self._reset_simulation()
        return self.reset_model()

    @property
    def dt(self) -> float:
        """The simulated time of one step, in seconds."""
        return self.model.opt.timestep * self.frame_skip  # type: ignore[no-any-return]

    def set_state(self, qpos: np.ndarray, qvel: np.ndarray) -> None:
        """Take these positions and velocities, and compute what follows from them."""
        data = self.sim.data
        if np.shape(qpos) != data.qpos.shape or np.shape(qvel) != data.qvel.shape:
            raise ArgumentError(
                f"set_state was given arrays of the shapes {np.shape(qpos)} and {np.shape(qvel)}. "
                f"Give it {data.qpos.shape} for qpos and {data.qvel.shape} for qvel."
            )
        data.qpos[:], data.qvel[:] = qpos, qvel
        self.sim.forward()

    def do_simulation(self, ctrl: ArrayLike, n_frames: int) -> None:
        """Apply a control for ``n_frames`` of the model's timestep."""
        self._step_mujoco_simulation(ctrl, n_frames)

    def _step_mujoco_simulation(self, ctrl: Any, n_frames: int) -> None:
        sim = self.sim
        try:
            sim.data.ctrl[:] = np.ravel(ctrl)
        except ValueError:
            raise ArgumentError(
                f"Action dimension mismatch: the action has the shape {np.shape(ctrl)}. "
                f"Give one number for each of the model's {self.model.nu} actuators."
            ) from None
        is_new = not self._uses_mujoco_py
        if is_new and self._gym_release.mujoco_is_told_its_spaces:
            n_frames = self.frame_skip  # Those releases ignored the argument.
        if type(sim) is _engine().MjSim:
            sim._advance(n_frames * sim.nsubsteps)
        else:  # A subclass has put its own there.
            for _ in range(n_frames):
                sim.step()
        if is_new:
            _engine().functions.mj_rnePostConstraint(self.model, self.data)

    def get_body_com(self, body_name: str) -> np.ndarray:
        """Give the position of a body's frame, as a view that changes with the simulation."""
        return self.data.get_body_xpos(body_name)  # type: ignore[no-any-return]

    def state_vector(self) -> np.ndarray:
        """Give the positions and the velocities in one array."""
        data = self.sim.data
        return np.concatenate((data.qpos, data.qvel))

    def _adopt_view(self, width: Any, height: Any, camera_id: Any, camera_name: Any) -> None:
        size = 480 if self._gym_release.mujoco_defaults_to_new_bindings else DEFAULT_SIZE
        self._own_view = width or size, height or size, camera_id, camera_name
        if not self._gym_release.render_mode_per_call:  # Earlier, these names were a subclass's.
            self.width, self.height, self.camera_id, self.camera_name = self._own_view

    def _get_viewer(self, mode: str = "human") -> Any:
        self.viewer = self._viewers.get(mode)
        if self.viewer is None:
            kind = _engine().MjViewer if mode == "human" else _engine().MjRenderContextOffscreen
            self.viewer = self._viewers[mode] = kind(self.sim)
            self.viewer_setup()
        return self.viewer

    def _frame_in(self, mode: str) -> Any:
        if self._gym_release.render_mode_per_call:
            return self._frame_from(mode, *self._own_view)
        return self._frame_from(mode, self.width, self.height, self.camera_id, self.camera_name)

    def _frame_from(self, mode: str, width: int, height: int, camera_id: Any, name: Any) -> Any:
        if mode == "human":
            return self._get_viewer(mode).render()
        if mode not in ("rgb_array", "depth_array"):
            raise self._unknown_mode(mode)
        if camera_id is not None and name is not None:
            raise ArgumentError("render was given both camera_id and camera_name. Give only one.")
        release = self._gym_release
        is_declined = release.mujoco_takes_tracking_flag and not self.rgb_rendering_tracking
        if camera_id is None and release.mujoco_has_track_camera and not is_declined:
            camera_id = self.model._camera_name2id.get(name or "track")
        viewer = self._get_viewer(mode)
        viewer.render(width, height, camera_id=camera_id)
        pixels = viewer.read_pixels(width, height, depth=mode == "depth_array")
        return (pixels[1] if mode == "depth_array" else pixels)[::-1]

    def _render_with_a_view(
        self,
        mode: str = "human",
        width: int | None = None,
        height: int | None = None,
        camera_id: int | None = None,
        camera_name: str | None = None,
    ) -> Any:
        """Draw the env in ``mode``, through the camera "track" unless another is named."""
        if self._gym_release.render_mode_gives_lists and self.render_mode is not None:
            return self.renderer.get_renders()
        usual_width, usual_height, *camera = self._own_view
        if camera_id is not None or camera_name is not None:
            camera = [camera_id, camera_name]
        size = width or usual_width, height or usual_height
        return self._frame_from(mode.removeprefix("single_"), *size, *camera)

    render: Any = PerRelease(
        DrawnEnv._render_own_mode,
        public_methods_call_hooks=DrawnEnv._render_or_shut,
        render_mode_gives_lists=_render_with_a_view,
        render_mode_per_call=warns_of_render(_render_with_a_view),
    )

    def close(self) -> None:
        """Shut the env's viewers. A later frame makes new ones."""
        for viewer in getattr(self, "_viewers", {}).values():
            if hasattr(viewer, "close"):  # A subclass may have put its own there.
                viewer.close()
        self.viewer, self._viewers = None, {}


class MuJocoPyEnv(MujocoEnv):
    """A ``MujocoEnv`` with the physics of mujoco_py on MuJoCo 2.1.0, in every release."""

    _uses_mujoco_py = True
