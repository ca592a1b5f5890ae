"""Batches in memory that the workers write and the caller reads."""

from __future__ import annotations

import ctypes
import math
import multiprocessing
from collections import OrderedDict
from functools import singledispatch
from typing import Any

import numpy as np

from ..gym_errors import CustomSpaceError
from .dispatch import ARRAYS, handles, in_release_order


def _cannot_share(space: Any) -> CustomSpaceError:
    return CustomSpaceError(
        f"Samples of {type(space).__name__} have no fixed layout, so they cannot go in shared "
        "memory. Use AsyncVectorEnv(..., shared_memory=False)."
    )


@singledispatch
def create_shared_memory_by_space(space: Any, n: int = 1, ctx: Any = multiprocessing) -> Any:
    """Make shared room for ``n`` samples."""
    raise _cannot_share(space)


@handles(create_shared_memory_by_space, *ARRAYS)
def _create_array(space: Any, n: int = 1, ctx: Any = multiprocessing) -> Any:
    dtype, count = np.dtype(space.dtype), n * math.prod(map(int, space.shape))
    if dtype.char in "bBhHiIlLqQfd?":
        return ctx.Array(ctypes.c_bool if dtype.char == "?" else dtype.char, count)
    return ctx.Array("B", count * dtype.itemsize)  # C has no such type.


@handles(create_shared_memory_by_space, "Tuple")
def _create_tuple(space: Any, n: int = 1, ctx: Any = multiprocessing) -> Any:
    return tuple(create_shared_memory_by_space(part, n=n, ctx=ctx) for part in space.spaces)


@handles(create_shared_memory_by_space, "Dict")
def _create_dict(space: Any, n: int = 1, ctx: Any = multiprocessing) -> Any:
    return OrderedDict(
        (key, create_shared_memory_by_space(part, n=n, ctx=ctx))
        for key, part in space.spaces.items()
    )


@singledispatch
def read_from_shared_memory_by_space(space: Any, shared_memory: Any, n: int = 1) -> Any:
    """Give a view of the batch, which changes as the workers write."""
    raise _cannot_share(space)


@handles(read_from_shared_memory_by_space, *ARRAYS)
def _read_array(space: Any, shared_memory: Any, n: int = 1) -> Any:
    return np.frombuffer(shared_memory.get_obj(), space.dtype).reshape(n, *space.shape)


@handles(read_from_shared_memory_by_space, "Tuple")
def _read_tuple(space: Any, shared_memory: Any, n: int = 1) -> Any:
    return tuple(
        read_from_shared_memory_by_space(part, memory, n=n)
        for part, memory in zip(space.spaces, shared_memory)
    )


@handles(read_from_shared_memory_by_space, "Dict")
def _read_dict(space: Any, shared_memory: Any, n: int = 1) -> Any:
    return OrderedDict(
        (key, read_from_shared_memory_by_space(part, shared_memory[key], n=n))
        for key, part in space.spaces.items()
    )


@singledispatch
def write_to_shared_memory_by_space(space: Any, index: int, value: Any, shared_memory: Any) -> None:
    """Write the sample of env number ``index``."""
    raise _cannot_share(space)


@handles(write_to_shared_memory_by_space, *ARRAYS)
def _write_array(space: Any, index: int, value: Any, shared_memory: Any) -> None:
    size = math.prod(space.shape)
    batch = np.frombuffer(shared_memory.get_obj(), space.dtype)
    batch[index * size : (index + 1) * size] = np.asarray(value, space.dtype).ravel()


@handles(write_to_shared_memory_by_space, "Tuple")
def _write_tuple(space: Any, index: int, value: Any, shared_memory: Any) -> None:
    for part, item, memory in zip(space.spaces, value, shared_memory):
        write_to_shared_memory_by_space(part, index, item, memory)


@handles(write_to_shared_memory_by_space, "Dict")
def _write_dict(space: Any, index: int, value: Any, shared_memory: Any) -> None:
    for key, part in space.spaces.items():
        write_to_shared_memory_by_space(part, index, value[key], shared_memory[key])


create_shared_memory = in_release_order(create_shared_memory_by_space, "space", "n", "ctx")
read_from_shared_memory = in_release_order(
    read_from_shared_memory_by_space, "shared_memory", "space", "n"
)
write_to_shared_memory = in_release_order(
    write_to_shared_memory_by_space, "index", "value", "shared_memory", "space"
)
