"""The families of envs that run on a simulator. Each declares its ids and paths in its package."""

from __future__ import annotations

import importlib
from collections.abc import Iterator
from itertools import chain
from typing import Any

from ..releases import Release
from . import atari, box2d, mujoco, robotics
from .ids import Id

_FAMILIES = (box2d, mujoco, robotics, atari)
# Each of gym's modules, with "our module:names". A name can be "theirs=ours".
PATHS: dict[str, tuple[str, ...]] = {
    path: sources for family in _FAMILIES for path, sources in family.PATHS.items()
}
# Each of gym's modules that is refused, with the reason and the remedy.
REFUSED: dict[str, str] = {path: why for f in _FAMILIES for path, why in f.REFUSED.items()}


def simulator_ids(release: Release) -> Iterator[Id]:
    """Give every id. Each version is offered under every release, with a note if it lacked it."""
    return chain(small_families_ids(release), large_families_ids(release))


def small_families_ids(release: Release) -> Iterator[Id]:
    """Give the ids that every start lists."""
    return chain(box2d.ids(release), mujoco.ids(release))


def large_families_ids(release: Release) -> Iterator[Id]:
    """Give the other ids, which are too many to list at every start."""
    return chain(robotics.ids(release), atari.ids(release))


def names_in(source: str) -> dict[str, str]:
    """Give our spelling of each of gym's names in a source, such as ``"envs.x:Env SIZE=Env.n"``."""
    names = (name.partition("=") for name in source.partition(":")[2].split())
    return {theirs: ours or theirs for theirs, _, ours in names}


def attribute_of(source: str, name: str) -> Any:
    """Import a source's module, and give what it has for one of gym's names."""
    value = importlib.import_module(f"..{source.partition(':')[0]}", __package__)
    for part in names_in(source).get(name, name).split("."):
        value = getattr(value, part)
    return value
