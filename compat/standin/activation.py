"""Make ``import gym`` give the stand-in, in this process and in its children."""

from __future__ import annotations

import importlib
import importlib.machinery
import importlib.util
import os
import sys
from collections.abc import Iterable, MutableMapping
from pathlib import Path
from typing import TYPE_CHECKING

from .. import restored
from ..config import (
    PETTINGZOO_VARIABLE,
    VARIABLE,
    installed_gym,
    installed_pettingzoo,
    set_installed_gym,
    set_installed_pettingzoo,
)
from ..config import arithmetic as settings
from ..deprecations import catalogue, emit, repeats, report, warn
from ..errors import CompatRuntimeError
from ..releases import PettingZooRelease, Release, gym_release, pettingzoo_release
from ..restored import hooks
from ..simulators.imports import offer_modules
from . import pettingzoo as games
from . import tracebacks, trainers

if TYPE_CHECKING:
    from ..config.project import Project

_WITHOUT, _WARNINGS = "GYM_COMPAT_WITHOUT", "GYM_COMPAT_WARNINGS"
# Only `run` sets this. Under the pytest plugin, further uses would fail the baselines in use.
OWN_ENVS = "GYM_COMPAT_REPORT_OWN_ENVS"
_OLD_ARITHMETIC = catalogue.OLD_ARITHMETIC.code
_has_old_arithmetic = False


def install(
    gym: str | None = None, *, pettingzoo: str | None = None, without: Iterable[str] = ()
) -> None:
    """From here on, ``import gym`` gives the stand-in, here and in child processes.

    It can be repeated, as in a notebook. Call it before anything imports gym. Legacy modules that
    load after it get NumPy 1's arithmetic. So does the rest of the main script, if the call is a
    statement at its top level.

    Args:
        gym: The release to stand in for. The default comes from ``GYM_COMPAT_GYM``, else
            ``[tool.gym-compat]``, else the project's own pin of gym. Failing those it is "0.21",
            or the nearest release that can run the code.
        pettingzoo: The release whose API today's PettingZoo and SuperSuit are to have. It is
            chosen in the same way, from ``GYM_COMPAT_PETTINGZOO`` on, but by default they are left
            as they are.
        without: The codes of what not to restore, such as "GYM506" for NumPy 1's arithmetic.

    Raises:
        CompatError: Real gym has been imported, or another release is installed already.
    """
    from ..config.choice import choose
    from ..config.project import Project

    codes = restored.checked_codes(without)
    project = Project(scripts=_running_scripts(), arguments=sys.argv[1:])
    gym = gym if gym is not None else getattr(installed_gym(), "version", None)
    if pettingzoo is None and (active := installed_pettingzoo()):
        pettingzoo = active.version
    release, _, games_release, _ = choose(project, gym, pettingzoo, "{}=")
    if sys.modules.get("gym") is not None and installed_gym() is None:
        raise CompatRuntimeError(
            "Real gym has been imported already, and its classes cannot be replaced. Call "
            "compat.install() before anything imports gym; in a notebook, restart the kernel."
        )
    _check_is_only(release, installed_gym())
    _check_is_only(games_release, installed_pettingzoo())
    folder = prepare_children(os.environ, project, release, games_release, codes)
    if folder not in sys.path:
        sys.path.insert(0, folder)
        importlib.invalidate_caches()
    _activate(release)
    if _has_old_arithmetic:
        from ..restored.arithmetic.main_script import rewrite_the_rest

        rewrite_the_rest(sys._getframe(1))


def _running_scripts() -> list[Path]:
    """Give the main script or, in a kernel, the notebook as Jupyter or VS Code names it."""
    main = vars(sys.modules["__main__"])
    names = (main.get(name) for name in ("__file__", "__vsc_ipynb_file__", "__session__"))
    # Jupyter may name a notebook from its own folder, and starts the kernel in the notebook's.
    paths = (path for name in names if name for path in (Path(name), Path(Path(name).name)))
    return [path for path in paths if os.path.isfile(path)][:1]


def load_ipython_extension(shell: object) -> None:
    """Do the work of ``%load_ext gymcompat``: install the stand-in, and say which release it is."""
    from ..config.choice import choose
    from ..config.project import Project
    from .diagnosis import banner

    if installed_gym() is None:
        project = Project(scripts=_running_scripts())
        choice = choose(project)
        install(choice.gym.version, pettingzoo=getattr(choice.pettingzoo, "version", None))
        print(f"gym-compat: {banner(choice, project)}")


def prepare_children(
    environment: MutableMapping[str, str],
    project: Project,
    release: Release,
    pettingzoo: PettingZooRelease | None,
    without: Iterable[str],
    warnings: str | None = None,
) -> str:
    """Set the variables that start the stand-in in a new process, and give its folder."""
    from ..config.simulators import simulator_variables
    from .stub import stub_folder

    folder = stub_folder(release)
    _lead_path(environment, [folder])
    environment[VARIABLE] = release.version
    environment.update(simulator_variables(project))
    if pettingzoo is not None:
        environment[PETTINGZOO_VARIABLE] = pettingzoo.version
    codes = {*without, *_codes_in(environment)}
    if settings.VARIABLE not in environment:
        environment[settings.VARIABLE] = str(settings.named_packages(project))
        codes.update([_OLD_ARITHMETIC] if settings.pin_of_numpy_2(project) else [])
    if codes:
        environment[_WITHOUT] = ",".join(sorted(codes))
    if warnings is not None:
        environment[_WARNINGS] = warnings
    return folder


