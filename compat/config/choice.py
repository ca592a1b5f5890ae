"""Choose the release for ``import gym``, and say why."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import CompatError, CompatValueError
from ..releases import DEFAULT_GYM, Release, gym_release, gym_release_matching
from . import VARIABLE
from .pins import pins_in, read_toml


class Choice(NamedTuple):
    """A release, and where it came from."""

    release: Release
    reason: str


def choose_gym(asked: str | None, argument: str, script_folder: Path | None = None) -> Choice:
    """Take the argument, else the variable, else the project's settings or pin, else 0.21."""
    if asked is not None:
        return Choice(gym_release(asked), f"from {argument}")
    if os.environ.get(VARIABLE):
        return _named(os.environ[VARIABLE], VARIABLE)
    folders = list(dict.fromkeys(_project_folders(script_folder)))
    for folder in folders:
        if "gym" in (settings := _settings(folder)):
            return _named(
                settings["gym"], f"[tool.gym-compat] in {_shown(folder / 'pyproject.toml')}"
            )
    for folder in folders:
        pins = list(pins_in(folder))
        if pins:
            # An exact pin, as pip freeze writes, says more than a range.
            specifier, path = next((pin for pin in pins if pin[0].startswith("==")), pins[0])
            reason = f"gym{specifier} in {_shown(path)}"
            if (release := gym_release_matching(specifier)) is None:
                raise CompatValueError(
                    f"No release of gym fits {reason}. Mend the pin, or name one with --gym."
                )
            return Choice(release, f"from {reason}")
    return Choice(DEFAULT_GYM, "the default, since no pin of gym was found")


def _named(value: object, source: str) -> Choice:
    try:
        return Choice(gym_release(value), f"from {source}")
    except CompatError as error:
        raise type(error)(f"In {source}: {error}") from None


def _project_folders(script_folder: Path | None) -> Iterator[Path]:
    """Go up from the script, and then from here, as far as a repository's top or home."""
    home = Path(os.path.expanduser("~"))
    for start in filter(None, [script_folder, Path.cwd()]):
        start = start.resolve()
        for folder in (start, *start.parents):
            if folder != start and folder in (home, *home.parents):
                break
            yield folder
            if (folder / ".git").exists():
                break


def _settings(folder: Path) -> Any:
    path = folder / "pyproject.toml"
    return read_toml(path).get("tool", {}).get("gym-compat", {}) if path.is_file() else {}


def _shown(path: Path) -> str:
    here = Path.cwd().resolve()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
