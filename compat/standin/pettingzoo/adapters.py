"""The adapters at the stand-in's seams. Nobody asked for them, so they show as little as can be."""

from __future__ import annotations

import copy
from typing import Any

import numpy as np

from ...adapters import derived
from ...adapters.multiagent import (
    DowngradedAEC,
    DowngradedGame,
    DowngradedParallel,
    UpgradedAEC,
    UpgradedGame,
    UpgradedParallel,
)
from ...config import chosen_pettingzoo
from ...conventions.stack import defines, is_env, kind_of_env

# Games that a copy used to go on with. Today's start afresh, as those with an engine always did.
_PLAIN_GAMES = ("pettingzoo.classic.", "mpe2.")


def is_game(env: Any) -> bool:
    """Say whether something is an AEC or parallel env."""
    is_any_env = not isinstance(env, type) and is_env(env)
    return is_any_env and kind_of_env(env, "PettingZoo") in ("AEC", "parallel")


def old_game(env: Any) -> Any:
    """Give one of today's AEC or parallel envs as the chosen release had it."""
    adapter = OldAEC if defines(env, "agent_iter") else OldParallel
    return adapter(env, chosen_pettingzoo(), None, ())


def modern_game(env: Any) -> Any:
    """Give an old AEC or parallel env to today's code."""
    adapter = ModernAEC if defines(env, "agent_iter") else ModernParallel
    modern = adapter(env, None, False, False)
    if not chosen_pettingzoo().conversion_asks_metadata:
        modern.metadata["is_parallelizable"] = True
    return modern


class _Old(DowngradedGame):
    """Old all the way down."""

    @derived
    def unwrapped(self) -> Any:
        """The innermost env, with the old API."""
        base = self._given.unwrapped
        if isinstance(base, UpgradedGame):
            return base.legacy_env.unwrapped
        return self if base is self._given else old_game(base)

    def _find(self, name: str) -> tuple[Any, Any]:
        if self._is_bare() and defines(self._given, name):
            layer, value = self._given, getattr(self._given, name)
        else:
            layer, value = super()._find(name)
        if name in ("env", "aec_env") and is_game(value):
            value = value.legacy_env if isinstance(value, UpgradedGame) else old_game(value)
        return layer, value

    def __setattr__(self, name: str, value: Any) -> None:
        # A write to an old wrapper stayed on it, and did not reach the game.
        write = super().__setattr__ if self._is_bare() else object.__setattr__.__get__(self)
        write(name, value)

    def _is_bare(self) -> bool:
        return self._given is not None and self._given.unwrapped is self._given

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        base = self._given.unwrapped
        if type(base).__module__.startswith(_PLAIN_GAMES) and id(base) not in memo:
            game = memo[id(base)] = object.__new__(type(base))
            for name, value in vars(base).items():
                is_for_drawing = type(value).__module__.partition(".")[0] == "pygame"
                vars(game)[name] = value if is_for_drawing else copy.deepcopy(value, memo)
        twin = memo[id(self)] = object.__new__(type(self))
        twin.__setstate__(copy.deepcopy(self.__getstate__(), memo))
        return twin


class OldAEC(_Old, DowngradedAEC):
    """One of today's AEC envs, in old code."""


class OldParallel(_Old, DowngradedParallel):
    """One of today's parallel envs, in old code."""


class _Modern(UpgradedGame):
    """SuperSuit draws from the game's generator, where its old wrappers had their own."""

    np_random: Any = None

    def _reset(self, seed: int | None, options: Any) -> tuple[Any, Any]:
        result = super()._reset(seed, options)
        if seed is not None or self.np_random is None:
            self.np_random = np.random.default_rng(seed)
        return result


class ModernAEC(_Modern, UpgradedAEC):
    """An old AEC env, in today's code."""


class ModernParallel(_Modern, UpgradedParallel):
    """An old parallel env, in today's code."""
