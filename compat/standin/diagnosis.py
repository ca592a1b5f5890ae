"""What ``gym-compat doctor`` reports. It imports none of the packages that it looks at."""

from __future__ import annotations

import os
import platform
from collections.abc import Iterator, Sequence
from pathlib import Path

from .. import __version__
from ..config import arithmetic, version_of
from ..config.choice import Choice, choose
from ..config.project import Project, scripts_in
from ..config.text import shown
from ..errors import CompatError, CompatValueError
from ..releases import can_stand_on_pettingzoo

_EXTRAS = {
    "video": ("av",),
    "render": ("pygame-ce", "pygame"),
    "plot": ("matplotlib",),
    "pettingzoo": ("pettingzoo",),
    "atari": ("ale-py",),
    "box2d": ("box2d", "box2d-py"),
    "mujoco": ("mujoco",),
    "deps": ("uv",),
    "notebook": ("nbclient",),
}


def banner(choice: Choice, project: Project) -> str:
    """Say which releases are stood in for, and why."""
    line = f"standing in for gym {choice.gym.version}, {choice.reason}."
    is_used = not project.code.modules or project.code.packages & {"pettingzoo", "supersuit"}
    if choice.pettingzoo is None or not (is_used or "--" in choice.pettingzoo_reason):
        return line
    return f"{line} {_describe_pettingzoo(choice)}."


def _describe_pettingzoo(choice: Choice) -> str:
    installed = version_of("pettingzoo")
    if installed is None or can_stand_on_pettingzoo(installed):
        return f"{choice.pettingzoo}, {choice.pettingzoo_reason}"
    return f"PettingZoo {installed} is installed and is used as it is, being old itself"


def diagnose(paths: Sequence[Path]) -> list[tuple[str, str]]:
    """Give the report's lines, each with its label, for some scripts or else the current folder."""
    for path in paths:
        if not path.exists():
            raise CompatValueError(f"There is no file or folder {shown(path)}. Check the path.")
    project = Project(
        scripts=scripts_in(paths or [Path()]), start=next((p for p in paths if p.is_dir()), None)
    )
    lines = [("gym-compat", __version__), ("Python", platform.python_version())]
    lines += [(name, version_of(name) or "not installed") for name in ("gymnasium", "numpy", "gym")]
    try:
        choice = choose(project)
        lines.append(("Release", f"gym {choice.gym.version}, {choice.reason}"))
        if choice.pettingzoo is not None:
            lines.append(("Release", _describe_pettingzoo(choice)))
        lines += [("Arithmetic", line) for line in _arithmetic(project)]
    except CompatError as error:
        lines.append(("Release", f"not known. {error}"))
    for extra, packages in _EXTRAS.items():
        found = [f"{name} {version}" for name in packages if (version := version_of(name))]
        remedy = f"missing: pip install 'gym-compat[{extra}]'"
        lines.append((f"Extra {extra}", ", ".join(found) or remedy))
    return lines + ([("Clash", clash) for clash in _clashes()] or [("Clashes", "none")])


def _arithmetic(project: Project) -> Iterator[str]:
    from ..restored.arithmetic.distributions import legacy_distributions

    if not arithmetic.has_numpy_2():
        yield "NumPy 1 is installed, so no module is rewritten."
    elif pin := arithmetic.pin_of_numpy_2(project):
        yield f"The project pins {pin}, so no module is rewritten."
    else:
        named = arithmetic.named_packages(project)
        reasons = {**legacy_distributions(), **dict.fromkeys(named.included, "in legacy-packages")}
        left_out = named.excluded | arithmetic.NEVER_LEGACY
        listed = [f"{name} ({reasons[name]})" for name in sorted(reasons.keys() - left_out)]
        yield "NumPy 1's rules hold in your own modules, unless they are written for Gymnasium."
        yield f"They also hold in these installed packages: {', '.join(listed) or 'none'}."
        if named.excluded:
            yield f"modern-packages leaves these out: {', '.join(sorted(named.excluded))}."


def _clashes() -> Iterator[str]:
    gym = version_of("gym")
    if gym is not None and not gym.endswith("+compat"):
        yield (
            f"Real gym {gym} is installed. `run` and `install` hide it, but plain `python` uses it."
        )
    if version_of("pygame") and version_of("pygame-ce"):
        yield "pygame and pygame-ce overwrite each other. Uninstall both, then install pygame-ce."
    ours = Path(__file__).parents[1]
    for path in (Path("compat.py"), Path("compat", "__init__.py")):
        if path.is_file() and not os.path.samefile(path, ours / "__init__.py"):
            yield f"{path} hides this library's `compat` here. Write `import gymcompat` for ours."
    for path in (Path("gym.py"), Path("gym", "__init__.py")):
        if path.is_file():
            yield f"{path} hides the stand-in from scripts here. Rename it, or remove it."
