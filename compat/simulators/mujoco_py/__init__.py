"""mujoco_py's API over the package mujoco, with the physics of MuJoCo 2.1.0."""

from ...config.simulators import chosen_mujoco_py
from . import const, functions
from .data import PyMjData
from .errors import MujocoException, ignore_mujoco_warnings
from .loading import load_model_from_mjb, load_model_from_path, load_model_from_xml
from .model import PyMjModel
from .opengl import GlfwContext
from .rendering import MjRenderContext, MjRenderContextOffscreen
from .sim import MjSim
from .state import MjSimState
from .viewer import MjViewer

MjViewerBasic = MjRenderContextWindow = MjViewer
__version__ = chosen_mujoco_py().version


def get_version() -> str:
    """Give the release of mujoco-py that the project pins, or else the last one."""
    return __version__


__all__ = [
    "GlfwContext",
    "MjRenderContext",
    "MjRenderContextOffscreen",
    "MjRenderContextWindow",
    "MjSim",
    "MjSimState",
    "MjViewer",
    "MjViewerBasic",
    "MujocoException",
    "PyMjData",
    "PyMjModel",
    "__version__",
    "const",
    "functions",
    "get_version",
    "ignore_mujoco_warnings",
    "load_model_from_mjb",
    "load_model_from_path",
    "load_model_from_xml",
]
