"""What all of gym's spaces had in common: a shape, a dtype and a generator."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np

from .. import seeding
from ..config import chosen_gym
from ..pickling import StablePickle
from ..releases import Release

# Up to gym 0.10 every space drew from this one stream, so unseeded samples repeated between runs.
shared_generator = np.random.RandomState(0)


class Space(StablePickle, gymnasium.Space[Any]):
    """The base of gym's spaces. It also serves subclasses that never call ``__init__``."""

    _gym_release: Release
    _shape: Any = None
    _np_random: Any = None
    dtype: Any = None

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        """Note the active release, here because ``__init__`` may be skipped."""
        space = super().__new__(cls)
        space._gym_release = chosen_gym()
        return space

    def __class_getitem__(cls, sample_type: Any) -> Any:
        return cls

    def __init__(self, shape: Any = None, dtype: Any = None, seed: Any = None) -> None:
        self._shape = None if shape is None else tuple(shape)
        self.dtype = None if dtype is None else np.dtype(dtype)
        self._np_random = None
        if isinstance(seed, (np.random.Generator, np.random.RandomState)):
            self._np_random = seed
        elif seed is not None:
            self.seed(seed)
        elif self._gym_release.spaces_seed_on_construction:
            self.seed()

    @property
    def shape(self) -> Any:
        """The shape of a sample. Unlike Gymnasium's, it can be assigned."""
        return self._shape

    @shape.setter
    def shape(self, shape: Any) -> None:
        self._shape = shape

    @property
    def np_random(self) -> Any:
        """The generator that samples come from."""
        if self._np_random is None:
            if self._gym_release.spaces_share_one_generator:
                return shared_generator
            Space.seed(self)
        return self._np_random

    @np_random.setter
    def np_random(self, generator: Any) -> None:
        self._np_random = generator

    def seed(self, seed: Any = None) -> Any:
        """Restart the sample stream, and return the seed in a list."""
        if self._gym_release.spaces_take_raw_seeds:
            self._np_random = np.random.RandomState(seed)
            return None
        self._np_random, seed = seeding.np_random(seed, gym=self._gym_release)
        return [seed]

    def __setstate__(self, state: Any) -> None:
        # Real gym's pickles have no release, and up to 0.19 other names for two attributes.
        self._gym_release = chosen_gym()
        renamed = {"shape": "_shape", "np_random": "_np_random"}
        vars(self).update({renamed.get(name, name): value for name, value in dict(state).items()})

    def _integers(self, *args: Any, **kwargs: Any) -> Any:
        generator = self.np_random
        if isinstance(generator, np.random.RandomState):
            return generator.randint(*args, **kwargs)
        return generator.integers(*args, **kwargs)


def given(**arguments: Any) -> dict[str, Any]:
    """Keep the arguments that are not None: older ``sample`` methods take no mask."""
    return {name: value for name, value in arguments.items() if value is not None}
