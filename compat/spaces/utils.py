"""``gym.spaces.utils``: samples to flat arrays and back, as the space's release did it.

Each function is a ``functools.singledispatch``, on which users can register their own spaces.
"""

from __future__ import annotations

import math
from collections import OrderedDict
from collections.abc import Callable
from functools import singledispatch
from typing import Any, TypeVar

import gymnasium
import numpy as np
from gymnasium.spaces import GraphInstance

from ..config import chosen_gym, using_gym
from ..errors import CompatTypeError, CompatValueError, SpaceError
from ..releases import Release
from .box import Box
from .containers import Dict, Tuple
from .discrete import Discrete
from .graph import Graph
from .kinds import children_of
from .multi_binary import MultiBinary
from .multi_discrete import MultiDiscrete
from .sequence import Sequence
from .text import Text

__all__ = ["flatdim", "flatten", "flatten_space", "unflatten"]

_F = TypeVar("_F", bound=Callable[..., Any])


class UnknownSpaceError(CompatTypeError, NotImplementedError):
    """Nothing is registered for a space's class."""


class NotOneHotError(CompatValueError, IndexError):
    """A flat array lacks the ones that mark a discrete choice."""


def release_of(thing: Any) -> Release:
    """Give the release that a space or env was made under; for others', the active one."""
    return chosen_gym(getattr(thing, "_gym_release", None))


@singledispatch
def flatdim(space: Any) -> Any:
    """Give the length of a space's flattened samples."""
    raise _unknown("flatdim", space)


@singledispatch
def flatten(space: Any, x: Any) -> Any:
    """Turn a sample into a flat array. Graphs and sequences keep their outer form."""
    raise _unknown("flatten", space)


@singledispatch
def unflatten(space: Any, x: Any) -> Any:
    """Undo ``flatten``."""
    raise _unknown("unflatten", space)


@singledispatch
def flatten_space(space: Any) -> Any:
    """Give the space of the flattened samples."""
    raise _unknown("flatten_space", space)


def _unknown(name: str, space: Any) -> UnknownSpaceError:
    kind = type(space).__name__
    return UnknownSpaceError(
        f"{name}() does not know spaces of type {kind}. "
        f"Give it a function for them with @{name}.register({kind})."
    )


def _serves(function: Any, *classes: type) -> Callable[[_F], _F]:
    """Register for our classes and Gymnasium's: a user's fallback for ``Space`` lies between."""

    def register(implementation: _F) -> _F:
        for cls in classes:
            function.register(cls, implementation)
            function.register(getattr(gymnasium.spaces, cls.__name__), implementation)
        return implementation

    return register


def _box_for(space: Any, low: Any, high: Any, shape: Any, dtype: Any) -> Box:
    release = release_of(space)
    with using_gym(release):
        return Box(low, high, shape, dtype if release.flatten_keeps_dtype else np.float32)


def _as_array(space: Any, x: Any) -> Any:
    dtype = space.dtype
    if not release_of(space).flatten_keeps_dtype:
        dtype = np.float32 if isinstance(space, gymnasium.spaces.Box) else None
    if dtype is not None and np.dtype(dtype).kind in "iu":
        return np.asarray(x).astype(dtype, copy=False)  # NumPy 1.23 let Python ints wrap round.
    return np.asarray(x, dtype)


def _hot_cells(space: Any, x: Any, count: int) -> Any:
    cells = np.nonzero(x)[0]
    if len(cells) < count:
        raise NotOneHotError(
            f"{space} cannot unflatten {x}, which has {len(cells)} cells set. "
            f"Give a one-hot array with {count}, as flatten() makes."
        )
    return cells


# Box and MultiBinary


@_serves(flatdim, Box, MultiBinary)
def _count_cells(space: Any) -> int:
    return int(math.prod(space.shape))


@_serves(flatten, Box, MultiBinary)
def _flatten_array(space: Any, x: Any) -> Any:
    return _as_array(space, x).flatten()


@_serves(unflatten, Box, MultiBinary)
def _unflatten_array(space: Any, x: Any) -> Any:
    return _as_array(space, x).reshape(space.shape)


@_serves(flatten_space, Box)
def _flat_box(space: Any) -> Box:
    return _box_for(space, space.low.flatten(), space.high.flatten(), None, space.dtype)


