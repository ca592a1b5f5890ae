"""Tell an old env from one of today's, and carry it across today's functions and classes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import gymnasium

from ...adapters import downgrade, upgrade
from ...adapters.multiagent import DowngradedGame, UpgradedGame
from ...conventions.stack import is_env, layers_of
from .adapters import is_game, modern_game, old_game
from .bases import OldGame


def is_old(env: Any) -> bool:
    """Say whether an env, of any kind, has the API of the chosen releases."""
    if isinstance(env, type) or not is_env(env):
        return False
    for layer in layers_of(env):
        if isinstance(layer, (DowngradedGame, OldGame, UpgradedGame)):
            return not isinstance(layer, UpgradedGame)
    return not (is_game(env) or isinstance(env, (gymnasium.Env, gymnasium.vector.VectorEnv)))


def as_modern(value: Any) -> Any:
    """Upgrade an argument to one of today's functions, if it is an old env."""
    if not is_old(value):
        return value
    return modern_game(value) if is_game(value) else upgrade(value)


def as_old(env: Any) -> Any:
    """Downgrade what one of today's functions gave."""
    return old_game(env) if is_game(env) else downgrade(env)


def make_otherwise_for_old_envs(todays: Any, make: Callable[..., Any]) -> None:
    """Have one of today's classes, when it is called on an old env, give what ``make`` does."""
    usual = vars(todays).get("__new__")

    def __new__(cls: type, *args: Any, **kwargs: Any) -> Any:
        if cls is todays and any(map(is_old, (*args, *kwargs.values()))):
            return make(*args, **kwargs)
        is_own = usual is not None and not issubclass(cls, OldGame)
        return usual.__func__(cls, *args, **kwargs) if is_own else object.__new__(cls)

    todays.__new__ = staticmethod(__new__)


def call_across(todays: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Call one of today's functions, with any old envs upgraded."""
    return todays(*map(as_modern, args), **{name: as_modern(v) for name, v in kwargs.items()})
