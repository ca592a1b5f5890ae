"""Find how a project pins a package, in the files that people keep it in. Nothing is run."""

from __future__ import annotations

import ast
import codecs
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..errors import CompatValueError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

# In the order in which they are trusted.
PATTERNS = (
    "requirements.txt",
    "*requirements*.txt",
    "requirements*.in",
    "requirements/*.txt",
    "pyproject.toml",
    "setup.py",
    "setup.cfg",
    "Pipfile",
    "poetry.lock",
    "uv.lock",
    "*env*.y*ml",
    "conda*.y*ml",
)
_CLAUSE = r"(?:===|[<>=!~]=|[<>=])\s*v?\d[\w.*+]*"
_REQUIREMENT = re.compile(
    rf"(?:[\w-]+::)?(?P<name>[a-z][a-z_-]*)\s*(?:\[[^\]]*\])?\s*\(?\s*"
    rf"(?P<clauses>{_CLAUSE}(?:\s*,\s*{_CLAUSE})*|(?<=\s)\d[\d.*]+$)",
    re.IGNORECASE,
)
_GIT_TAG = re.compile(
    r"(?:openai|farama-foundation|pettingzoo-team)/(\w+)(?:\.git)?@v?(\d+\.\d+[\d.]*)(?![\w])",
    re.IGNORECASE,
)


def pins_in(folder: Path, package: str) -> Iterator[tuple[str, Path]]:
    """Give each version specifier for a package in a folder's files, with its file."""
    paths = dict.fromkeys(path for pattern in PATTERNS for path in sorted(folder.glob(pattern)))
    for path in paths:
        yield from _pins_in_file(path, package, set())


def _pins_in_file(path: Path, package: str, seen: set[Path]) -> Iterator[tuple[str, Path]]:
    if not path.is_file() or path.resolve() in seen:
        return
    seen.add(path.resolve())
    if path.name == "setup.py":
        texts = _strings_in_python(path, package)
    elif path.name in ("pyproject.toml", "Pipfile"):
        texts = _requirements_in_toml(read_toml(path), package)
    elif path.suffix == ".lock":
        texts = (f"{p.get('name')}=={p.get('version')}" for p in read_toml(path).get("package", ()))
    else:
        texts = iter([read_text(path)])
    for line in (line for text in texts for line in text.splitlines()):
        line = re.sub(r"(^|\s)#.*", "", line).strip()
        line = re.sub(r"^(-\s+|\w+_requires?\s*=\s*)", "", line).strip("'\"")
        # conda-forge builds gym's extras as packages of their own.
        line = re.sub(r"^gym-(all|atari|box2d|classic_control|toy_text)=(?=\d)", "gym=", line)
        if included := re.match(r"(?:-[rc]|--requirement|--constraint)[\s=]*(\S+)", line):
            yield from _pins_in_file(path.parent / included[1], package, seen)
        elif (tag := _GIT_TAG.search(line)) and tag[1].lower() == package:
            yield f"=={tag[2]}", path
        elif (match := _REQUIREMENT.match(line)) and _normalised(match["name"]) == package:
            yield _as_specifier(match["clauses"]), path


def _normalised(name: str) -> str:
    return name.lower().replace("_", "-")


def _as_specifier(clauses: str) -> str:
    clauses = re.sub(r"\s", "", clauses)
    if loose := re.fullmatch(r"=?(\d[\d.]*?)\.?\*?", clauses):  # conda's "gym=0.17" and "gym 0.17"
        return f"=={loose[1]}.*"
    return clauses


def read_text(path: Path) -> str:
    """Read a file as it was saved: PowerShell's ``pip freeze >`` writes UTF-16."""
    data = path.read_bytes()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    return data.decode("utf-8-sig", errors="replace")


def read_toml(path: Path) -> dict[str, Any]:
    """Read a TOML file, or name it as the reason why the release is not known."""
    try:
        content: dict[str, Any] = tomllib.loads(read_text(path))
    except ValueError as error:
        raise CompatValueError(
            f"{path} is not valid TOML ({error}), so the release that it may name is not known. "
            "Correct it, or name the release yourself, as with --gym."
        ) from None
    return content


def _strings_in_python(path: Path, package: str) -> Iterator[str]:
    text = read_text(path)
    try:
        nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError):  # Python 2, most likely.
        code = re.sub(r"(?m)^\s*#.*", "", text)
        name = package.replace("-", "[-_]")
        yield from re.findall(rf"['\"]({name}[^'\"\n]*)", code, re.IGNORECASE)
        return
    constants = (node for node in nodes if isinstance(node, ast.Constant))
    for node in sorted(constants, key=lambda node: node.lineno):
        if isinstance(node.value, str):
            yield node.value


def _requirements_in_toml(value: Any, package: str, key: str = "") -> Iterator[str]:
    if _normalised(key) == package and not isinstance(value, list):  # Poetry and Pipenv
        version = str(value.get("version", "") if isinstance(value, dict) else value).strip()
        # Below 1.0, both ^ and ~ allow later patches only. The code is of that series in any case.
        if near := re.fullmatch(r"[\^~]\s*(\d+\.\d+)([\d.]*)", version):
            version = f">={near[1]}{near[2]},=={near[1]}.*"
        yield f"{package}=={version}" if version[:1].isdigit() else f"{package}{version}"
    elif isinstance(value, dict):
        for name, part in value.items():
            if name != "gym-compat":
                yield from _requirements_in_toml(part, package, name)
    elif isinstance(value, list):
        yield from (item for item in value if isinstance(item, str))
