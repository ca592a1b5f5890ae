"""The tiny real ``gym`` package. Being files, it reaches other processes and satisfies pip."""

from __future__ import annotations

import os
import zlib
from contextlib import suppress
from pathlib import Path

from ..config import cache_folder, temporary_folder
from ..files import atomic_write
from ..releases import Release

MARKER = "gym-compat-stand-in"

_GYM = '''\
"""Stands in for gym {version}. gym-compat wrote this file, and must be installed beside it."""

from gymcompat.standin import become_gym

become_gym("{version}")
'''
_SITECUSTOMIZE = '''\
"""Starts gym-compat in each Python process that has this folder on its path."""

try:
    from gymcompat.standin import start_process
except ImportError:  # Another environment's Python, which inherited PYTHONPATH. Leave it alone.
    import os
    import sys

    here = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != here]
    ours = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize
    except ImportError:
        sys.modules["sitecustomize"] = ours
else:
    start_process("{version}")
'''
_EXTRAS = "accept-rom-license all atari box2d classic-control mujoco other robotics toy-text"


def package_files(release: Release) -> dict[str, str]:
    """Give the package's files, by their paths."""
    version = f"{release.version}+compat"
    metadata = [
        "Metadata-Version: 2.1",
        "Name: gym",
        f"Version: {version}",
        "Summary: gym-compat's stand-in for gym",
        *(f"Provides-Extra: {extra}" for extra in _EXTRAS.split()),
    ]
    return {
        "gym/__init__.py": _GYM.format(version=release.version),
        f"gym/{MARKER}": "",
        f"gym-{version}.dist-info/METADATA": "\n".join(metadata) + "\n",
    }


def is_stand_in(package_folder: str | os.PathLike[str]) -> bool:
    """Say whether a ``gym`` package's folder is one of ours."""
    return os.path.exists(os.path.join(package_folder, MARKER))


def stub_folder(release: Release) -> str:
    """Give a folder for the import path, in the user's cache or else a temporary one."""
    files = {
        **package_files(release),
        "sitecustomize.py": _SITECUSTOMIZE.format(version=release.version),
    }
    digest = f"{zlib.crc32(repr(files).encode()):08x}"
    name = f"{release.version}-{digest}"
    if os.pathsep not in cache_folder():  # PYTHONPATH could not hold it.
        with suppress(OSError):  # A read-only home, as on many clusters.
            return _written(Path(cache_folder(), name), files)
    return _written(Path(temporary_folder(), name), files)


def _written(folder: Path, files: dict[str, str]) -> str:
    for name, text in files.items():
        if not (path := folder / name).is_file():
            path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(path, binary=True) as file:  # Many jobs may start at once.
                file.write(text.encode())
    return str(folder)
