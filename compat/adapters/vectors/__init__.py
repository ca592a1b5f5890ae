"""``upgrade`` and ``downgrade`` for vector envs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...releases import Release
from ..kinds import check_single_env

__all__ = ["downgrade_vector", "upgrade_vector"]


def upgrade_vector(env: Any, render_mode: str | None, copy: bool, seed_globals: bool) -> Any:
    """Give a vector env of any era as a ``gymnasium.vector.VectorEnv``."""
    check_single_env(env, "upgrade")


def downgrade_vector(env: Any, release: Release | None, modern: Iterable[str]) -> Any:
    """Give a vector env of any era the conventions of a gym release."""
    check_single_env(env, "downgrade")
