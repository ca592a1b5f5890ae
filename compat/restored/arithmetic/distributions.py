"""Which installed packages are built on gym. Finding out reads their files, so it is remembered."""

from __future__ import annotations

import contextlib
import os
import re
import sys
import zlib
from collections.abc import Iterator
from functools import cache
from typing import Any

from ...config import cache_folder
from ...config.arithmetic import NEVER_LEGACY

SITE_FOLDERS = ("site-packages", "dist-packages")
# At the margin only: many libraries import gym within a function, for an integration.
_IMPORTS_GYM = re.compile(rb"^(?:import|from) +(?:[\w.]+ *, *)*gym\b", re.MULTILINE)
_VERSION = 1


def why_legacy(site_folder: str, package: str) -> str:
    """Give the reason that a top-level package or module counts as legacy code, or ""."""
    path, known = _remembered(site_folder)
    if package not in known:
        known[package] = _judge(site_folder, package)
        with contextlib.suppress(OSError):  # A read-only home only costs time.
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(path, "a", encoding="utf-8") as file:
                file.write(f"{package}\t{known[package]}\t\n")
    return known[package]


def legacy_distributions() -> dict[str, str]:
    """Give every installed package that counts as legacy code, with the reason."""
    folders = [os.path.abspath(path) for path in sys.path if path.endswith(SITE_FOLDERS)]
    return {
        package: reason
        for folder in filter(os.path.isdir, reversed(folders))
        for package in _distributions_in(folder).keys() - NEVER_LEGACY
        if (reason := why_legacy(folder, package))
    }


@cache
def _remembered(site_folder: str) -> tuple[str, dict[str, str]]:
    """Installing or removing any package changes the folder's time, and so the file's name."""
    place, time = zlib.crc32(os.fsencode(site_folder)), os.stat(site_folder).st_mtime_ns
    path = os.path.join(cache_folder(), f"packages-{_VERSION}-{place:x}-{time:x}")
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            rows = [line.split("\t") for line in file]
    except OSError:
        rows = []
    return path, {row[0]: row[1] for row in rows if len(row) == 3}


@cache
def _distributions_in(site_folder: str) -> dict[str, Any]:
    """Give each top-level name's distribution."""
    from importlib.metadata import distributions

    found = {}
    for distribution in distributions(path=[site_folder]):
        listing = distribution.read_text("RECORD") or distribution.read_text("top_level.txt") or ""
        for name in re.findall(r"^(\w+)(?:/|\.py,|$)", listing, re.MULTILINE):
            found[name] = distribution
    return found


def _judge(site_folder: str, package: str) -> str:
    distribution = _distributions_in(site_folder).get(package)
    required = {
        re.split(r"[^\w.-]", requirement)[0].lower()
        for requirement in (distribution and distribution.requires) or ()
        if "extra" not in requirement.partition(";")[2]
    }
    if "gym" in required:
        return "requires gym"
    if "gymnasium" in required:
        return ""
    sources = _sources_of(os.path.join(site_folder, package))
    return "imports gym" if any(b"gym" in s and _IMPORTS_GYM.search(s) for s in sources) else ""


def _sources_of(package: str) -> Iterator[bytes]:
    paths = (os.path.join(top, name) for top, _, names in os.walk(package) for name in names)
    for path in paths if os.path.isdir(package) else [f"{package}.py"]:
        if path.endswith(".py"):
            with contextlib.suppress(OSError), open(path, "rb") as file:
                yield file.read()
