"""The journal: a line for each finished episode, so that a killed run loses none."""

from __future__ import annotations

import json
from contextlib import suppress
from typing import Any

from ...errors import CompatValueError
from ..files import SafeFile, as_json
from .reading import json_text

FORMAT, VERSION = "gym-compat journal", 1


class Journal:
    """Appends JSON lines. While it is open, its run counts as live."""

    def __init__(self, path: str, env_info: dict[str, Any]) -> None:
        self._file = SafeFile(path)
        self.add(format=FORMAT, version=VERSION, env_info=env_info)

    def add(self, **entry: Any) -> None:
        """Append one line, whole or not at all."""
        self._file.write(as_json(entry) + b"\n")
        self._file.commit()

    def close(self) -> None:
        """Let go of the file."""
        self._file.close()


def read_journal(path: str) -> list[dict[str, Any]]:
    """Give a journal's lines, but for a last one that a kill or a live writer left unfinished."""
    *lines, unfinished = json_text(path, "utf-8-sig").split("\n")
    entries = [json.loads(line) for line in lines if line.strip()]
    with suppress(ValueError):
        entries.append(json.loads(unfinished))  # Whole, though an editor took its line end.
    if entries and entries[0]["format"] == FORMAT and entries[0]["version"] > VERSION:
        raise CompatValueError(
            f"{path} is a journal of version {entries[0]['version']}, which a later gym-compat "
            "wrote. Upgrade gym-compat."
        )
    return entries
