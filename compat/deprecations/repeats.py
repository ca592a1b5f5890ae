"""Show a warning once for a whole run, however many processes meet it.

This acts where Python shows a warning, so filters and recorders still get each one.
"""

from __future__ import annotations

import atexit
import os
import re
import sys
import time
import warnings
import zlib
from contextlib import suppress
from typing import Any

from ..config import temporary_folder
from ..errors import DifferenceWarning, GymDeprecationWarning

VARIABLE = "GYM_COMPAT_RUN"
_PACKAGE = re.compile(r"[\\/](?:site|dist)-packages[\\/](\w+)")
_DAY = 24 * 3600


def show_once_for_the_run() -> None:
    """Join the run of the parent process, or begin one."""
    if not isinstance(warnings.showwarning, _Showing):
        warnings.showwarning = _Showing(warnings.showwarning)
    if VARIABLE not in os.environ:
        os.environ[VARIABLE] = name_of_new_run()
    if os.environ[VARIABLE].startswith(f"{os.getpid()}-"):
        atexit.register(_forget, os.getpid())


def name_of_new_run() -> str:
    """Name a run that this process, or the one that replaces it, leads."""
    return f"{os.getpid()}-{os.urandom(4).hex()}"


class _Showing:
    def __init__(self, previous: Any) -> None:
        self._previous = previous

    def __call__(
        self,
        message: Any,
        category: Any,
        filename: str,
        lineno: int,
        file: Any = None,
        line: Any = None,
    ) -> None:
        package = _PACKAGE.search(filename) if category is GymDeprecationWarning else None
        if package is not None:
            if _is_first(package[1]):
                print(
                    f"gym-compat: The installed package {package[1]} uses removed APIs, starting "
                    f"with {message.code}. `gym-compat run --report FILE` lists each use.",
                    file=sys.stderr,
                )
        elif category not in (GymDeprecationWarning, DifferenceWarning) or _is_first(
            f"{os.path.abspath(filename)}:{lineno}:{message}"
        ):
            self._previous(message, category, filename, lineno, file, line)


def _is_first(subject: str) -> bool:
    """Each process adds its claim to one file. The claim that comes first in the file wins."""
    key = b"%08x" % zlib.crc32(subject.encode(errors="replace"))
    claim = key + b" " + os.urandom(8).hex().encode() + b"\n"
    try:
        with open(_record(), "a+b", buffering=0) as file:
            file.write(claim)
            file.seek(0)
            claims = file.readall().splitlines(keepends=True)
        if len(claims) == 1:
            _remove_old_records()
    except (OSError, KeyError):
        return True
    return next((line for line in claims if line.startswith(key)), claim) == claim


def _record() -> str:
    return os.path.join(temporary_folder(), f"shown-{os.path.basename(os.environ[VARIABLE])}")


def _forget(leader: int) -> None:
    with suppress(OSError, KeyError):
        if os.getpid() == leader:
            os.remove(_record())


def _remove_old_records() -> None:
    """A run that was killed, or that a shell led, leaves its record behind."""
    for entry in os.scandir(temporary_folder()):
        if entry.name.startswith("shown-") and entry.stat().st_mtime < time.time() - _DAY:
            os.remove(entry.path)
