"""``upgrade`` and ``downgrade`` for vector envs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...releases import Release
from .downgraded import DowngradedVector
from .stack import is_of_installed_gymnasium, vector_layers
from .upgraded import UpgradedVector

__all__ = ["downgrade_vector", "upgrade_vector"]


def upgrade_vector(env: Any, render_mode: str | None, copy: bool, seed_globals: bool) -> Any:
    """Give a vector env of any era as a ``gymnasium.vector.VectorEnv``."""
    has_mode = render_mode is None or render_mode == getattr(env, "render_mode", None)
    if type(env) is UpgradedVector:
        if has_mode and copy <= env._copy and seed_globals <= env._seed_globals:
            return env
        mode = env.render_mode if render_mode is None else render_mode
        return UpgradedVector(env._inner, mode, copy | env._copy, seed_globals | env._seed_globals)
    if has_mode and not (copy or seed_globals) and is_of_installed_gymnasium(vector_layers(env)):
        return env
    return UpgradedVector(env, render_mode, copy, seed_globals)


def downgrade_vector(env: Any, release: Release | None, modern: Iterable[str]) -> Any:
    """Give a vector env of any era the conventions of a gym release.

    One that shows a single env's spaces, as SuperSuit's do, keeps those and its list of infos.
    """
    return DowngradedVector(env._given if type(env) is DowngradedVector else env, release, modern)
