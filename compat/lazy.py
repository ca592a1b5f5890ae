"""Let a package offer the names of its modules, and load each module only when it is needed."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Mapping


def offer_lazily(package: str, names_by_module: Mapping[str, str]) -> None:
    """Give a package ``__all__``, ``__getattr__`` and ``__dir__``. Spaces part a module's names."""
    homes = {name: module for module, names in names_by_module.items() for name in names.split()}
    namespace = vars(sys.modules[package])

    def __getattr__(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        namespace[name] = getattr(importlib.import_module(f".{homes[name]}", package), name)
        return namespace[name]

    namespace.update(
        __all__=sorted(homes), __getattr__=__getattr__, __dir__=lambda: sorted({*namespace, *homes})
    )
