"""The worker processes of a vector env: start them, ask them, and see that they end."""

from __future__ import annotations

import linecache
import multiprocessing
import os
import queue
import re
import select
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from ..errors import CompatValueError
from ..releases import Release
from .ending import SECONDS_AT_EXIT, at_exit, end_by_force
from .serving import callers_pipes, run_worker
from .transport import CloudpickleWrapper, WorkerError, clear_mpi_env_vars, encode

_GLANCE = 0.1  # Seconds between looks at whether a silent worker is still alive.
_GRACE = 5.0  # Seconds for what should be immediate, such as an error's way through the queue.
_SECONDS_TO_CLOSE = 30.0
_MAY_SET_FORKSERVER = r"""set_start_method\((?!(method=)?["'](fork|spawn)["'])"""


def context_for(start_method: str | None) -> Any:
    """Give the context named, else the one that the program set, else the one old code had."""
    methods = multiprocessing.get_all_start_methods()
    if start_method is None:
        start_method = _set_by_the_program()
    if start_method is None:
        # Up to Python 3.13 Linux forked, so old scripts have no `if __name__ == "__main__"`.
        start_method = "fork" if sys.platform == "linux" else methods[0]
    if start_method not in methods:
        raise CompatValueError(f"There is no start method {start_method!r}. Choose from {methods}.")
    return multiprocessing.get_context(start_method)


def _set_by_the_program() -> str | None:
    method = multiprocessing.get_start_method(allow_none=True)
    if method != "forkserver" or sys.version_info < (3, 14):
        return method
    # Any use of multiprocessing, even a tqdm bar, sets this default too and leaves no other trace.
    files = {frame.filename for frame in traceback.extract_stack()} - {__file__}
    lines = (line for file in files for line in linecache.getlines(file))
    return method if any(re.search(_MAY_SET_FORKSERVER, line) for line in lines) else None


