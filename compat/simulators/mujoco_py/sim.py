"""``MjSim``: a model and its data, stepped as MuJoCo 2.1.0 stepped them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import mujoco
import numpy as np

from ...config.simulators import chosen_mujoco_py
from ...errors import CompatValueError
from .data import PyMjData
from .engine_changes import engine_changes
from .errors import MujocoException, not_provided, warnings_are_ignored
from .inertias import restore_inverse_weights
from .model import PyMjModel
from .rendering import MjRenderContext, MjRenderContextOffscreen
from .runge_kutta import RungeKutta
from .state import MjSimState
from .viewer import MjViewer

_RK4 = int(mujoco.mjtIntegrator.mjINT_RK4)
_UNCLAMPED = int(mujoco.mjtDisableBit.mjDSBL_CLAMPCTRL)


class MjSim:
    """A simulation. Each ``step`` advances it by ``nsubsteps`` of the model's timestep."""

    def __init__(
        self,
        model: PyMjModel,
        data: PyMjData | None = None,
        nsubsteps: int = 1,
        udd_callback: None = None,
        substep_callback: None = None,
        userdata_names: None = None,
        render_callback: Callable[[MjSim, MjRenderContext], None] | None = None,
    ) -> None:
        self.udd_callback = udd_callback
        if substep_callback is not None or userdata_names is not None:
            raise not_provided("MjSim", "substep_callback")
        self.model, self.data = model, PyMjData(model) if data is None else data
        self.nsubsteps, self.render_callback = nsubsteps, render_callback
        self.udd_state: dict[str, object] = {}
        self.extras: dict[str, object] = {}
        self.render_contexts: list[MjRenderContext] = []
        self._render_context_offscreen: MjRenderContext | None = None
        self._render_context_window: MjRenderContext | None = None

        changes, has_quaternions = engine_changes(), model.nq > model.nv
        self._normalises = changes.quaternions_stay_unnormalised and (
            has_quaternions or model.nmocap > 0
        )
        self._runge_kutta = None
        # Ours also starts each stage from the last one's solution, which sways an iterative solver.
        is_iterative = model.opt.solver != mujoco.mjtSolver.mjSOL_NEWTON
        if is_iterative or (changes.runge_kutta_corrects_rotation and has_quaternions):
            self._runge_kutta = RungeKutta(model, self.data)
        self._clamps_controls = bool(model.actuator_ctrllimited.any())
        self._controls = (
            self.data.ctrl,
            *model.actuator_ctrlrange.T,
            model.actuator_ctrllimited.view(bool),
        )
        self._has_equalities = model.neq > 0
        self._computes_contact_forces = chosen_mujoco_py().computes_contact_forces
        self._options, self._warning_counts = model.opt, self.data.warning.number
        self._counts_seen = self._warning_counts.tobytes()

    @property
    def udd_callback(self) -> None:
        """User-defined dynamics are not provided."""

    @udd_callback.setter
    def udd_callback(self, callback: object) -> None:
        if callback is not None:
            raise not_provided("MjSim", "udd_callback")

    def reset(self) -> None:
        """Go back to the model's first pose, at rest."""
        mujoco.mj_resetData(self.model, self.data)
        self._counts_seen = self._warning_counts.tobytes()

    def forward(self) -> None:
        """Compute all that follows from the state, without advancing time."""
        self._prepare()
        mujoco.mj_forward(self.model, self.data)
        self.data.qacc_warmstart[:] = self.data.qacc  # Today only a step does this.
        self._finish()

    def step(self, with_udd: bool = True) -> None:
        """Advance the simulation.

        Raises:
            MujocoException: The simulation became unstable, or was given a control that is NaN.
        """
        self._advance(self.nsubsteps)

    def _advance(self, timesteps: int) -> None:
        self._prepare()
        if self._runge_kutta is not None and self._options.integrator == _RK4:
            for _ in range(timesteps):
                self._runge_kutta.step()
        else:
            mujoco.mj_step(self.model, self.data, timesteps)
        self._finish()

    def _prepare(self) -> None:
        """Do what the old engine did by itself, and hand on what was written in the old places."""
        model, data = self.model, self.data
        if self._normalises:
            mujoco.mj_normalizeQuat(model, data.qpos)
            for quaternion in data.mocap_quat:
                mujoco.mju_normalize4(quaternion)
        if self._clamps_controls and not self._options.disableflags & _UNCLAMPED:
            ctrl, lowest, highest, is_limited = self._controls
            np.copyto(ctrl, np.minimum(np.maximum(ctrl, lowest), highest), where=is_limited)
        if self._has_equalities:
            model._store_eq_data()
            data.eq_active[:] = model.eq_active

    def _finish(self) -> None:
        if self._computes_contact_forces:
            mujoco.mj_rnePostConstraint(self.model, self.data)
        if (counts := self._warning_counts.tobytes()) == self._counts_seen:
            return
        before, self._counts_seen = np.frombuffer(self._counts_seen, np.intc), counts
        kinds = np.flatnonzero((before == 0) & (self._warning_counts > 0))
        if len(kinds) and not warnings_are_ignored.get():
            text = mujoco.mju_warningText(kinds[0], self.data.warning[kinds[0]].lastinfo)
            raise MujocoException(
                f"MuJoCo stopped at a warning: {text} Check the actions and the state for NaN and "
                "for huge values, or go on within mujoco_py.ignore_mujoco_warnings()."
            )

    def set_constants(self) -> None:
        """Bring the model's derived constants up to date, after a change to its masses or sizes."""
        mujoco.mj_setConst(self.model, self.data)
        restore_inverse_weights(self.model)

    def get_state(self) -> MjSimState:
        """Give a copy of the state."""
        data = self.data
        act = data.act.copy() if self.model.na else None
        return MjSimState(data.time, data.qpos.copy(), data.qvel.copy(), act, {})

    def set_state(self, value: MjSimState) -> None:
        """Take a state. Call ``forward`` next, to compute what follows from it."""
        data = self.data
        data.time, data.qpos[:], data.qvel[:] = value.time, value.qpos, value.qvel
        if self.model.na:
            data.act[:] = value.act

    def set_state_from_flattened(self, value: np.ndarray) -> None:
        """Take a state from ``MjSimState.flatten``."""
        self.set_state(MjSimState.from_flattened(value, self))

    def add_render_context(self, render_context: MjRenderContext) -> None:
        """Keep a context. ``render`` uses the first of each kind."""
        self.render_contexts.append(render_context)
        if render_context.offscreen:
            self._render_context_offscreen = self._render_context_offscreen or render_context
        else:
            self._render_context_window = self._render_context_window or render_context

    def render(
        self,
        width: int | None = None,
        height: int | None = None,
        *,
        camera_name: str | None = None,
        depth: bool = False,
        mode: str = "offscreen",
        device_id: int = -1,
        segmentation: bool = False,
    ) -> Any:
        """Give a picture, bottom row first, with its depths on request; or show it in a window."""
        if mode == "window":
            return (self._render_context_window or MjViewer(self)).render()
        if mode != "offscreen" or width is None or height is None:
            raise CompatValueError(
                f"MjSim.render was given mode={mode!r}, width={width} and height={height}. "
                'Give a width and a height, or mode="window".'
            )
        camera = None if camera_name is None else self.model.camera_name2id(camera_name)
        context = self._render_context_offscreen or MjRenderContextOffscreen(self, device_id)
        context.render(width, height, camera, segmentation)
        return context.read_pixels(width, height, depth, segmentation)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            raise not_provided("MjSim", name)
