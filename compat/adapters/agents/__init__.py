"""``upgrade`` and ``downgrade`` for PettingZoo's AEC and parallel envs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...releases import PettingZooRelease, Release
from .downgraded import DowngradedAEC, DowngradedGame, DowngradedParallel
from .team import UpgradedTeam
from .upgraded import UpgradedAEC, UpgradedGame, UpgradedParallel


def upgrade_agents(
    env: Any, kind: str, render_mode: str | None, copy: bool, seed_globals: bool, agents: Any
) -> Any:
    """Upgrade an AEC or parallel env, or a single one that has ``agents``."""
    if kind == "single":
        return UpgradedTeam(env, render_mode, copy, seed_globals, agents)
    if isinstance(env, UpgradedGame):
        return env._with(render_mode, copy, seed_globals)
    adapter = UpgradedAEC if kind == "AEC" else UpgradedParallel
    return adapter(env, render_mode, copy, seed_globals)


def downgrade_agents(
    env: Any, kind: str, release: PettingZooRelease, gym: Release | None, modern: Iterable[str]
) -> Any:
    """Downgrade an AEC or parallel env."""
    given = env._given if isinstance(env, DowngradedGame) else env
    adapter = DowngradedAEC if kind == "AEC" else DowngradedParallel
    return adapter(given, release, gym, modern)
