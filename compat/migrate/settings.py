"""What the flags and ``[tool.gym-compat]`` ask of ``check`` and ``fix``."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..config.choice import choose
from ..config.project import Project
from ..deprecations.catalogue import BY_CODE
from ..errors import CompatValueError
from ..releases import PettingZooRelease, Release
from .files.discovery import find_files


@dataclass(frozen=True)
class Settings:
    """The release that the code was written for, and what to look for."""

    release: Release
    reason: str
    pettingzoo: PettingZooRelease | None  # None if the project does not say.
    select: tuple[str, ...]
    ignore: tuple[str, ...]
    files: dict[Path, bool]  # Every file to read, and whether it was asked for.
    keep_numbers: bool
    flags: tuple[str | None, str | None]

    def release_for(self, path: Path) -> Release:
        """Give what ``run`` chooses for the scripts that use a file. A project may span eras."""
        if path not in self._releases:
            users = [script for script, modules in self._modules.items() if path in modules]
            self._releases[path] = choose(Project(path.parent, users or [path]), *self.flags).gym
        return self._releases[path]

    @cached_property
    def _releases(self) -> dict[Path, Release]:
        return {}

    @cached_property
    def _modules(self) -> dict[Path, set[Path]]:
        project = Project(scripts=list(self.files))
        return {path: project.code.reached_from(path) for path in self.files}

    def wants(self, code: str) -> bool:
        """Say whether a code is chosen. The longer prefix wins, and ``ignore`` wins a tie."""

        def best(prefixes: Sequence[str]) -> int:
            return max((len(prefix) for prefix in prefixes if code.startswith(prefix)), default=0)

        return best(self.select) > best(self.ignore)


def load_settings(
    paths: Sequence[Path],
    *,
    gym: str | None = None,
    pettingzoo: str | None = None,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    keep_numbers: bool = False,
) -> Settings:
    """Read the nearest settings at or above the first path. Flags replace them."""
    folder = paths[0] if paths[0].is_dir() else paths[0].parent
    table, file = Project(folder).setting("select", "ignore", "exclude")
    where = f"[tool.gym-compat] of {file}"

    def strings(key: str) -> tuple[str, ...]:
        value = table.get(key, [])
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            raise CompatValueError(f"{key} in {where} is {value!r}. Give a list of strings.")
        return tuple(value)

    def codes(key: str, flags: Sequence[str]) -> tuple[str, ...]:
        return _prefixes(flags, f"--{key}") or _prefixes(strings(key), f"{key} in {where}")

    files = find_files(paths, strings("exclude"))
    choice = choose(Project(folder, [path for path in files if files[path]]), gym, pettingzoo)
    return Settings(
        choice.gym,
        choice.reason,
        choice.pettingzoo,
        select=codes("select", select) or ("GYM",),
        ignore=codes("ignore", ignore),
        files=files,
        flags=(gym, pettingzoo),
        keep_numbers=keep_numbers,
    )


def _prefixes(given: Sequence[str], where: str) -> tuple[str, ...]:
    prefixes = tuple(part.upper() for text in given for part in re.findall(r"[^\s,]+", text))
    for prefix in prefixes:
        if not any(code.startswith(prefix) for code in BY_CODE):
            raise CompatValueError(
                f"{where} names {prefix}, and no code starts so. Give codes such as GYM101, or "
                "their starts, such as GYM1. `gym-compat explain` lists them."
            )
    return prefixes
