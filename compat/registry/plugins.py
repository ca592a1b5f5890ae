"""Find the installed packages that register envs through an entry point."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from importlib.machinery import PathFinder
from typing import Any


def plugins_in(group: str) -> list[Any]:
    """Give the entry points of a group, each once."""
    has_own_finder = any(
        finder is not PathFinder and hasattr(finder, "find_distributions")
        for finder in sys.meta_path
    )
    if not has_own_finder and not any(_may_declare(place, group) for place in sys.path):
        return []
    import importlib.metadata  # With its search, this would add a fifth to the start of a run.

    found: Any = importlib.metadata.entry_points()
    entries = found.select(group=group) if hasattr(found, "select") else found.get(group, ())
    return list(dict.fromkeys(entries))


def _may_declare(place: str, group: str) -> bool:
    try:
        names = os.listdir(place or ".")
    except OSError:
        return os.path.isfile(place)  # An archive.
    for name in names:
        if name.lower().endswith(("dist-info", "egg-info")):
            with (
                suppress(OSError),
                open(os.path.join(place, name, "entry_points.txt"), "rb") as file,
            ):
                if f"[{group}]".encode() in file.read():
                    return True
    return False
