"""Show that a migration changed no behaviour."""

from .lockstep import assert_same_episodes

__all__ = ["assert_same_episodes"]
