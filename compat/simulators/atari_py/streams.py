"""Make the emulator's two random streams act as the one that atari-py had.

Then a single Mersenne Twister decided the sticky actions and, at each reset, the console's timer.
Now the console has a stream of its own. So at a reset the console borrows the other stream, and
hands it back one draw further on. Both are reached only through the bytes of a snapshot, whose
layout ale-py does not promise; it is checked at every use.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ...errors import CompatValueError
from .engine import ale_py

_LENGTH = struct.Struct("<i")
_BODY_STARTS = 28  # After six numbers, and the length of the body.
_TRAILER = 8  # The paddles' limits.
# A stream is a length, and then that many characters of decimal numbers.
_STREAM = re.compile(rb"(.{2}\0\0)((?:\d{1,10} ){623,624}\d{1,10} ?)", re.DOTALL)


class LayoutChanged(Exception):
    """A snapshot is not laid out as in ale-py 0.10.2 to 0.12."""


class _Snapshot(NamedTuple):
    head: bytes
    before: bytes
    console: bytes
    between: bytes
    sticky: bytes
    trailer: bytes

    @classmethod
    def of(cls, ale: Any) -> _Snapshot:
        blob = bytes_of(ale_py.ALEInterface.cloneState(ale, include_rng=True))
        if not isinstance(blob, bytes) or len(blob) < _BODY_STARTS + _TRAILER:
            raise LayoutChanged
        head, body = blob[: _BODY_STARTS - 4], blob[_BODY_STARTS:-_TRAILER]
        parts = _STREAM.split(body)
        if len(parts) != 7 or parts[6]:
            raise LayoutChanged
        snapshot = cls(head, parts[0], parts[2], parts[3], parts[5], blob[-_TRAILER:])
        if snapshot.serialized() != blob:
            raise LayoutChanged
        return snapshot

    def serialized(self) -> bytes:
        body = self.before + _sized(self.console) + self.between + _sized(self.sticky)
        return self.head + _sized(body) + self.trailer

    def restore(self, ale: Any, **streams: bytes) -> None:
        state = ale_py.ALEState(self._replace(**streams).serialized())
        ale_py.ALEInterface.restoreState(ale, state)


def bytes_of(state: Any) -> bytes:
    """Give a snapshot's bytes. Before ale-py 0.12, its ``serialize`` took them for text."""
    pickled = state.__getstate__()
    return pickled[0] if isinstance(pickled, tuple) else pickled  # type: ignore[no-any-return]


def _sized(text: bytes) -> bytes:
    return _LENGTH.pack(len(text)) + text


def start_stream(ale: Any, reset: Callable[[], None], seed: int) -> None:
    """Put the stream where it stood after the reset within loading. The game is left as it is."""
    loaded = _Snapshot.of(ale)
    words = np.random.RandomState(seed % 2**32).get_state()[1].tolist()
    if len(loaded.sticky.split()) > len(words):  # Some C++ libraries write the position too.
        words.append(len(words))
    loaded.restore(ale, sticky=" ".join(map(str, words)).encode())
    reset_with_one_stream(ale, reset)
    loaded.restore(ale, sticky=_Snapshot.of(ale).sticky)


def reset_with_one_stream(ale: Any, reset: Callable[[], None]) -> None:
    """Reset the game, with the console drawing from the stream of the sticky actions."""
    before = _Snapshot.of(ale)
    before.restore(ale, console=before.sticky)
    reset()
    after = _Snapshot.of(ale)
    if after.sticky == before.sticky:
        after.restore(ale, sticky=after.console)
    else:  # The game's reset plays some frames, whose draws must follow the timer's.
        before.restore(ale, console=before.sticky, sticky=after.console)
        reset()


def check_is_todays(blob: bytes) -> None:
    """Refuse a snapshot of atari-py's own, at which the emulator would end the process."""
    # Today the console's stream comes before the processor's registers, and not after them.
    stream = _STREAM.search(blob)
    if stream is None or blob.find(b"M6502") < stream.start():
        raise CompatValueError(
            "These bytes are not a snapshot that this ale-py can read; those of the real atari-py "
            "have another layout. Replay the actions that led to the state, and clone it again."
        )
