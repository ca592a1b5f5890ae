"""Read a project's requirements from the files that people keep them in. Nothing is run."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import Any

from .requirement import Declared, Role, from_conda, from_pip, from_table
from .text import DEPTH_LIMIT, UnreadFileError, parse_within_limit, printable

Reader = Callable[[str, Path, Role], Iterator[Declared]]
# The names of a Declared whose text is the path of another file, or an option that names an index.
INCLUDE, INDEX = "-r", "-i"
_INDEX_OPTIONS = {"-i": "--index-url", "-f": "--find-links"}

# These are compiled at first use, since most runs need few of them.
_FOR_TOOLS = r"(?<![a-z])(docs?|dev|develop|tests?|testing|lint|ci|extras?|optional)\b"
_OPTION = r"(?P<option>-[a-z]|--[a-z-]+)[\s=]*(?P<value>.*)"
_PIP_INSTALL = r"\b(?:pip[\d.]*|conda|mamba)\s+(?:-\S+\s+){0,20}install\s+((?:\\\s*\n|.)*)"
COMMENT_LINE = r"(?m)^[ \t]*#.*"


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    """Parse a TOML file, or name it as the reason why the release is not known."""
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    # The parser's time grows with the square of a dotted key's length.
    if re.search(rf"""(?:\.[ \t]*[\w"'-]+[ \t]*){{{DEPTH_LIMIT}}}""", text):
        raise UnreadFileError.too_deep(path)
    try:
        content: dict[str, Any] = parse_within_limit(tomllib.loads, text)
    except RecursionError:
        raise UnreadFileError.too_deep(path) from None
    except ValueError as error:
        raise UnreadFileError.of(path, f"is not valid TOML ({printable(str(error))})") from None
    return content


def _pip_lines(text: str, path: Path, role: Role) -> Iterator[Declared]:
    for line in re.sub(r"\\\r?\n", "", text).splitlines():
        line = re.split(r"(?:^|\s)#|\s--(?:hash|global|install|config)", line)[0].strip()
        if re.search(_PIP_INSTALL, line):
            yield from _install_commands(line, path, role)
        elif (match := re.fullmatch(_OPTION, line)) is None:
            yield from [from_pip(line, path, role)] if line and line[0] not in "-@" else []
        elif match["option"] in ("-e", "--editable"):
            yield from_pip(match["value"], path, role)
        elif match["option"] in ("-r", "--requirement"):
            yield Declared(INCLUDE, "", match["value"], path, role)
        elif match["option"] in ("-c", "--constraint"):
            yield Declared(INCLUDE, "", match["value"], path, max(role, Role.LOCKED))
        elif (option := _INDEX_OPTIONS.get(match[1], match[1])).endswith(("index-url", "-links")):
            yield Declared(INDEX, "", f"{option}={match['value']}", path, role)


def _install_commands(text: str, path: Path, role: Role) -> Iterator[Declared]:
    for command in re.finditer(_PIP_INSTALL, text):
        read = from_pip if command[0].startswith("pip") else from_conda
        arguments = re.split(r"&&|\|\||`|\s[#>|]|;\s", command[1])[0]
        words = iter(re.findall(r"(?:\"[^\"\n]*\"|'[^'\n]*'|[^\s\\\"'])+", arguments))
        for word in words:
            if re.fullmatch(
                r"-[rcfint]|--(requirement|find-links|(extra-)?index-url|channel)", word
            ):
                next(words, None)
            elif not word.startswith("-"):
                yield read(re.sub(r"[\"']|[.,)]$", "", word), path, role)


def _notebook(text: str, path: Path, role: Role) -> Iterator[Declared]:
    from .code import cells_of

    code = re.sub(COMMENT_LINE, "", "\n".join(cells_of(text)))
    return _install_commands(code, path, role)


def _lists(lists: Iterable[Any], path: Path, role: Role) -> Iterator[Declared]:
    texts = (text for found in lists for text in found if isinstance(text, str))
    return _pip_lines("\n".join(texts), path, role)


def _tables(tables: Iterable[Any], path: Path, role: Role) -> Iterator[Declared]:
    for name, value in (entry for table in tables for entry in table.items()):
        for choice in value if isinstance(value, list) else [value]:
            yield from [from_table(name, choice, path, role)] if name != "python" else []


def _pyproject(text: str, path: Path, role: Role) -> Iterator[Declared]:
    content = parse_toml(text, path)
    project, poetry = content.get("project", {}), content.get("tool", {}).get("poetry", {})
    yield from _lists([project.get("dependencies", [])], path, role)
    yield from _tables([poetry.get("dependencies", {})], path, role)
    for groups in (project.get("optional-dependencies", {}), content.get("dependency-groups", {})):
        yield from _lists(groups.values(), path, Role.OPTIONAL)
    groups = [group.get("dependencies", {}) for group in poetry.get("group", {}).values()]
    yield from _tables([poetry.get("dev-dependencies", {}), *groups], path, Role.OPTIONAL)


def _pipfile(text: str, path: Path, role: Role) -> Iterator[Declared]:
    import json

    content = (
        parse_within_limit(json.loads, text) if role is Role.LOCKED else parse_toml(text, path)
    )
    yield from _tables([content.get(key, {}) for key in ("packages", "default")], path, role)
    tools = [content.get(key, {}) for key in ("dev-packages", "develop")]
    yield from _tables(tools, path, Role.OPTIONAL)


def _toml_lock(text: str, path: Path, role: Role) -> Iterator[Declared]:
    content = parse_toml(text, path)
    for package in (*content.get("package", ()), *content.get("packages", ())):
        if "version" in package:
            yield from_pip(f"{package['name']}=={package['version']}", path, role)


def _conda_file(text: str, path: Path, role: Role) -> Iterator[Declared]:
    import yaml

    try:
        # This loader makes nothing but strings, lists and dicts.
        content = parse_within_limit(partial(yaml.load, Loader=yaml.BaseLoader), text)
    except yaml.YAMLError as error:
        raise ValueError(error) from None
    for entry in content.get("dependencies") or ():
        if isinstance(entry, str):
            yield from_conda(entry, path, role)
        else:
            yield from _lists([entry.get("pip") or ()], path, role)
    for package in content.get("packages") or ():  # pixi's lock file
        if "version" in package:
            yield from_pip(f"{package['name']}=={package['version']}", path, role)
        else:
            yield from_pip(package["conda"], path, role)


def _setup_cfg(text: str, path: Path, role: Role) -> Iterator[Declared]:
    import configparser

    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(text)
    except configparser.Error as error:
        raise ValueError(error) from None
    needed = parser.get("options", "install_requires", fallback="")
    yield from _pip_lines(needed if "\n" in needed else needed.replace(";", "\n"), path, role)
    if parser.has_section("options.extras_require"):
        yield from _lists([parser["options.extras_require"].values()], path, Role.OPTIONAL)


def _setup_py(text: str, path: Path, role: Role) -> Iterator[Declared]:
    from .setup_script import requirements_in

    for string, is_needed in requirements_in(text):
        found = _pip_lines(string, path, role if is_needed else Role.OPTIONAL)
        # Any other string counts only if it can be nothing else, for prose is no requirement.
        yield from (d for d in found if is_needed or (d.specifier and not d.is_from_conda))


def _nothing(text: str, path: Path, role: Role) -> Iterator[Declared]:
    return iter(())


# Lower-case names, in the order in which the files are trusted.
_FORMATS: list[tuple[str, Reader, Role]] = [
    ("requirements.txt", _pip_lines, Role.NEEDED),
    ("*requirement*.txt *requirement*.in requirements/*.txt reqs.txt", _pip_lines, Role.NEEDED),
    ("pyproject.toml", _pyproject, Role.NEEDED),
    ("setup.py", _setup_py, Role.NEEDED),
    ("setup.cfg", _setup_cfg, Role.NEEDED),
    ("pipfile", _pipfile, Role.NEEDED),
    ("pipfile.lock", _pipfile, Role.LOCKED),
    ("poetry.lock uv.lock pdm.lock pylock*.toml", _toml_lock, Role.LOCKED),
    ("pixi.lock", _conda_file, Role.LOCKED),
    ("*constraint*.txt", _pip_lines, Role.LOCKED),
    ("*.yml *.yaml", _conda_file, Role.NEEDED),
    ("*dockerfile* docker/*dockerfile* readme* install* *.sh", _install_commands, Role.MENTIONED),
    ("*.ipynb", _notebook, Role.MENTIONED),
    # These are only searched, so that the banner can say that they name a version.
    ("*.lock *.toml *.def tox.ini makefile dep*.txt spec*.txt *env*.txt", _nothing, Role.MENTIONED),
]
SUBFOLDERS = ("requirements", "docker")


def format_of(name: str) -> tuple[int, Reader, Role] | None:
    """Give the rank, the reader and the role of a file, named from the project's folder."""
    name = name.lower()
    for rank, (patterns, reader, role) in enumerate(_FORMATS):
        if any(_fits(name, pattern) for pattern in patterns.split()):
            is_for_tools = re.search(_FOR_TOOLS, name.replace("_", "-"))
            return rank, reader, max(role, Role.OPTIONAL) if is_for_tools else role
    return None


def _fits(name: str, pattern: str) -> bool:
    has_parts = all(map(name.__contains__, pattern.split("*")))  # This spares compiling most.
    return has_parts and pattern.count("/") == name.count("/") and fnmatchcase(name, pattern)


def declared_in(text: str, path: Path, reader: Reader | None, role: Role) -> list[Declared]:
    """Read a file. One that is malformed gives nothing, and so is later named as unreadable."""
    try:
        return list((reader or _pip_lines)(text, path, role))
    except UnreadFileError:
        raise
    except RecursionError:
        raise UnreadFileError.too_deep(path) from None
    except (ValueError, TypeError, AttributeError, KeyError):
        return []
