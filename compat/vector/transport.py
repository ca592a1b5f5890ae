"""Get functions, messages and exceptions from one process to another."""

from __future__ import annotations

import os
import pickle
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from ..errors import CompatRuntimeError


class WorkerError(CompatRuntimeError, EOFError):
    """A worker process died, or raised an exception that cannot be pickled."""


class WorkerTraceback(Exception):
    """The cause of an exception from a worker. Its message is the worker's own traceback."""


class CloudpickleWrapper:
    """Makes ``fn`` picklable, even if it is a lambda or a closure."""

    def __init__(self, fn: Any) -> None:
        self.fn = fn

    def __call__(self) -> Any:
        """Call ``fn``."""
        return self.fn()

    def __getstate__(self) -> Any:
        return cloudpickle.dumps(self.fn)

    def __setstate__(self, pickled: bytes) -> None:
        self.fn = pickle.loads(pickled)


@contextmanager
def clear_mpi_env_vars() -> Iterator[None]:
    """Hide MPI's variables within a block, so that a child is not taken for an MPI rank."""
    names = [name for name in os.environ if name.startswith(("OMPI_", "PMI_"))]
    hidden = {name: os.environ.pop(name) for name in names}
    try:
        yield
    finally:
        os.environ.update(hidden)


def encode(message: Any) -> bytes:
    """Pickle a message, by the slower cloudpickle only if it needs that."""
    try:
        return pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    except (pickle.PicklingError, AttributeError, TypeError):
        return bytes(cloudpickle.dumps(message))


class PackedError:
    """Always pickles, and comes out as the exception with its traceback as the cause."""

    def __init__(self, error: BaseException, index: int) -> None:
        lines = traceback.format_exception(type(error), error, error.__traceback__)
        self._trace = f"in worker {index}\n{''.join(lines).rstrip()}"
        self._summary = f"Worker {index} raised {type(error).__name__}: {error}"
        try:
            self._pickled = encode(error)
        except Exception:  # An exception can hold anything.
            self._pickled = b""

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, (self._pickled, self._summary, self._trace)


def _unpack(pickled: bytes, summary: str, trace: str) -> BaseException:
    error: BaseException
    try:
        error = pickle.loads(pickled)
    except Exception:  # As when the class's __init__ needs more than a message.
        error = WorkerError(summary)
    error.__cause__ = WorkerTraceback(trace)
    return error
