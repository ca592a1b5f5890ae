"""The infos convention: a dict for each env, against one dict of arrays with masks."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np

from ..errors import CompatTypeError
from .step import as_info

# The keys of an ended episode's last observation, from the oldest on, and of its last info.
# Up to 0.29 a vector env was an Env, and always reset in the step that ended an episode.
GYMNASIUM_RESETS_IN_SAME_STEP = issubclass(gymnasium.vector.VectorEnv, gymnasium.Env)
TERMINAL_OBSERVATION, FINAL_OBSERVATION, FINAL_OBS = LAST_OBSERVATION_KEYS = (
    "terminal_observation",
    "final_observation",
    "final_obs",
)
# The installed Gymnasium's.
LAST_OBSERVATION_KEY = FINAL_OBSERVATION if GYMNASIUM_RESETS_IN_SAME_STEP else FINAL_OBS
FINAL_INFO = "final_info"
_PYTHON_NUMBERS = (np.dtype(bool), np.dtype(int), np.dtype(float))


def info_for_each(infos: Any, count: int) -> list[dict[Any, Any]]:
    """Give infos of either form as a new dict for each env, as that env gave it."""
    if isinstance(infos, Mapping):
        return [_own_part(infos, index, count) for index in range(count)]
    if not isinstance(infos, (list, tuple, np.ndarray)) or len(infos) != count:
        raise CompatTypeError(
            f"A vector env of {count} envs gave the infos {infos!r}. Have it give one dict of "
            "arrays, or a list with a dict for each env."
        )
    return [as_info(info) for info in infos]


def keys_of_env(infos: Mapping[Any, Any], index: int) -> list[Any]:
    """List the keys under which a dict of arrays holds something of one env's."""
    masks = {f"_{key}" for key in infos}
    return [
        key
        for key in infos
        if key not in masks and (f"_{key}" not in infos or infos[f"_{key}"][index])
    ]


def _own_part(infos: Mapping[Any, Any], index: int, count: int) -> dict[Any, Any]:
    def cell(column: Any) -> Any:
        if isinstance(column, Mapping):
            return _own_part(column, index, count)
        if not _has_length(column, count):
            return column  # It is about all envs at once.
        value = column[index]
        is_number = isinstance(column, np.ndarray) and column.dtype in _PYTHON_NUMBERS
        return value.item() if is_number and column.ndim == 1 else value

    return {key: cell(infos[key]) for key in keys_of_env(infos, index)}


def _has_length(column: Any, count: int) -> bool:
    if isinstance(column, (list, tuple)):
        return len(column) == count
    return tuple(getattr(column, "shape", ()))[:1] == (count,)


def blank_column(kind: type, count: int) -> tuple[Any, Any]:
    """Make gym's array for values of a type, and its mask."""
    is_number = kind in (int, float, bool) or issubclass(kind, np.number)
    return np.zeros(count, kind) if is_number else np.full(count, None), np.zeros(count, bool)


def add_info(
    infos: dict[Any, Any], info: Any, index: int, blank: Callable[[type], tuple[Any, Any]]
) -> dict[Any, Any]:
    """Enter one env's info as gym did: ``infos[key]`` has the values, ``infos["_key"]`` whose."""
    for key, value in info.items():
        mask = f"_{key}"
        if key not in infos:
            infos[key], infos[mask] = blank(type(value))
        infos[key][index] = value
        infos[mask][index] = True
    return infos


def merged(infos: Sequence[Any], add: Callable[[Any, Any, int], Any]) -> dict[Any, Any]:
    """Give one dict of arrays, by a library's own way to enter an env's info."""
    batch: dict[Any, Any] = {}
    for index, info in enumerate(infos):
        batch = add(batch, info, index)
    return batch
