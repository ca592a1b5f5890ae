"""gym's FlattenObservation."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..core import ObservationWrapper
from ..spaces import Box
from ..spaces.utils import flatdim, flatten, flatten_space


class FlattenObservation(ObservationWrapper):
    """Flattens each observation. Before gym 0.17.2 the new space was unbounded."""

    def __init__(self, env: Any) -> None:
        super().__init__(env, new_step_api=True)
        space = env.observation_space
        if self._gym_release.has_flatten_space:
            self.observation_space = flatten_space(space)
        else:
            self.observation_space = Box(-np.inf, np.inf, (flatdim(space),), np.float32)

    def observation(self, observation: Any) -> Any:
        """Give the flattened observation."""
        owner = self if self._gym_release.flatten_observation_only_ravels else self.env
        return flatten(owner.observation_space, observation)
