from compat.seeding import *  # noqa: F403
