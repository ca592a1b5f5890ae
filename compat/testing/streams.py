"""Give each of two envs the same randomness, and neither the other's."""

from __future__ import annotations

import inspect
import random
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from ..conventions.stack import stored
from ..seeding import RandomStateRules

# How many attributes away from an env a generator is still taken to be its own.
_REACH = 4


class OwnGlobals:
    """One env's private state of ``random`` and ``np.random``."""

    def __init__(self) -> None:
        self._states = _global_states()

    @contextmanager
    def in_place(self) -> Iterator[None]:
        """Swap it in for a block."""
        outer = _global_states()
        _set_global_states(*self._states)
        try:
            yield
        finally:
            self._states = _global_states()
            _set_global_states(*outer)


def _global_states() -> tuple[Any, Any]:
    return random.getstate(), np.random.get_state(legacy=False)


def _set_global_states(python: Any, numpy: Any) -> None:
    random.setstate(python)
    np.random.set_state(numpy)


def replace_generators(env: Any, seed: int) -> None:
    """Restart each NumPy generator within an env on PCG64, keeping the methods that it had."""
    replacements: dict[int, tuple[Any, Any]] = {}  # The old one is held so its id is not reused.
    for holder, key, old in list(_generators_within(env)):
        kind = type(old) if isinstance(old, np.random.Generator) else RandomStateRules
        holder[key] = replacements.setdefault(id(old), (old, kind(np.random.PCG64(seed))))[1]


def _generators_within(env: Any) -> Iterator[tuple[Any, Any, Any]]:
    shared = getattr(np.random.random, "__self__", None)
    seen, queue = {id(env)}, deque([(env, 0)])
    while queue:
        thing, distance = queue.popleft()
        if hasattr(type(thing), "step") and hasattr(type(thing), "reset"):
            distance = 0
            queue.append((stored(thing, "_inner"), 1))  # An adapter keeps its env in a slot.
        holder = thing if isinstance(thing, (dict, list, tuple)) else getattr(thing, "__dict__", {})
        for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
            if isinstance(value, (np.random.Generator, np.random.RandomState)):
                if value is not shared and not isinstance(holder, tuple):
                    yield holder, key, value
            elif distance < _REACH and id(value) not in seen and not _is_code(value):
                seen.add(id(value))
                queue.append((value, distance + 1))


def _is_code(value: Any) -> bool:
    return isinstance(value, type) or inspect.ismodule(value) or inspect.isroutine(value)
