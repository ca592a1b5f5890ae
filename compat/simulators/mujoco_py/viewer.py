"""``MjViewer``: a simulation in a GLFW window, with a camera that follows the mouse."""

from __future__ import annotations

import importlib
import time
from typing import TYPE_CHECKING, Any

import mujoco

from ...deprecations import catalogue, warn
from .opengl import has_display
from .rendering import MjRenderContext

if TYPE_CHECKING:
    from .sim import MjSim

_SIZE = 1200, 900


class _Window:
    """A GLFW window, with the methods of mujoco's OpenGL contexts."""

    def __init__(self, glfw: Any, handle: Any) -> None:
        self.glfw, self.handle = glfw, handle

    def make_current(self) -> None:
        self.glfw.make_context_current(self.handle)

    def free(self) -> None:
        self.glfw.destroy_window(self.handle)


class MjViewer(MjRenderContext):
    """Shows a frame at each ``render``, no faster than the simulation's own time passes."""

    def __init__(self, sim: MjSim) -> None:
        super().__init__(sim, offscreen=False)
        # Old code sets these. The window has no help text to hide, and no keys of its own.
        self._hide_overlay = self._render_every_frame = self._paused = False
        self._run_speed = 1.0
        self._shown_at = 0.0
        self._pointer = 0.0, 0.0

    @property
    def window(self) -> Any:
        """The GLFW window, which opens at first use. It is None if there is no display."""
        if self._opengl is None and has_display():
            self._open(importlib.import_module("glfw"))
        return self._opengl and self._opengl.handle

    def render(self, *size: Any, **options: Any) -> None:
        """Show a frame, and forget the markers and overlays."""
        if (window := self.window) is None:
            warn(catalogue.NO_DISPLAY)
        elif not (glfw := self._opengl.glfw).window_should_close(window):
            self._opengl.make_current()
            self._draw(mujoco.MjrRect(0, 0, *glfw.get_framebuffer_size(window)))
            glfw.swap_buffers(window)
            glfw.poll_events()
            self._keep_pace()
        self._markers.clear()
        self._overlay.clear()

    def _make_current(self, width: int, height: int) -> None:
        if self.window is None:
            super()._make_current(width, height)
        self._opengl.make_current()

    def _open(self, glfw: Any) -> None:
        if not glfw.init():
            return
        glfw.default_window_hints()  # An offscreen context leaves windows hidden.
        if not (handle := glfw.create_window(*_SIZE, "mujoco_py", None, None)):
            return
        window = _Window(glfw, handle)
        window.make_current()
        glfw.swap_interval(0)
        self._start(window)
        glfw.set_cursor_pos_callback(handle, self._drag)
        glfw.set_scroll_callback(handle, self._zoom)
        glfw.set_window_close_callback(handle, glfw.hide_window)

    def _keep_pace(self) -> None:
        if not self._render_every_frame:
            duration = self.sim.model.opt.timestep * self.sim.nsubsteps / self._run_speed
            time.sleep(max(self._shown_at + duration - time.monotonic(), 0))
        self._shown_at = time.monotonic()

    def _drag(self, window: Any, x: float, y: float) -> None:
        glfw, (last_x, last_y), self._pointer = self._opengl.glfw, self._pointer, (x, y)
        height = glfw.get_window_size(window)[1]
        for button, action in (
            (glfw.MOUSE_BUTTON_LEFT, mujoco.mjtMouse.mjMOUSE_ROTATE_V),
            (glfw.MOUSE_BUTTON_RIGHT, mujoco.mjtMouse.mjMOUSE_MOVE_V),
        ):
            if glfw.get_mouse_button(window, button):
                self.move_camera(action, (x - last_x) / height, (y - last_y) / height)

    def _zoom(self, window: Any, across: float, up: float) -> None:
        self.move_camera(mujoco.mjtMouse.mjMOUSE_ZOOM, 0, -0.05 * up)

    def move_camera(self, action: int, reldx: float, reldy: float) -> None:
        """Move the camera as a drag of the mouse would, by fractions of the window's height."""
        scene = (
            [self.scn] if "scn" in mujoco.mjv_moveCamera.__doc__ else []
        )  # Newer ones take none.
        mujoco.mjv_moveCamera(self.sim.model, action, reldx, reldy, *scene, self.cam)
