"""An OpenGL context to draw in, also where there is no display."""

from __future__ import annotations

import ctypes.util
import importlib
import os
import sys
from typing import TYPE_CHECKING, Any

import mujoco

from ...errors import DependencyNotInstalled
from .errors import not_provided


class GlfwContext:
    """Old scripts make one and drop it, to get round "GLEW initialization error".

    Here each render context starts OpenGL by itself, so this has nothing to open.
    """

    def __init__(self, offscreen: bool = False, quiet: bool = False) -> None:
        pass

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            raise not_provided("GlfwContext", name)


def has_display() -> bool:
    """Say whether a window could open."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def offscreen_context(width: int, height: int) -> Any:
    """Give a context that is current. ``MUJOCO_GL`` chooses its kind, if it is set."""
    try:
        if os.environ.get("MUJOCO_GL") or has_display():
            kind = mujoco.GLContext
        else:  # mujoco's default, GLFW, needs a display. mujoco_py did not.
            name = "egl" if ctypes.util.find_library("EGL") else "osmesa"
            kind = importlib.import_module(f"mujoco.{name}").GLContext
        context = kind(width, height)
        context.make_current()
    except Exception as error:  # Each of these libraries fails in its own way.
        raise DependencyNotInstalled(
            f"MuJoCo cannot render, because OpenGL did not start ({error!r}). With no display, "
            "install OSMesa (apt-get install libosmesa6) and set MUJOCO_GL=osmesa."
        ) from error
    return context
