"""One requirement of a project, from the way that pip, conda or Poetry spells it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple

from .text import UnreadFileError

LENGTH_LIMIT = 2000
# The patterns are compiled at first use, since most runs need none.
_PLAIN = r"(?a)([^\W_]+(?:[-_.][^\W_]+)*)(?: ?([<>]=?|==) ?(\d+(?:\.\d+)*))?"
# A tag, an archive of one, or a file that an index serves. A commit or a branch has no version.
_VERSION_IN_URL = r"[@/-]v?(\d+\.\d+(?:\.\d+)*)(?:$|[#?]|\.zip|\.tar|-py|-cp|\+compat)"
_NAME_IN_URL = (
    r"[#&]egg=([\w.\[\],-]*?)(?:[-=]=?\d.*)?(?:&|$)|(?:github|gitlab)\.com[/:][\w.-]+/([\w-]+)"
    r"|/([\w.-]+?)-\d[^/]*\.(?:whl|zip|tar\.gz|conda|tar\.bz2)"
)
_CONDA_SPEC = (
    r"(?:\S+::)?(?P<name>[\w.-]+)(?:\s*(?P<range>(?:[<>]=?|[!~]=)\s*[^\s,]+(?:\s*,\s*[^\s,]+)*)"
    r"|\s*(?P<sign>==|=|\s)\s*(?P<version>\d[\w.]*?)\.?\*?(?P<build>[=\s].*)?)?"
)
_AFFIXES = "^python-|^py-?|-py$|-python.*"
_CONDA_EXTRAS = r"gym-(all|atari|box2d|classic-control|mujoco|other|toy-text)"
_PACKAGES_OF_MODULES = {
    "cv2": "opencv",
    "PIL": "pillow",
    "pybullet_envs": "pybullet",
    "skimage": "scikit-image",
    "sklearn": "scikit-learn",
}


class Role(IntEnum):
    """What a file says of a package. Earlier roles are trusted more."""

    NEEDED = 1
    LOCKED = 2  # A lock file or a constraint: this version, if the package is needed at all.
    OPTIONAL = 3  # An extra, a tool for docs or tests, or a requirement for another platform.
    MENTIONED = 4  # A `pip install` line in a Dockerfile, a README or a notebook.


class Declared(NamedTuple):
    """A requirement with its source. ``specifier`` is None if no version can be read from it."""

    name: str
    specifier: str | None
    text: str
    path: Path
    role: Role
    extras: frozenset[str] = frozenset()
    url: str = ""
    is_from_conda: bool = False

    def provides(self, module: str) -> bool:
        """Say whether a top-level module is this package's, as far as their names tell."""
        name = canonical(_PACKAGES_OF_MODULES.get(module, module))
        return name in filter(None, [self.name, *re.split(_AFFIXES, self.name)])


def from_pip(text: str, path: Path, role: Role) -> Declared:
    """Read what ``pip install`` takes, or a line that ``pip list`` or ``conda list`` printed."""
    text = _within_limit(text, path)
    if plain := re.fullmatch(_PLAIN, text):
        return Declared(canonical(plain[1]), "".join(plain.groups("")[1:]), text, path, role)
    from packaging.requirements import InvalidRequirement, Requirement  # It is slow to import.

    try:
        parsed = Requirement(text)
    except InvalidRequirement:
        if "://" not in text and "git@" not in text:
            return from_conda(text, path, role)
        named = re.search(_NAME_IN_URL, text.partition("#")[1] + text.partition("#")[2])
        named = named or re.search(_NAME_IN_URL, text)
        name, _, extras = (named[named.lastindex or 0] if named else "").rstrip("]").partition("[")
        return _from_url(name, text, path, role)._replace(extras=_names(extras.split(",")))
    if parsed.marker is not None and not parsed.marker.evaluate({"extra": ""}):
        role = max(role, Role.OPTIONAL)
    if parsed.url:
        return _from_url(parsed.name, parsed.url, path, role)._replace(extras=_names(parsed.extras))
    # A local label, as in "+cluster", marks another build of the same release.
    clauses = (f"{c.operator[:2]}{c.version.partition('+')[0]}" for c in parsed.specifier)
    specifier = ",".join(sorted(clauses, key=lambda clause: clause[0] != ">"))
    readable = specifier if _is_valid(specifier) else None  # Any text can follow "===".
    return Declared(canonical(parsed.name), readable, text, path, role, _names(parsed.extras))


