"""How a family of envs declares an id."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..releases import Release


class Id(NamedTuple):
    """What ``register`` needs, and a sentence for GYM909 if the env is not the one that was."""

    id: str
    entry_point: str
    max_episode_steps: int | None
    reward_threshold: float | None = None
    kwargs: dict[str, Any] | None = None
    nondeterministic: bool = False
    difference: str = ""


def other_version(id: str, served: str, release: Release, had_it: str) -> str:
    """Say that an id gives another version of its env. ``had_it`` is a release that had the id."""
    if id == served:
        return ""
    return f"{release} had no {id}, so this env is its {served}. For {id}, use --gym {had_it}."
