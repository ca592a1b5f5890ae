"""Tell the user's own files from those of installed packages."""

from __future__ import annotations

import importlib.metadata
import sysconfig
from functools import cache
from pathlib import Path

_SITES = ("site-packages", "dist-packages")


@cache
def package_of(file: str) -> str | None:
    """Name the distribution that installed a file. An editable install is the user's own code."""
    if file.startswith("<"):
        return "Python" if file.startswith("<frozen") else None
    path = Path(file)
    for folder in path.parents:
        if name := _installed_in(folder).get(path.relative_to(folder).as_posix()):
            return name
        if folder.name in _SITES:  # Installed with no list of its files.
            return path.relative_to(folder).parts[0].removesuffix(".py")
    return "Python" if path.is_relative_to(sysconfig.get_path("stdlib")) else None


@cache
def _installed_in(folder: Path) -> dict[str, str]:
    """Map the source files that pip put in a folder, as with ``--target``, to their packages."""
    return {
        file.as_posix(): path.name.partition("-")[0].replace("_", "-").lower()
        for path in folder.glob("*.dist-info")
        for file in importlib.metadata.Distribution.at(path).files or ()
    }
