"""The parts of ``distutils`` that gym-era code used."""

from __future__ import annotations

import re
from functools import total_ordering
from shutil import which
from typing import Any

__all__ = ["LooseVersion", "StrictVersion", "find_executable", "strtobool"]


@total_ordering
class LooseVersion:
    """A version of any form, compared by its runs of digits and of other characters."""

    def __init__(self, vstring: str = "") -> None:
        self.vstring = vstring
        parts = re.findall(r"\d+|[a-z]+|[^\da-z.]+", vstring)
        self.version: Any = [int(part) if part.isdigit() else part for part in parts]

    def _key(self) -> Any:
        return self.version

    def _key_of(self, other: Any) -> Any:
        return (type(self)(other) if isinstance(other, str) else other)._key()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (str, LooseVersion)) and self._key() == self._key_of(other)

    def __lt__(self, other: Any) -> bool:
        return bool(self._key() < self._key_of(other))

    def __str__(self) -> str:
        return self.vstring

    def __repr__(self) -> str:
        return f"{type(self).__name__} ('{self}')"


class StrictVersion(LooseVersion):
    """A version such as 1.2, 1.2.3 or 1.2b1, where a pre-release comes before its release."""

    def __init__(self, vstring: str) -> None:
        match = re.fullmatch(r"(\d+)\.(\d+)(?:\.(\d+))?(?:([ab])(\d+))?", vstring)
        if match is None:
            raise ValueError(f"invalid version number {vstring!r}")
        self.vstring = vstring
        self.version = tuple(int(part or 0) for part in match.groups()[:3])
        self.prerelease = (match[4], int(match[5])) if match[4] else None

    def _key(self) -> Any:
        return self.version, self.prerelease or ("final", 0)


def strtobool(val: str) -> int:
    """Read a word for yes or no as 1 or 0."""
    for truth, words in enumerate(["n no f false off 0", "y yes t true on 1"]):
        if val.lower() in words.split():
            return truth
    raise ValueError(f"invalid truth value {val!r}")


def find_executable(executable: str, path: str | None = None) -> str | None:
    """Find a program on the search path."""
    return which(executable, path=path)
