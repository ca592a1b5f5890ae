"""A version of a project, and the copy of it in which a command runs."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ...config.text import printable
from ...errors import CompatValueError

_LARGEST_FILE, _MOST_BYTES = 10_000_000, 100_000_000
_CODE = (".py", ".ipynb", ".sh")
# Compiled libraries overwrite these, and would write through a link unseen.
_SAVED_MODELS = (".pt", ".pth", ".ckpt", ".h5", ".keras", ".safetensors", ".tar", ".db", ".sqlite")
_LARGEST_MODEL = 2_000_000_000
_NOT_COPIED = (".git", ".hg", ".tox", "__pycache__", "node_modules")


class Version(NamedTuple):
    """A folder, with some of its files as they were or will be. None stands for no file."""

    folder: Path
    changes: Mapping[str, bytes | None] = {}


def at_revision(folder: Path, revision: str) -> Version:
    """Give a folder as git has it. Files that git does not track, such as data, stay."""
    # These commands, unlike `git diff` and `git status`, never write to the index.
    named = _git(folder, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{tree}}")
    if named is None:
        raise CompatValueError(
            f"--before names {printable(revision)}, which is neither a folder nor a git revision "
            "here. Give the commit from before the migration, such as HEAD, or a copy from then."
        )
    tree = named.decode().strip()
    listed = (_git(folder, "diff-index", "--relative", "-z", tree) or b"").split(b"\0")
    changes: dict[str, bytes | None] = {}
    for entry, name in zip(listed[::2], map(os.fsdecode, listed[1::2])):
        if entry.startswith(b":000000"):
            changes[name] = None
        elif entry.startswith(b":100"):  # A file, and no link or submodule.
            changes[name] = _git(folder, "cat-file", "--filters", f"{tree}:./{name}")
    return Version(folder, changes)


def _git(folder: Path, *words: str) -> bytes | None:
    if shutil.which("git") is None:
        return None
    done = subprocess.run(["git", *words], cwd=folder, capture_output=True)
    return None if done.returncode else done.stdout


def write_copy(version: Version, copy: Path) -> dict[Path, int]:
    """Write a copy afresh. Give the files that were linked and not copied, each with its time."""
    shutil.rmtree(copy, ignore_errors=True)
    linked, copied = {}, 0
    for name, folders, files in os.walk(version.folder):
        source, target = Path(name), copy / Path(name).relative_to(version.folder)
        target.mkdir(parents=True, exist_ok=True)
        files += [sub for sub in folders if (source / sub).is_symlink()]
        folders[:] = sorted(sub for sub in folders if _is_copied(source / sub, copy))
        for path in (source / file for file in sorted(files) if file not in _NOT_COPIED):
            if path.is_symlink():
                (target / path.name).symlink_to(_moved(path.resolve(), version.folder, copy))
            elif path.is_file():
                status = path.stat()
                if _is_large(path, status.st_size, copied) and _link(target / path.name, path):
                    linked[path] = status.st_mtime_ns
                else:
                    shutil.copy2(path, target / path.name)
                    copied += status.st_size
    for name, data in version.changes.items():
        path = copy / name
        mode = path.stat().st_mode if path.exists() else 0o755
        path.unlink(missing_ok=True)
        if data is not None:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            path.chmod(mode)
    return linked


def _is_copied(folder: Path, copy: Path) -> bool:
    is_environment = any((folder / mark).exists() for mark in ("pyvenv.cfg", "conda-meta"))
    return not (is_environment or folder.name in _NOT_COPIED or copy.parent.parent == folder)


def _is_large(path: Path, size: int, copied: int) -> bool:
    if path.suffix in _CODE or (path.suffix in _SAVED_MODELS and size < _LARGEST_MODEL):
        return False
    return size > _LARGEST_FILE or copied > _MOST_BYTES


def _link(link: Path, target: Path) -> bool:
    try:
        link.symlink_to(target)
    except OSError:  # Windows lets few users make links.
        return False
    return True


def _moved(path: Path, folder: Path, copy: Path) -> Path:
    return copy / path.relative_to(folder) if path.is_relative_to(folder) else path
