"""A user's own space class, seen as a Gymnasium space. The user's object does all the work."""

from __future__ import annotations

import copy
from functools import cache
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import data_equivalence

from ..deprecations import catalogue, warn
from ..pickling import reduce_to
from .kinds import kind_of
from .space import given
from .streams import for_gymnasium, generator_of

_GENERATORS = (np.random.Generator, np.random.RandomState)


class CustomSpace(gymnasium.Space[Any]):
    """Hands every call and attribute on to ``legacy_space``."""

    legacy_space: Any

    def __getattr__(self, name: str) -> Any:
        if name == "legacy_space" or name.startswith("__"):
            raise AttributeError(name)
        # Gymnasium's helpers need converted children, and attributes that gym's classes lacked.
        if name == "spaces" or not hasattr(self.legacy_space, name):
            from .convert import standard_twin

            if (twin := standard_twin(self.legacy_space)) is not None:
                return getattr(twin, name)
        return getattr(self.legacy_space, name)

    @property
    def shape(self) -> Any:
        """The user's space's shape, if it has one."""
        return getattr(self.legacy_space, "shape", None)

    @property
    def dtype(self) -> Any:  # type: ignore[override]
        """The user's space's dtype, or that of its standard base class."""
        dtype = getattr(self.legacy_space, "dtype", None)
        if dtype is None and kind_of(self.legacy_space) in ("Discrete", "MultiDiscrete"):
            return np.dtype(np.int64)
        return dtype

    @property
    def np_random(self) -> np.random.Generator:
        """A copy of the user's space's stream, for Gymnasium's helpers to start from."""
        generator = generator_of(self.legacy_space)
        if isinstance(generator, _GENERATORS):
            return for_gymnasium(copy.deepcopy(generator))
        return np.random.default_rng()

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        """Draw from the user's space."""
        return self.legacy_space.sample(**given(mask=mask, probability=probability))

    def contains(self, x: Any) -> bool:
        """Ask the user's space."""
        if not hasattr(self.legacy_space, "contains"):
            return super().contains(x)
        return bool(self.legacy_space.contains(x))

    def seed(self, seed: Any = None) -> Any:
        """Seed the user's space, or warn that it takes no seed."""
        if hasattr(self.legacy_space, "seed"):
            return self.legacy_space.seed(seed)
        if isinstance(self.legacy_space, (list, tuple)):
            seeds = np.random.default_rng(seed).integers(2**31 - 1, size=len(self.legacy_space))
            return [
                as_gymnasium_space(s).seed(n) for s, n in zip(self.legacy_space, seeds.tolist())
            ]
        if seed is not None:
            warn(catalogue.SEED_NOT_TAKEN, f"{type(self.legacy_space).__name__} has no seed().")
        return seed

    def to_jsonable(self, sample_n: Any) -> Any:
        """Ask the user's space."""
        return getattr(self.legacy_space, "to_jsonable", list)(sample_n)

    def from_jsonable(self, sample_n: Any) -> Any:
        """Ask the user's space."""
        return getattr(self.legacy_space, "from_jsonable", list)(sample_n)

    def __repr__(self) -> str:
        return repr(self.legacy_space)

    def __eq__(self, other: object) -> bool:
        mine, theirs = self.legacy_space, getattr(other, "legacy_space", other)
        if any("__eq__" in vars(cls) for cls in type(mine).__mro__[:-1]):
            return type(mine) is type(theirs) and bool(mine == theirs)
        # Vector envs insist that their workers' spaces are equal, so identity will not do.
        return type(mine) is type(theirs) and data_equivalence(_settings(mine), _settings(theirs))

    def __reduce__(self) -> Any:
        return reduce_to("CustomSpace", self.legacy_space)


def standard_kind(space: Any) -> str | None:
    """Name the standard class that a user's space extends. A list of spaces is a Tuple."""
    return "Tuple" if isinstance(space, (list, tuple)) else kind_of(space)


def as_gymnasium_space(space: Any) -> CustomSpace:
    """Wrap a user's space. If it extends gym's Discrete, say, the result is a Discrete too."""
    cls = _class_for(standard_kind(space))
    wrapped = cls.__new__(cls)
    wrapped.legacy_space = space
    return wrapped


@cache
def _class_for(kind: str | None) -> type[CustomSpace]:
    if kind is None:
        return CustomSpace
    return type(f"Custom{kind}", (CustomSpace, getattr(gymnasium.spaces, kind)), {})


def _settings(space: Any) -> dict[str, Any]:
    own = getattr(space, "__dict__", {})
    return {k: v for k, v in own.items() if v is not None and not isinstance(v, _GENERATORS)}
