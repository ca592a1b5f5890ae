"""What ``gym-compat doctor`` reports. It imports none of the packages that it looks at."""

from __future__ import annotations

import importlib.metadata
import os
import platform
from collections.abc import Iterator
from pathlib import Path

from .. import __version__
from ..config import arithmetic
from ..config.choice import choose_gym, choose_pettingzoo
from ..errors import CompatError
from ..releases import PettingZooRelease, can_stand_on_pettingzoo

_EXTRAS = {
    "video": ("av",),
    "render": ("pygame-ce", "pygame"),
    "plot": ("matplotlib",),
    "pettingzoo": ("pettingzoo",),
    "atari": ("ale-py",),
    "box2d": ("box2d", "box2d-py"),
    "mujoco": ("mujoco",),
}


def version_of(distribution: str) -> str | None:
    """Give an installed package's version."""
    try:
        return importlib.metadata.version(distribution)
    except importlib.metadata.PackageNotFoundError:
        return None


def describe_pettingzoo(chosen: PettingZooRelease, reason: str) -> str:
    """Say what becomes of a choice of PettingZoo's release."""
    installed = version_of("pettingzoo")
    if installed is None or can_stand_on_pettingzoo(installed):
        return f"{chosen}, {reason}"
    return f"PettingZoo {installed} is installed and is used as it is, being old itself"


def diagnose() -> list[tuple[str, str]]:
    """Give the report's lines, each with its label."""
    lines = [("gym-compat", __version__), ("Python", platform.python_version())]
    lines += [(name, version_of(name) or "not installed") for name in ("gymnasium", "numpy", "gym")]
    try:
        games_release, why = choose_pettingzoo(None, "--pettingzoo") or (None, "")
        release, reason = choose_gym(None, "--gym", beside=games_release)
        lines.append(("Release", f"gym {release.version}, {reason}"))
        if games_release is not None:
            lines.append(("Release", describe_pettingzoo(games_release, why)))
        lines += [("Arithmetic", line) for line in _arithmetic()]
    except CompatError as error:
        lines.append(("Release", f"not known. {error}"))
    for extra, packages in _EXTRAS.items():
        found = [f"{name} {version}" for name in packages if (version := version_of(name))]
        remedy = f"missing: pip install 'gym-compat[{extra}]'"
        lines.append((f"Extra {extra}", ", ".join(found) or remedy))
    return lines + ([("Clash", clash) for clash in _clashes()] or [("Clashes", "none")])


def _arithmetic() -> Iterator[str]:
    from ..restored.arithmetic.distributions import legacy_distributions

    if not arithmetic.has_numpy_2():
        yield "NumPy 1 is installed, so no module is rewritten."
    elif pin := arithmetic.pin_of_numpy_2(None):
        yield f"The project pins {pin}, so no module is rewritten."
    else:
        named = arithmetic.named_packages(None)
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
