"""Legacy uses as text: the user's own code first, and then each installed package."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from ..config.text import printable
from .catalogue import BY_CODE
from .report import Use


def summarize(uses: Sequence[Use], root: Path, *, places: bool = True) -> Iterator[str]:
    """Give the lines of a summary by code. Files under ``root`` are named from there."""
    if not uses:
        yield "No legacy use ran."
    ordered = sorted(uses, key=lambda use: (use.package or "", use[:3]))
    for package, group in groupby(ordered, lambda use: use.package):
        owned = list(group)
        owner = f"Package {printable(package)}" if package else "Your code"
        yield f"{owner}: {counted(len(owned))}"
        for code, alike in groupby(owned, lambda use: use.code):
            found = list(alike)
            yield f"  {described(code)} ({len(found)})"
            if places:
                yield from (f"    {place_of(use, root)}" for use in found)


def counted(number: int) -> str:
    """Say "1 use" or "2 uses"."""
    return f"{number} use{'' if number == 1 else 's'}"


def described(code: str) -> str:
    """Give a code with its meaning, unless it comes from a later release."""
    return f"{code} {BY_CODE[code].what}" if code in BY_CODE else printable(code)


def place_of(use: Use, root: Path) -> str:
    """Give ``file:line``."""
    path = Path(use.file)
    return printable(f"{path.relative_to(root) if path.is_relative_to(root) else path}:{use.line}")
