"""The ``gym-compat`` command."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from .. import __version__
from ..deprecations import report
from ..deprecations.summary import summarize
from ..errors import CompatError
from ..releases import gym_release
from ..standin.diagnosis import diagnose
from ..standin.launch import run_python
from ..standin.stub import write_wheel
from . import migrating


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    parser = _parser()
    options = parser.parse_args(argv)
    try:
        return int(options.command(options))
    except (CompatError, OSError) as error:
        print(f"gym-compat: error: {error}", file=sys.stderr)
        return 2


def _run(options: argparse.Namespace) -> int:
    rest = options.script[1:] if options.script[:1] == ["--"] else options.script
    if options.module is not None:
        rest = ["-m", *options.module, *options.script]
    if rest in ([], ["-m"]):
        options.parser.error("give a script, or -m and a module")
    return run_python(
        rest, options.gym, options.pettingzoo, options.without, options.warnings, options.report
    )


def _report(options: argparse.Namespace) -> int:
    print(*summarize(report.read(options.file), Path.cwd()), sep="\n")
    return 0


def _wheel(options: argparse.Namespace) -> int:
    print(write_wheel(gym_release(options.release), options.output))
    return 0


def _doctor(options: argparse.Namespace) -> int:
    for label, text in diagnose():
        print(f"{label:<18}{text}")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gym-compat", description="Run code written for OpenAI Gym, without gym."
    )
    parser.add_argument("--version", action="version", version=f"gym-compat {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    run = commands.add_parser(
        "run",
        help="run a script as python does, with the stand-in for gym",
        usage="gym-compat run [options] (script.py | -m module) [args...]",
        allow_abbrev=False,
    )
    run.set_defaults(command=_run, parser=run)
    run.add_argument(
        "--gym", metavar="V", help="the release; by default, the project's pin or 0.21"
    )
    run.add_argument(
        "--pettingzoo", metavar="V", help="PettingZoo's release; by default, the project's pin"
    )
    run.add_argument(
        "--without",
        metavar="CODE",
        action="append",
        default=[],
        help="leave off the names restored under a code, such as GYM501",
    )
    run.add_argument(
        "--report", metavar="FILE", type=Path, help="record each legacy use that runs, in FILE"
    )
    volume = run.add_mutually_exclusive_group()
    for name, effect in [("quiet", "do not warn of"), ("strict", "raise at")]:
        volume.add_argument(
            f"--{name}",
            dest="warnings",
            action="store_const",
            const=name,
            help=f"{effect} legacy uses",
        )
    run.add_argument(
        "-m", dest="module", nargs=argparse.REMAINDER, help="a module and its arguments"
    )
    run.add_argument("script", nargs=argparse.REMAINDER, help="a script and its arguments")

    shown = commands.add_parser("report", help="list the legacy uses that run --report recorded")
    shown.set_defaults(command=_report)
    shown.add_argument("file", metavar="FILE", type=Path, help="the report")

    wheel = commands.add_parser("wheel", help="write a wheel that pip takes for gym==V")
    wheel.set_defaults(command=_wheel)
    wheel.add_argument("release", metavar="V", help="the release, such as 0.21.0")
    wheel.add_argument("-o", "--output", metavar="DIR", type=Path, default=Path(), help="where to")

    migrating.add_commands(commands)

    doctor = commands.add_parser("doctor", help="show versions, the release chosen, and clashes")
    doctor.set_defaults(command=_doctor)
    return parser
