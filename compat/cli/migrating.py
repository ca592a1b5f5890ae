"""The commands that find and rewrite legacy code. What they need is imported when they run."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import Any

from .options import add_release_options

_STEPS = 5000


def add_commands(commands: Any) -> None:
    """Add the commands to the parser's subparsers."""
    check = commands.add_parser(
        "check", help="list the uses of removed APIs in .py files and notebooks"
    )
    check.set_defaults(command=_check)
    _add_shared_options(check)
    check.add_argument(
        "--format",
        choices=["text", "json", "github"],
        default="text",
        help="the output format (default: text)",
    )

    fix = commands.add_parser(
        "fix",
        help="rewrite code for Gymnasium, and list what is left to do by hand",
        description="Rewrite files in place for Gymnasium, without running them. Commit your "
        "work first. `gym-compat migrate` also runs the program, and proves the rewrite.",
    )
    fix.set_defaults(command=_fix)
    _add_shared_options(fix)
    fix.add_argument("--diff", action="store_true", help="show the changes, and write nothing")
    fix.add_argument(
        "--keep-numbers",
        action="store_true",
        help="create built-in envs with compat.make, so that each seed gives the same episodes",
    )

    _add_target(fix, None)

    migrate = commands.add_parser(
        "migrate",
        help="rewrite code for Gymnasium, and keep only what a run proves to be the same",
        description="Run a command on a copy of the project, rewrite that copy, and run it again. "
        "The files are written only if every reset, step and line of output is the same.",
    )
    migrate.set_defaults(command=_migrate)
    _add_shared_options(migrate)
    _add_proof_options(migrate)
    migrate.add_argument("--diff", action="store_true", help="show the changes, and write nothing")

    verify = commands.add_parser(
        "verify",
        help="check a migration, by running the project before and after it",
        description="Run a command on the old code under the stand-in, and on the current code "
        "without it. Both runs are in copies. The first difference is reported.",
    )
    verify.set_defaults(command=_verify)
    verify.add_argument(
        "--before",
        metavar="REV",
        required=True,
        help="the old code: a git revision such as HEAD, or an earlier copy of the current folder",
    )
    add_release_options(verify)
    _add_proof_options(verify)

    explain = commands.add_parser("explain", help="show what a warning code means, with an example")
    explain.set_defaults(command=_explain)
    explain.add_argument(
        "code",
        metavar="CODE",
        nargs="?",
        help="a warning code, such as GYM101 (default: list all codes)",
    )


def _add_shared_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="+", type=Path, help="a file or a folder")
    add_release_options(parser)
    for name, effect in [("select", "handle only"), ("ignore", "skip")]:
        parser.add_argument(
            f"--{name}",
            metavar="CODES",
            action="append",
            default=[],
            help=f"{effect} these warning codes, prefixes or rules, such as GYM101,GYM5",
        )


def _add_target(parser: argparse.ArgumentParser, default: str | None) -> None:
    parser.add_argument(
        "--to",
        choices=["same-numbers", "gymnasium"],
        default=default,
        help="same-numbers keeps each seed's episodes, and may use compat. gymnasium uses nothing "
        "of this library, and takes Gymnasium's random numbers and built-in envs"
        + f" (default: {default})"
        * bool(default),
    )


def _add_proof_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--run",
        metavar="COMMAND",
        action="append",
        required=True,
        help='a command that uses the envs, such as "python train.py". It can be repeated',
    )
    _add_target(parser, "same-numbers")
    parser.add_argument(
        "--steps",
        metavar="N",
        type=_positive,
        default=_STEPS,
        help=f"stop each run after this many steps (default: {_STEPS})",
    )


def _positive(text: str) -> int:
    if not text.replace("_", "").isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is no number of steps. Give 1 or more.")
    return int(text)


def _shared(options: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(options, name) for name in ("gym", "pettingzoo", "select", "ignore")}


def _check(options: argparse.Namespace) -> int:
    from ..migrate.commands import check

    return check(options.paths, format=options.format, **_shared(options))


def _fix(options: argparse.Namespace) -> int:
    from ..migrate.commands import fix

    more = {"show_diff": options.diff, "keep_numbers": options.keep_numbers, "target": options.to}
    return fix(options.paths, **more, **_shared(options))


def _migrate(options: argparse.Namespace) -> int:
    from ..migrate.migrating import migrate

    more = {"show_diff": options.diff, "steps": options.steps, "target": options.to}
    return migrate(options.paths, options.run, **more, **_shared(options))


def _verify(options: argparse.Namespace) -> int:
    from ..migrate.verifying import verify

    releases = {"gym": options.gym, "pettingzoo": options.pettingzoo}
    return verify(options.before, options.run, steps=options.steps, target=options.to, **releases)


def _explain(options: argparse.Namespace) -> int:
    from ..migrate.commands import explain

    return explain(options.code)
