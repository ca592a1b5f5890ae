"""Files that lose nothing: to a name clash, a full disk, a kill or another process."""

from __future__ import annotations

import errno
import itertools
import json
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import numpy as np

from ..errors import CompatTypeError, RecordingError
from ..files import atomic_write

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

# Windows bars readers from locked bytes, so the lock is on the last byte that wine can lock too.
_LOCKED_BYTE = 2**31 - 2


class SafeFile:
    """A new file whose writes reach the disk only at ``commit``, all of them or none.

    It is locked while open, which tells other writers to leave it and its name alone.
    """

    def __init__(self, path: str) -> None:
        """Take ``path``, or raise FileExistsError. An empty file that nobody holds is free."""
        self.path = path
        if _has_content(path):  # Not opened, since on Windows a reader may forbid that.
            raise FileExistsError(errno.EEXIST, "in use", path)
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
        """Let go of the file. Another that has taken its name is not deleted."""
        with names_held(self.path) if delete else ExitStack():
            self._close(delete)

    def close_rewritten(self, rewrite: Callable[[str, str], None]) -> None:
        """Let go of the file, and put in its place what ``rewrite(path, draft)`` makes of it.

        If that cannot be done, for want of space or because of a reader, the file stays as it is.
        """
        with suppress(OSError), ExitStack() as held, atomic_write(self.path, binary=True) as draft:
            rewrite(self.path, draft.name)
            os.fsync(draft.fileno())  # It is about to be the only copy.
            with suppress(OSError):  # Some file systems have no modes.
                shutil.copymode(self.path, draft.name)
            held.enter_context(names_held(self.path))
            if not self._is_at_its_path():
                raise FileNotFoundError
            self.close()
        self.close()

    def _close(self, delete: bool) -> None:
        if self._file.closed:
            return
        is_ours = self._process == os.getpid()
        delete = delete and is_ours and self._is_at_its_path()
        if is_ours:
            _unlock(self._file.fileno())
        self._file.close()
        if delete:
            remove_unless_read(self.path)

    def __del__(self) -> None:
        if hasattr(self, "_file"):
            self._file.close()

    def _is_at_its_path(self) -> bool:
        try:
            return os.path.samestat(os.fstat(self._file.fileno()), os.stat(self.path))
        except FileNotFoundError:
            return False


def claim(stem: str, endings: Sequence[str]) -> list[SafeFile]:
    """Open ``stem`` with each ending.

    Older files of those names get a numbered suffix. If one is in use, the new files get it.
    """
    with suppress(OSError):  # SafeFile says what is wrong.
        os.makedirs(os.path.dirname(stem), exist_ok=True)
    with names_held(stem):
        with suppress(FileExistsError):
            return _open_all(stem, endings)
        while True:
            with freed_name(stem, endings) as free, suppress(FileExistsError):
                return _open_all(free, endings)


def _open_all(stem: str, endings: Sequence[str]) -> list[SafeFile]:
    files: list[SafeFile] = []
    try:
        for ending in endings:
            files.append(SafeFile(stem + ending))
    except OSError:
        for file in files:
            file._close(delete=True)
        raise
    return files


@contextmanager
def names_held(path: str) -> Iterator[None]:
    """Keep other processes from renaming in a file's folder.

    They could otherwise move a file aside between its creation and its lock. Windows cannot open
    a folder and need not, since it renames no file that is open.
    """
    with ExitStack() as stack:
        with suppress(OSError):
            folder = os.open(os.path.dirname(path), os.O_RDONLY)
            stack.callback(os.close, folder)
            # The holder may be stopped, or be this very thread, interrupted by a finalizer.
            deadline = time.monotonic() + 0.5
            while not _lock(folder) and time.monotonic() < deadline:
                time.sleep(0.001)
            stack.callback(_unlock, folder)
        yield


