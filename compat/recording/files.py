"""Files that lose nothing: to a name clash, a full disk, a kill or another process."""

from __future__ import annotations

import errno
import itertools
import json
import os
import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import numpy as np

from ..errors import CompatTypeError, RecordingError
from ..files import atomic_write

if sys.platform != "win32":
    import fcntl


class SafeFile:
    """A new file whose writes reach the disk only at ``commit``, all of them or none.

    It is locked while open, which tells other processes that its writer is alive.
    """

    def __init__(self, path: str) -> None:
        """Take ``path``, or raise FileExistsError. An empty file that nobody holds is free."""
        self.path = path
        try:
            os.makedirs(os.path.dirname(path), exist_ok=True)
            descriptor = os.open(path, os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o666)
        except OSError as error:
            raise failure(error, path) from error
        self._file = open(descriptor, "r+b", buffering=0)  # noqa: SIM115
        if not _lock(descriptor) or os.fstat(descriptor).st_size or not self._is_at_its_path():
            self._file.close()
            raise FileExistsError(errno.EEXIST, "in use", path)
        self._process = os.getpid()
        self._pending: list[tuple[int, bytes]] = []
        self._position = self._end = self.size = 0

    def write(self, data: bytes) -> int:
        """Note bytes to write at the current position."""
        self._pending.append((self._position, bytes(data)))
        self._position += len(data)
        self._end = max(self._end, self._position)
        return len(data)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        """Move the position."""
        self._position = (0, self._position, self._end)[whence] + offset
        return self._position

    def tell(self) -> int:
        """Give the position."""
        return self._position

    def commit(self) -> None:
        """Write what was noted. If that fails, the file stays as the last commit left it."""
        pending, self._pending = self._pending, []
        size = self.size
        # Growth first: only that can fail for want of space, and it can be undone.
        growth = [(max(at, size), data[max(size - at, 0) :]) for at, data in pending]
        changes = [(at, data[: size - at]) for at, data in pending if at < size]
        try:
            for at, data in (*growth, *changes):
                self._file.seek(at)
                rest = memoryview(data)
                while rest:
                    rest = rest[self._file.write(rest) :]
        except OSError as error:
            with suppress(OSError):
                self._file.truncate(size)
            self._position = self._end = size
            raise failure(error, self.path) from error
        self.size = self._end

    def close(self, *, delete: bool = False) -> None:
        """Let go of the file. One that has been moved aside since is not deleted."""
        with _names_held(self.path) if delete else ExitStack():
            self._close(delete)

    def _close(self, delete: bool) -> None:
        if self._file.closed:
            return
        is_ours = self._process == os.getpid()
        delete = delete and is_ours and self._is_at_its_path()
        if delete and sys.platform != "win32":
            os.unlink(self.path)  # While it is locked, so that nobody takes it meanwhile.
        if is_ours and sys.platform != "win32":
            with suppress(OSError):  # A forked child would otherwise keep the lock.
                fcntl.flock(self._file, fcntl.LOCK_UN)
        self._file.close()
        if delete and sys.platform == "win32":
            os.unlink(self.path)

    def __del__(self) -> None:
        if hasattr(self, "_file"):
            self._file.close()

    def _is_at_its_path(self) -> bool:
        try:
            return os.path.samestat(os.fstat(self._file.fileno()), os.stat(self.path))
        except FileNotFoundError:
            return False


def claim(stem: str, endings: Sequence[str]) -> list[SafeFile]:
    """Open ``stem`` with each ending. Older files of those names get a numbered suffix."""
    with suppress(OSError):  # SafeFile says what is wrong.
        os.makedirs(os.path.dirname(stem), exist_ok=True)
    with _names_held(stem):
        while True:
            files: list[SafeFile] = []
            try:
                for ending in endings:
                    files.append(SafeFile(stem + ending))
            except OSError as error:
                for file in files:
                    file._close(delete=True)
                if not isinstance(error, FileExistsError):
                    raise
                move_aside(stem, endings)
            else:
                return files


@contextmanager
def _names_held(path: str) -> Iterator[None]:
    """Keep other processes from renaming in a file's folder, where the system has such locks.

    They could otherwise move a file aside between its creation and its lock, and leave it empty.
    """
    with ExitStack() as stack:
        if sys.platform != "win32":
            with suppress(OSError):
                folder = os.open(os.path.dirname(path), os.O_RDONLY)
                stack.callback(os.close, folder)
                # The holder may be stopped, or be this very thread, interrupted by a finalizer.
                deadline = time.monotonic() + 0.5
                while not _lock(folder) and time.monotonic() < deadline:
                    time.sleep(0.001)
                stack.callback(fcntl.flock, folder, fcntl.LOCK_UN)  # A fork may hold a copy.
        yield


def move_aside(stem: str, endings: Sequence[str]) -> None:
    """Give whichever of these files, or folders, exist the first number that is free for all."""
    for number in itertools.count(1):
        if any(os.path.lexists(f"{stem}-{number}{ending}") for ending in endings):
            continue
        marker = f"{stem}-{number}.moving"  # Keeps two processes from taking one number.
        try:
            os.mkdir(marker)
        except FileExistsError:
            continue
        except OSError as error:
            raise failure(error, stem + endings[0]) from error
        try:
            if any(os.path.lexists(f"{stem}-{number}{ending}") for ending in endings):
                continue
            for ending in endings:
                with suppress(FileNotFoundError):
                    os.rename(stem + ending, f"{stem}-{number}{ending}")
            return
        finally:
            os.rmdir(marker)


def is_live(path: str) -> bool:
    """Say whether a running process holds this file as a SafeFile."""
    try:
        if sys.platform == "win32":
            os.rename(path, path)  # Refused for a file that is open.
            return False
        with open(path, "rb") as file:
            return not _lock(file.fileno())
    except FileNotFoundError:
        return False
    except PermissionError:
        return True


def _lock(descriptor: int) -> bool:
    if sys.platform != "win32":
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        except OSError:
            pass  # Some network file systems have no locks.
    return True


def as_json(value: Any) -> bytes:
    """Encode a value that may hold NumPy's types. NaN is written bare, as gym wrote it."""

    def plain(item: Any) -> Any:
        return item.tolist() if isinstance(item, (np.generic, np.ndarray)) else str(item)

    return json.dumps(value, default=plain).encode()


def replace_json(path: str, value: Any) -> None:
    """Write a JSON file in one stroke, so that a reader never meets half of it."""
    try:
        with atomic_write(path, binary=True) as file:
            file.write(as_json(value))
    except OSError as error:
        raise failure(error, path) from error


def local_path(path: Any) -> str:
    """Give an absolute path on this machine, whatever the text looks like."""
    try:
        return os.path.abspath(os.fsdecode(path))
    except TypeError:
        raise CompatTypeError(
            f"The {type(path).__name__} {path!r} is not a path. Give a string or a pathlib.Path."
        ) from None


def made_folder(path: Any) -> str:
    """Make a folder with its parents, and give its absolute path."""
    folder = local_path(path)
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise failure(error, folder) from error
    return folder


def name_part(text: Any) -> str:
    """Make the user's text safe as a part of one file's name."""
    return re.sub(r"[/\\:\x00-\x1f]", "_", str(text))


def failure(error: OSError, path: str) -> RecordingError:
    """Describe a failed write, with its remedy."""
    is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    remedy = (
        "What was written before is intact. Free some space, or record somewhere else."
        if is_full
        else "Choose a place that can be written to."
    )
    return RecordingError(error.errno, f"Cannot write {path}: {error.strerror}. {remedy}")
