from compat.vector import *  # noqa: F403
