"""Tell the user's own files from those of installed packages."""

from __future__ import annotations

import os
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
    owners = {}
    try:
        for name in os.listdir(folder):
            record = folder / name / "RECORD"
            if name.endswith(".dist-info") and record.is_file():
                package = name.partition("-")[0].replace("_", "-").lower()
                for row in record.read_text(encoding="utf-8", errors="replace").splitlines():
                    if (listed := row.rsplit(",", 2)[0].strip('"')).endswith(".py"):
                        owners[listed] = package
    except OSError:  # A folder that may be passed through, but not listed.
        pass
    return owners
