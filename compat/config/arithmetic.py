"""A project's say in which of its packages get NumPy 1's arithmetic."""

from __future__ import annotations

import importlib.util
import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..errors import CompatError, CompatValueError
from .text import printable, shown

if TYPE_CHECKING:
    from .project import Project

# It hands the choice on to child processes, as in "nes_py,-mine", where "-" leaves a package out.
VARIABLE = "GYM_COMPAT_LEGACY_PACKAGES"
NEVER_LEGACY = frozenset({"numpy", "scipy", "pandas", "torch", "gymnasium", "gym", "gymcompat"})


class NamedPackages(NamedTuple):
    """The top-level packages that ``[tool.gym-compat]`` names."""

    included: frozenset[str]
    excluded: frozenset[str]

    @classmethod
    def from_text(cls, text: str) -> NamedPackages:
        """Undo ``str``."""
        names = set(filter(None, text.split(",")))
        excluded = {name for name in names if name.startswith("-")}
        return cls(frozenset(names - excluded), frozenset(name[1:] for name in excluded))

    def __str__(self) -> str:
        return ",".join([*sorted(self.included), *(f"-{name}" for name in sorted(self.excluded))])


def named_packages(project: Project) -> NamedPackages:
    """Read ``legacy-packages`` and ``modern-packages`` from the project's settings."""
    keys = "legacy-packages", "modern-packages"
    try:
        settings, path = project.setting(*keys)
    except CompatError:  # The choice of gym reports a broken file, and --gym is the way past it.
        settings, path = {}, Path()
    named = NamedPackages(*(_names(settings.get(key, []), key, path) for key in keys))
    if refused := sorted(named.included & (NEVER_LEGACY | named.excluded)):
        raise CompatValueError(
            f"{refused[0]} is listed in legacy-packages in {shown(path)}, but it is a modern "
            "package. Take it off that list."
        )
    return named


def _names(value: object, key: str, path: Path) -> frozenset[str]:
    names = [value] if isinstance(value, str) else value
    if isinstance(names, list):
        spelt = frozenset(str(name).replace("-", "_") for name in names)
        if all(name.isidentifier() for name in spelt):
            return spelt
    raise CompatValueError(
        f"{key} in {shown(path)} is {value!r}. Give a list of top-level packages, "
        f'named as they are imported, such as {key} = ["nes_py"].'
    )


def has_numpy_2() -> bool:
    """Say whether NumPy 2 is installed, without importing it."""
    spec = importlib.util.find_spec("numpy")
    folder = os.path.dirname(spec.origin or "") if spec else ""
    return os.path.isdir(os.path.join(folder, "strings"))  # numpy.strings came with 2.0.


def pin_of_numpy_2(project: Project) -> str:
    """Give the project's pin and its file if that allows no NumPy 1, and otherwise ""."""
    try:
        if (pin := project.pin("numpy")) is None:
            return ""
    except CompatError:
        return ""
    from .ranges import allows_numpy_1

    return (
        ""
        if allows_numpy_1(str(pin.specifier))
        else f"numpy{pin.specifier} in {printable(pin.path.name)}"
    )
