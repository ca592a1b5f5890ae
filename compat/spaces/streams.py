"""Carry a space's random stream across a conversion, so that its samples go on unchanged."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

from ..pickling import reduce_to
from ..releases import Release
from ..seeding import RandomNumberGenerator, RandomStateRules
from .kinds import children_of, real_gym_class
from .space import Space


class RandomStateStream(np.random.Generator):
    """A ``Generator``, as Gymnasium's spaces need, that draws what a ``RandomState`` would."""

    def __init__(self, random_state: Any) -> None:
        super().__init__(random_state._bit_generator)
        self.random_state = random_state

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
        return reduce_to("RandomStateStream", self.random_state)


class RandomStateAndGenerator(RandomStateStream):
    """A ``RandomState``, with its own numbers, and the methods that only a ``Generator`` has."""

    def __eq__(self, other: object) -> bool:
        return self.random_state is getattr(other, "random_state", other)

    def __hash__(self) -> int:
        return id(self.random_state)

    def __reduce__(self) -> Any:
        return reduce_to("RandomStateAndGenerator", self.random_state)


def _method_of_random_state(name: str) -> Any:
    def method(self: RandomStateStream, *args: Any, **kwargs: Any) -> Any:
        is_new = hasattr(np.random.Generator, name) and {"axis", "dtype", "out", "shuffle"} & {
            *kwargs
        }
        owner = np.random.Generator(self.bit_generator) if is_new else self.random_state
        return getattr(owner, name)(*args, **kwargs)

    return method


for _name in (name for name in dir(np.random.RandomState) if not name.startswith("_")):
    setattr(RandomStateAndGenerator, _name, _method_of_random_state(_name))


def generator_of(space: Any) -> Any:
    """Give the generator that a space draws from, or None if it has not made one yet."""
    own = getattr(space, "__dict__", {})
    generator = own.get("_np_random", own.get("np_random"))
    if generator is not None:
        return generator
    if isinstance(space, Space):
        return space.np_random if space._gym_release.spaces_share_one_generator else None
    if real_gym_class(space) is not None:
        return getattr(sys.modules.get("gym.spaces"), "np_random", None)
    return None


def set_generator(space: Any, generator: Any) -> None:
    """Make a space of any release draw from this generator."""
    setattr(space, "np_random" if "np_random" in vars(space) else "_np_random", generator)


def innermost_spaces(space: Any) -> list[Any]:
    """List the spaces that do the drawing, within any Tuple or Dict."""
    children = children_of(space)
    return [leaf for child in children for leaf in innermost_spaces(child)] if children else [space]


def generators_within(space: Any) -> list[Any]:
    """List the generators of the innermost spaces, making those that are not made yet."""
    return [
        getattr(getattr(leaf, "legacy_space", leaf), "np_random", None)
        for leaf in innermost_spaces(space)
    ]


def for_gymnasium(generator: Any) -> np.random.Generator:
    """Give a ``Generator`` on the same stream."""
    if isinstance(generator, np.random.RandomState):
        return RandomStateStream(generator)
    if isinstance(generator, RandomStateStream):
        return generator
    return np.random.Generator(generator.bit_generator)


def for_gym(generator: Any, release: Release) -> Any:
    """Give a generator on the same stream, with the methods that ``release`` offered."""
    if isinstance(generator, RandomStateStream):
        return generator.random_state
    if isinstance(generator, np.random.RandomState):
        return generator
    if release.hashed_seeding:
        return RandomStateRules(generator.bit_generator)
    kind = RandomNumberGenerator if release.generator_has_old_methods else np.random.Generator
    return kind(generator.bit_generator)
