"""The forms in which findings and changes are shown."""

from __future__ import annotations

import difflib
import json
from collections import Counter
from collections.abc import Iterator, Sequence

from ..deprecations.catalogue import BY_CODE
from .checking import Report, Skipped
from .files.discovery import shown
from .files.source import LINE, Source


def count(number: int, noun: str) -> str:
    """Give "1 file" or "2 files"."""
    return f"{number} {noun}{'s' * (number != 1)}"


def as_text(reports: Sequence[Report], skipped: Sequence[Skipped]) -> Iterator[str]:
    """Give a line for each finding, and then how many each code has."""
    yield from (f"{place} {code} {message}" for place, code, message in reports)
    if reports:
        yield ""
    for code, number in sorted(Counter(report.code for report in reports).items()):
        yield f"{number:>5}  {code}  {BY_CODE[code].what}"


def as_json(reports: Sequence[Report], skipped: Sequence[Skipped]) -> Iterator[str]:
    """Give one JSON object."""
    found = [
        {**place._asdict(), "cell": place.cell or None, "code": code, "message": message}
        for place, code, message in reports
    ]
    content = {
        "format": "gym-compat check",
        "version": 1,
        "findings": found,
        "summary": dict(sorted(Counter(report.code for report in reports).items())),
        "skipped": [{"path": shown(file.path), "reason": file.why} for file in skipped],
    }
    yield json.dumps(content, indent=2)


def as_github(reports: Sequence[Report], skipped: Sequence[Skipped]) -> Iterator[str]:
    """Give the commands that make GitHub Actions annotate lines. It has no notion of cells."""
    for place, code, message in reports:
        where = "" if place.cell else f",line={place.line},col={place.column}"
        text = _escaped(f"{place} {code} {message}")
        yield f"::error file={_escaped(place.path, ':,')}{where},title={code}::{text}"
    for file in skipped:
        yield f"::warning file={_escaped(shown(file.path), ':,')}::{_escaped(str(file))}"


def _escaped(text: str, also: str = "") -> str:
    return "".join(f"%{ord(c):02X}" if c in f"%\r\n{also}" else c for c in text)


FORMATS = {"text": as_text, "json": as_json, "github": as_github}


def diff(old: Source, new: Source) -> Iterator[str]:
    """Give a unified diff, which for a notebook is of its cells' code."""
    for (label, before), (_, after) in zip(old.parts(), new.parts()):
        for line in difflib.unified_diff(LINE.findall(before), LINE.findall(after), label, label):
            yield line if line.endswith(("\n", "\r")) else f"{line}\n\\ No newline at end of file\n"
