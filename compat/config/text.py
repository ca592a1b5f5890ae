"""Read a project's files, and quote them in a message."""

from __future__ import annotations

import codecs
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..errors import CompatValueError

SIZE_LIMIT, NOTEBOOK_SIZE_LIMIT, DEPTH_LIMIT = 20_000_000, 500_000_000, 100
# Parsing Python takes hundreds of times the file's size in memory.
_OTHER_SIZE_LIMITS = {".ipynb": NOTEBOOK_SIZE_LIMIT, "setup.py": 1_000_000}


class UnreadFileError(CompatValueError):
    """A file that may name a release, and cannot be read."""

    @classmethod
    def of(cls, path: Path, cause: str) -> UnreadFileError:
        """Make the error. ``cause`` goes on from the file's name."""
        return cls(
            f"{shown(path)} {cause}, so the release that it may name is not known. Correct it or "
            "move it away, or name the release yourself, as with --gym or --pettingzoo."
        )

    @classmethod
    def too_deep(cls, path: Path) -> UnreadFileError:
        """Make the error for a file that is nested too deeply."""
        return cls.of(path, f"is nested more deeply than the limit of {DEPTH_LIMIT} levels")


def read_text(path: Path) -> str:
    """Read a file, or give "" if there is none. PowerShell's ``pip freeze >`` writes UTF-16."""
    limit = _OTHER_SIZE_LIMITS.get(path.name) or _OTHER_SIZE_LIMITS.get(path.suffix, SIZE_LIMIT)
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return ""
    if path.stat().st_size > limit:
        raise UnreadFileError.of(path, f"is larger than the limit of {limit:,} bytes")
    data = path.read_bytes()
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or data[1:2] == b"\0"
    return data.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")


def parse_within_limit(parse: Callable[[Any], Any], text: str | bytes) -> Any:
    """Parse lists and dicts. Past the limit, raise RecursionError, as a parser does further on."""
    content = parse(text)
    level = [content]
    for _ in range(DEPTH_LIMIT + 1):
        # By identity, since YAML can name one list many times over.
        nested = {id(value): value for value in level if isinstance(value, (dict, list))}
        if not nested:
            return content
        level = [x for v in nested.values() for x in (v.values() if isinstance(v, dict) else v)]
    raise RecursionError


def shown(path: Path) -> str:
    """Spell a path for people: from the current folder, if it lies within."""
    return printable(str(path).removeprefix(os.getcwd() + os.sep).replace(os.sep, "/"))


def printable(text: str) -> str:
    """Escape what a terminal would act on, such as a newline or a colour code in a file's name."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
