"""The forms in which findings and changes are shown."""

from __future__ import annotations

import difflib
import json
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from ..config.text import printable
from ..deprecations.catalogue import BY_CODE
from .checking import Report, Skipped
from .files.discovery import shown
from .files.source import LINE, Source


def show(texts: Iterable[str]) -> None:
    """Write to standard output, which may lack a character of the user's code or paths."""
    encoding = sys.stdout.encoding or "utf-8"
    sys.stdout.write("".join(texts).encode(encoding, "backslashreplace").decode(encoding))
    sys.stdout.flush()


def say(text: str) -> None:
    """Write to standard error."""
    print(text, file=sys.stderr)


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
        "skipped": [
            {"path": shown(file.path), "reason": f"cell {file.cell}: " * bool(file.cell) + file.why}
            for file in skipped
        ],
    }
    yield json.dumps(content, indent=2)


def as_github(reports: Sequence[Report], skipped: Sequence[Skipped]) -> Iterator[str]:
    """Give the commands that make GitHub Actions annotate lines. It has no notion of cells."""
    for place, code, message in reports:
        where = "" if place.cell else f",line={place.line},col={place.column}"
        text = _escaped(f"{place} {code} {message}")
        yield f"::error file={_in_workspace(place.path)}{where},title={code}::{text}"
    for file in skipped:
        level = "error" if file.mentions_gym else "warning"
        yield f"::{level} file={_in_workspace(shown(file.path))}::{_escaped(str(file))}"


def _in_workspace(name: str) -> str:
    """GitHub looks for a file from the top of the repository, wherever the step ran."""
    path = Path(name).absolute()
    tops = [Path(top).resolve() for top in [os.environ.get("GITHUB_WORKSPACE")] if top]
    tops += [folder for folder in path.parents if (folder / ".git").exists()]
    top = next((top for top in tops if path.is_relative_to(top)), None)
    return printable(_escaped(path.relative_to(top).as_posix() if top else name, ":,"))


def _escaped(text: str, also: str = "") -> str:
    return "".join(f"%{ord(c):02X}" if c in f"%\r\n{also}" else c for c in text)


FORMATS = {"text": as_text, "json": as_json, "github": as_github}


def show_diffs(rewritten: Mapping[Source, Source]) -> None:
    """Write a patch that git can apply: in each file's own encoding, and with its line ends."""
    sys.stdout.flush()
    for old, new in rewritten.items():
        for line in _diff(old, new):
            if hasattr(sys.stdout, "buffer"):
                sys.stdout.buffer.write(line)
            else:
                sys.stdout.write(line.decode(old.encoding, "replace"))
    sys.stdout.flush()


def _diff(old: Source, new: Source) -> Iterator[bytes]:
    """Give a unified diff, which for a notebook is of its cells' code."""
    for (label, before), (_, after) in zip(old.parts(), new.parts()):
        name = os.fsencode(printable(label))
        sides = (LINE.findall(text) for text in (before, after))
        first, second = ([old.encoded(line, n) for n, line in enumerate(side)] for side in sides)
        for line in difflib.diff_bytes(difflib.unified_diff, first, second, name, name):
            yield (
                line
                if line.endswith((b"\n", b"\r"))
                else line + b"\n\\ No newline at end of file\n"
            )
