"""Run a command once, traced, in a copy of the project."""

from __future__ import annotations

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from ...config.choice import Choice, choose
from ...config.text import shown
from ...errors import CompatRuntimeError, CompatValueError
from ...standin.activation import plain_environment, prepare_children
from ...standin.command_line import command_for
from .copies import Version, write_copy
from .records import STOPPED, VARIABLE, Orders, read_records

_SITECUSTOMIZE = """\
import os
import sys

here = os.path.dirname(os.path.abspath(__file__))
sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != here]
try:
    from gymcompat.migrate.proof.tracer import start
except ImportError:  # Another environment's Python.
    pass
else:
    start()
ours = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ModuleNotFoundError:
    sys.modules["sitecustomize"] = ours
"""
_RUN_NOTEBOOK = """\
import os, pathlib, sys
from gymcompat.standin.notebook import run_notebook
sys.exit(run_notebook(pathlib.Path(sys.argv[1]), os.environ, None))
"""
_REPEATABLE = {"PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}
_NO_WINDOWS = {"MPLBACKEND": "Agg", "SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
# How long the other processes or threads get to reach their own last step, with nothing written.
_QUIET_SECONDS_ALONE, _QUIET_SECONDS = 0.2, 3.0


class Setup(NamedTuple):
    """What is the same for all runs of a command."""

    command: str
    root: Path  # The top of the user's project, in or below which the current folder is.
    scratch: Path
    steps: int
    as_gymnasium: bool
    gym: str | None
    pettingzoo: str | None


class Side(NamedTuple):
    """What to run the command on."""

    label: str
    version: Version
    has_stand_in: bool
    without: tuple[str, ...] = ()
    time_limit: int | None = None
    patience: float | None = None  # The seconds for which it may show no sign of life.


@dataclass
class Run:
    """What came of a run."""

    folder: Path
    copy: Path
    status: int | None  # None if it was stopped.
    has_hung: bool
    seconds: float
    choice: Choice | None

    @cached_property
    def facts(self) -> dict[str, set[Any]]:
        """What the tracer noted, by kind."""
        found = defaultdict(set)
        for path in self.folder.glob("*.facts"):
            for _, (kind, *fact) in read_records(path):
                found[kind].add(fact[0] if len(fact) == 1 else tuple(fact))
        return found

    def lines(self, stream: str) -> Iterator[str]:
        """Give the lines of "stdout" or "stderr"."""
        with (self.folder / stream).open(encoding="utf-8", errors="backslashreplace") as file:
            yield from (line.rstrip("\n") for line in file)


def run(setup: Setup, side: Side) -> Run:
    """Run the command to its end, or to the last step that is wanted."""
    copy = setup.scratch / "copy" / setup.root.name  # The same each time, as it may be printed.
    folder = setup.scratch / f"run-{time.time_ns()}"
    (folder / "start").mkdir(parents=True)
    (folder / "start" / "sitecustomize.py").write_text(_SITECUSTOMIZE)
    linked = write_copy(side.version, copy)
    here = copy / Path.cwd().relative_to(setup.root)
    here.mkdir(parents=True, exist_ok=True)
    words = _words_of(setup, copy)
    with _working_in(here):
        words, environment, choice = _prepared(words, setup, side)
    originals = [str(setup.root), str(side.version.folder)]
    as_gymnasium = setup.as_gymnasium and side.has_stand_in
    limits = setup.steps, side.time_limit
    orders = Orders(str(folder), str(copy), originals, bool(linked), *limits, as_gymnasium)
    path = os.pathsep.join(filter(None, [str(folder / "start"), environment["PYTHONPATH"]]))
    environment |= {VARIABLE: json.dumps(orders), "PYTHONPATH": path, "PWD": str(here)}

    started = time.monotonic()
    with (folder / "stdout").open("wb") as out, (folder / "stderr").open("wb") as err:
        streams: Any = {"stdin": subprocess.DEVNULL, "stdout": out, "stderr": err}
        child = subprocess.Popen(
            words, cwd=here, env=environment, start_new_session=True, **streams
        )
        try:
            status = _wait(child, folder, setup.steps, side)
        finally:
            _kill(child)
    _check_untouched(linked)
    is_stopped = (folder / STOPPED).exists()
    seconds = time.monotonic() - started
    has_hung = status is None and not is_stopped
    return Run(folder, copy, None if is_stopped else status, has_hung, seconds, choice)


def _words_of(setup: Setup, copy: Path) -> list[str]:
    try:
        lexer = shlex.shlex(setup.command, posix=True, punctuation_chars=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        lexer.escape = "" if os.name == "nt" else lexer.escape
        words = list(lexer)
    except ValueError as error:
        raise CompatValueError(f"--run cannot be read ({error}). Check its quotes.") from None
    if not words:
        raise CompatValueError('--run is empty. Give a command, such as --run "python train.py".')
    if "=" in words[0] or any(word and not word.strip("();<>|&") for word in words):
        words = ["sh", "-c", setup.command]
    if (copy / Path.cwd().relative_to(setup.root) / words[0]).exists() or os.sep not in words[0]:
        first = words[0]
    else:  # An environment's Python, which is not copied.
        first = os.path.abspath(words[0])
    inside = os.path.join(setup.root, "")
    moved = [word.replace(inside, os.path.join(copy, "")) for word in (first, *words[1:])]
    return moved if os.path.exists(moved[0]) else [first, *moved[1:]]


def _prepared(
    words: list[str], setup: Setup, side: Side
) -> tuple[list[str], dict[str, str], Choice | None]:
    command, choice = command_for(words), None
    environment = {**_NO_WINDOWS, **plain_environment([]), **_REPEATABLE, "PATH": command.path}
    if side.has_stand_in:
        choice = choose(command.project, setup.gym, setup.pettingzoo)
        releases = choice.gym, choice.pettingzoo
        prepare_children(environment, command.project, *releases, side.without, "quiet")
    if command.notebook:
        return [sys.executable, "-c", _RUN_NOTEBOOK, str(command.notebook)], environment, choice
    return command.words, environment, choice


@contextmanager
def _working_in(folder: Path) -> Iterator[None]:
    before = Path.cwd()
    os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(before)


def _wait(child: subprocess.Popen[bytes], folder: Path, steps: int, side: Side) -> int | None:
    """Give the exit status, or None once the run has stopped or hangs."""
    size, changed = -1, time.monotonic()
    with tqdm(total=steps, desc=side.label, unit=" steps", leave=False, disable=None) as bar:
        while True:
            with suppress(subprocess.TimeoutExpired):
                return child.wait(0.1)
            sizes = {path.name: path.stat().st_size for path in folder.iterdir()}
            if (total := sum(sizes.values())) != size:
                size, changed = total, time.monotonic()
            taken = max((n for name, n in sizes.items() if name.endswith(".steps")), default=0)
            bar.update(min(taken, steps) - bar.n)
            patience = side.patience
            if sizes.get(STOPPED):
                processes = sum(name.endswith(".facts") for name in sizes)
                patience = _QUIET_SECONDS_ALONE if processes == 1 else _QUIET_SECONDS
            if patience is not None and time.monotonic() - changed > patience:
                return None


def _kill(child: subprocess.Popen[bytes]) -> None:
    """End a command and all that it has started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True)
        child.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    child.wait()


def _check_untouched(linked: dict[Path, int]) -> None:
    for path, time_ns in linked.items():
        if path.stat().st_mtime_ns != time_ns:
            raise CompatRuntimeError(
                f"{shown(path)} changed while the command ran. It is too large to copy, so the "
                "copy of the project links to it. Stop whatever writes to it, and try again."
            )
