"""Where the pickles of 0.1.0 look for these classes."""

from ..mujoco.v2 import *  # noqa: F403
