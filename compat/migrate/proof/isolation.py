"""Keep a traced process within its copy of the project."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from typing import Any

from .records import Orders

_INSTALLED = f"{os.sep}site-packages{os.sep}"


def within(path: str, folder: str) -> str:
    """Give a file's path from the top of a project, or "" if it is none of the project's."""
    if path.startswith("<") or _INSTALLED in path:
        return ""
    path, folder = os.path.abspath(path), os.path.join(folder, "")
    is_pythons = sys.prefix.startswith(folder) and path.startswith(sys.prefix)
    if is_pythons or not path.startswith(folder):
        return ""
    return path.removeprefix(folder).replace(os.sep, "/")


def keep_within_copy(orders: Orders) -> None:
    """Import the copy's modules, and write to the copy's files."""
    sys.meta_path.insert(0, _PreferCopy(orders))
    if orders.has_links:
        sys.addaudithook(lambda event, given: _unshare(orders, *given) if event == "open" else None)


class _PreferCopy:
    """After ``pip install -e .`` both runs would import the user's own files."""

    def __init__(self, orders: Orders) -> None:
        self._orders, self._is_looking = orders, False

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: Any = None) -> None:
        if path is not None or name == "__main__" or self._is_looking:
            return
        self._is_looking = True
        try:
            found = (f.find_spec(name, None) for f in sys.meta_path if hasattr(f, "find_spec"))
            spec: ModuleSpec | None = next(filter(None, found), None)
        finally:
            self._is_looking = False
        home = spec and next(iter(spec.submodule_search_locations or ()), spec.origin)
        for original in self._orders.originals if spec and home and os.path.isabs(home) else ():
            if home and (inside := within(home, original)):
                sys.path.insert(0, os.path.dirname(os.path.join(self._orders.copy, inside)))


def _unshare(orders: Orders, path: Any, mode: object, flags: int) -> None:
    """A large file is a link to the user's. Copy it when it is about to be written."""
    if isinstance(path, int) or not flags & (os.O_WRONLY | os.O_RDWR) or not os.path.islink(path):
        return
    path = os.fsdecode(path)
    target = os.path.realpath(path)
    if within(path, orders.copy) and any(within(target, folder) for folder in orders.originals):
        os.remove(path)
        if not flags & os.O_TRUNC:
            shutil.copy2(target, path)
