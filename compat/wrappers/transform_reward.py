"""gym's TransformReward."""

from __future__ import annotations

from typing import Any

from ..core import RewardWrapper
from .guards import require


class TransformReward(RewardWrapper):
    """Passes each reward through the function ``f``."""

    def __init__(self, env: Any, f: Any) -> None:
        super().__init__(env, new_step_api=True)
        require(callable(f), f"TransformReward was given {f!r}. Give it a function.")
        self.f = f

    def reward(self, reward: Any) -> Any:
        """Give ``f(reward)``."""
        return self.f(reward)
