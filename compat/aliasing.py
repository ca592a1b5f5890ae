"""Serve this package's modules under a second name, without loading any of them twice."""

from __future__ import annotations

import importlib
import importlib.util
import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

PACKAGE = __name__.partition(".")[0]


class _SecondName(MetaPathFinder, Loader):
    def __init__(self, alias: str) -> None:
        self._alias = alias

    def _real_name(self, name: str) -> str:
        return PACKAGE + name[len(self._alias) :]

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name.startswith(f"{self._alias}.") and importlib.util.find_spec(self._real_name(name)):
            return ModuleSpec(name, self)
        return None

    def exec_module(self, module: ModuleType) -> None:
        # Handing the real module to create_module instead would overwrite its __spec__.
        sys.modules[module.__name__] = importlib.import_module(self._real_name(module.__name__))


def add_name(alias: str) -> None:
    """Make ``alias`` and ``alias.anything`` import this package's own modules."""
    sys.meta_path.insert(0, _SecondName(alias))
    sys.modules[alias] = sys.modules[PACKAGE]
