"""A real old PettingZoo runs as it is. It only gains warnings, old arithmetic and a viewer."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from ...config import version_of
from ...deprecations import catalogue, is_library, warn
from ...deprecations.catalogue import Entry
from ...errors import MissingModuleError
from ...releases import PettingZooRelease, supersuit_for
from ...restored.hooks import after_import

_MPE_VIEWER = "pettingzoo.mpe._mpe_utils.rendering"
# The games compute within these too, and hand them NumPy's numbers.
_ENGINES = ("pettingzoo", "supersuit", "pymunk", "rlcard")


def serve(package: ModuleType) -> None:
    """Act on PettingZoo, just after it has been imported."""
    release = PettingZooRelease(package.__version__)
    sys.meta_path.insert(0, _Finder(release))
    if not release.bare_reset:
        return
    from ...restored.arithmetic import selection

    selection.included.update(_ENGINES)
    after_import("pymunk.body", _take_arrays_as_numbers)
    games = [base for name in ("AECEnv", "ParallelEnv") if (base := getattr(package, name, None))]
    for cls in _with_subclasses(games):
        _add_warnings(cls, release)
    for base in games:
        base.__init_subclass__ = classmethod(lambda cls, **_: _add_warnings(cls, release))


def _with_subclasses(classes: list[type]) -> list[type]:
    return [*classes, *(sub for cls in classes for sub in _with_subclasses(cls.__subclasses__()))]


def _add_warnings(cls: type, release: PettingZooRelease) -> None:
    if not is_library(cls.__module__):
        return
    is_parallel = any(base.__name__ == "ParallelEnv" for base in cls.__mro__)
    entries = {
        "last": release.four_value_step and catalogue.DONES,
        "step": is_parallel and release.four_value_step and catalogue.FOUR_VALUE_STEP,
        "reset": is_parallel and catalogue.BARE_RESET,
        "seed": catalogue.SEED_METHOD,
        "render": release.render_mode_per_call and catalogue.RENDER_MODE_PER_CALL,
    }
    for name, entry in entries.items():
        if entry and name in vars(cls):
            setattr(cls, name, _warning(vars(cls)[name], entry))


def _warning(method: Callable[..., Any], entry: Entry) -> Callable[..., Any]:
    @functools.wraps(method)
    def warns(*args: Any, **kwargs: Any) -> Any:
        if not is_library(sys._getframe(1).f_globals.get("__name__")):
            warn(entry)
        return method(*args, **kwargs)

    return warns


def _take_arrays_as_numbers(body: Any) -> None:
    body.lib = _Chipmunk(body.lib)


class _Chipmunk:
    """pymunk's C functions. Games pass arrays of one number, which only NumPy 1 gave up to C."""

    def __init__(self, library: Any) -> None:
        self._library = library

    def __getattr__(self, name: str) -> Any:
        function = getattr(self._library, name)

        def call(*args: Any) -> Any:
            try:
                return function(*args)
            except TypeError:  # Nothing has run yet: the arguments are converted first.
                return function(*map(_as_numbers, args))

        setattr(self, name, call if inspect.isbuiltin(function) else function)
        return getattr(self, name)


def _as_numbers(value: Any) -> Any:
    if isinstance(value, (tuple, list)):
        return tuple(map(_as_numbers, value))
    return value.item() if getattr(value, "size", 0) == 1 else value


class _Finder:
    """Checks SuperSuit before it loads, and replaces MPE's viewer, which needs OpenGL."""

    def __init__(self, release: PettingZooRelease) -> None:
        self._release = release

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name.partition(".")[0] == "supersuit":
            _check_pair(self._release)
        is_viewer = name == _MPE_VIEWER and self._release.bare_reset
        return ModuleSpec(name, self) if is_viewer else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        from ...display import particles, rendering

        vars(module).update({name: getattr(rendering, name) for name in rendering.__all__})
        vars(module).update(Viewer=particles.Viewer, TextLine=particles.TextLine)


@functools.cache
def _check_pair(release: PettingZooRelease) -> None:
    installed = version_of("supersuit")
    if installed is not None and not release.works_with_supersuit(installed):
        raise MissingModuleError(
            f"SuperSuit {installed} was not written for {release}, which is installed, and the two "
            "would fail or give wrong results together. Put the PettingZoo that the code was "
            "written for in its requirements, and run `gym-compat deps`. To keep this PettingZoo, "
            f"run: pip install --no-deps 'supersuit{supersuit_for(release)}'"
        )
