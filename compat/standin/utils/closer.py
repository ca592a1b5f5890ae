"""``gym.utils.closer``: close what is still open when the process ends."""

from __future__ import annotations

import atexit
import threading
from typing import Any
from weakref import WeakValueDictionary

from ...wrappers.guards import require


class Closer:
    """Holds objects weakly, and closes those still alive on request or at exit."""

    def __init__(self, atexit_register: bool = True) -> None:
        self.closeables: WeakValueDictionary[int, Any] = WeakValueDictionary()
        self.lock, self.next_id = threading.Lock(), -1
        if atexit_register:
            atexit.register(self.close)

    def generate_next_id(self) -> int:
        """Give an unused id, counting from 0."""
        with self.lock:
            self.next_id = issued = self.next_id + 1
        return issued

    def register(self, closeable: Any) -> int:
        """Take an object on, and give the id by which to unregister it."""
        require(hasattr(closeable, "close"), f"{closeable!r} cannot be closed. Give it a close().")
        issued = self.generate_next_id()
        self.closeables[issued] = closeable
        return issued

    def unregister(self, id: int) -> None:
        """Forget an object, if it is still held."""
        require(id is not None, "unregister() was given None. Give the id that register() gave.")
        self.closeables.pop(id, None)

    def close(self) -> None:
        """Close each object held."""
        for closeable in tuple(self.closeables.values()):  # They may unregister themselves.
            closeable.close()
