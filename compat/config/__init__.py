"""Which release is meant when none is named."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache

from ..releases import (
    DEFAULT_GYM,
    DEFAULT_PETTINGZOO,
    PettingZooRelease,
    Release,
    gym_release,
    pettingzoo_release,
)

VARIABLE = "GYM_COMPAT_GYM"
PETTINGZOO_VARIABLE = "GYM_COMPAT_PETTINGZOO"

_installed_pettingzoo: PettingZooRelease | None = None
_installed_gym: Release | None = None
_gym_of_block: ContextVar[Release | None] = ContextVar("gym_of_block", default=None)


def chosen_gym(gym: str | Release | None = None) -> Release:
    """Resolve a ``gym=`` argument: the release named, else the active one, else 0.21."""
    if gym is None:
        return _gym_of_block.get() or _installed_gym or gym_of_wheel() or DEFAULT_GYM
    return gym if isinstance(gym, Release) else gym_release(gym)


@cache
def gym_of_wheel() -> Release | None:
    """Give the release of the stand-in's wheel. A worker may run old code and never import gym."""
    # Importing importlib.metadata would take longer than all the rest of the choice.
    for folder in sys.path:
        names = [os.path.basename(folder)]  # The wheel itself may be on the path.
        with suppress(OSError):
            names = os.listdir(folder or ".")
        for name in names:
            if name.startswith("gym-") and name.endswith((".dist-info", ".whl")):
                version, _, label = name.removesuffix(".dist-info").split("-")[1].partition("+")
                return gym_release(version) if label == "compat" else None
    return None


def version_of(distribution: str) -> str | None:
    """Give an installed package's version."""
    import importlib.metadata

    try:
        return importlib.metadata.version(distribution)
    except importlib.metadata.PackageNotFoundError:
        return None


def cache_folder() -> str:
    """Give this library's folder in the user's cache. It may not exist, or be writable."""
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.abspath(os.path.join(cache, "gym-compat"))


def temporary_folder() -> str:
    """Give the one folder that this user's runs share in the system's temporary folder."""
    import tempfile

    user = os.getuid() if hasattr(os, "getuid") else 0  # On Windows, all of it is the user's own.
    folder = os.path.join(tempfile.gettempdir(), f"gym-compat-{user}")
    os.makedirs(folder, mode=0o700, exist_ok=True)
    if os.lstat(folder).st_uid != user:  # Code is imported from there.
        raise PermissionError(f"{folder} belongs to another user. Set TMPDIR to a folder of yours.")
    return folder


def installed_gym() -> Release | None:
    """Give the release that ``import gym`` stands in for, if it does."""
    return _installed_gym


def set_installed_gym(release: Release) -> None:
    """Make a release the active one for the rest of the process."""
    global _installed_gym
    _installed_gym = release


@contextmanager
def using_gym(gym: str | Release) -> Iterator[None]:
    """Make a release the active one within a block. Objects made there keep it afterwards."""
    token = _gym_of_block.set(chosen_gym(gym))
    try:
        yield
    finally:
        _gym_of_block.reset(token)


def chosen_pettingzoo(pettingzoo: str | None = None) -> PettingZooRelease:
    """Resolve a ``pettingzoo=`` argument: the release named, else the active one, else 1.18."""
    if pettingzoo is None:
        return _installed_pettingzoo or DEFAULT_PETTINGZOO
    return pettingzoo_release(pettingzoo)


def installed_pettingzoo() -> PettingZooRelease | None:
    """Give the release that ``import pettingzoo`` behaves as, if one was chosen."""
    return _installed_pettingzoo


def set_installed_pettingzoo(release: PettingZooRelease) -> None:
    """Make a release the active one for the rest of the process."""
    global _installed_pettingzoo
    _installed_pettingzoo = release
