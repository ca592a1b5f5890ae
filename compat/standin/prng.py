"""The one generator that all spaces drew from, up to gym 0.10."""

from __future__ import annotations

from ..spaces.space import shared_generator

np_random = shared_generator


def seed(seed: int | None = None) -> None:
    """Restart the stream of every space."""
    np_random.seed(seed)
