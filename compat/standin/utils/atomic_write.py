"""``gym.utils.atomic_write``: replace a file whole, or not at all."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any


@contextmanager
def atomic_write(
    filepath: str | os.PathLike[str], binary: bool = False, fsync: bool = False
) -> Iterator[IO[Any]]:
    """Give a draft to write to, which takes the file's place if the block ends without error."""
    with _open_draft(os.fspath(filepath), "xb" if binary else "x") as draft:
        try:
            yield draft
            if fsync:
                draft.flush()
                os.fsync(draft.fileno())
            draft.close()
            os.replace(draft.name, filepath)
        except BaseException:
            with suppress(OSError):
                draft.close()
            with suppress(OSError):
                os.remove(draft.name)
            raise


def _open_draft(path: str, mode: str) -> IO[Any]:
    while True:
        path += "~"
        with suppress(FileExistsError):
            return open(path, mode)
