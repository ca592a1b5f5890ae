"""The space of a batch, and the samples within a batch."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterator
from copy import deepcopy
from functools import singledispatch
from typing import Any

import gymnasium
import numpy as np

from ..config import chosen_gym
from ..errors import CompatTypeError
from ..gym_errors import CustomSpaceError
from ..spaces import Box, Dict, MultiDiscrete, Tuple
from .dispatch import ARRAYS, handles, in_release_order, not_a_space

_STANDARD = tuple(getattr(gymnasium.spaces, kind) for kind in (*ARRAYS, "Tuple", "Dict"))


@singledispatch
def batch_space_by_space(space: Any, n: int = 1) -> Any:
    """Give the space that holds ``n`` samples of ``space`` at once."""
    raise not_a_space(space)


def _stream_of(space: Any) -> Any:
    return deepcopy(space.np_random) if chosen_gym().batches_copy_generators else None


def _box(space: Any, low: Any, high: Any, n: int) -> Box:
    low, high = (np.broadcast_to(bound, (n, *space.shape)).copy() for bound in (low, high))
    return Box(low, high, dtype=space.dtype, seed=_stream_of(space))


@handles(batch_space_by_space, "Box")
def _batch_box(space: Any, n: int = 1) -> Any:
    return _box(space, space.low, space.high, n)


@handles(batch_space_by_space, "Discrete")
def _batch_discrete(space: Any, n: int = 1) -> Any:
    if space.start != 0 and chosen_gym().batches_keep_discrete_start:
        return _box(space, space.start, space.start + space.n - 1, n)
    return MultiDiscrete(np.full(n, space.n, space.dtype), seed=_stream_of(space))


@handles(batch_space_by_space, "MultiDiscrete")
def _batch_multi_discrete(space: Any, n: int = 1) -> Any:
    return _box(space, 0, space.nvec - 1, n)


@handles(batch_space_by_space, "MultiBinary")
def _batch_multi_binary(space: Any, n: int = 1) -> Any:
    return _box(space, 0, 1, n)


@handles(batch_space_by_space, "Tuple")
def _batch_tuple(space: Any, n: int = 1) -> Any:
    parts = tuple(batch_space_by_space(part, n=n) for part in space.spaces)
    return Tuple(parts, seed=_stream_of(space))


@handles(batch_space_by_space, "Dict")
def _batch_dict(space: Any, n: int = 1) -> Any:
    parts = [(key, batch_space_by_space(part, n=n)) for key, part in space.spaces.items()]
    return Dict(OrderedDict(parts), seed=_stream_of(space))


@handles(batch_space_by_space, "Space")
def _batch_custom(space: Any, n: int = 1) -> Any:
    if not chosen_gym().batches_copy_generators:
        return Tuple((space,) * n)
    batch = Tuple([deepcopy(space) for _ in range(n)], seed=_stream_of(space))
    batch.seed(batch.np_random.integers(0, 10**8, n).tolist())
    return batch


@singledispatch
def iterate(space: Any, items: Any) -> Iterator[Any]:
    """Go through the samples in a batch. ``space`` is the space of the batch."""
    raise not_a_space(space)


@handles(iterate, "Discrete")
def _iterate_discrete(space: Any, items: Any) -> Iterator[Any]:
    raise CompatTypeError(f"{space} is not the space of a batch. Pass batch_space(space, n).")


@handles(iterate, "Box", "MultiDiscrete", "MultiBinary")
def _iterate_array(space: Any, items: Any) -> Iterator[Any]:
    try:
        return iter(items)  # type: ignore[no-any-return]
    except TypeError:
        raise CompatTypeError(
            f"{items!r} is not a batch. Give a list or array with an item for each env."
        ) from None


@handles(iterate, "Tuple")
def _iterate_tuple(space: Any, items: Any) -> Iterator[Any]:
    if not any(isinstance(part, _STANDARD) for part in space.spaces):
        return iter(items)  # type: ignore[no-any-return]
    return zip(*(iterate(part, items[index]) for index, part in enumerate(space.spaces)))


@handles(iterate, "Dict")
def _iterate_dict(space: Any, items: Any) -> Iterator[Any]:
    columns = [iterate(part, items[key]) for key, part in space.spaces.items()]
    return (OrderedDict(zip(space.spaces, row)) for row in zip(*columns))


@handles(iterate, "Space")
def _iterate_custom(space: Any, items: Any) -> Iterator[Any]:
    raise CustomSpaceError(
        f"There is no way to go through a batch of {type(space).__name__}. "
        "Add one with gym.vector.utils.iterate.register."
    )


batch_space = in_release_order(batch_space_by_space, "space", "n")
