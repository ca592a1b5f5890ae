"""gym's FilterObservation."""

from __future__ import annotations

import copy
from typing import Any

from gymnasium.spaces import Dict

from ..core import ObservationWrapper
from .guards import require


class FilterObservation(ObservationWrapper):
    """Keeps the entries ``filter_keys`` of each dict observation, by default all."""

    def __init__(self, env: Any, filter_keys: Any = None) -> None:
        super().__init__(env, new_step_api=True)
        space = env.observation_space
        require(
            isinstance(space, Dict),
            f"FilterObservation needs the observation_space to be a Dict, and it is {space!r}. "
            "Leave this wrapper out.",
        )
        self._env = env
        self._filter_keys = tuple(space.spaces if filter_keys is None else filter_keys)
        unknown = [key for key in self._filter_keys if key not in space.spaces]
        require(
            not unknown,
            f"The observation space lacks the filter_keys {unknown}. "
            f"Choose from {list(space.spaces)}.",
        )
        kept = [(key, copy.deepcopy(child)) for key, child in self._kept(space.spaces)]
        self.observation_space = type(space)(kept)

    def observation(self, observation: Any) -> Any:
        """Give the entries kept, in a dict of the same class."""
        return type(observation)(self._kept(observation))

    def _kept(self, mapping: Any) -> list[tuple[Any, Any]]:
        return [item for item in mapping.items() if item[0] in self._filter_keys]


FilterObservationWrapper = FilterObservation  # Its name before gym 0.14.
