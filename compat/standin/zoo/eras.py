"""Tell an old env from one of today's, and carry it across today's functions."""

from __future__ import annotations

from typing import Any

import gymnasium

from ...adapters import downgrade, upgrade
from ...adapters.agents.downgraded import DowngradedGame
from ...adapters.agents.upgraded import UpgradedGame
from ...adapters.kinds import kind_of_env
from ...adapters.layers import is_env, layers_of
from ...config import chosen_pettingzoo
from .bases import OldGame


def is_old(env: Any) -> bool:
    """Say whether an env, of any kind, has the API of the chosen releases."""
    if isinstance(env, type) or not is_env(env):
        return False
    for layer in layers_of(env):
        if isinstance(layer, (DowngradedGame, OldGame, UpgradedGame)):
            return not isinstance(layer, UpgradedGame)
    is_game = kind_of_env(env, "PettingZoo") in ("AEC", "parallel")
    return not (is_game or isinstance(env, (gymnasium.Env, gymnasium.vector.VectorEnv)))


def as_modern(env: Any) -> Any:
    """Upgrade an env for one of today's functions."""
    modern = upgrade(env)
    if not chosen_pettingzoo().conversion_asks_metadata:
        modern.metadata["is_parallelizable"] = True
    return modern


def as_old(env: Any) -> Any:
    """Downgrade what one of today's functions gave."""
    old = downgrade(env)
    if isinstance(old, DowngradedGame):
        old._unwraps_to_legacy = True
    return old
