"""The project around a script: its folders, settings and requirements. Each file is read once."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .requirement import Declared, Role
from .requirement_files import (
    COMMENT_LINE,
    INCLUDE,
    SUBFOLDERS,
    Reader,
    declared_in,
    format_of,
    parse_toml,
)
from .text import printable, read_text, shown

if TYPE_CHECKING:
    from .code import Code

# Other notebooks and documents than those that run are only worth a quick look.
_MENTIONS_LIMIT = 2_000_000


class Project:
    """What the choice of a release is made from.

    Args:
        start: The folder from which to search upwards, before the current one.
        scripts: The files that will run. They and the modules that they import are the evidence.
        arguments: The command line, which may name an env or be the program itself.
        also: A file to read as requirements, whatever its name, before all others.
    """

    def __init__(
        self,
        start: Path | None = None,
        scripts: Sequence[Path] = (),
        arguments: Sequence[str] = (),
        also: Path | None = None,
    ) -> None:
        self._also = also
        self.scripts, self.arguments = [script.resolve() for script in scripts], arguments
        start = start or next((script.parent for script in self.scripts), None)
        self.folders = list(dict.fromkeys(_folders_above(start)))
        self._texts: dict[Path, str] = {}
        self._declared: dict[Path, list[Declared]] = {}
        self._files: dict[Path, list[tuple[Path, Reader, Role]]] = {}
        self._settings: dict[Path, dict[str, Any]] = {}

    @cached_property
    def code(self) -> Code:
        """The scripts, with the project's modules that they import."""
        from .code import Code

        return Code(self.scripts, self.folders, self.arguments)

    def setting(self, *keys: str) -> tuple[dict[str, Any], Path]:
        """Give the nearest ``[tool.gym-compat]`` that has one of the keys, and its file."""
        for path in (folder / "pyproject.toml" for folder in self.folders):
            if path not in self._settings:
                self._settings[path] = self._table_in(path)
            if any(key in self._settings[path] for key in keys):
                return self._settings[path], path
        return {}, Path()

    def pins(self, package: str, *, or_mentions: bool = True) -> list[Declared]:
        """Give the package's versions from the nearest folder that has any, the most trusted first.

        Real dependencies hide optional ones, and both hide a mere ``pip install`` line.
        """
        in_files = Role.NEEDED, Role.LOCKED, Role.OPTIONAL
        for roles in [in_files, (Role.MENTIONED,)] if or_mentions else [in_files]:
            for folder in self.folders:
                found = [d for d in self.declared(folder, package, roles) if d.specifier]
                if found := [d for d in found if d.role < Role.OPTIONAL] or found:
                    # An exact version, as pip freeze writes, says more than a range.
                    return sorted(found, key=lambda d: not str(d.specifier).startswith("=="))
        return []

    def pin(self, package: str) -> Declared | None:
        """Give the most trusted of the package's versions, among the project's requirements."""
        return next(iter(self.pins(package, or_mentions=False)), None)

    def unreadable(self, package: str) -> str:
        """Name a file that seems to give the package's version in a way that was not understood."""
        mention = rf"(?i)(?<![\w.-]){package}(\[[\w, -]*\])?\W{{1,6}}v?\d+\.\d+[\w.]*"
        for folder in self.folders:
            for declared in self.declared(folder, package):
                if declared.specifier is None:
                    return f"{shown(declared.path)} has `{printable(declared.text)}`"
            for path, *_ in self._files_in(folder):
                text = "" if path.suffix == ".ipynb" else self._text_of(path)
                if text and (match := re.search(mention, re.sub(COMMENT_LINE, "", text))):
                    return f"{shown(path)} has `{printable(match[0])}`"
        return ""

    def declared(
        self, folder: Path, package: str | None = None, roles: Sequence[Role] = ()
    ) -> Iterator[Declared]:
        """Give what a folder's files say of one package, or of all."""
        if self._also is not None and self._also.parent == folder and self._also.is_file():
            found = self.declared_in_file(self._also)
            yield from (d for d in found if package in (None, d.name) and d.role in (roles or Role))
        for path, reader, role in self._files_in(folder):
            if not roles or role in roles:
                yield from self._in_file(path, reader, role, package, set())

    def declared_in_file(self, path: Path) -> list[Declared]:
        """Give what one file requires."""
        return list(
            self._in_file(path, (format_of(path.name) or (0, None))[1], Role.NEEDED, None, set())
        )

    def _in_file(
        self, path: Path, reader: Reader | None, role: Role, package: str | None, seen: set[Path]
    ) -> Iterator[Declared]:
        seen.add(path.resolve())
        if path not in self._declared:
            if not (text := self._text_of(path)):
                return
            words = rf"(?im){(package or '').replace('-', '[-_.]')}|^[ \t-]*-(r|c|-req|-con)"
            is_config = path.suffix in (".yml", ".yaml") and "dependencies" not in text
            if role is Role.MENTIONED:
                words = rf"(?m)^(?=.*install ).*(?i:{package})|\\\n"
            if is_config or not re.search(words, text):
                return
            self._declared[path] = declared_in(text, path, reader, role)
        for declared in self._declared[path]:
            if declared.name != INCLUDE:
                yield from [declared] if package in (None, declared.name) else []
                continue
            other = path.parent / declared.text
            if os.path.isfile(other) and other.resolve() not in seen and len(seen) < 100:
                yield from self._in_file(other, None, declared.role, package, seen)

    def _files_in(self, folder: Path) -> list[tuple[Path, Reader, Role]]:
        if folder not in self._files:
            names = [*_names_in(folder)]
            names += [f"{sub}/{name}" for sub in SUBFOLDERS for name in _names_in(folder / sub)]
            known = [(found, folder / name) for name in names if (found := format_of(name))]
            known.sort(key=lambda pair: (pair[0][0], pair[1] not in self.scripts, pair[1]))
            self._files[folder] = [
                (path, reader, role)
                for (_, reader, role), path in known
                if path in self.scripts or not _is_bulky(path, role)
            ]
        return self._files[folder]

    def _text_of(self, path: Path) -> str:
        if path not in self._texts:
            self._texts[path] = read_text(path)
        return self._texts[path]

    def _table_in(self, path: Path) -> dict[str, Any]:
        if not (text := self._text_of(path)):
            return {}
        tools = parse_toml(text, path).get("tool")
        table = tools.get("gym-compat") if isinstance(tools, dict) else None
        return table if isinstance(table, dict) else {}


def scripts_in(paths: Iterable[Path]) -> list[Path]:
    """Give the files among the paths and, for each folder, its own scripts and its tests."""
    scripts = []
    for path in paths:
        inside = (path.glob(pattern) for pattern in ("*.py", "*.ipynb", "test*/**/*.py"))
        scripts += [p for found in inside for p in sorted(found)][:200] if path.is_dir() else [path]
    return scripts


def _is_bulky(path: Path, role: Role) -> bool:
    may_be_data = role is Role.MENTIONED or path.suffix in (".yml", ".yaml")
    return may_be_data and os.path.isfile(path) and os.path.getsize(path) > _MENTIONS_LIMIT


def _names_in(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def _folders_above(start: Path | None) -> Iterator[Path]:
    """Go up from the start, and then from here, as far as a repository's top or home."""
    home = Path(os.path.expanduser("~"))
    for first in (folder.resolve() for folder in (start, Path.cwd()) if folder):
        for folder in (first, *first.parents):
            if folder != first and folder in (home, *home.parents):
                break
            yield folder
            if os.path.exists(folder / ".git"):
                break
