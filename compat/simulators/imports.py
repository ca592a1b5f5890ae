"""Let ``import atari_py`` and ``import mujoco_py`` give ours, where the real ones are absent."""

from __future__ import annotations

import importlib
import importlib.util
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from ..errors import CompatAttributeError, MissingModuleError

# Each old package, with the one that it runs on here.
ENGINES = {"atari_py": "ale_py", "mujoco_py": "mujoco"}
# Each old module, with the one of ours that has its names.
_MODULES = {
    **{f"atari_py{name}": "atari_py" for name in ("", ".ale_python_interface", ".games")},
    **{
        f"mujoco_py{name}": "mujoco_py"
        for name in ("", ".builder", ".cymj", ".generated", ".mjviewer", ".version")
    },
    "mujoco_py.generated.const": "mujoco_py.const",
}


class _Finder:
    """Last in line, so that it is asked only for what is not installed."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        package = name.partition(".")[0]
        if name in ENGINES:
            is_served = importlib.util.find_spec(ENGINES[name]) is not None
        else:
            is_served = getattr(sys.modules.get(package), "__loader__", None) is self
        if not is_served:
            return None
        if name not in _MODULES:  # With name=, `from mujoco_py import X` would drop the message.
            raise MissingModuleError(_refusal(name))
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = module.__name__
        ours = importlib.import_module(f".{_MODULES[path]}", __package__)
        names = getattr(ours, "__all__", None) or [n for n in vars(ours) if n.isupper()]

        def __getattr__(name: str) -> Any:
            if (child := f"{path.partition('.')[0]}.{name}") in _MODULES:
                return importlib.import_module(child)
            raise CompatAttributeError(_refusal(f"{path}.{name}"))

        vars(module).update({name: getattr(ours, name) for name in names})
        vars(module).update(__all__=names, __getattr__=__getattr__)


def _refusal(name: str) -> str:
    package = name.partition(".")[0]
    return (
        f"gym-compat's stand-in for {package} does not provide {name}. Check the spelling, or use "
        f"its counterpart in the package {ENGINES[package]}, which the stand-in runs on."
    )


_finder = _Finder()


def offer_modules() -> None:
    """Serve the two packages from now on, each if its engine is installed."""
    if _finder not in sys.meta_path:
        sys.meta_path.append(_finder)


def become(name: str) -> None:
    """Do the work of the ``__init__.py`` in a stand-in wheel."""
    module = sys.modules[name]
    offer_modules()
    module.__loader__ = _finder  # type: ignore[assignment]
    _finder.exec_module(module)
