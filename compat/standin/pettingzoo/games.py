"""Import PettingZoo's games under their old names, and have them made with the old API."""

from __future__ import annotations

import importlib
import importlib.machinery
import importlib.util
import inspect
import pkgutil
import re
import warnings
from collections.abc import Callable
from functools import partial, update_wrapper
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from ...config import chosen_pettingzoo
from ...deprecations import catalogue, warn
from ...errors import CompatTypeError, MissingModuleError
from .differences import difference_of

# The families that left PettingZoo, and where their games are now.
SUCCESSORS = {"pettingzoo.magent": "magent2.environments", "pettingzoo.mpe": "mpe2"}
_GAME = re.compile(r"(?P<family>pettingzoo\.\w+)\.(?P<game>\w+)_v(?P<version>\d+)")
_FACTORIES = ("env", "raw_env", "parallel_env")


class GameFinder:
    """Finds ``pettingzoo.family.game_vN`` for any N, and the families that moved out."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        """Claim a game's module, or one within a family that moved."""
        if not name.startswith("pettingzoo."):
            return None
        if match := _GAME.fullmatch(name):
            todays = _todays_name(match["family"], match["game"], int(match["version"]))
            return None if todays is None else ModuleSpec(name, _Loader(todays))  # type: ignore[arg-type]
        family = ".".join(name.split(".")[:2])
        if family not in SUCCESSORS:
            return None
        _home_of(family)
        todays = name.replace(family, SUCCESSORS[family], 1)
        # Each of MPE's scenarios has moved into its game's package.
        todays = re.sub(r"\.scenarios\.(\w+)$", r".\1.\1", todays).removesuffix(".scenarios")
        if (found := importlib.util.find_spec(todays)) is None:
            return None
        is_package = found.submodule_search_locations is not None
        return ModuleSpec(name, _Loader(todays), is_package=is_package)  # type: ignore[arg-type]


def _home_of(family: str) -> ModuleType:
    home = SUCCESSORS.get(family, family)
    package = home.partition(".")[0]
    if importlib.util.find_spec(package) is None:
        raise MissingModuleError(
            f"{family} is now the package {package}, which is not installed. "
            f"Install it with: pip install {package}"
        )
    return importlib.import_module(home)


def _todays_name(family: str, game: str, version: int) -> str | None:
    """Name the module of this version of a game or, failing that, of its next."""
    home = _home_of(family)
    matches = (re.fullmatch(rf"{game}_v(\d+)", m.name) for m in pkgutil.iter_modules(home.__path__))
    later = [int(match[1]) for match in matches if match and int(match[1]) >= version]
    return f"{home.__name__}.{game}_v{min(later)}" if later else None


class _Loader:
    """Fills a module with the names of today's."""

    def __init__(self, todays: str) -> None:
        self._todays = todays

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name, todays = module.__name__, self._todays
        if name in SUCCESSORS:
            module.__getattr__ = lambda game: _submodule(name, game)  # type: ignore[method-assign]
            return
        source = vars(_load(todays))
        if name != todays:
            warn(catalogue.PETTINGZOO_ENV_MOVED, f"`{name}` is now `{todays}`.")
        if difference := difference_of(name, todays):
            warn(catalogue.NEWER_GAME, difference)
        # A package's modules are left out, so that they too are imported through the finder.
        vars(module).update(
            (key, value)
            for key, value in source.items()
            if not key.startswith("__") and not (inspect.ismodule(value) and "__path__" in source)
        )
        if not chosen_pettingzoo().bare_reset:
            return
        if match := _GAME.fullmatch(name):
            settings = _settings_for(match["family"])
            for factory in source.keys() & _FACTORIES:
                old = partial(_make_old, source[factory], **settings)
                setattr(module, factory, update_wrapper(old, source[factory], updated=()))
        elif "make_env" in source:  # It builds the factory of a user's own scenario.
            if chosen_pettingzoo().render_mode_per_call:
                module.SimpleEnv = _with_old_parameters(source["SimpleEnv"])  # type: ignore[attr-defined]
            module.make_env = lambda raw: partial(_make_old, source["make_env"](raw))  # type: ignore[attr-defined]


def _submodule(package: str, name: str) -> ModuleType:
    if name.startswith("__") or importlib.util.find_spec(f"{package}.{name}") is None:
        raise AttributeError(f"module {package!r} has no attribute {name!r}")
    return importlib.import_module(f"{package}.{name}")


def _load(name: str) -> ModuleType:
    """Run today's module. Where ours takes its name, it is kept out of ``sys.modules``."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The old environment creation API")
        if not name.startswith("pettingzoo."):
            return importlib.import_module(name)
        family = importlib.import_module(name.rpartition(".")[0])
        spec = importlib.machinery.PathFinder.find_spec(name, family.__path__)
        assert spec is not None
        assert spec.loader is not None
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module


def _settings_for(family: str) -> dict[str, Any]:
    """Give the arguments that today's games need to do what the old ones did unasked."""
    settings: dict[str, Any] = {}
    if chosen_pettingzoo().render_mode_per_call:  # Some games cannot render unless made to.
        settings["render_mode"] = "rgb_array"
    if family == "pettingzoo.atari" and not _has_roms("multi_agent_ale_py") and _has_roms("ale_py"):
        settings["auto_rom_install_path"] = str(_folder_of("ale_py"))
    return settings


def _folder_of(package: str) -> Path | None:
    spec = importlib.util.find_spec(package)
    return Path(spec.origin).parent if spec is not None and spec.origin else None


def _has_roms(package: str) -> bool:
    folder = _folder_of(package)
    return folder is not None and len(list(folder.rglob("*.bin"))) > 1  # One comes with the code.


def _with_old_parameters(todays: Any) -> Any:
    class SimpleEnv(todays):  # type: ignore[misc]
        """Today's takes ``render_mode`` as its fourth parameter."""

        def __init__(
            self, scenario: Any, world: Any, max_cycles: int, *args: Any, **kwargs: Any
        ) -> None:
            # Before continuous actions came, in 1.11, the fourth was local_ratio.
            is_ratio = len(args) == 1 and not isinstance(args[0], bool)
            given = dict(zip(["continuous_actions", "local_ratio"][is_ratio:], args))
            super().__init__(scenario, world, max_cycles, **given, **kwargs)

    SimpleEnv.__module__, SimpleEnv.__qualname__ = (
        "pettingzoo.mpe._mpe_utils.simple_env",
        "SimpleEnv",
    )
    return SimpleEnv


def _make_old(make: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    from .conversion import as_old

    try:
        game = make(*args, **kwargs)
    except TypeError as error:
        if "unexpected keyword argument" not in str(error):
            raise
        raise CompatTypeError(
            f"{error}. Today's version of this game lacks that argument. For the old version, pin "
            "the old PettingZoo in the project's requirements, and run `gym-compat deps`."
        ) from None
    mode = getattr(game.unwrapped, "render_mode", None)
    # With no mode, these observe a picture that is never drawn.
    if mode is None and ".butterfly." in type(game.unwrapped).__module__:
        game = make(*args, **{**kwargs, "render_mode": "rgb_array"})
    if mode != "human":
        game.unwrapped.close = _stay_open
    return as_old(game)


def _stay_open() -> None:
    """Old games could be played after ``close()``. This one has no window, and needs no closing."""
