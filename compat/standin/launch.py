"""What ``gym-compat run`` does: become ``python``, with the stand-in on its path."""

from __future__ import annotations

import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..config.choice import choose_gym, choose_pettingzoo
from ..deprecations import report
from ..restored import checked_codes
from .activation import prepare_children
from .diagnosis import describe_pettingzoo


def run_python(
    arguments: Sequence[str],
    gym: str | None,
    pettingzoo: str | None,
    without: Iterable[str],
    warnings: str | None,
    report_file: Path | None = None,
) -> int:
    """Run Python with these arguments. Where it can, this process is replaced and never returns."""
    script = Path(arguments[0])
    folder = script if script.is_dir() else script.parent if script.is_file() else None
    games_release, why = choose_pettingzoo(pettingzoo, "--pettingzoo", folder) or (None, "")
    release, reason = choose_gym(gym, "--gym", folder, beside=games_release)
    environment = dict(os.environ)
    prepare_children(environment, folder, release, games_release, checked_codes(without), warnings)
    if report_file is not None:
        report.begin(report_file, environment)

    line = f"gym-compat: standing in for gym {release.version}, {reason}."
    if games_release is not None:
        line += f" {describe_pettingzoo(games_release, why)}."
    if report_file is not None:
        line += f" To see the legacy uses: gym-compat report {shlex.quote(str(report_file))}"
    print(line, file=sys.stderr, flush=True)

    command = [sys.executable, *arguments]
    if sys.platform == "win32":  # Its exec would hand the console back at once.
        signal.signal(signal.SIGINT, lambda *ignored: None)
        return subprocess.call(command, env=environment)
    return os.execve(sys.executable, command, environment)
