"""FlattenDictWrapper, from gym 0.10 to 0.15.3."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces as standard

from ..core import ObservationWrapper
from ..spaces import Box
from .guards import require


class FlattenDictWrapper(ObservationWrapper):
    """Joins the entries ``dict_keys`` of each observation into one vector, of their own dtype."""

    def __init__(self, env: Any, dict_keys: Any) -> None:
        super().__init__(env)
        self.dict_keys = dict_keys
        if self._gym_release.dict_wrapper_nests:
            self.dtype: Any = None
        size = self.get_dict_size(env.observation_space.spaces, dict_keys)
        self.observation_space = Box(-np.inf, np.inf, (size,), np.float32)

    def get_dict_size(self, spaces: Any, dict_keys: Iterable[Any]) -> Any:
        """Count the cells under some keys of a Dict."""
        return self.get_tuple_size(spaces[key] for key in dict_keys)

    def get_tuple_size(self, spaces: Iterable[Any]) -> Any:
        """Count the cells of several spaces."""
        return sum(map(self._size, spaces))

    def get_box_size(self, space: Any) -> Any:
        """Count a Box's cells. From gym 0.14 all Boxes must share a dtype."""
        if self._gym_release.dict_wrapper_nests:
            self.dtype = space.dtype if self.dtype is None else self.dtype
            require(
                isinstance(space, standard.Box) and space.dtype == self.dtype,
                f"FlattenDictWrapper joins Boxes of one dtype, and {space} is no Box of "
                f"{self.dtype}. Leave its key out.",
            )
        return np.prod(space.shape, dtype=np.int64)

    def _size(self, space: Any) -> Any:
        if isinstance(space, standard.Dict):
            return self.get_dict_size(space.spaces, space.spaces)
        if isinstance(space, standard.Tuple):
            return self.get_tuple_size(space.spaces)
        return self.get_box_size(space)

    def observation(self, observation: Any) -> Any:
        """Give the joined entries."""
        return self.ravel_dict_observation(observation, self.dict_keys)

    def ravel_dict_observation(self, observation: Any, dict_keys: Iterable[Any]) -> Any:
        """Join some entries of a dict."""
        require(
            isinstance(observation, dict),
            f"FlattenDictWrapper got an observation of type {type(observation).__name__}. "
            "Have the env return a dict.",
        )
        return self.ravel_tuple_observation(observation[key] for key in dict_keys)

    def ravel_tuple_observation(self, observation: Iterable[Any]) -> Any:
        """Join the parts of a tuple."""
        return np.concatenate([self._ravel(part) for part in observation])

    def _ravel(self, part: Any) -> Any:
        if isinstance(part, dict):
            return self.ravel_dict_observation(part, part)
        return self.ravel_tuple_observation(part) if isinstance(part, tuple) else np.ravel(part)