def plain_environment(first_on_path: Iterable[str]) -> dict[str, str]:
    """Give the variables for a process that starts with no stand-in, and reports to nobody."""
    dropped = (repeats.VARIABLE, VARIABLE, PETTINGZOO_VARIABLE, _WARNINGS, report.VARIABLE)
    environment = {name: value for name, value in os.environ.items() if name not in dropped}
    _lead_path(environment, first_on_path)
    return environment


def without_stubs(path: Iterable[str]) -> list[str]:
    """Take the stand-in's own folders off an import path, but not one that holds its wheel."""
    from .stub import is_stand_in

    return [
        folder
        for folder in path
        if not (is_stand_in(Path(folder, "gym")) and Path(folder, "sitecustomize.py").exists())
    ]


def _lead_path(environment: MutableMapping[str, str], first: Iterable[str]) -> None:
    path = environment.get("PYTHONPATH")
    others = without_stubs(path.split(os.pathsep)) if path else []
    environment["PYTHONPATH"] = os.pathsep.join([*first, *others])


def start_process(version: str) -> None:
    """Do the work of the stub's ``sitecustomize``, and then run the one that it hides."""
    _activate(gym_release(version))
    ours = os.path.dirname(os.path.abspath(sys.modules["sitecustomize"].__file__ or ""))
    rest = [path for path in sys.path if os.path.abspath(path) != ours]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", rest)
    if spec is not None and spec.loader is not None:
        module = sys.modules["sitecustomize"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)


def is_untouched() -> bool:
    """Say whether neither an outer run nor the wheel has set this process up in its own way."""
    return installed_gym() is None and not _has_old_arithmetic


def activate_from_environment() -> bool:
    """Activate as a child process would. Say whether legacy code gets NumPy 1's arithmetic."""
    report.follow_environment()
    _activate(gym_release(os.environ[VARIABLE]))
    return _has_old_arithmetic


def become_gym(version: str) -> None:
    """Do the work of the stub's ``gym/__init__.py``."""
    release = gym_release(version)
    _check_is_only(release, installed_gym())
    _activate(release)
    warn(catalogue.IMPORT_GYM, about_caller=True)
    if _has_old_arithmetic and (importer := emit.user_frame()):
        from ..restored.arithmetic.main_script import rewrite_the_rest

        rewrite_the_rest(importer, can_take_over=False)

    from .modules import furnish_gym

    furnish_gym(sys.modules["gym"], release)


def _check_is_only(release: object, active: Release | PettingZooRelease | None) -> None:
    if active is not None and active != release:
        raise CompatRuntimeError(
            f"This process stands in for {active}, so it cannot also be {release}: there is one "
            f"`import {active.project.lower()}` a process. Start another; in a notebook, "
            "restart the kernel."
        )


def start_under_wheel() -> None:
    """Do what has to come before ``import gym``. The wheel calls this as Python starts."""
    start_arithmetic()
    games.watch_for_old_releases()


def start_arithmetic() -> None:
    """Give legacy modules NumPy 1's arithmetic."""
    global _has_old_arithmetic
    if _OLD_ARITHMETIC in _codes_in(os.environ) or not settings.has_numpy_2():
        return
    if (handed_on := os.environ.get(settings.VARIABLE)) is not None:
        named = settings.NamedPackages.from_text(handed_on)
    else:
        from ..config.project import Project

        project = Project(Path(sys.argv[0]).parent if os.path.isfile(sys.argv[0]) else None)
        if _has_old_arithmetic or settings.pin_of_numpy_2(project):
            return
        named = settings.named_packages(project)
    from ..restored import arithmetic

    arithmetic.start(named)
    _has_old_arithmetic = True


def _activate(release: Release) -> None:
    set_installed_gym(release)
    emit.set_policy(os.environ.get(_WARNINGS))
    restored.restore_names(without=_codes_in(os.environ))
    start_arithmetic()
    offer_modules()
    tracebacks.add_notes()
    repeats.show_once_for_the_run()
    trainers.offer_old_envs()
    hooks.after_import("pygame", _keep_sigterm)
    if report.destinations and OWN_ENVS in os.environ:
        from . import own_envs

        own_envs.watch()
    games.watch_for_old_releases()
    if installed_pettingzoo() is None and (version := os.environ.get(PETTINGZOO_VARIABLE)):
        set_installed_pettingzoo(pettingzoo_release(version))
        games.activate()


def _keep_sigterm(pygame: object) -> None:
    from ..display.window import keep_sigterm

    keep_sigterm()


def _codes_in(environment: MutableMapping[str, str]) -> set[str]:
    return set(filter(None, environment.get(_WITHOUT, "").split(",")))
