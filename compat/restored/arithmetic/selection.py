"""Which files are legacy code: the user's own, and those of distributions built on gym."""

from __future__ import annotations

import os
import sys
from functools import cache

from ...config.arithmetic import NEVER_LEGACY
from ...deprecations import catalogue
from ..hooks import switched_off
from .distributions import SITE_FOLDERS, why_legacy

_PYTHONS = (os.path.dirname(os.__file__) + os.sep, os.path.join(sys.prefix, "bin", ""))
_OURS = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))

included: set[str] = set()
excluded: set[str] = set(NEVER_LEGACY)


def is_legacy(path: str) -> bool:
    """Say whether to rewrite a file. Its text may still show that it is written for Gymnasium."""
    if catalogue.OLD_ARITHMETIC.code in switched_off or path.startswith(_OURS + os.sep):
        return False
    folder, _, name = os.path.abspath(path).removesuffix(".py").rpartition(os.sep)
    site_folder, package = _place_of(folder)
    if site_folder:
        return _is_legacy_package(site_folder, package or name)
    if path.startswith(_PYTHONS):
        return False
    return (_outermost_package(folder) or name) not in excluded


@cache
def _place_of(folder: str) -> tuple[str, str]:
    """Give the site folder that holds a folder, and the top-level package, or "" for either."""
    parts = [*folder.split(os.sep), ""]
    site = max((i for i, part in enumerate(parts) if part in SITE_FOLDERS), default=None)
    return ("", "") if site is None else (os.sep.join(parts[: site + 1]), parts[site + 1])


def is_included(path: str) -> bool:
    """Say whether a file's installed package was named as legacy code, whatever it imports."""
    parts = path.split(os.sep)
    return any(site in SITE_FOLDERS and name in included for site, name in zip(parts, parts[1:]))


@cache
def _outermost_package(folder: str) -> str:
    parent, name = os.path.split(folder)
    if not name or not os.path.isfile(os.path.join(folder, "__init__.py")):
        return ""
    return _outermost_package(parent) or name


def _is_legacy_package(site_folder: str, package: str) -> bool:
    if package in excluded or package in included:
        return package not in excluded
    return bool(why_legacy(site_folder, package))
