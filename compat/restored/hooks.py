"""Import hooks: change a module just after it loads, or supply one that nobody else has."""

from __future__ import annotations

import importlib
import importlib.util
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from ..deprecations import warn
from ..deprecations.catalogue import Entry
from ..errors import MissingModuleError

switched_off: set[str] = set()


def add_attributes(module: ModuleType, entry: Entry, find: Callable[[str], Any]) -> None:
    """Serve the names for which ``find`` gives a value, warning with its sentence if it has one."""
    previous = vars(module).get("__getattr__")

    def __getattr__(name: str) -> Any:
        found = None if entry.code in switched_off else find(name)
        if found is not None:
            if found[1] is not None:
                warn(entry, found[1])
            return found[0]
        if previous is not None:
            return previous(name)
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    module.__getattr__ = __getattr__  # type: ignore[method-assign]


class _AfterImport:
    """First in line: lets the real loader work, and then calls back."""

    def __init__(self) -> None:
        self.known: set[tuple[str, object]] = set()
        self.waiting: dict[str, list[Callable[[ModuleType], None]]] = {}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in self.waiting:
            return None
        callbacks = self.waiting.pop(name)
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self.waiting[name] = callbacks  # Whoever asked may only be looking.
        if spec is not None and spec.loader is not None:
            spec.loader = _CallingBack(spec.loader, callbacks)  # type: ignore[assignment]
        return spec


class _CallingBack:
    def __init__(self, loader: Any, callbacks: list[Callable[[ModuleType], None]]) -> None:
        self._loader, self._callbacks = loader, callbacks

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        for callback in self._callbacks:
            callback(module)


class _IfMissing:
    """Last in line: is asked only for modules that are not installed."""

    def __init__(self) -> None:
        self.offered: dict[str, tuple[Entry, str | None]] = {}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in self.offered or self.offered[name][0].code in switched_off:
            return None
        return ModuleSpec(name, self, is_package=self.offered[name][1] is None)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        entry, source = self.offered[module.__name__]

        def find(name: str) -> Any:
            if source is None:
                child = f"{module.__name__}.{name}"
                return (importlib.import_module(child), "") if child in self.offered else None
            home = importlib.import_module(f".{source}", __package__)
            if name in getattr(home, "LACKING", ()):
                raise MissingModuleError(
                    f"{module.__name__} is not installed, and its stand-in has no {name}. "
                    "Install the real one with: pip install 'setuptools<82'"
                )
            return (getattr(home, name), f"It is `{name}`.") if name in home.__all__ else None

        add_attributes(module, entry, find)


_after_import, _if_missing = _AfterImport(), _IfMissing()


def after_import(name: str, callback: Callable[[ModuleType], None]) -> None:
    """Call back with a module: now if it is loaded, or else when it is. A repeat does nothing."""
    if (name, callback) in _after_import.known:
        return
    _after_import.known.add((name, callback))
    if sys.modules.get(name) is not None:
        callback(sys.modules[name])
        return
    _after_import.waiting.setdefault(name, []).append(callback)
    if _after_import not in sys.meta_path:
        sys.meta_path.insert(0, _after_import)


def if_missing(name: str, entry: Entry, source: str | None) -> None:
    """Offer a module with the names of ``source``, a module here, or a package if that is None."""
    _if_missing.offered[name] = entry, source
    if _if_missing not in sys.meta_path:
        sys.meta_path.append(_if_missing)