class Workers:
    """One process for each env. A worker outlives an exception in its env."""

    def __init__(
        self,
        worker: Callable[..., None],
        env_fns: Sequence[Any],
        context: Any,
        release: Release,
        *,
        name: str,
        shared_memory: Any = None,
        daemon: bool = True,
    ) -> None:
        self.pipes: list[Any] = []
        self.processes: list[Any] = []
        self._owner = os.getpid()
        self._waits: list[Callable[[], Any]] = []
        self._abandoned: set[int] = set()
        self._raised: dict[int, BaseException] = {}
        self._shared_memory = shared_memory  # Its locks must last until a spawned worker has them.
        self.errors = context.Queue()
        self._at_exit = at_exit(partial(self.close, SECONDS_AT_EXIT))
        try:
            for index, env_fn in enumerate(env_fns):
                ours, theirs = context.Pipe()
                self.pipes.append(ours)
                callers_pipes.add(ours)
                self._waits.append(_waiter(ours))
                own = (index, CloudpickleWrapper(env_fn), theirs, ours, shared_memory, self.errors)
                process = context.Process(
                    target=run_worker,
                    args=(CloudpickleWrapper(worker), release, *own),
                    name=f"Worker<{name}>-{index}",
                    daemon=daemon,
                )
                with theirs:
                    _start(process)
                self.processes.append(process)
        except BaseException:
            self.close(timeout=0)
            raise

    def __len__(self) -> int:
        return len(self.pipes)

    def send(self, command: str, data: Iterable[Any], indices: Sequence[int] | None = None) -> None:
        """Give the workers a command, each with its own data."""
        # All are pickled first, so that a failure leaves no worker a step ahead.
        messages = [encode((command, one)) for one in data]
        while self._abandoned:
            index = min(self._abandoned)
            if not self._read(index)[1]:
                self._error_of(index)
            self._abandoned.remove(index)
        for index, message in zip(self._each(indices), messages):
            try:
                self.pipes[index].send_bytes(message)
            except OSError:
                continue  # It has died, which `receive` reports.

    def receive(self, indices: Sequence[int] | None = None) -> list[Any]:
        """Give the workers' answers. If any failed, raise its exception once all have answered."""
        indices = self._each(indices)
        replies = []
        try:
            for index in indices:
                replies.append(self._read(index))
        except KeyboardInterrupt:
            self.abandon(indices[len(replies) :])
            raise
        self.raise_for([index for index, reply in zip(indices, replies) if not reply[1]])
        return [reply[0] for reply in replies]

    def ask(
        self, command: str, data: Iterable[Any], indices: Sequence[int] | None = None
    ) -> list[Any]:
        """Send a command, and wait for the answers."""
        self.send(command, data, indices)
        return self.receive(indices)

    def have_answered(self, timeout: float) -> bool:
        """Wait for every answer, and say whether all came in time."""
        end = time.monotonic() + timeout
        return all(pipe.poll(max(end - time.monotonic(), 0)) for pipe in self.pipes)

    def abandon(self, indices: Sequence[int] | None = None) -> None:
        """Give up on the answers that are due, so that they are not taken for later ones."""
        self._abandoned.update(self._each(indices))

    def raise_for(self, failed: Sequence[int]) -> None:
        """Raise the exception of the first of the workers that failed, if any did."""
        if failed:
            errors = [self._error_of(index) for index in failed]
            raise errors[0]

    def close(self, timeout: float | None = None) -> None:
        """Let the workers close their envs, and end by force any that outlast ``timeout``."""
        if os.getpid() != self._owner:  # A later fork has a copy of this object.
            return
        self._at_exit.cancel()
        try:
            if timeout != 0:
                self._ask_to_end(time.monotonic() + (timeout or _SECONDS_TO_CLOSE))
            if timeout is None:
                self._warn_of_stuck()
        finally:
            end_by_force(self.processes)
            for pipe in filter(None, self.pipes):
                pipe.close()
            self.errors.close()

    def _warn_of_stuck(self) -> None:
        if stuck := [index for index, process in enumerate(self.processes) if process.is_alive()]:
            warnings.warn(
                f"Workers {stuck} had not closed their envs after {_SECONDS_TO_CLOSE:g} seconds, "
                "and are ended by force. If they need longer, call close(timeout=SECONDS).",
                RuntimeWarning,
                stacklevel=4,
            )

    def _ask_to_end(self, end: float) -> None:
        for pipe in filter(None, self.pipes):
            with suppress(OSError):
                pipe.send(("close", None))
        while (
            alive := [one for one in self.processes if one.is_alive()]
        ) and time.monotonic() < end:
            # A worker cannot end while it has something to say that nobody reads.
            self._collect_error(0)
            for pipe in filter(None, self.pipes):
                with suppress(EOFError, OSError):
                    if pipe.poll():
                        pipe.recv_bytes()
            alive[0].join(_GLANCE)

    def _each(self, indices: Sequence[int] | None) -> Sequence[int]:
        return range(len(self.pipes)) if indices is None else indices

    def _read(self, index: int) -> Any:
        wait = self._waits[index]
        try:
            # The end of the pipe is no sure sign of death: the env's own children may hold it.
            while not wait():
                if not self.processes[index].is_alive() and not wait():
                    raise EOFError
            return self.pipes[index].recv()
        except (EOFError, OSError):
            self._raised[index] = self._death_of(index)
        except Exception as error:  # The answer could not be unpickled.
            self._raised[index] = error
        return None, False

    def _death_of(self, index: int) -> WorkerError:
        process = self.processes[index]
        process.join(_GLANCE * 10)
        code = process.exitcode
        how = f"was killed by signal {-code}" if code and code < 0 else f"ended with code {code}"
        return WorkerError(
            f"Worker {index} {how} and gave no answer. Whatever it printed is above. Close this "
            "vector env; to find the cause, run the env in this process."
        )

    def _error_of(self, index: int) -> BaseException:
        while index not in self._raised:
            if not self._collect_error(_GRACE):
                return WorkerError(f"Worker {index} failed, and put no error in its error_queue.")
        return self._raised.pop(index)

    def _collect_error(self, timeout: float) -> bool:
        try:
            index, kind, error = self.errors.get(timeout=timeout)
        except queue.Empty:
            return False
        self._raised[index] = error if isinstance(error, BaseException) else kind(error)
        return True


def _start(process: Any) -> None:
    with clear_mpi_env_vars(), warnings.catch_warnings():
        # Importing NumPy is enough to have threads, and forking is what the old classes did.
        warnings.filterwarnings("ignore", ".*multi-threaded.*fork", DeprecationWarning)
        process.start()


def _waiter(pipe: Any) -> Callable[[], Any]:
    """Give a function that waits briefly for an answer. ``pipe.poll`` is slow to set up."""
    if sys.platform != "linux":
        return partial(pipe.poll, _GLANCE)
    poller = select.poll()
    poller.register(pipe, select.POLLIN)
    return partial(poller.poll, _GLANCE * 1000)
