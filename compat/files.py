"""Replace a file whole, or not at all."""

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
    name = os.path.join(os.path.dirname(filepath), f".draft-{os.urandom(8).hex()}")
    try:
        with open(name, "xb" if binary else "x") as draft:
            yield draft
            if fsync:
                draft.flush()
                os.fsync(draft.fileno())
        os.replace(name, filepath)
    finally:
        with suppress(OSError):
            os.remove(name)
