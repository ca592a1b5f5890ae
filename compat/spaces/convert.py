"""Convert spaces between gym and Gymnasium, keeping dtype, start, key order and random stream.

Constructors sort keys, reseed children and refuse what other eras allowed. So each space is made
from harmless arguments, and then given the attributes of the original.
"""

from __future__ import annotations

import copy
import inspect
import sys
from collections import OrderedDict
from collections.abc import Mapping
from functools import cache
from types import ModuleType
from typing import Any

import gymnasium
import numpy as np

from ..config import using_gym
from ..errors import CompatTypeError
from ..releases import Release
from .box import shortened
from .custom import CustomSpace, as_gymnasium_space, standard_kind
from .gymnasium_variants import AnyDtypeBox, AnyInstanceGraph, StreamMultiDiscrete
from .kinds import children_of, is_standard, kind_of, real_gym_class
from .space import Space
from .streams import for_gym, for_gymnasium, generator_of, set_generator


def to_gymnasium(space: Any) -> Any:
    """Give the Gymnasium form of a space of any release, or of a plain list or dict of spaces."""
    return _ToGymnasium().convert(space)


def to_gym(space: Any, release: Release, real_classes: ModuleType | None = None) -> Any:
    """Give a space as ``release`` had it: in real gym's classes if given, or else in ours."""
    with using_gym(release):
        return _ToGym(release, real_classes).convert(space)


def standard_twin(space: Any) -> Any:
    """Give the plain Gymnasium space that a user's subclass of a standard space describes."""
    kind = standard_kind(space)
    return None if kind is None else _ToGymnasium().rebuild(kind, space)


class _Converter:
    """Rebuilds standard spaces in the classes that a subclass picks."""

    def __init__(self) -> None:
        self._streams: dict[int, Any] = {}

    def convert(self, space: Any) -> Any:
        raise NotImplementedError

    def _class(self, kind: str, space: Any) -> Any:
        raise NotImplementedError

    def _stream(self, generator: Any) -> Any:
        raise NotImplementedError

    def rebuild(self, kind: str, space: Any) -> Any:
        made = getattr(self, f"_{kind.lower()}")(self._class(kind, space), space)
        generator = generator_of(space)
        if generator is not None:
            if id(generator) not in self._streams:  # Children that shared a stream still do.
                self._streams[id(generator)] = self._stream(copy.deepcopy(generator))
            set_generator(made, self._streams[id(generator)])
        return made

    def _box(self, cls: Any, space: Any) -> Any:
        low, high = np.array(space.low), np.array(space.high)
        below = getattr(space, "bounded_below", low > -np.inf)
        above = getattr(space, "bounded_above", high < np.inf)
        dtype, shape = getattr(space, "dtype", None), getattr(space, "shape", None)
        # Old wrappers assigned a new shape and left the bounds, which then repeat to fill it.
        blank = np.zeros(
            low.shape if shape is None else shape, low.dtype if dtype is None else dtype
        )
        made = cls(blank, blank, dtype=blank.dtype)
        made.low, made.high, made.bounded_below, made.bounded_above = (
            np.resize(cells, blank.shape) for cells in (low, high, below, above)
        )
        if vars(made).get("low_repr") is not None:
            made.low_repr, made.high_repr = shortened(low), shortened(high)
        return made

    def _discrete(self, cls: Any, space: Any) -> Any:
        made = cls(1)
        made.dtype = np.dtype(getattr(space, "dtype", None) or np.int64)
        number = int if isinstance(made.n, int) else made.dtype.type
        made.n, made.start = number(space.n), number(getattr(space, "start", 0))
        return made

    def _multidiscrete(self, cls: Any, space: Any) -> Any:
        if hasattr(space, "nvec"):
            nvec, start = np.array(space.nvec), getattr(space, "start", 0)
        else:  # Inclusive ranges, before gym 0.9.6.
            nvec, start = space.high - space.low + 1, space.low
        made = cls(np.ones(nvec.shape, np.int64))
        made.dtype = np.dtype(getattr(space, "dtype", None) or nvec.dtype)
        made.nvec, made.start = nvec, np.broadcast_to(start, nvec.shape).astype(made.dtype)
        return made

    def _multibinary(self, cls: Any, space: Any) -> Any:
        made = cls(1)
        shape = tuple(int(size) for size in np.atleast_1d(space.n))
        made.n = shape if np.ndim(space.n) else shape[0]
        setattr(made, "shape" if "shape" in vars(made) else "_shape", shape)
        return made

    def _tuple(self, cls: Any, space: Any) -> Any:
        made = cls(())
        made.spaces = tuple(self.convert(child) for child in getattr(space, "spaces", space))
        return made

    def _dict(self, cls: Any, space: Any) -> Any:
        made = cls(OrderedDict())
        for key, child in getattr(space, "spaces", space).items():
            made.spaces[key] = self.convert(child)
        if hasattr(made, "sort_keys"):
            made.sort_keys = False  # Or Gymnasium's helpers would sort what they derive from it.
        return made

    def _text(self, cls: Any, space: Any) -> Any:
        characters = getattr(space, "character_list", None) or space._charlist
        return cls(space.max_length, min_length=space.min_length, charset="".join(characters))

    def _sequence(self, cls: Any, space: Any) -> Any:
        return cls(self.convert(space.feature_space))

    def _graph(self, cls: Any, space: Any) -> Any:
        edges = space.edge_space
        return cls(self.convert(space.node_space), None if edges is None else self.convert(edges))