@contextmanager
def freed_name(stem: str, endings: Sequence[str]) -> Iterator[str]:
    """Give a stem that is free with every ending, for files or folders made within the block.

    It is ``stem`` if what has those names can move to a numbered stem, and else the numbered one.
    """
    for number in itertools.count(1):
        spare = f"{stem}-{number}"
        if any(os.path.lexists(spare + ending) for ending in endings):
            continue
        marker = f"{spare}.moving"  # Keeps two processes from taking one number.
        try:
            os.mkdir(marker)
        except FileExistsError:
            continue
        except OSError as error:
            raise failure(error, stem + endings[0]) from error
        try:
            if not any(os.path.lexists(spare + ending) for ending in endings):
                yield stem if rename_all({stem + end: spare + end for end in endings}) else spare
                return
        finally:
            os.rmdir(marker)


def rename_all(new_paths: Mapping[str, str]) -> bool:
    """Rename those of the files that exist. If any is in use, rename none, and give False."""
    if any(map(is_live, new_paths)):
        return False
    with ExitStack() as undo:
        for old, new in new_paths.items():
            try:
                os.rename(old, new)
            except FileNotFoundError:
                continue
            except PermissionError:  # On Windows, a reader has it open.
                return False
            undo.callback(os.rename, new, old)
        undo.pop_all()
    return True


def remove_unless_read(path: str) -> None:
    """Delete a file that can do no harm if it stays, as on Windows while a reader has it open."""
    with suppress(FileNotFoundError, PermissionError):
        os.unlink(path)


def is_live(path: str) -> bool:
    """Say whether a running process holds this file as a SafeFile."""
    if not os.path.isfile(path):
        return False
    try:
        with open(path, "rb", buffering=0) as file:
            if not _lock(file.fileno()):
                return True
            _unlock(file.fileno())
            return False
    except FileNotFoundError:
        return False
    except PermissionError:
        return True


def _has_content(path: str) -> bool:
    try:
        return os.path.isfile(path) and os.path.getsize(path) > 0
    except OSError:
        return False


def _lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            os.lseek(descriptor, _LOCKED_BYTE, os.SEEK_SET)
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError as error:
        # Some network file systems have no locks, which Windows calls EINVAL. Wine sets no errno.
        return sys.platform != "win32" or error.errno == errno.EINVAL
    return True


def _unlock(descriptor: int) -> None:
    """Unlock now. Closing is not enough: a fork may hold a copy, and Windows may take its time."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.lseek(descriptor, _LOCKED_BYTE, os.SEEK_SET)
            msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)
        else:
            fcntl.flock(descriptor, fcntl.LOCK_UN)


def as_json(value: Any) -> bytes:
    """Encode a value that may hold NumPy's types. NaN is written bare, as gym wrote it."""

    def plain(item: Any) -> Any:
        return item.tolist() if isinstance(item, (np.generic, np.ndarray)) else str(item)

    return json.dumps(value, default=plain).encode()


def replace_json(path: str, value: Any) -> None:
    """Write a JSON file in one stroke or, where a reader on Windows forbids that, in place."""
    content = as_json(value)
    try:
        try:
            with atomic_write(path, binary=True) as file:
                file.write(content)
        except PermissionError:
            if not os.path.exists(path):
                raise
            with open(path, "r+b") as file:
                file.write(content.ljust(os.path.getsize(path)))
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
    """Make the user's text safe as a part of one file's name, on any system."""
    return re.sub(r'[/\\:*?"<>|\x00-\x1f]', "_", str(text))


def failure(error: OSError, path: str) -> RecordingError:
    """Describe a failed write, with its remedy."""
    remedy = "Choose a place that can be written to."
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        remedy = "What was written before is intact. Free some space, or record somewhere else."
    elif error.errno == errno.EACCES:
        remedy += " On Windows, close any program that has the file open."
    return RecordingError(error.errno, f"Cannot write {path}: {error.strerror}. {remedy}")
