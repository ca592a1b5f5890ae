"""Which releases of ale-py and mujoco-py a project was written for, and where its ROMs are."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from ..errors import CompatError, CompatValueError
from ..releases import AlePyRelease, MujocoPyRelease, Release
from .project import Project
from .ranges import ale_py_release, mujoco_py_release

ROMS_VARIABLE = "GYM_COMPAT_ROMS"
# Each key of [tool.gym-compat], with the variable that overrules it.
VARIABLES = {
    "ale-py": "GYM_COMPAT_ALE_PY",
    "mujoco-py": "GYM_COMPAT_MUJOCO_PY",
    "roms": ROMS_VARIABLE,
}

_ale_py_of_block: ContextVar[str | None] = ContextVar("ale_py_of_block", default=None)


def chosen_ale_py(gym: Release) -> AlePyRelease:
    """Give the project's release of ale-py, or else the one that came with ``gym``."""
    return ale_py_release(_ale_py_of_block.get() or _setting("ale-py"), gym)


@contextmanager
def using_ale_py(version: str | None) -> Iterator[None]:
    """Overrule the project within a block, as for an env that was pickled in another."""
    token = _ale_py_of_block.set(version)
    try:
        yield
    finally:
        _ale_py_of_block.reset(token)


def chosen_mujoco_py() -> MujocoPyRelease:
    """Give the project's release of mujoco-py, or else the last one."""
    return mujoco_py_release(_setting("mujoco-py"))


def chosen_rom_folder() -> Path | None:
    """Give the folder of the user's own Atari ROMs, if there is one."""
    if not (setting := _setting("roms")):
        return None
    if not (folder := Path(setting).expanduser()).is_dir():
        raise CompatValueError(
            f"{folder} is not a folder, so no ROMs can be read from it. Correct {ROMS_VARIABLE}, "
            "or `roms` under [tool.gym-compat]."
        )
    return folder


def simulator_variables(project: Project) -> dict[str, str]:
    """Give the variables that hand the settings on to processes in other folders."""
    return {
        variable: os.environ.get(variable) or _setting_of(project, name)
        for name, variable in VARIABLES.items()
    }


def _setting(name: str) -> str:
    handed_on = os.environ.get(VARIABLES[name])
    return _setting_of(_project_at(Path.cwd()), name) if handed_on is None else handed_on


def _setting_of(project: Project, name: str) -> str:
    """Give what ``[tool.gym-compat]`` says, or else a package's pin, or else ""."""
    try:
        settings, path = project.setting(name)
        if (value := settings.get(name)) is not None:
            return str(path.parent / os.path.expanduser(str(value)) if name == "roms" else value)
        pin = None if name == "roms" else project.pin(name)
    except CompatError:  # The choice of gym reports a broken file, and --gym is the way past it.
        return ""
    return str(pin.specifier) if pin else ""


_project_at = cache(Project)
