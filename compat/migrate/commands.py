"""``check``, ``fix`` and ``explain``. Each prints, and gives an exit status."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..config.text import printable
from ..deprecations.catalogue import BY_CODE
from ..errors import CompatValueError
from . import checking, fixing
from .files.writing import write_all
from .output import FORMATS, count, say, show, show_diffs
from .settings import load_settings


def check(paths: Sequence[Path], *, format: str = "text", **flags: Any) -> int:
    """Report the legacy uses. The status is 1 if there are any, or may be in what was skipped."""
    reading = _read(paths, flags)
    reports = checking.check(reading)
    skipped = [file for file in reading.skipped if file.is_asked_for]
    show(f"{line}\n" for line in FORMATS[format](reports, skipped))
    say(f"{count(len(reports), 'legacy use')} in {count(len(reading.asked), 'file')} checked.")
    if unread := {file.path for file in skipped if file.mentions_gym}:
        say(
            f"The check fails, because skipped code in {count(len(unread), 'file')} may use gym. "
            "Correct that code, or name its file under `exclude` in [tool.gym-compat]."
        )
    return int(bool(reports or unread))


def fix(paths: Sequence[Path], *, show_diff: bool = False, **flags: Any) -> int:
    """Rewrite what can be. With ``show_diff`` nothing is written, and 1 says that some would be."""
    outcome = fixing.fix(_read(paths, flags))
    if show_diff:
        show_diffs(outcome.rewritten)
    else:
        write_all({old: new.data for old, new in outcome.rewritten.items()})
        show(f"{printable(source.shown)}: rewritten\n" for source in outcome.rewritten)
    for label, lines in [("note", outcome.notes), ("left", outcome.left)]:
        for place, text in lines:
            say(f"{place} {label}: {printable(text)}")
    for source in outcome.untouched:
        say(f"{printable(source.shown)}: stays on the old API, with the files that share its envs")
    if any(b"gymnasium" in new.data for new in outcome.rewritten.values()):
        say(
            "A file that imports gymnasium no longer gets NumPy 1's arithmetic, so correct any "
            "GYM506 warnings that the old code gave under `gym-compat run`."
        )
    done = "would be rewritten" if show_diff else "rewritten"
    changed = count(len(outcome.rewritten), "file")
    say(f"{changed} {done}, {len(outcome.untouched)} left on the old API.")
    return int(show_diff and bool(outcome.rewritten))


def explain(code: str | None) -> int:
    """Show a code's message with code before and after; with no code, list them all."""
    if code is None:
        show(f"{entry.code}  {entry.what}\n" for entry in BY_CODE.values())
        return 0
    entry = BY_CODE.get(f"GYM{code}" if code.isdigit() else code.upper())
    if entry is None:
        raise CompatValueError(f"There is no code {code}. `gym-compat explain` lists them all.")
    before, after = (textwrap.indent(text, "    ") for text in (entry.before, entry.after))
    show([f"{entry.message()}\n\nBefore:\n\n{before}\n\nAfter:\n\n{after}\n"])
    return 0


def _read(paths: Sequence[Path], flags: dict[str, Any]) -> checking.Reading:
    paths = [path.resolve() for path in paths]
    settings = load_settings(paths, **flags)
    reading = checking.read_project(settings)
    say(f"Reading the code as written for {settings.release} ({settings.reason}).")
    for file in reading.skipped:
        if file.is_asked_for:
            say(str(file))
    return reading
