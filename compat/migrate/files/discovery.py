"""Find the files that were asked for, and the rest of the project that they belong to."""

from __future__ import annotations

import fnmatch
import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ...config.text import printable
from ...errors import CompatValueError
from .notebook import Notebook
from .source import Source, Unreadable

_KINDS = {".py": Source, ".ipynb": Notebook}
_NEVER = {"__pycache__", "node_modules", "site-packages"}
_TOP_OF_A_PROJECT = (".git", "pyproject.toml", "setup.py", "setup.cfg")


def find_files(paths: Sequence[Path], exclude: Sequence[str]) -> dict[Path, bool]:
    """Give every file to read, and whether it was asked for. The others are only consulted."""
    for path in paths:
        if not path.exists():
            raise CompatValueError(
                f"There is no file or folder {printable(shown(path))}. Check the path."
            )
    roots = {path: root_of(path) for path in paths}
    ignored = {root: _ignored_by_git(root) for root in set(roots.values())}
    consulted = (root for root in ignored if root not in roots)
    found = {file: False for root in consulted for file in _project_files(root, ignored[root])}
    for path, root in roots.items():
        # What is named is read even if git ignores the whole of it.
        inside = frozenset(other for other in ignored[root] if not path.is_relative_to(other))
        for file in _walk(path, inside) if path.is_dir() else [path]:
            found[file] = not (exclude and _is_excluded(file.relative_to(root), exclude))
    return {file: found[file] for file in sorted(found, key=str)}


def is_a_project(folder: Path) -> bool:
    """Say whether a folder is marked as the top of a project."""
    return any((folder / name).exists() for name in _TOP_OF_A_PROJECT)


def root_of(path: Path) -> Path:
    """Give the top of the project around a path; failing that, the folder it is imported from."""
    start = path if path.is_dir() else path.parent
    home = Path(os.path.expanduser("~"))
    for folder in (start, *start.parents):
        if folder in (home, *home.parents) or folder.name == "site-packages":
            break
        if is_a_project(folder):
            return folder
    while (start / "__init__.py").exists() and start.parent.name != "site-packages":
        start = start.parent
    return start


def _project_files(root: Path, ignored: frozenset[Path]) -> Iterator[Path]:
    """A folder that is no project may be a home or /tmp, so only its packages are entered."""
    if not is_a_project(root):
        ignored |= {sub for sub in root.iterdir() if _is_a_plain_folder(sub)}
    return _walk(root, ignored)


def _is_a_plain_folder(path: Path) -> bool:
    return os.path.isdir(path) and not os.path.exists(path / "__init__.py")


def read(path: Path) -> Source:
    """Read and parse a file. One that was named with another suffix is taken for Python."""
    kind = _KINDS.get(path.suffix.lower(), Source)
    try:
        if not path.is_file():
            raise Unreadable("it is not a regular file")
        if path.stat().st_size > kind.size_limit:
            raise Unreadable(f"it is larger than the limit of {kind.size_limit:,} bytes")
        return kind(path, shown(path), path.read_bytes())
    except OSError as error:
        raise Unreadable(error.strerror) from None


def search(path: Path, pattern: bytes) -> Iterator[bytes]:
    """Give the matches in a file that could not be parsed, whatever its size or its layout."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                tail = b""
                while chunk := file.read(1 << 20).replace(b"\0", b""):  # It may be UTF-16.
                    yield from re.findall(pattern, tail + chunk)
                    tail = chunk[-1000:]


def shown(path: Path) -> str:
    """Spell a path for people: from the current folder, if it lies within."""
    here = os.getcwd() + os.sep
    return str(path).removeprefix(here).replace(os.sep, "/")


def _is_excluded(path: Path, patterns: Sequence[str]) -> bool:
    names = [*path.parts, *(part.as_posix() for part in (path, *path.parents))]
    return any(fnmatch.filter(names, pattern.rstrip("/")) for pattern in patterns)


def _walk(top: Path, ignored: frozenset[Path]) -> Iterator[Path]:
    for name, folders, files in os.walk(top):
        folder = Path(name)
        folders[:] = [sub for sub in folders if _is_searched(folder / sub, ignored)]
        for file in files:
            suffix = os.path.splitext(file)[1].lower()
            is_python = suffix in _KINDS if suffix else _is_a_script(folder / file)
            if is_python and (path := folder / file) not in ignored:
                yield path.resolve() if _links_within(path, top) else path


def _is_a_script(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():  # To open a pipe would block.
            with path.open("rb") as file:
                return bool(re.match(rb"#!.*python", file.read(200)))
    return False


def _links_within(path: Path, top: Path) -> bool:
    return path.is_symlink() and path.exists() and path.resolve().is_relative_to(top)


def _is_searched(folder: Path, ignored: frozenset[Path]) -> bool:
    if folder.name.startswith(".") or folder.name in _NEVER or folder in ignored:
        return False
    return not any(os.path.exists(f"{folder}/{mark}") for mark in ("pyvenv.cfg", "conda-meta"))


def _ignored_by_git(root: Path) -> frozenset[Path]:
    command = ["git", "ls-files", "-z", "--others", "--ignored", "--exclude-standard"]
    try:
        done = subprocess.run([*command, "--directory"], cwd=root, capture_output=True)
    except OSError:  # No git, so no repository to speak of.
        return frozenset()
    return frozenset(root / os.fsdecode(name) for name in done.stdout.split(b"\0") if name)