@_serves(flatten_space, MultiBinary, Discrete)
def _box_of_bits(space: Any) -> Box:
    return _box_for(space, 0, 1, (flatdim(space),), space.dtype)


# Discrete


@_serves(flatdim, Discrete)
def _count_choices(space: Any) -> int:
    return int(space.n)


@_serves(flatten, Discrete)
def _flatten_discrete(space: Any, x: Any) -> Any:
    release = release_of(space)
    flat = np.zeros(int(space.n), space.dtype if release.flatten_keeps_dtype else np.float32)
    # Used as it came, a bool such as Blackjack's ace sets every cell or none, as it did in gym.
    flat[x - np.int64(space.start) if release.flatten_counts_from_start else x] = 1
    return flat


@_serves(unflatten, Discrete)
def _unflatten_discrete(space: Any, x: Any) -> int:
    start = space.start if release_of(space).flatten_counts_from_start else 0
    return int(start + _hot_cells(space, x, 1)[0])


# MultiDiscrete: the numbers themselves, or from gym 0.20 a one-hot block for each


def _block_origins(space: Any) -> Any:
    """Give, for each cell, the flat index that its value 0 has."""
    sizes = space.nvec.ravel().astype(np.int64)
    return np.cumsum(sizes) - sizes - np.ravel(getattr(space, "start", 0)).astype(np.int64)


@_serves(flatdim, MultiDiscrete)
def _count_all_choices(space: Any) -> int:
    one_hot = release_of(space).multi_discrete_flattens_one_hot
    return int(space.nvec.sum() if one_hot else space.nvec.size)


@_serves(flatten, MultiDiscrete)
def _flatten_multi_discrete(space: Any, x: Any) -> Any:
    if not release_of(space).multi_discrete_flattens_one_hot:
        return _flatten_array(space, x)
    flat = np.zeros(_count_all_choices(space), space.dtype)
    flat[_block_origins(space) + np.ravel(x).astype(np.int64, casting="same_kind")] = 1
    return flat


@_serves(unflatten, MultiDiscrete)
def _unflatten_multi_discrete(space: Any, x: Any) -> Any:
    if release_of(space).multi_discrete_flattens_one_hot:
        x = _hot_cells(space, x, space.nvec.size) - _block_origins(space)
    return _unflatten_array(space, x)


@_serves(flatten_space, MultiDiscrete)
def _flat_multi_discrete(space: Any) -> Box:
    if release_of(space).multi_discrete_flattens_one_hot:
        return _box_of_bits(space)
    return _box_for(space, 0, space.nvec, None, space.dtype)


# Tuple and Dict


def _fits_one_array(space: Any) -> bool:
    if isinstance(space, (gymnasium.spaces.Tuple, gymnasium.spaces.Dict)):
        return all(map(_fits_one_array, children_of(space)))
    try:
        return bool(space.is_np_flattenable)
    except (AttributeError, NotImplementedError):  # A user's space from before gym 0.25.2.
        return True


@_serves(flatdim, Tuple, Dict)
def _sum_of_children(space: Any) -> Any:
    if not _fits_one_array(space):
        _has_no_length(space)
    return sum(map(flatdim, children_of(space)))


@_serves(flatten, Tuple)
def _flatten_tuple(space: Any, x: Any) -> Any:
    parts = tuple(map(flatten, space.spaces, x))
    return np.concatenate(parts) if _fits_one_array(space) else parts


@_serves(flatten, Dict)
def _flatten_dict(space: Any, x: Any) -> Any:
    keys = space.spaces if release_of(space).flatten_follows_space_order else x
    parts = OrderedDict((key, flatten(space.spaces[key], x[key])) for key in keys)
    return np.concatenate(list(parts.values())) if _fits_one_array(space) else parts


def _split(space: Any, x: Any) -> Any:
    return np.split(x, np.cumsum([flatdim(child) for child in children_of(space)])[:-1])


def _require_form(space: Any, x: Any, form: type) -> Any:
    if not isinstance(x, form):
        raise SpaceError(
            f"{space} cannot unflatten an object of type {type(x).__name__}. "
            f"Give a {form.__name__}, as flatten() makes."
        )
    return x


