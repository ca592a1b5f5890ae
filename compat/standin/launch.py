"""What ``gym-compat run`` does: become the command, with the stand-in on Python's path."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..config.choice import choose
from ..config.text import printable
from ..deprecations import repeats, report
from ..errors import CompatValueError
from ..restored import checked_codes
from .activation import OWN_ENVS, prepare_children
from .command_line import Command, command_for
from .diagnosis import banner


def run(
    words: Sequence[str],
    gym: str | None,
    pettingzoo: str | None,
    without: Iterable[str],
    warnings: str | None,
    report_file: Path | None,
    output: Path | None,
) -> int:
    """Run a command. Where it can, this process is replaced and never returns."""
    return start(*prepare(words, gym, pettingzoo, without, warnings, report_file, output), output)


def prepare(
    words: Sequence[str],
    gym: str | None,
    pettingzoo: str | None,
    without: Iterable[str],
    warnings: str | None,
    report_file: Path | None,
    output: Path | None,
) -> tuple[Command, dict[str, str]]:
    """Choose the releases and say so. Give the command, with the variables that it is to have."""
    command = command_for(words)
    if output is not None and command.notebook is None:
        raise CompatValueError(
            "--output saves a notebook, and no notebook was given. Leave it out."
        )
    project, codes = command.project, checked_codes(without)
    choice = choose(project, gym, pettingzoo)
    environment = {**os.environ, "PATH": command.path, repeats.VARIABLE: repeats.name_of_new_run()}
    prepare_children(environment, project, choice.gym, choice.pettingzoo, codes, warnings)
    if report_file is not None:
        report.begin(report_file, environment)
        environment[OWN_ENVS] = "1"

    line = f"gym-compat: {banner(choice, project)}"
    if report_file is not None:
        import shlex

        line += f" To see the legacy uses: gym-compat report {shlex.quote(str(report_file))}"
    print(printable(line), file=sys.stderr, flush=True)
    return command, environment


def start(command: Command, environment: dict[str, str], output: Path | None) -> int:
    """Run a prepared command in a new program, which replaces this process where it can."""
    if command.notebook is not None:
        from .notebook import run_notebook

        return run_notebook(command.notebook, environment, output)
    if sys.platform == "win32":  # Its exec would hand the console back at once.
        import signal
        import subprocess

        signal.signal(signal.SIGINT, lambda *ignored: None)
        status = subprocess.call(command.words, env=environment)
        return status - 2**32 * (status >= 2**31)  # sys.exit takes a signed number.
    return os.execve(command.words[0], command.words, environment)
