"""``verify``: run commands on a project as it was and as it is, and compare."""

from __future__ import annotations

import signal
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from ..config.text import printable
from ..errors import CompatValueError
from .files.discovery import root_of
from .output import say, show
from .proof.copies import Version, at_revision
from .proof.prover import NotProven, Prover, Verdict
from .proof.runs import Setup
from .settings import GYMNASIUM


def verify(
    before: str, commands: Sequence[str], *, steps: int, target: str, **releases: str | None
) -> int:
    """Say for each command whether the runs agree. The status is 0 if they all do."""
    if Path(before).is_dir():
        root, old = Path.cwd(), Version(Path(before).resolve())
        if old.folder == root:
            raise CompatValueError(
                "--before names the current folder. Give the earlier copy of it."
            )
    else:
        root = root_of(Path.cwd())
        old = at_revision(root, before)
    status = 0
    with scratch_folder(root) as scratch:
        for command in commands:
            setup = Setup(command, root, scratch, steps, target == GYMNASIUM, **releases)
            try:
                verdict = _with_no_stand_in(started(setup, old).prove(Version(root)), target)
                heading, lines = "Proven" if verdict.agrees else "Different", verdict.lines
            except NotProven as error:
                heading, lines = "Not proven", str(error).split("\n")
            show_section(f"{heading}: {command}", lines)
            status |= heading != "Proven"
    return status


def _with_no_stand_in(verdict: Verdict, target: str) -> Verdict:
    """An installed wheel of the stand-in would let a project that has not moved pass."""
    for module, (file, line) in sorted(verdict.run.facts["imports"]) if verdict.agrees else ():
        if module == "gym" or target == GYMNASIUM:
            raise NotProven(f"The new code still imports {module}, at {printable(file)}:{line}.")
    return verdict


def started(setup: Setup, old: Version) -> Prover:
    """Run the old code for the first time."""
    say(f"Running {printable(setup.command)} on a copy of the old code.")
    prover = Prover(setup, old)
    if choice := prover.observed.choice:
        say(f"It was run as {choice.gym}, {choice.reason}.")
    prover.check_old_run()
    return prover


def show_section(heading: str, lines: Sequence[str]) -> None:
    """Print a heading, and lines below it."""
    show([f"{printable(heading)}\n", *(f"  {line}\n" for line in lines)])


@contextmanager
def scratch_folder(root: Path) -> Iterator[Path]:
    """Give a folder for the copies, which goes at the end, also after Ctrl-C or a SIGTERM."""
    if Path.home().is_relative_to(root):
        raise CompatValueError(
            f"The project would be all of {printable(str(root))}, which is too much to copy. Run "
            "this command from the project's own folder."
        )
    previous = signal.getsignal(signal.SIGTERM)
    with suppress(ValueError):  # Only the main thread can.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    try:
        with tempfile.TemporaryDirectory(prefix="gym-compat-") as folder:
            yield Path(folder).resolve()
    finally:
        with suppress(ValueError):
            signal.signal(signal.SIGTERM, previous)
