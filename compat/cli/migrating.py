"""The commands ``check``, ``fix`` and ``explain``. What they need is imported when they run."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import Any

from .options import add_release_options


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
        "work first, and compare the program's results afterwards.",
    )
    fix.set_defaults(command=_fix)
    _add_shared_options(fix)
    fix.add_argument("--diff", action="store_true", help="show the changes, and write nothing")
    fix.add_argument(
        "--keep-numbers",
        action="store_true",
        help="create built-in envs with compat.make, so that each seed gives the same episodes",
    )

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
            help=f"{effect} these warning codes or prefixes, such as GYM101,GYM5",
        )


def _shared(options: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(options, name) for name in ("gym", "pettingzoo", "select", "ignore")}


def _check(options: argparse.Namespace) -> int:
    from ..migrate.commands import check

    return check(options.paths, format=options.format, **_shared(options))


def _fix(options: argparse.Namespace) -> int:
    from ..migrate.commands import fix

    return fix(
        options.paths, show_diff=options.diff, keep_numbers=options.keep_numbers, **_shared(options)
    )


def _explain(options: argparse.Namespace) -> int:
    from ..migrate.commands import explain

    return explain(options.code)
