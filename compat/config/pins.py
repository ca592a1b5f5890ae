"""Find how a project pins gym, in the files that people keep it in. Nothing is run."""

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
    rf"(?:[\w-]+::)?gym\s*(?:\[[^\]]*\])?\s*\(?\s*"
    rf"(?P<clauses>{_CLAUSE}(?:\s*,\s*{_CLAUSE})*|(?<=\s)\d[\d.*]+$)",
    re.IGNORECASE,
)
_GIT_TAG = re.compile(r"openai/gym(?:\.git)?@v?(\d+\.\d+[\d.]*)(?![\w])", re.IGNORECASE)


def pins_in(folder: Path) -> Iterator[tuple[str, Path]]:
    """Give each version specifier for gym in a folder's files, with its file."""
    paths = dict.fromkeys(path for pattern in PATTERNS for path in sorted(folder.glob(pattern)))
    for path in paths:
        yield from _pins_in_file(path, set())


def _pins_in_file(path: Path, seen: set[Path]) -> Iterator[tuple[str, Path]]:
    if not path.is_file() or path.resolve() in seen:
        return
    seen.add(path.resolve())
    if path.name == "setup.py":
        texts = _strings_in_python(path)
    elif path.name in ("pyproject.toml", "Pipfile"):
        texts = _requirements_in_toml(read_toml(path))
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
            yield from _pins_in_file(path.parent / included[1], seen)
        elif tag := _GIT_TAG.search(line):
            yield f"=={tag[1]}", path
        elif match := _REQUIREMENT.match(line):
            yield _as_specifier(match["clauses"]), path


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
            "Mend it, or name the release yourself, as with --gym."
        ) from None
    return content


def _strings_in_python(path: Path) -> Iterator[str]:
    text = read_text(path)
    try:
        nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError):  # Python 2, most likely.
        code = re.sub(r"(?m)^\s*#.*", "", text)
        yield from re.findall(r"['\"](gym[^'\"\n]*)", code, re.IGNORECASE)
        return
    constants = (node for node in nodes if isinstance(node, ast.Constant))
    for node in sorted(constants, key=lambda node: node.lineno):
        if isinstance(node.value, str):
            yield node.value


def _requirements_in_toml(value: Any, key: str = "") -> Iterator[str]:
    if key.lower() == "gym" and not isinstance(value, list):  # Poetry and Pipenv
        version = str(value.get("version", "") if isinstance(value, dict) else value).strip()
        # Below 1.0, both ^ and ~ allow later patches only.
        if near := re.fullmatch(r"[\^~]\s*(\d+\.\d+)([\d.]*)", version):
            version = f">={near[1]}{near[2]},=={near[1]}.*"
        yield f"gym=={version}" if version[:1].isdigit() else f"gym{version}"
    elif isinstance(value, dict):
        for name, part in value.items():
            if name != "gym-compat":
                yield from _requirements_in_toml(part, name)
    elif isinstance(value, list):
        yield from (item for item in value if isinstance(item, str))