def from_conda(text: str, path: Path, role: Role) -> Declared:
    """Read one of conda's match specifications, such as ``gym=0.17`` or ``gym 0.17.3 pypi_0``."""
    text = _within_limit(text, path)
    if (match := re.fullmatch(_CONDA_SPEC, text)) is None:
        name = re.split(r"[^\w.-]", text.rpartition("::")[2].strip("'\""))[0]
        return Declared(canonical(name), None, text, path, role)
    name, extras = canonical(match["name"]), _names([])
    if extra := re.fullmatch(
        _CONDA_EXTRAS, name
    ):  # conda-forge builds them as packages of their own.
        name, extras = "gym", _names([extra[1]])
    specifier = (match["range"] or "").replace(" ", "")
    if version := match["version"]:
        is_exact = match["sign"] == "==" or match["build"] or version.count(".") > 1
        specifier = f"=={version}" if is_exact else f"=={version}.*"
    is_from_conda = "pypi_0" not in text
    readable = specifier if _is_valid(specifier) else None
    return Declared(name, readable, text, path, role, extras, is_from_conda=is_from_conda)


def from_table(name: str, value: object, path: Path, role: Role) -> Declared:
    """Read an entry of Poetry's or Pipenv's, which is a version or a table that may have one."""
    table: Mapping[str, Any] = value if isinstance(value, Mapping) else {"version": value}
    role = max(role, Role.OPTIONAL) if table.get("optional") else role
    extras = _names(table.get("extras", ()))
    if "git" in table or "url" in table or "file" in table or "path" in table:
        revision = table.get("tag") or table.get("rev") or table.get("ref") or table.get("branch")
        url = f"git+{table['git']}" if "git" in table else table.get("url") or table.get("file")
        url = f"{url or table.get('path')}{f'@{revision}' if revision else ''}"
        return _from_url(name, url, path, role)._replace(extras=extras)
    versions = _within_limit(str(table.get("version", "")), path)
    clauses = re.findall(r"([<>=!~^]*)\s*(\d[\w.*+]*|\|)", versions)
    specifier = ",".join(_as_pip_spells(sign, version) for sign, version in clauses)
    marker = f"; {table['markers']}" if "markers" in table else ""
    return from_pip(f"{name}{specifier}{marker}", path, role)._replace(extras=extras)


def _within_limit(text: str, path: Path) -> str:
    """Keep the patterns quick, whatever a file holds."""
    text = " ".join(text.split())
    if len(text) > LENGTH_LIMIT:
        cause = f"has a requirement that is longer than the limit of {LENGTH_LIMIT:,} characters"
        raise UnreadFileError.of(path, cause)
    return text


def _as_pip_spells(sign: str, version: str) -> str:
    if sign not in ("^", "~"):
        return f"{sign if sign not in ('', '=') else '=='}{version}"
    parts = version.split(".")
    # "^1.14" allows all of 1.x, but the code was written for that series.
    return f">={version},=={'.'.join(parts[:2])}.*"


def _from_url(name: str, url: str, path: Path, role: Role) -> Declared:
    version = re.search(_VERSION_IN_URL, url)
    specifier = f"=={version[1]}" if version else None
    return Declared(canonical(name), specifier, url, path, role, url=url)


def _is_valid(specifier: str) -> bool:
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    try:
        SpecifierSet(specifier)
    except InvalidSpecifier:
        return False
    return "===" not in specifier


def canonical(name: str) -> str:
    """Spell a package's name as indexes do."""
    return re.sub(r"[-_.]+", "-", name).lower()


def _names(extras: Iterable[object]) -> frozenset[str]:
    return frozenset(canonical(str(extra)) for extra in extras if extra)
