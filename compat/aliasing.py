"""Serve this package's modules under their other names, without loading any of them twice.

Each module loads as ``gymcompat.something``, which is what pickles then name. That works in every
project, even one with a ``compat`` of its own.
"""

from __future__ import annotations

import importlib
import importlib.util
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

# Where released pickles look for classes and functions that have moved. No entry is ever removed.
_MOVED = {
    "envs.complaints": "envs.errors",
    "recording.encoders": "recording.video.encoders",
    "recording.folder": "recording.monitor_files.folder",
    "recording.keyboard": "standin.utils.play",
    "recording.results": "recording.monitor_files.results",
    "recording.stats": "recording.monitor_files.stats",
    "recording.writer": "recording.video.writer",
    "spaces.carriers": "spaces.gymnasium_variants",
    "standin.removed": "restored",
    "standin.utils.ezpickle": "envs.ezpickle",
    "standin.zoo.suit": "standin.pettingzoo.supersuit",
    "standin.zoo.suit_repairs": "standin.pettingzoo.supersuit_fixes",
    "standin.zoo": "standin.pettingzoo",
}


def _real_name(name: str) -> str:
    package, _, path = name.partition(".")
    if not path or sys.modules.get(package) is not sys.modules[__package__]:
        return name
    old = next((old for old in _MOVED if f"{path}.".startswith(f"{old}.")), "")
    return f"{__package__}.{_MOVED.get(old, '')}{path.removeprefix(old)}"


class OtherNames:
    """Finds a module under ``compat``, or under the path that it once had."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Answer only for a name that is not the module's own."""
        real = name if name.endswith(".__main__") else _real_name(name)
        return ModuleSpec(name, self) if real != name and importlib.util.find_spec(real) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to Python. Handing over the real module here would overwrite its __spec__."""

    def exec_module(self, module: ModuleType) -> None:
        """Put the real module in its place."""
        sys.modules[module.__name__] = importlib.import_module(_real_name(module.__name__))