class _ToGymnasium(_Converter):
    def convert(self, space: Any) -> Any:
        if isinstance(space, gymnasium.Space) and not _holds_old_spaces(space):
            return space
        if is_standard(space):
            return self.rebuild(str(kind_of(space)), space)
        if callable(getattr(space, "sample", None)) or callable(getattr(space, "contains", None)):
            return as_gymnasium_space(space)
        if isinstance(space, (list, tuple, Mapping)):
            return self.rebuild("Dict" if isinstance(space, Mapping) else "Tuple", space)
        raise CompatTypeError(
            f"The {type(space).__name__} {space!r} is not a space. "
            "Use one from gymnasium.spaces, or an object with sample() and contains()."
        )

    def _class(self, kind: str, space: Any) -> Any:
        if kind == "Box" and _takes_any_dtype(space):
            return AnyDtypeBox
        if kind == "Graph" and real_gym_class(space) is not None:
            return AnyInstanceGraph
        if kind == "MultiDiscrete" and isinstance(generator_of(space), np.random.RandomState):
            return StreamMultiDiscrete
        return getattr(gymnasium.spaces, kind)

    def _stream(self, generator: Any) -> Any:
        return for_gymnasium(generator)


class _ToGym(_Converter):
    def __init__(self, release: Release, real_classes: ModuleType | None) -> None:
        super().__init__()
        self._gym_release, self._real_classes = release, real_classes

    def convert(self, space: Any) -> Any:
        if isinstance(space, CustomSpace):
            return space.legacy_space
        # gym had no counterpart of OneOf or a stacked Sequence. Like a user's class, they stay.
        if not is_standard(space) or kind_of(space) == "OneOf" or getattr(space, "stack", False):
            return space
        return self.rebuild(str(kind_of(space)), space)

    def _class(self, kind: str, space: Any) -> Any:
        ours = getattr(sys.modules[__package__], kind)
        real = getattr(self._real_classes, kind, None)
        if real is None or not _can_express(real, space):
            return ours
        return real

    def _stream(self, generator: Any) -> Any:
        return for_gym(generator, self._gym_release)


def _holds_old_spaces(space: Any) -> bool:
    if isinstance(space, Space):
        return True
    children = children_of(space) if is_standard(space) else []
    return any(not isinstance(c, gymnasium.Space) or _holds_old_spaces(c) for c in children)


def _can_express(real: type, space: Any) -> bool:
    """Say whether a class of real gym's can hold ``space``: the older ones had no start."""
    return "start" in inspect.signature(real).parameters or not np.any(getattr(space, "start", 0))


def _takes_any_dtype(box: Any) -> bool:
    if isinstance(box, Space):
        return not box._gym_release.box_checks_dtype
    cls = real_gym_class(box)
    return cls is not None and _real_box_takes_any_dtype(cls)


@cache
def _real_box_takes_any_dtype(cls: type) -> bool:
    if "dtype" not in inspect.signature(cls).parameters:
        return True
    bound = np.zeros(1, np.float32)
    return bool(cls(bound, bound, dtype=np.float32).contains(np.zeros(1, np.float64)))
