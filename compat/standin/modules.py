"""Build gym's modules from the map of paths. Each name is loaded at first use."""

from __future__ import annotations

import importlib
import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from ..config import chosen_gym
from ..deprecations import warn
from ..envs.families import attribute_of, names_in
from ..errors import MissingExtraError, MissingModuleError
from ..registry.moved import import_moved, new_path
from ..releases import Release
from .paths import ABSENT, ASSEMBLED, SAME_MODULE, WARNED_MODULES, WARNED_NAMES

_PACKAGES = {path.rpartition(".")[0] for path in (*ASSEMBLED, *SAME_MODULE, *ABSENT)}
_NOT_GYMS = ("to_gym", "to_gymnasium")


def _ours(name: str) -> ModuleType:
    return importlib.import_module(f"{'gymcompat'}.{name}")


def _sources(path: str) -> tuple[str, ...]:
    if path == "gym.spaces" and chosen_gym().spaces_share_one_generator:
        return (*ASSEMBLED[path], *ASSEMBLED["gym.spaces.prng"])
    return ASSEMBLED[path]


def _names_of(source: str) -> list[str]:
    home, _, names = source.partition(":")
    if names:
        return list(names_in(source))
    module = _ours(home)
    defined = (
        n for n, v in vars(module).items() if getattr(v, "__module__", "") == module.__name__
    )
    public = getattr(module, "__all__", None) or [name for name in defined if name[0] != "_"]
    return [name for name in public if name not in _NOT_GYMS]


def find_name(path: str, name: str) -> Any:
    """Give what gym had under a module's path and a name, without touching ``sys.modules``."""
    if path in SAME_MODULE:
        return getattr(_ours(SAME_MODULE[path]), name)
    for source in _sources(path) if path in ASSEMBLED else ():
        if name in _names_of(source):
            return attribute_of(source, name)
    raise AttributeError(f"module {path!r} has no attribute {name!r}")


def _furnish(module: ModuleType) -> None:
    path = module.__name__

    def names() -> list[str]:
        return [name for source in _sources(path) for name in _names_of(source) if name[0] != "_"]

    def __getattr__(name: str) -> Any:
        if name == "__all__":
            return [name for name in names() if name not in WARNED_NAMES or path != "gym"]
        child = f"{path}.{name}"
        try:
            value = find_name(path, name)
        except AttributeError:
            if refusal := _refusal(child):
                raise AttributeError(refusal) from None
            if child not in ASSEMBLED and child not in SAME_MODULE:
                raise
            return importlib.import_module(child)
        if name in WARNED_NAMES:
            warn(WARNED_NAMES[name], f"It is `{name}`.")  # Not kept, so that each place warns.
        else:
            setattr(module, name, value)
        return value

    vars(module).update(__getattr__=__getattr__, __dir__=lambda: sorted({*vars(module), *names()}))


def _box2d_module(path: str) -> ModuleType:
    """Give the module whose constants the envs read, with our classes in it."""
    module: ModuleType = _ours("envs.box2d.gymnasium_modules").private_copy(path.rpartition(".")[2])
    names = (name for source in ASSEMBLED[path] for name in names_in(source))
    vars(module).update({name: find_name(path, name) for name in names})
    return module


def _refusal(path: str) -> str | None:
    if path == "gym.spaces.prng" and not chosen_gym().spaces_share_one_generator:
        return (
            f"{path} left gym in 0.11, and would not seed the spaces of {chosen_gym()}. "
            "Choose the release that the code was written for, as with --gym 0.10."
        )
    return f"{path} {ABSENT[path]}" if path in ABSENT else None


class _Finder:
    """At the front of ``sys.meta_path``, so that no module of ours is loaded twice."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name == "gym" or not name.startswith("gym."):
            return None
        if new_path(name) is not None:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        if refusal := _refusal(name):
            # With name=, `from package import submodule` would replace the message with its own.
            raise MissingModuleError(refusal)
        if name in ASSEMBLED or name in SAME_MODULE:
            return ModuleSpec(name, self, is_package=name in _PACKAGES)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = module.__name__
        if path in WARNED_MODULES:
            warn(WARNED_MODULES[path])
        if (moved := new_path(path)) is not None:
            sys.modules[path] = import_moved(moved)
            return
        if path in SAME_MODULE:
            sys.modules[path] = _ours(SAME_MODULE[path])
            return
        if path.startswith("gym.envs.box2d."):
            with suppress(MissingExtraError):  # Without Box2D, its classes can still be named.
                sys.modules[path] = _box2d_module(path)
                return
        _furnish(module)
        if path == "gym.utils":
            # As in gym, each function hides its module of the same name, however that is imported.
            for name in ("colorize", "reraise"):
                vars(module)[name] = getattr(importlib.import_module(f"gym.utils.{name}"), name)


_finder = _Finder()


def furnish_gym(gym: ModuleType, release: Release) -> None:
    """Turn the stub package into gym."""
    if _finder not in sys.meta_path:
        sys.meta_path.insert(0, _finder)
    vars(gym).pop("become_gym", None)
    vars(gym)["__version__"] = release.version
    _furnish(gym)
    # Old code counts on gym having imported these.
    for name in (
        "importlib.util",
        "gym.spaces",
        "gym.wrappers",
        "gym.envs",
        "gym.envs.registration",
    ):
        importlib.import_module(name)
    if release.loads_env_plugins:
        find_name("gym.envs.registration", "load_env_plugins")()