@_serves(unflatten, Tuple)
def _unflatten_tuple(space: Any, x: Any) -> Any:
    parts = _split(space, x) if _fits_one_array(space) else _require_form(space, x, tuple)
    return tuple(map(unflatten, space.spaces, parts))


@_serves(unflatten, Dict)
def _unflatten_dict(space: Any, x: Any) -> Any:
    if _fits_one_array(space):
        x = dict(zip(space.spaces, _split(space, x)))
    _require_form(space, x, dict)
    form = OrderedDict if release_of(space).unflatten_gives_ordered_dicts else dict
    return form((key, unflatten(child, x[key])) for key, child in space.spaces.items())


@_serves(flatten_space, Tuple, Dict)
def _flat_container(space: Any) -> Any:
    parts = [flatten_space(child) for child in children_of(space)]
    if _fits_one_array(space):
        low = np.concatenate([part.low for part in parts])
        high = np.concatenate([part.high for part in parts])
        return _box_for(space, low, high, None, np.result_type(*(part.dtype for part in parts)))
    with using_gym(release_of(space)):
        if isinstance(space, gymnasium.spaces.Tuple):
            return Tuple(parts)
        return Dict(OrderedDict(zip(space.spaces, parts)))


# Graph and Sequence


@_serves(flatdim, Graph, Sequence)
def _has_no_length(space: Any) -> int:
    raise CompatValueError(
        f"Samples of {space} vary in size, so it has no flatdim. "
        "Ask for that of a node, edge or item space instead."
    )


def _flatten_rows(space: Any, rows: Any) -> Any:
    if space is None or rows is None:
        return None
    if isinstance(space, gymnasium.spaces.Discrete):
        # gym's width is n - start, not n.
        flat = np.zeros((len(rows), space.n - space.start), space.dtype)
        flat[np.arange(len(rows)), rows - space.start] = 1
        return flat
    return rows.reshape(len(rows), -1)


def _unflatten_rows(space: Any, rows: Any) -> Any:
    if space is None or rows is None:
        return None
    if isinstance(space, gymnasium.spaces.Discrete):
        return np.nonzero(rows)[-1]
    return rows.reshape(-1, *space.shape)


@_serves(flatten, Graph)
def _flatten_graph(space: Any, x: Any) -> Any:
    edges = _flatten_rows(space.edge_space, x.edges)
    return GraphInstance(_flatten_rows(space.node_space, x.nodes), edges, x.edge_links)


@_serves(unflatten, Graph)
def _unflatten_graph(space: Any, x: Any) -> Any:
    edges = _unflatten_rows(space.edge_space, x.edges)
    return GraphInstance(_unflatten_rows(space.node_space, x.nodes), edges, x.edge_links)


@_serves(flatten_space, Graph)
def _flat_graph(space: Any) -> Graph:
    edge_space = None if space.edge_space is None else flatten_space(space.edge_space)
    with using_gym(release_of(space)):
        return Graph(flatten_space(space.node_space), edge_space)


@_serves(flatten, Sequence)
def _flatten_sequence(space: Any, x: Any) -> Any:
    return tuple(flatten(space.feature_space, item) for item in x)


@_serves(unflatten, Sequence)
def _unflatten_sequence(space: Any, x: Any) -> Any:
    return tuple(unflatten(space.feature_space, item) for item in x)


@_serves(flatten_space, Sequence)
def _flat_sequence(space: Any) -> Sequence:
    with using_gym(release_of(space)):
        return Sequence(flatten_space(space.feature_space))


# Text: the index of each character, padded with the number of characters


@_serves(flatdim, Text)
def _longest_text(space: Any) -> Any:
    return space.max_length


@_serves(flatten, Text)
def _flatten_text(space: Any, x: str) -> Any:
    flat = np.full(space.max_length, len(space.character_set), np.int32)
    flat[: len(x)] = [space.character_index(character) for character in x]
    return flat


@_serves(unflatten, Text)
def _unflatten_text(space: Any, x: Any) -> str:
    padding = len(space.character_set)
    return "".join(space.character_list[index] for index in x if index < padding)


@_serves(flatten_space, Text)
def _flat_text(space: Any) -> Box:
    return _box_for(space, 0, len(space.character_set), (space.max_length,), np.int32)
