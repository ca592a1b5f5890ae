"""Run an encoder on a thread of its own, behind a short queue."""

from __future__ import annotations

import os
import threading
import weakref
from queue import SimpleQueue
from typing import Any

from ...errors import RecordingError
from ..files import SafeFile
from .encoding import Encoder

# A kill loses these frames, those that x264 looks ahead at, and one or two in the container.
_BACKLOG = 5
_NAME = "gym-compat encoder"


class BackgroundEncoder:
    """Owns the file. A failure on the thread is raised by the caller's next call."""

    def __init__(self, encoder: Encoder, file: SafeFile) -> None:
        self._encoder, self._file = encoder, file
        self._process = os.getpid()
        self._queue: SimpleQueue[Any] = SimpleQueue()
        self._room = threading.Semaphore(_BACKLOG)
        self._busy = threading.RLock()
        self._thread: threading.Thread | None = None
        self._error: Exception | None = None
        self._reported = False
        _running.add(self)

    @property
    def is_inherited(self) -> bool:
        """Whether this is a forked copy, which has no thread and must not touch the file."""
        return self._process != os.getpid()

    def put(self, pixels: Any) -> None:
        """Queue a frame that nobody will change, waiting if the encoder has fallen behind."""
        self._raise_error()
        if self._thread is None:
            self._thread = threading.Thread(target=self._work, name=_NAME, daemon=True)
            self._thread.start()
        self._room.acquire()
        self._queue.put(pixels)

    def finish(self) -> None:
        """Encode what is queued, and close the file. One with no frames is deleted."""
        if self.is_inherited:
            return
        if self._thread is None:
            self._file.close(delete=True)
            return
        self._queue.put(None)
        # The garbage collector may call this on an encoder's thread, which must not wait.
        if threading.current_thread().name != _NAME:
            self._thread.join()
            if not self._reported:
                self._raise_error()

    def _work(self) -> None:
        while (pixels := self._queue.get()) is not None:
            self._attempt(self._encoder.encode, pixels)
            self._room.release()
        self._attempt(self._encoder.finish)
        if self._error is not None:
            with self._busy:
                self._encoder.abandon()
        self._file.close(delete=not self._file.size)
        del self._encoder  # Its buffers are large, and the writer may be kept long after.

    def _attempt(self, work: Any, *arguments: Any) -> None:
        if self._error is None:
            with self._busy:
                try:
                    work(*arguments)
                except Exception as error:
                    self._error = error

    def _raise_error(self) -> None:
        error = self._error
        if error is None:
            return
        self._reported = True
        if isinstance(error, RecordingError):
            raise RecordingError(error.errno, error.strerror) from error.__cause__
        raise RecordingError(
            f"Encoding {self._file.path} failed: {error}. What was written before is intact. "
            "Try another format or a smaller frame."
        ) from error


_running: weakref.WeakSet[BackgroundEncoder] = weakref.WeakSet()
_paused = threading.local()


def _pause() -> None:
    """Let no encoder be copied mid-frame, since the child will free it."""
    _paused.locks = [encoder._busy for encoder in sorted(_running, key=id)]
    for lock in _paused.locks:
        lock.acquire()


def _resume() -> None:
    for lock in _paused.locks:
        lock.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_pause, after_in_parent=_resume, after_in_child=_running.clear)
