"""gym's Box2D envs, on Gymnasium's."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np

from ...spaces import Box
from .base import BorrowedEnv, modern_class


def _make(name: str, **arguments: Any) -> Any:
    cls = modern_class(f"gymnasium.envs.box2d:{name}", "gymnasium[box2d]")
    return cls(render_mode="rgb_array", **arguments)


@cache
def _keeping_its_world(kind: Any) -> type:
    kept = property(lambda env: vars(env)["world"], lambda env, new_world: None)
    return type(kind.__name__, (kind,), {"world": kept})


class _Box2DEnv(BorrowedEnv):
    def _start(self, modern: Any, render_mode: str | None, substitution: str) -> None:
        self._borrow(modern, render_mode, substitution)
        if not self._gym_release.box2d_declares_bounds:
            self.observation_space = Box(-np.inf, np.inf, self.observation_space.shape, np.float32)
        if self._gym_release.box2d_resets_on_construction:
            self._begin_episode(None)


class LunarLander(_Box2DEnv):
    """Land between the flags."""

    continuous = False

    def __init__(
        self, continuous: bool | None = None, render_mode: Any = None, **rest: Any
    ) -> None:
        self.continuous = self.continuous if continuous is None else continuous
        modern = _make("LunarLander", continuous=self.continuous, **rest)
        self._start(modern, render_mode, "LunarLander is Gymnasium's, on gym's random stream.")

    def _begin_episode(self, options: Any) -> Any:
        # gym kept one world for all episodes, and its history sways the solver.
        modern = self._modern
        kind: Any = type(modern)
        modern.__class__ = _keeping_its_world(kind)
        try:
            return super()._begin_episode(options)
        finally:
            modern.__class__ = kind

    def _new_action(self, action: Any) -> Any:
        return np.clip(action, -1, 1).astype(np.float32) if self.continuous else action


class LunarLanderContinuous(LunarLander):
    """Land between the flags, with throttles."""

    continuous = True


class BipedalWalker(_Box2DEnv):
    """Walk to the end of the track."""

    hardcore = False

    def __init__(self, hardcore: bool | None = None, render_mode: Any = None) -> None:
        self.hardcore = self.hardcore if hardcore is None else hardcore
        modern = _make("BipedalWalker", hardcore=self.hardcore)
        self._start(modern, render_mode, "BipedalWalker is Gymnasium's v3, on gym's random stream.")

    def _new_action(self, action: Any) -> Any:
        return np.asarray(action, np.float64)  # NumPy 1 widened it within the reward.

    def _old_observation(self, observation: Any) -> Any:
        return observation if self._gym_release.box_checks_dtype else observation.astype(np.float64)


class BipedalWalkerHardcore(BipedalWalker):
    """Walk to the end of a track with obstacles."""

    hardcore = True


class CarRacing(BorrowedEnv):
    """Drive round a random track, from pixels."""

    def __init__(self, verbose: Any = False, render_mode: Any = None, **rest: Any) -> None:
        modern = _make("CarRacing", verbose=bool(verbose), **rest)
        self._borrow(
            modern, render_mode, "CarRacing is Gymnasium's, whose pixels and rules differ."
        )

    def _new_action(self, action: Any) -> Any:
        return np.asarray(action, np.float64) if self._modern.continuous else action
