"""``random`` and ``np.random``: seeding them, and noticing an env that draws from them."""

from __future__ import annotations

import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

# Both are Mersenne Twisters: 624 words, which are renewed after 624 draws, and a position.
_State = tuple[int, ...]


def seed_global_generators(seed: int) -> None:
    """Seed both, as ``random.seed(seed)`` and ``np.random.seed(seed)`` do."""
    random.seed(seed)
    np.random.seed(_numpy_seed(seed))


class GlobalDraws:
    """Watches an env for draws from a global generator that its seed did not restart."""

    def __init__(self, seed: int) -> None:
        self._seeded = {
            "random": random.Random(seed).getstate()[1],
            "np.random": _flatten(np.random.RandomState(_numpy_seed(seed)).get_state()),
        }
        self.drawn_from: str | None = None

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Note in ``drawn_from`` whether the block made such a draw."""
        before = _states()
        yield
        for name, after in _states().items():
            if name not in self._seeded:
                continue
            if _continues(self._seeded[name], after) or not _continues(before[name], after):
                del self._seeded[name]  # The env seeds this one itself.
            elif after != before[name]:
                self.drawn_from = name


def _numpy_seed(seed: int) -> int:
    return seed % 2**32


def _states() -> dict[str, _State]:
    states = {"random": random.getstate()[1]}
    numpy_state: Any = np.random.get_state(legacy=False)
    if numpy_state["bit_generator"] == "MT19937":
        states["np.random"] = _flatten(np.random.get_state())
    return states


def _flatten(numpy_state: Any) -> _State:
    return (*numpy_state[1].tolist(), numpy_state[2])


def _continues(earlier: _State, later: _State, renewals: int = 256) -> bool:
    """Say whether ``later`` is on the same stream as ``earlier``, and not far along it."""
    twister = random.Random()
    twister.setstate((3, earlier, None))
    for _ in range(renewals):
        if twister.getstate()[1][:4] == later[:4]:
            return True
        twister.getrandbits(32 * 624)
    return False
