"""The commands ``check``, ``fix`` and ``explain``. What they need is imported when they run."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import Any


def add_commands(commands: Any) -> None:
    """Add the commands to the parser's subparsers."""
    check = commands.add_parser("check", help="list the legacy uses in .py files and notebooks")
    check.set_defaults(command=_check)
    _add_shared_options(check)
    check.add_argument(
        "--format", choices=["text", "json", "github"], default="text", help="how to list them"
    )

    fix = commands.add_parser("fix", help="rewrite code for Gymnasium, where that is safe")
    fix.set_defaults(command=_fix)
    _add_shared_options(fix)
    fix.add_argument("--diff", action="store_true", help="show the changes, and write nothing")
    fix.add_argument(
        "--keep-numbers",
        action="store_true",
        help="make gym's own envs with compat.make, so that each seed gives the same episodes",
    )

    explain = commands.add_parser("explain", help="show what a code means, with an example")
    explain.set_defaults(command=_explain)
    explain.add_argument("code", metavar="CODE", nargs="?", help="such as GYM101; none lists all")


def _add_shared_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="+", type=Path, help="a file or a folder")
    parser.add_argument(
        "--gym", metavar="V", help="the code's release; by default, the project's pin or 0.21"
    )
    parser.add_argument(
        "--pettingzoo", metavar="V", help="the code's PettingZoo; by default, its pin or 1.18"
    )
    for name, effect in [("select", "only these"), ("ignore", "not these")]:
        parser.add_argument(
            f"--{name}",
            metavar="CODES",
            action="append",
            default=[],
            help=f"{effect} codes, or starts of codes, with commas between",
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
