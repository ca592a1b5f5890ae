"""What a worker process does.

The protocol is gym's, which users' own workers and subclasses speak too: ``(command, data)`` is
answered by ``(result, True)``, or by ``(None, False)`` and an entry in the queue of errors.
"""

from __future__ import annotations

import gc
import pickle
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ..config import using_gym
from ..deprecations import calls_for_modern_code
from ..releases import Release
from .ending import end_with_parent
from .transport import CloudpickleWrapper, PackedError, encode

# A forked worker closes its copies of these, or the others would not see their caller go.
callers_pipes: weakref.WeakSet[Any] = weakref.WeakSet()


@calls_for_modern_code  # A worker has no line of the user's to warn at; the caller warns.
def run_worker(worker: CloudpickleWrapper, release: Release, *arguments: Any) -> None:
    """Run a worker function under the release of the vector env that started it."""
    gc.freeze()  # The parent's garbage may wait for threads that a fork lacks, as a decoder does.
    for pipe in callers_pipes:
        pipe.close()
    end_with_parent()
    with using_gym(release):
        worker.fn(*arguments)


@calls_for_modern_code
def serve(build: Callable[[], Any], index: int, pipe: Any, parent_pipe: Any, errors: Any) -> None:
    """Build an object, and call the method that each command names until told to close."""

    def report(error: Exception) -> bytes:
        kind = next(cls for cls in type(error).__mro__ if cls.__module__ == "builtins")
        errors.put((index, kind, PackedError(error, index)))
        return encode((None, False))

    parent_pipe.close()
    try:
        served = build()
    except Exception as error:
        with suppress(EOFError, OSError):
            pipe.recv_bytes()
            pipe.send_bytes(report(error))
        return
    try:
        # The caller has gone, or has been interrupted too and reports that itself.
        with suppress(EOFError, ConnectionError, KeyboardInterrupt):
            while _answer(served, pipe, report):
                pass
    finally:
        served.close()


def _answer(served: Any, pipe: Any, report: Callable[[Exception], bytes]) -> bool:
    message = pipe.recv_bytes()
    command = None
    try:
        command, data = pickle.loads(message)
        reply = encode((None if command == "close" else getattr(served, command)(data), True))
    except Exception as error:
        reply = report(error)
    pipe.send_bytes(reply)
    return command != "close"
