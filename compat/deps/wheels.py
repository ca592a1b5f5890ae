"""Wheels that pip takes for gym and its old simulators, and that lead to our stand-ins."""

from __future__ import annotations

import base64
import hashlib
import importlib.metadata
import re
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from packaging.requirements import Requirement
from packaging.version import InvalidVersion, Version

from ..config.requirement import canonical
from ..errors import CompatValueError
from ..releases import Release, gym_release
from ..standin.stub import package_files
from .packages import GYM_EXTRAS, SIMULATORS

# Python runs this line as it starts, which is before it compiles the main script.
_PTH = (
    "import importlib.util; importlib.util.find_spec('gymcompat') and "
    "importlib.import_module('gymcompat.standin').start_under_wheel()\n"
)
_SIMULATOR = '''\
"""gym-compat wrote this stand-in, and must be installed beside it."""

from gymcompat.simulators.imports import become

become(__name__)
'''


def write_named_wheel(text: str, folder: Path) -> Path:
    """Write the wheel for a release of gym, or for a simulator such as ``atari-py==0.2.6``."""
    name, _, version = text.rpartition("==") if "==" in text else (text, "", "")
    if not name[:1].isalpha() or name[:2] == "v0":
        name, version = "gym", text
    if canonical(name) == "gym" and version:
        return write_gym_wheel(gym_release(version), folder)
    if canonical(name) not in SIMULATORS:
        raise CompatValueError(
            f"{text!r} is not a gym release. Give a version number such as 0.21.0, or one of "
            f"{', '.join(SIMULATORS)}."
        )
    return write_simulator_wheel(canonical(name), version, folder)


def write_gym_wheel(release: Release, folder: Path) -> Path:
    """Write a wheel that pip takes for ``gym==<release>``, and give its path."""
    files = {path: text for path, text in package_files(release).items() if "dist-info" not in path}
    fields = [f"Provides-Extra: {extra}" for extra in GYM_EXTRAS]
    for extra, ours in GYM_EXTRAS.items():
        # box2d-py builds only where SWIG is installed, and would make pip refuse the whole wheel.
        needed = (r for r in requirements_of(ours.split()) if not r.startswith("box2d-py"))
        fields += [f'Requires-Dist: {requirement}; extra == "{extra}"' for requirement in needed]
    files["gym-compat-stand-in.pth"] = _PTH
    return _write(folder, "gym", f"{release.version}+compat", files, fields)


def write_simulator_wheel(name: str, version: str, folder: Path) -> Path:
    """Write the wheel for one of ``SIMULATORS``. With no version, it has the last one's."""
    simulator = SIMULATORS[name]
    try:
        version = Version(version or simulator.last_version).public
    except InvalidVersion:
        raise CompatValueError(f"{version!r} is no version. Write {name}==1.2.3.") from None
    if not has_stand_in(name):
        raise CompatValueError(f"On this Python, gym-compat uses the real {name}. Install that.")
    files = {f"{simulator.module}/__init__.py": _SIMULATOR} if simulator.module else {}
    fields = [f"Requires-Dist: {needed}" for needed in requirements_of([simulator.extra])]
    return _write(folder, name, f"{version}+compat", files, fields)


def write_project_wheel(name: str, roots: Iterable[Path], folder: Path) -> Path:
    """Put a project on Python's path, as ``pip install -e`` does, but write nothing into it."""
    # Python reads the file in the locale's encoding, and would run a line that follows a newline.
    lines = (f"import sys; sys.path.append({str(root)!a})\n" for root in roots)
    return _write(folder, name, "0+compat", {f"{name}.pth": "".join(lines)}, [])


def has_stand_in(simulator: str) -> bool:
    """Say whether a wheel of ours replaces a simulator. A new Python needs box2d-py itself."""
    needed = requirements_of([SIMULATORS[simulator].extra])
    return all(canonical(Requirement(text).name) != simulator for text in needed)


def requirements_of(extras: Iterable[str]) -> list[str]:
    """List what some of gym-compat's own extras need on this Python. The extra "" is the base."""
    found: dict[str, None] = {}
    for extra in extras:
        for needed in map(Requirement, importlib.metadata.requires("gym-compat") or ()):
            marker, needed.marker = needed.marker, None
            applies = marker is None or marker.evaluate({"extra": extra})
            if applies and bool(extra) == ("extra" in str(marker)):
                is_ours = canonical(needed.name) == "gym-compat"
                found |= dict.fromkeys(requirements_of(needed.extras) if is_ours else [str(needed)])
    return list(found)


def _write(
    folder: Path, name: str, version: str, files: Mapping[str, str], fields: Iterable[str]
) -> Path:
    stem = f"{re.sub('-', '_', name)}-{version}"
    metadata = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    metadata += [f"Summary: gym-compat's stand-in for {name}", *fields]
    wheel = "Wheel-Version: 1.0\nGenerator: gym-compat\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    info = f"{stem}.dist-info"
    files = {**files, f"{info}/METADATA": "\n".join(metadata) + "\n", f"{info}/WHEEL": wheel}
    record = [f"{path},sha256={_digest(text)},{len(text.encode())}" for path, text in files.items()]
    files[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,\n"])
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(target, "w") as archive:
        for path, text in files.items():
            member = zipfile.ZipInfo(path)  # Its fixed date makes the wheel reproducible.
            member.external_attr = 0o100644 << 16
            archive.writestr(member, text)
    return target


def _digest(text: str) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(text.encode()).digest()).rstrip(b"=").decode()
