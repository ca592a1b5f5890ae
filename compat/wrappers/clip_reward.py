"""ClipReward, from gym 0.12 to 0.14."""

from __future__ import annotations

from typing import Any

from ..core import RewardWrapper
from .arithmetic import clip


class ClipReward(RewardWrapper):
    """Clips each reward to lie between ``min_r`` and ``max_r``."""

    def __init__(self, env: Any, min_r: Any, max_r: Any) -> None:
        super().__init__(env)
        self.min_r, self.max_r = min_r, max_r

    def reward(self, reward: Any) -> Any:
        """Give the clipped reward."""
        return clip(reward, self.min_r, self.max_r)
