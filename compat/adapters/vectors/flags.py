"""gym 0.25's conversion between one array of flags and two. As there, ``infos`` is changed."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...core import convert_step
from ...releases import Release
from ..steps import TRUNCATED

_MASK = f"_{TRUNCATED}"


def convert_vector_step(step: Any, five_values: bool, release: Release) -> Any:
    """Give a vector env's step in four or five values."""
    observations, rewards, *ends, infos = step
    if len(ends) == (2 if five_values else 1):
        return step
    if five_values:
        return observations, rewards, *_split_flags(ends[0], infos, release), infos
    return observations, rewards, join_flags(ends[0], ends[1], infos, release), infos


def join_flags(terminated: Any, truncated: Any, infos: Any, release: Release) -> Any:
    """Give ``dones``, and note in ``infos`` which episodes were cut short."""
    if not isinstance(infos, dict):
        for one in zip(terminated, truncated, infos):
            convert_step((None, None, *one), False, release)
    elif release.truncation_key_at_every_end:
        if np.any(terminated) or np.any(truncated):
            infos[TRUNCATED] = np.logical_and(truncated, np.logical_not(terminated))
    elif np.any(truncated):
        cut_short = np.logical_and(truncated, np.logical_not(terminated))
        for key, flags in ((TRUNCATED, cut_short), (_MASK, truncated)):
            infos[key] = np.logical_or(infos.get(key, False), flags)
    return np.logical_or(terminated, truncated)


def _split_flags(dones: Any, infos: Any, release: Release) -> tuple[Any, Any]:
    if not release.truncation_key_at_every_end:
        return _split_by_mask(dones, infos)
    if isinstance(infos, dict):
        flags = infos.pop(TRUNCATED, False)
    else:
        flags = [info.pop(TRUNCATED, False) for info in infos]
    return np.logical_and(dones, np.logical_not(flags)), np.logical_and(dones, flags)


def _split_by_mask(dones: Any, infos: Any) -> tuple[Any, Any]:
    """Split as gym 0.25.0 and 0.25.1 did, which overlooked the key in a list of infos."""
    dones = np.array(dones, bool)
    if not isinstance(infos, dict) or TRUNCATED not in infos:
        return dones, np.zeros_like(dones)
    truncated = np.array(infos.get(_MASK, infos[TRUNCATED]), bool)
    return np.where(truncated, np.logical_not(infos[TRUNCATED]), dones), truncated
