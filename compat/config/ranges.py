"""Which release a range of versions means."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from ..errors import CompatValueError
from ..releases import AlePyRelease, MujocoPyRelease, PettingZooRelease, Release

if TYPE_CHECKING:
    from packaging.specifiers import SpecifierSet

R = TypeVar("R", Release, PettingZooRelease)


def allowed_by(specifier: str, releases: Sequence[R]) -> list[R]:
    """Keep the releases that a specifier such as ``>=0.17,<0.20`` allows."""
    allowed = _parsed(specifier)
    return [release for release in releases if release.version in allowed]


def meant_by(specifier: str, allowed: Sequence[R], default: R) -> R:
    """Give the newest of the releases that a range allows, as pip would have installed.

    A range with no upper bound was not written with a new API in mind. It means the default or, if
    that is forbidden, the nearest series.
    """
    is_open = f"{default.version.partition('.')[0]}.99" in _parsed(specifier)
    return default.nearest(allowed) if is_open else allowed[-1]


def ale_py_release(pin: str, gym: Release) -> AlePyRelease:
    """Give the release that came with ``gym`` or, if the pin forbids it, the newest that fits."""
    usual = "0.7.5" if gym.atari_needs_ale_py_075 else "0.7.4"
    usual = "0.8.1" if gym.atari_needs_ale_py_08 else usual
    every = ["0.8.1", "0.8.0", *(f"0.7.{patch}" for patch in range(5, -1, -1))]
    return AlePyRelease(_first_allowed(pin, [usual, *every]))


def mujoco_py_release(pin: str) -> MujocoPyRelease:
    """Give the last release of the newest series that a pin allows, or the one that it names."""
    named = re.findall(r"\d+(?:\.\d+)+", pin)
    return MujocoPyRelease(_first_allowed(pin, ["2.1.2.14", "2.0.2.13", "1.50.1.68", *named]))


def allows_numpy_1(specifier: str) -> bool:
    """Say whether a project's pin of NumPy fits some release of NumPy 1."""
    allowed = _parsed(specifier)
    return any(f"1.{minor}.{patch}" in allowed for minor in range(27) for patch in range(7))


def _first_allowed(pin: str, versions: list[str]) -> str:
    """Take a specifier or a bare version. If it allows none of the versions, give the first."""
    try:
        allowed = _parsed(f"=={pin}.*" if pin[:1].isdigit() else pin) if pin else versions
    except ValueError:
        raise CompatValueError(
            f'{pin!r} names no release of a simulator. Give a version number, such as "0.7.5".'
        ) from None
    return next((version for version in versions if version in allowed), versions[0])


def _parsed(specifier: str) -> SpecifierSet:
    from packaging.specifiers import SpecifierSet  # It is slow to import, and most runs need none.

    return SpecifierSet(specifier)
