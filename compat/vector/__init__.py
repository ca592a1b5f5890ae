"""Vector envs."""

from . import pending_traits  # noqa: F401
