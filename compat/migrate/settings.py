"""What the flags and ``[tool.gym-compat]`` ask of ``check``, ``fix`` and ``migrate``."""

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
from .analysis.observation import Observation
from .files.discovery import find_files
from .rules import rule_names

SAME_NUMBERS, GYMNASIUM = "same-numbers", "gymnasium"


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
    target: str | None = None  # Without one, fix keeps to the rewrites of its first release.
    observed: Observation | None = None  # With one, a proof will follow.

    @property
    def is_for_gymnasium(self) -> bool:
        """Whether the result must do without this library."""
        return self.target == GYMNASIUM

    @property
    def keeps_old_streams(self) -> bool:
        """Whether seeds meant something else than in Gymnasium, and are to go on meaning it."""
        return self.release.hashed_seeding and not self.is_for_gymnasium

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

    def wants(self, code: str, rule: str) -> bool:
        """Say whether a finding is chosen. A rule's name wins, then the longer prefix of a code."""

        def best(choices: Sequence[str]) -> int:
            prefixes = (len(prefix) for prefix in choices if code.startswith(prefix))
            return len(code) + 1 if rule in choices else max(prefixes, default=0)

        return best(self.select) > best(self.ignore)


def load_settings(
    paths: Sequence[Path],
    *,
    gym: str | None = None,
    pettingzoo: str | None = None,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    keep_numbers: bool = False,
    target: str | None = None,
) -> Settings:
    """Read the nearest settings at or above the first path. Flags replace them."""
    if keep_numbers and target == GYMNASIUM:
        raise CompatValueError("--keep-numbers needs compat, unlike --to gymnasium. Give only one.")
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
        target=target,
    )


def _prefixes(given: Sequence[str], where: str) -> tuple[str, ...]:
    found = []
    for word in (word for text in given for word in re.findall(r"[^\s,]+", text)):
        rule, prefix = word.lower().replace("-", "_"), word.upper()
        if rule not in rule_names() and not any(code.startswith(prefix) for code in BY_CODE):
            raise CompatValueError(
                f"{where} names {prefix}, and no code starts so. Give codes such as GYM101, their "
                "starts such as GYM1, or rules such as numpy_aliases. `gym-compat explain` lists "
                "the codes."
            )
        found.append(rule if rule in rule_names() else prefix)
    return tuple(found)
