"""Sets that merge."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class Partition(Generic[T]):
    """A union-find structure. Each thing starts in a set of its own."""

    def __init__(self) -> None:
        self._leaders: dict[T, T] = {}

    def find(self, thing: T) -> T:
        """Give the thing that stands for this one's set."""
        leaders = self._leaders
        while (leader := leaders.get(thing, thing)) is not thing:
            leaders[thing] = leaders.get(leader, leader)
            thing = leaders[thing]
        return thing

    def join(self, *things: T) -> None:
        """Put things in one set."""
        for thing in things[1:]:
            self._leaders[self.find(thing)] = self.find(things[0])
