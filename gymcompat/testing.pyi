from compat.testing import *  # noqa: F403
