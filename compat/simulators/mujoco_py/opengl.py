"""An OpenGL context to draw in, also where there is no display."""

from __future__ import annotations

import ctypes.util
import importlib
import os
import sys
from typing import Any

import mujoco

from ...errors import DependencyNotInstalled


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
