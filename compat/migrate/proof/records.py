"""What a traced process is told, and what it writes down. The files last for one command only."""

from __future__ import annotations

import marshal
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

VARIABLE = "GYM_COMPAT_PROOF"
STOPPED = "stopped"  # The file that a process leaves when it has taken its last step.

Site = tuple[str, int]  # A file, from the top of the project, and a line.
NOWHERE: Site = ("", 0)


class Orders(NamedTuple):
    """How a process is to be traced."""

    folder: str  # Where to write.
    copy: str
    originals: list[str]  # The user's own folders, which are to be left alone.
    has_links: bool
    steps: int
    time_limit: int | None
    as_gymnasium: bool  # Whether the stand-in is to use Gymnasium's streams and built-in envs.


class Event(NamedTuple):
    """A call of ``reset``, ``step`` or PettingZoo's ``last``."""

    env: int
    method: str
    site: Site
    seed: object
    action: object
    observation: object
    reward: object
    done: object
    truncated: object  # Whether only a time limit ended the episode; None if the API cannot say.
    info: dict[str, object]


def read_records(path: Path) -> Iterator[tuple[int, Any]]:
    """Give each record of a file with its position. A kill may have cut the last one short."""
    with path.open("rb") as file:
        while True:
            position = file.tell()
            try:
                yield position, marshal.load(file)
            except EOFError:
                return
