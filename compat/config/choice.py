"""Choose the releases for ``import gym`` and ``import pettingzoo``, and say why."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import CompatError, CompatValueError
from ..releases import (
    DEFAULT_GYM,
    PettingZooRelease,
    Release,
    default_gym_beside,
    gym_release,
    gym_release_matching,
    pettingzoo_release,
    pettingzoo_release_matching,
)
from . import PETTINGZOO_VARIABLE, VARIABLE, gym_of_wheel
from .pins import pins_in, read_toml


class Choice(NamedTuple):
    """A release of gym, and where it came from."""

    release: Release
    reason: str


class PettingZooChoice(NamedTuple):
    """A release of PettingZoo, and where it came from."""

    release: PettingZooRelease
    reason: str


class _Package(NamedTuple):
    name: str
    variable: str
    named: Callable[[object], Any]
    matching: Callable[[str], Any]


_GYM = _Package("gym", VARIABLE, gym_release, gym_release_matching)
_PETTINGZOO = _Package(
    "pettingzoo", PETTINGZOO_VARIABLE, pettingzoo_release, pettingzoo_release_matching
)


def choose_gym(
    asked: str | None,
    argument: str,
    script_folder: Path | None = None,
    beside: PettingZooRelease | None = None,
) -> Choice:
    """Take the argument, else the variable, else the project's settings or pin, else a default."""
    if found := _choose(_GYM, asked, argument, script_folder):
        return Choice(*found)
    if wheel := gym_of_wheel():
        return Choice(wheel, "from the wheel that is installed")
    default = default_gym_beside(beside)
    reason = "the default" if default == DEFAULT_GYM else f"the oldest for {beside}"
    return Choice(default, f"{reason}, since no pin of gym was found")


def choose_pettingzoo(
    asked: str | None, argument: str, script_folder: Path | None = None
) -> PettingZooChoice | None:
    """Choose as for gym, but with no default: PettingZoo is otherwise left as it is."""
    found = _choose(_PETTINGZOO, asked, argument, script_folder)
    return None if found is None else PettingZooChoice(*found)


def _choose(
    package: _Package, asked: str | None, argument: str, script_folder: Path | None
) -> tuple[Any, str] | None:
    name = package.name
    if asked is not None:
        return package.named(asked), f"from {argument}"
    if os.environ.get(package.variable):
        return _named(package, os.environ[package.variable], package.variable)
    folders = project_folders(script_folder)
    for folder in folders:
        if name in (settings := settings_in(folder)):
            source = f"[tool.gym-compat] in {_shown(folder / 'pyproject.toml')}"
            return _named(package, settings[name], source)
    if (pin := nearest_pin(folders, name)) is None:
        return None
    reason = f"{name}{pin[0]} in {_shown(pin[1])}"
    if (release := package.matching(pin[0])) is None:
        raise CompatValueError(
            f"No release of {name} fits {reason}. Correct the pin, or name one with --{name}."
        )
    return release, f"from {reason}"


def nearest_pin(folders: list[Path], package: str) -> tuple[str, Path] | None:
    """Give the package's specifier in the first folder that has one, and its file."""
    for folder in folders:
        if pins := list(pins_in(folder, package)):
            # An exact pin, as pip freeze writes, says more than a range.
            return next((pin for pin in pins if pin[0].startswith("==")), pins[0])
    return None


def _named(package: _Package, value: object, source: str) -> tuple[Any, str]:
    try:
        return package.named(value), f"from {source}"
    except CompatError as error:
        raise type(error)(f"In {source}: {error}") from None


def project_folders(script_folder: Path | None) -> list[Path]:
    """Go up from the script, and then from here, as far as a repository's top or home."""
    return list(dict.fromkeys(_folders_above(script_folder)))


def _folders_above(script_folder: Path | None) -> Iterator[Path]:
    home = Path(os.path.expanduser("~"))
    for start in filter(None, [script_folder, Path.cwd()]):
        start = start.resolve()
        for folder in (start, *start.parents):
            if folder != start and folder in (home, *home.parents):
                break
            yield folder
            if (folder / ".git").exists():
                break


def settings_in(folder: Path) -> Any:
    """Give the folder's ``[tool.gym-compat]`` table, which may be empty."""
    path = folder / "pyproject.toml"
    return read_toml(path).get("tool", {}).get("gym-compat", {}) if path.is_file() else {}


def _shown(path: Path) -> str:
    here = Path.cwd().resolve()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
