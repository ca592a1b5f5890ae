"""The ``gym-compat`` command."""

from __future__ import annotations

import gc
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from .. import __version__
from ..errors import CompatError

if TYPE_CHECKING:
    import argparse

# These need no parser. Loading and building one would add a tenth to what `run` costs.
_USUAL_RUN = r"run(?: --gym[ =](?P<gym>[\d.]+))?(?: --(?P<warnings>quiet|strict))?"
_NOTHING_TO_RUN: tuple[list[str], ...] = ([], ["-m"], ["-c"])


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    ours, command = _split_run(sys.argv[1:] if argv is None else list(argv))
    try:
        if command not in _NOTHING_TO_RUN and (usual := re.fullmatch(_USUAL_RUN, " ".join(ours))):
            outcome = _launch(command, usual["gym"], usual["warnings"])
        else:
            options = _parser().parse_args(ours)
            options.words = command
            outcome = options.command(options)
    except (CompatError, OSError) as error:
        print(f"gym-compat: error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    # A user's script runs outside those handlers, so that its exceptions end it as under Python.
    return int(outcome() if callable(outcome) else outcome)


def _split_run(words: list[str]) -> tuple[list[str], list[str]]:
    """Part the options of ``run`` from the command, which may start with Python's own flags."""
    end = 1
    while words[:1] == ["run"] and end < len(words):
        name, equals, _ = words[end].partition("=")
        if name == "--":
            return words[:end], words[end + 1 :]
        if name != "-h" and (not name.startswith("--") or name == "--check-hash-based-pycs"):
            return words[:end], words[end:]
        end += 1 if equals or name in ("-h", "--help", "--quiet", "--strict") else 2
    return words, []


def _run(options: argparse.Namespace) -> int | Callable[[], int]:
    if options.words in _NOTHING_TO_RUN:
        options.parser.error("give a script, a notebook or a command, or -m and a module")
    names = "words", "gym", "warnings", "pettingzoo", "without", "report", "output"
    return _launch(*(getattr(options, name) for name in names))


def _launch(
    words: list[str],
    gym: str | None,
    warnings: str | None,
    pettingzoo: str | None = None,
    without: Sequence[str] = (),
    report: Path | None = None,
    output: Path | None = None,
) -> int | Callable[[], int]:
    """Give a script that is to run in this process, or else start the command."""
    with _no_garbage_collection():
        from ..standin import launch, same_process

        command, variables = launch.prepare(
            words, gym, pettingzoo, without, warnings, report, output
        )
        script = same_process.load_script(command.words, variables)
    return script or launch.start(command, variables, output)


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """What a start makes is mostly modules, which last, so searching it for garbage is wasted."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # The two calls move it all to the oldest generation.
        gc.unfreeze()
        gc.enable()


def _report(options: argparse.Namespace) -> int:
    from ..deprecations import report
    from ..deprecations.summary import summarize

    print(*summarize(report.read(options.file), Path.cwd()), sep="\n")
    return 0


def _wheel(options: argparse.Namespace) -> int:
    from ..deps.wheels import write_named_wheel

    print(write_named_wheel(options.release, options.output))
    return 0


def _deps(options: argparse.Namespace) -> int:
    from ..deps.command import deps

    return deps(options.path, options.dry_run, options.gym, options.pettingzoo, options.skip)


def _doctor(options: argparse.Namespace) -> int:
    from ..config.text import printable
    from ..standin.diagnosis import diagnose

    for label, text in diagnose(options.paths):
        print(f"{label:<18}{printable(text)}")
    return 0


def _parser() -> argparse.ArgumentParser:
    import argparse

    from . import migrating
    from .options import add_release_options

    parser = argparse.ArgumentParser(
        prog="gym-compat",
        description="Run code written for OpenAI Gym on today's Gymnasium and NumPy, without gym.",
        epilog="Start with `gym-compat run your_script.py`. Each command takes --help.",
    )
    parser.add_argument("--version", action="version", version=f"gym-compat {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    deps = commands.add_parser(
        "deps",
        help="install an old project's requirements",
        description="Install what a project requires into this virtual environment, with "
        "stand-ins for gym and its old simulators. The plan is printed first.",
    )
    deps.set_defaults(command=_deps)
    deps.add_argument(
        "path",
        metavar="PATH",
        nargs="?",
        type=Path,
        default=Path(),
        help="the project's folder, or one requirements file (default: the current folder)",
    )
    deps.add_argument("--dry-run", action="store_true", help="print the plan, and install nothing")
    deps.add_argument(
        "--skip", metavar="PACKAGE", action="append", default=[], help="leave this package out"
    )
    add_release_options(deps)

    run = commands.add_parser(
        "run",
        help="run an old gym script, notebook or command unchanged",
        description="Run a script, a notebook or any command with a replacement for `import gym` "
        "that behaves as one gym release did. Each use of a removed API warns once.",
        usage="gym-compat run [options] (script.py | -m module | -c code | notebook.ipynb | "
        "command) [args...]",
        allow_abbrev=False,
    )
    run.set_defaults(command=_run, parser=run)
    add_release_options(run)
    run.add_argument(
        "--without",
        metavar="CODE",
        action="append",
        default=[],
        help="do not restore the removed names that have this warning code, such as GYM501",
    )
    run.add_argument(
        "--report",
        metavar="FILE",
        type=Path,
        help="write each use of a removed API to FILE, for `gym-compat report`",
    )
    volume = run.add_mutually_exclusive_group()
    for name, effect in [("quiet", "do not warn about"), ("strict", "raise an error at")]:
        volume.add_argument(
            f"--{name}",
            dest="warnings",
            action="store_const",
            const=name,
            help=f"{effect} uses of removed APIs",
        )
    run.add_argument(
        "--output", metavar="FILE", type=Path, help="save a notebook with its new outputs as FILE"
    )
    # For --help alone. These and all that follows them are split off before parsing.
    run.add_argument("-m", metavar="MODULE", help="a module to run, as with python -m")
    run.add_argument(
        "script", nargs="*", help="a script, a notebook or a command, with its arguments"
    )

    shown = commands.add_parser(
        "report", help="list the uses of removed APIs that `run --report` wrote to a file"
    )
    shown.set_defaults(command=_report)
    shown.add_argument("file", metavar="FILE", type=Path, help="the file that `run --report` wrote")

    wheel = commands.add_parser(
        "wheel", help="write a small wheel that satisfies a requirement such as gym==0.21.0"
    )
    wheel.set_defaults(command=_wheel)
    wheel.add_argument(
        "release",
        metavar="V",
        help="a gym release such as 0.21.0, or atari-py, mujoco-py or box2d-py",
    )
    wheel.add_argument(
        "-o",
        "--output",
        metavar="DIR",
        type=Path,
        default=Path(),
        help="the folder to write the wheel to (default: the current folder)",
    )

    migrating.add_commands(commands)

    doctor = commands.add_parser(
        "doctor", help="show installed versions, the gym release in use, and conflicts"
    )
    doctor.set_defaults(command=_doctor)
    doctor.add_argument(
        "paths",
        metavar="PATH",
        nargs="*",
        type=Path,
        help="a script or a folder to choose the release for (default: the current folder)",
    )
    return parser
