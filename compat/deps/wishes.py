"""What a project asks to have installed."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..config.project import Project
from ..config.requirement import Declared, Role
from ..config.requirement_files import INDEX
from ..config.text import shown
from ..errors import CompatValueError
from .packages import FROM_CONDA, is_conda_only


class Wish(NamedTuple):
    """One requirement, and the file or package that it comes from."""

    name: str
    specifier: str
    source: str
    extras: frozenset[str] = frozenset()
    url: str = ""
    is_of_package: bool = False
    is_dispensable: bool = False

    @property
    def with_extras(self) -> str:
        """The name, with its extras."""
        return f"{self.name}[{','.join(sorted(self.extras))}]" if self.extras else self.name

    @property
    def is_exact(self) -> bool:
        """Whether it names one release."""
        return self.specifier.startswith("==") and not set("*,") & set(self.specifier)

    def __str__(self) -> str:
        return f"{self.with_extras} @ {self.url}" if self.url else self.with_extras + self.specifier


class Wishes(NamedTuple):
    """A project's requirements, its own importable folders, and the indexes that it names."""

    wishes: list[Wish]
    roots: list[Path]
    index_options: list[str]


def wishes_of(project: Project, path: Path) -> Wishes:
    """Read one file, or the nearest folder that has requirements."""
    if path.is_file() and path.suffix not in (".py", ".ipynb", ".sh"):
        folder, declared = path.parent, project.declared_in_file(path)
    else:
        roles = (Role.NEEDED, Role.LOCKED)
        found = (
            (folder, list(project.declared(folder, None, roles))) for folder in project.folders
        )
        folder, declared = next(((f, d) for f, d in found if _needed(d)), (project.folders[0], []))
    imported = project.code.packages - {"gym"}
    needed = _needed(declared)
    # A conda export lists a whole machine. Beside files for pip, it only fills their gaps.
    if for_pip := [d for d in needed if not _is_in_conda_file(d)]:
        gaps = [name for name in imported if not any(d.provides(name) for d in for_pip)]
        needed = [d for d in needed if not _is_in_conda_file(d) or any(map(d.provides, gaps))]
    roots = [folder] if (folder / "setup.py").is_file() else []
    # A repository may hold its envs as a package of their own.
    inner = (setup.parent for setup in sorted(folder.glob("*/setup.py")))
    roots += [
        root
        for root in inner
        if any((root / name / "__init__.py").exists() for name in imported if name)
    ]
    wishes: dict[str, Wish] = {}
    for entry in needed:
        if (local := _local_path(entry)) is not None and local.is_dir():
            roots.append(local)
        elif not (entry.is_from_conda and is_conda_only(entry.name, entry.text)):
            wish = _wish(entry, local, declared)
            earlier = wishes.get(wish.name, wish._replace(specifier=""))
            both = ",".join(dict.fromkeys(filter(None, [earlier.specifier, wish.specifier])))
            # Where files disagree, the one that is trusted more comes first.
            kept = next((w.specifier for w in (earlier, wish) if w.is_exact), both)
            wishes[wish.name] = earlier._replace(
                specifier=kept, extras=earlier.extras | wish.extras
            )
    roots = [root / "src" if (root / "src").is_dir() else root for root in roots]
    options = [option for d in declared if d.name == INDEX for option in _index_option(d)]
    return Wishes(list(wishes.values()), list(dict.fromkeys(roots)), options)


def _needed(declared: list[Declared]) -> list[Declared]:
    return [entry for entry in declared if entry.role is Role.NEEDED and entry.name != INDEX]


def _is_in_conda_file(entry: Declared) -> bool:
    return entry.path.suffix in (".yml", ".yaml")


def _local_path(entry: Declared) -> Path | None:
    text = (entry.url or entry.text).partition("[")[0]
    is_path = text.startswith((".", "/")) or text.endswith((".whl", ".tar.gz", ".zip"))
    path = entry.path.parent / text.removeprefix("file://")
    return path.resolve() if is_path and "://" not in text and os.path.exists(path) else None


def _wish(entry: Declared, local: Path | None, declared: list[Declared]) -> Wish:
    name, url = entry.name, entry.url
    if local is not None:
        name, url = local.name.partition("-")[0].replace("_", "-").lower(), local.as_uri()
    elif url.startswith("file:"):  # pip freeze writes these for packages that conda built.
        url = ""
    elif not name or (entry.specifier is None and not url):
        raise CompatValueError(
            f"{shown(entry.path)} has the line {entry.text!r}, which is not a requirement. Correct "
            "it, or give a copy of the file without it: gym-compat deps FILE"
        )
    locked = (d.specifier for d in declared if d.name == name and d.role is Role.LOCKED)
    specifier = next(filter(None, locked), entry.specifier or "")
    name = FROM_CONDA.get(name, name) if entry.is_from_conda else name
    is_unsure = entry.is_from_conda and _is_in_conda_file(entry)
    return Wish(name, specifier, shown(entry.path), entry.extras, url, is_dispensable=is_unsure)


def _index_option(entry: Declared) -> Iterator[str]:
    option, _, place = entry.text.partition("=")
    if "download.pytorch.org" not in place:  # Its builds are for the author's graphics card.
        yield f"{option}={place if '://' in place else entry.path.parent / place}"
