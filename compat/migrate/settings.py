"""What the flags and ``[tool.gym-compat]`` ask of ``check`` and ``fix``."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..config.choice import choose_gym, choose_pettingzoo
from ..config.pins import read_toml
from ..deprecations.catalogue import BY_CODE
from ..errors import CompatValueError
from ..releases import PettingZooRelease, Release


@dataclass(frozen=True)
class Settings:
    """The release that the code was written for, and what to look for."""

    release: Release
    reason: str
    pettingzoo: PettingZooRelease | None  # None if the project does not say.
    select: tuple[str, ...]
    ignore: tuple[str, ...]
    exclude: tuple[str, ...]
    keep_numbers: bool

    def wants(self, code: str) -> bool:
        """Say whether a code is chosen. The longer prefix wins, and ``ignore`` wins a tie."""

        def best(prefixes: Sequence[str]) -> int:
            return max((len(prefix) for prefix in prefixes if code.startswith(prefix)), default=0)

        return best(self.select) > best(self.ignore)


def load_settings(
    path: Path,
    *,
    gym: str | None = None,
    pettingzoo: str | None = None,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    keep_numbers: bool = False,
) -> Settings:
    """Read the nearest settings at or above a path. Flags replace them."""
    folder = path if path.is_dir() else path.parent
    table, where = _nearest_table(folder)

    def strings(key: str) -> tuple[str, ...]:
        value = table.get(key, [])
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            raise CompatValueError(f"{key} in {where} is {value!r}. Give a list of strings.")
        return tuple(value)

    def codes(key: str, flags: Sequence[str]) -> tuple[str, ...]:
        return _prefixes(flags, f"--{key}") or _prefixes(strings(key), f"{key} in {where}")

    choice = choose_pettingzoo(pettingzoo, "--pettingzoo", folder)
    beside = choice.release if choice else None
    return Settings(
        *choose_gym(gym, "--gym", folder, beside),
        pettingzoo=beside,
        select=codes("select", select) or ("GYM",),
        ignore=codes("ignore", ignore),
        exclude=strings("exclude"),
        keep_numbers=keep_numbers,
    )


def _nearest_table(start: Path) -> tuple[dict[str, Any], str]:
    for folder in (start, *start.parents):
        file = folder / "pyproject.toml"
        if file.is_file() and (table := read_toml(file).get("tool", {}).get("gym-compat")):
            return table, f"[tool.gym-compat] of {file}"
        if (folder / ".git").exists():
            break
    return {}, ""


def _prefixes(given: Sequence[str], where: str) -> tuple[str, ...]:
    prefixes = tuple(part.upper() for text in given for part in re.findall(r"[^\s,]+", text))
    for prefix in prefixes:
        if not any(code.startswith(prefix) for code in BY_CODE):
            raise CompatValueError(
                f"{where} names {prefix}, and no code starts so. Give codes such as GYM101, or "
                "their starts, such as GYM1. `gym-compat explain` lists them."
            )
    return prefixes
