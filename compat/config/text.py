"""Read a project's files, and quote them in a message."""

from __future__ import annotations

import codecs
import os
from pathlib import Path

from ..errors import CompatValueError

SIZE_LIMIT, NOTEBOOK_SIZE_LIMIT = 20_000_000, 500_000_000


def read_text(path: Path) -> str:
    """Read a file, or give "" if there is none. PowerShell's ``pip freeze >`` writes UTF-16."""
    limit = NOTEBOOK_SIZE_LIMIT if path.suffix == ".ipynb" else SIZE_LIMIT
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return ""
    if path.stat().st_size > limit:
        raise CompatValueError(
            f"{shown(path)} is larger than the limit of {limit:,} bytes, so it was not searched "
            "for the release. Move it away, or name the release yourself, as with --gym."
        )
    data = path.read_bytes()
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or data[1:2] == b"\0"
    return data.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")


def shown(path: Path) -> str:
    """Spell a path for people: from the current folder, if it lies within."""
    return printable(str(path).removeprefix(os.getcwd() + os.sep).replace(os.sep, "/"))


def printable(text: str) -> str:
    """Escape what a terminal would act on, such as a newline or a colour code in a file's name."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
