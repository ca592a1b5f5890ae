"""See that a worker process ends: when told to, when its parent exits, and when that is killed."""

from __future__ import annotations

import multiprocessing
import os
import threading
import time
from collections.abc import Callable, Sequence
from multiprocessing.util import Finalize
from typing import Any

SECONDS_AT_EXIT = 3.0  # For a worker to close its env, once its parent is exiting or gone.
_SECONDS_TO_DIE = 1.0
_SECONDS_BETWEEN_LOOKS = 1.0


def end_by_force(processes: Sequence[Any]) -> None:
    """Terminate processes, and kill any that stay, as one does that has a handler for SIGTERM."""
    for process in processes:
        process.terminate()
    end = time.monotonic() + _SECONDS_TO_DIE
    for process in processes:
        process.join(max(end - time.monotonic(), 0))
        process.kill()
        process.join()


def at_exit(end_workers: Callable[[], None]) -> Finalize:
    """Call a function before multiprocessing waits for its children, which it does for ever."""
    return Finalize(None, end_workers, exitpriority=20)  # Its queues close at 10.


def end_with_parent() -> None:
    """Have this process end soon after its parent, even if its main thread is stuck."""
    watch = threading.Thread(target=_watch, args=[os.getppid()], name="gym-compat", daemon=True)
    watch.start()


def _watch(parent_id: int) -> None:
    # Neither sign is enough. The id never changes on Windows or under a fork server, and the pipe
    # behind is_alive stays open in the parent's later forks.
    parent = multiprocessing.parent_process()
    wait = time.sleep if parent is None else parent.join
    while os.getppid() == parent_id and (parent is None or parent.is_alive()):
        wait(_SECONDS_BETWEEN_LOOKS)
    time.sleep(SECONDS_AT_EXIT)
    os._exit(1)
