"""The report of legacy uses that ran: a header line, and then a line of JSON for each use.

Each process appends a use as it happens, so one that is killed has lost nothing.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, MutableMapping
from typing import Any, NamedTuple

from ..config.text import printable
from ..errors import CompatFileExistsError, CompatValueError

VARIABLE = "GYM_COMPAT_REPORT"
_FORMAT, _VERSION = "gym-compat report", 1


class Use(NamedTuple):
    """A legacy use. With ``on_import`` it is only the first of the lines that import a module."""

    code: str
    file: str
    line: int
    package: str | None
    on_import: bool


def _paths_in(environment: MutableMapping[str, str]) -> list[str]:
    return list(filter(None, environment.get(VARIABLE, "").split("\n")))


# There are several when a test run with its own report is inside another.
destinations = _paths_in(os.environ)
_written: set[tuple[str, str, int]] = set()


def begin(path: str | os.PathLike[str], environment: MutableMapping[str, str]) -> None:
    """Start a report afresh, for the processes that will have this environment."""
    import json

    path = os.path.abspath(path)
    if "\n" in path:  # The variable holds one path on each line.
        raise CompatValueError(f"{printable(path)} has a line break in it. Name another file.")
    if os.path.isfile(path):
        with open(path, "rb") as old:
            start = old.readline(200)
        if start and _FORMAT.encode() not in start:
            raise CompatFileExistsError(
                f"{printable(path)} is not a report, so it was not overwritten. Name another file."
            )
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "w", encoding="utf-8", newline="") as file:
        file.write(json.dumps({"format": _FORMAT, "version": _VERSION}) + "\n")
    environment[VARIABLE] = "\n".join(dict.fromkeys([*_paths_in(environment), path]))


def follow_environment() -> None:
    """Write this process's uses, from here on, to the reports that its environment names."""
    destinations[:] = _paths_in(os.environ)
    _written.clear()


def note(code: str, file: str, line: int, on_import: bool) -> None:
    """Add a use to each report."""
    if (code, file, line) in _written:
        return
    _written.add((code, file, line))
    import json

    from .owners import package_of

    file = file if file.startswith("<") else os.path.abspath(file)
    use = Use(code, file, line, package_of(file), on_import)
    text = json.dumps(use._asdict()).encode() + b"\n"
    for path in list(destinations):
        try:
            _append(path, text)
        except OSError as error:  # Not worth the user's run.
            destinations[:] = [other for other in destinations if other != path]
            print(f"gym-compat: the report is incomplete: {error}", file=sys.stderr)


def _append(path: str, text: bytes) -> None:
    flags = os.O_RDWR | os.O_APPEND | getattr(os, "O_BINARY", 0)
    with open(os.open(path, flags), "r+b", buffering=0) as file:
        # Every worker meets the same lines. One write is not interleaved with another's.
        if text not in file.readall():
            file.write(text)


def read(path: str | os.PathLike[str]) -> list[Use]:
    """Give a report's uses, each once, in order of code and place. Warn if it was cut short."""
    from .formats import check_header, parse, read_bytes, refusal

    remedy = "Run again to make a new one."
    header, *lines = read_bytes(path, remedy).splitlines(keepends=True) or [b""]
    check_header(parse(header, path, remedy), path, _FORMAT, _VERSION, remedy)
    uses = []
    for number, line in enumerate(lines, 2):
        if (use := _use_in(parse(line, path, remedy))) is not None:
            uses.append(use)
        elif line.endswith((b"\n", b"\r")):
            raise refusal(path, f"is damaged at line {number}. {remedy}")
        else:
            warning = f"{path} was cut short in line {number}, so uses may be missing. {remedy}"
            print(f"gym-compat: warning: {printable(warning)}", file=sys.stderr)
    return _distinct(uses)


def _use_in(record: Any) -> Use | None:
    kinds: tuple[Any, ...] = (str, str, int, (str, type(None)), bool)
    if not isinstance(record, dict) or not record.keys() >= set(Use._fields):
        return None
    use = Use(*(record[name] for name in Use._fields))
    return use if all(map(isinstance, use, kinds)) else None


def _distinct(uses: Iterable[Use]) -> list[Use]:
    by_place = {use[:3]: use for use in uses}
    return [by_place[place] for place in sorted(by_place)]
