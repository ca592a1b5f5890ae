"""gym's TimeAwareObservation."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..core import ObservationWrapper
from ..spaces import Box
from .guards import require, require_box
from .step_conversion import outer_step


class TimeAwareObservation(ObservationWrapper):
    """Appends the episode's step count. As in gym, the result is float64 in a float32 space."""

    def __init__(self, env: Any, new_step_api: bool = False) -> None:
        super().__init__(env, new_step_api)
        require_box(self, env, "observation_space")
        space = env.observation_space
        require(
            space.dtype == np.float32,
            f"TimeAwareObservation was given a Box of {space.dtype}. Make it float32.",
        )
        low, high = np.append(space.low, [0]), np.append(space.high, [np.inf])
        self.observation_space = Box(low, high, dtype=np.float32)
        self._is_vector = getattr(env, "is_vector_env", False)
        if self._gym_release.time_aware_says_if_vector:
            self.is_vector_env = self._is_vector

    def reset(self, **kwargs: Any) -> Any:
        """Start counting afresh, and reset the env within."""
        self.t = 0
        return super().reset(**kwargs)

    def step(self, action: Any) -> Any:
        """Count a step, and step the env within."""
        self.t += 1
        return outer_step(self, super().step(action), self._is_vector)

    def observation(self, observation: Any) -> Any:
        """Give the flattened observation, with the count at its end."""
        return np.append(observation, [self.t])  # With a bare number, the dtype is to change.
