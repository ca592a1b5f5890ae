"""Carry a space's random stream across a conversion, so that its samples go on unchanged."""

from __future__ import annotations

import copy
import sys
from typing import Any

import numpy as np

from ..pickling import reduce_to
from ..releases import Release
from ..seeding import RandomNumberGenerator
from .kinds import children_of, real_gym_class
from .space import Space


class RandomStateStream(np.random.Generator):
    """A ``Generator``, as Gymnasium's spaces need, that draws what a ``RandomState`` would."""

    def __init__(self, state: Any) -> None:
        bits = np.random.MT19937()
        super().__init__(bits)
        self.random_state = np.random.RandomState(bits)
        self.random_state.set_state(state)

    # The two classes agree on uniform draws. Of the rest, spaces use these.
    def integers(  # type: ignore[override]
        self, low: Any, high: Any = None, size: Any = None, dtype: Any = np.int64, **more: Any
    ) -> Any:
        """Draw as ``RandomState.randint``."""
        if more:
            return super().integers(low, high, size, dtype, **more)
        return self.random_state.randint(low, high, size, dtype)

    def normal(self, *args: Any, **kwargs: Any) -> Any:
        """Draw as ``RandomState.normal``."""
        return self.random_state.normal(*args, **kwargs)

    def exponential(self, *args: Any, **kwargs: Any) -> Any:
        """Draw as ``RandomState.exponential``."""
        return self.random_state.exponential(*args, **kwargs)

    def __reduce__(self) -> Any:
        return reduce_to("RandomStateStream", self.random_state.get_state())


def generator_of(space: Any) -> Any:
    """Give the generator that a space draws from, or None if it has not made one yet."""
    own = getattr(space, "__dict__", {})
    generator = own.get("_np_random", own.get("np_random"))
    if generator is not None:
        return generator
    if isinstance(space, Space):
        return space.np_random if space._release.spaces_share_one_generator else None
    if real_gym_class(space) is not None:
        return getattr(sys.modules.get("gym.spaces"), "np_random", None)
    return None


def generators_within(space: Any) -> list[Any]:
    """List the generators of the innermost spaces, making those that are not made yet."""
    if children := children_of(space):
        return [generator for child in children for generator in generators_within(child)]
    return [getattr(space, "np_random", None)]


def copy_for_gymnasium(generator: Any) -> np.random.Generator:
    """Copy a stream into a ``Generator``."""
    if isinstance(generator, RandomStateStream):
        generator = generator.random_state
    if isinstance(generator, np.random.RandomState):
        return RandomStateStream(generator.get_state())
    return np.random.Generator(copy.deepcopy(generator.bit_generator))


def copy_for_gym(generator: Any, release: Release) -> Any:
    """Copy a stream into a generator with the methods that ``release`` offered."""
    if isinstance(generator, RandomStateStream):
        generator = generator.random_state
    if isinstance(generator, np.random.RandomState):
        return copy.deepcopy(generator)
    kind = RandomNumberGenerator if release.generator_has_old_methods else np.random.Generator
    return kind(copy.deepcopy(generator.bit_generator))
