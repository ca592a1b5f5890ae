"""The step convention for many envs or agents at once: ``dones`` against two sets of flags."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..core import convert_step
from ..releases import Release
from .step import TRUNCATED, as_info

_MASK = f"_{TRUNCATED}"


def convert_vector_step(step: Any, five_values: bool, release: Release) -> Any:
    """Give a vector env's step in four or five values. As in gym 0.25, ``infos`` is changed."""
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


Flags = dict[Any, bool]


def split_dones(dones: Mapping[Any, Any], infos: Mapping[Any, Any]) -> tuple[Flags, Flags]:
    """Give terminations and truncations. An old env tells them apart only through its infos."""
    truncations = {
        agent: bool(done and isinstance(info := infos.get(agent), Mapping) and info.get(TRUNCATED))
        for agent, done in dones.items()
    }
    terminations = {agent: bool(done) and not truncations[agent] for agent, done in dones.items()}
    return terminations, truncations


def join_dones(terminations: Mapping[Any, Any], truncations: Mapping[Any, Any]) -> Flags:
    """Give dones."""
    return {agent: bool(ended or truncations.get(agent)) for agent, ended in terminations.items()}


def join_flags_by_agent(
    observations: Any, rewards: Any, terminations: Any, truncations: Any, infos: Any
) -> tuple[Any, Any, Any, Any]:
    """Give a parallel env's step in four values, noting each truncation in the agent's info."""
    infos = as_info(infos)
    for agent, terminated in terminations.items():
        if truncations.get(agent) and agent != "__all__":
            infos[agent] = {**as_info(infos.get(agent)), TRUNCATED: not terminated}
    return observations, rewards, join_dones(terminations, truncations), infos


class WrittenThrough(dict[Any, Any]):
    """Values by agent that were worked out from others. Wrappers end games by writing to such."""

    def __init__(self, values: Mapping[Any, Any], write: Callable[[Any, Any], None]) -> None:
        super().__init__(values)
        self._write = write

    def __setitem__(self, agent: Any, value: Any) -> None:
        super().__setitem__(agent, value)
        self._write(agent, value)

    def update(self, *args: Any, **kwargs: Any) -> None:
        """Write several values."""
        for agent, value in dict(*args, **kwargs).items():
            self[agent] = value

    def __ior__(self, values: Any) -> Any:  # type: ignore[misc]
        self.update(values)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)
