"""SignReward, from gym 0.12 to 0.14."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..core import RewardWrapper


class SignReward(RewardWrapper):
    """Replaces each reward with its sign."""

    def reward(self, reward: Any) -> Any:
        """Give -1, 0 or 1."""
        return np.sign(reward)
