"""What Python's standard library has lost since 3.7, and gym-era code uses."""

from __future__ import annotations

import importlib
import importlib.machinery
import importlib.util
import sys
from collections import namedtuple
from collections.abc import Sequence
from functools import partial
from types import ModuleType
from typing import IO, Any

from ..deprecations import catalogue
from .hooks import add_attributes

# The names of `imp`, and `quote` for `pipes`.
__all__ = ["find_module", "load_module", "load_source", "new_module", "quote", "reload"]
# For each module: its lost names, each with the place of its successor.
RENAMED = {
    "base64": {"decodestring": "base64.decodebytes", "encodestring": "base64.encodebytes"},
    "configparser": {"SafeConfigParser": "configparser.ConfigParser"},
    "fractions": {"gcd": "math.gcd"},
    "inspect": {"getargspec": "inspect.getfullargspec"},
    "time": {"clock": "time.perf_counter" if sys.platform == "win32" else "time.process_time"},
}
ArgSpec = namedtuple("ArgSpec", "args varargs keywords defaults")
_SOURCE, _PACKAGE = (".py", "r", 1), ("", "", 5)
new_module, reload = ModuleType, importlib.reload


def restore_renamed(module: ModuleType) -> None:
    """Add ``inspect.getargspec``, ``time.clock`` and the like to their module."""

    def find(name: str) -> Any:
        if (successor := RENAMED[module.__name__].get(name)) is None:
            return None
        home, _, new_name = successor.partition(".")
        value = getattr(importlib.import_module(home), new_name)
        value = partial(_first_four, value) if name == "getargspec" else value
        return value, f"Replace `{module.__name__}.{name}` with `{successor}`."

    add_attributes(module, catalogue.PYTHON_REMOVAL, find)


def _first_four(getfullargspec: Any, func: Any) -> ArgSpec:
    return ArgSpec(*getfullargspec(func)[:4])


def quote(s: str) -> str:
    """Quote a word for the shell."""
    import shlex

    return shlex.quote(s)


def load_source(name: str, pathname: str, file: object = None) -> ModuleType:
    """Run a file as a module. As in ``imp``, a module that has this name already is used again."""
    loader = importlib.machinery.SourceFileLoader(name, str(pathname))
    spec: Any = importlib.util.spec_from_file_location(name, pathname, loader=loader)
    is_new = name not in sys.modules
    module = sys.modules.setdefault(name, importlib.util.module_from_spec(spec))
    vars(module).update(__file__=spec.origin, __loader__=loader, __spec__=spec)
    try:
        loader.exec_module(module)
    except BaseException:
        if is_new:
            sys.modules.pop(name, None)
        raise
    return module


def find_module(name: str, path: Sequence[str] | None = None) -> tuple[None, str, Any]:
    """Give no open file, a module's path or a package's folder, and which of the two it is."""
    spec = importlib.machinery.PathFinder.find_spec(name, path)
    if spec is None or spec.origin is None:
        raise ImportError(f"No module named {name!r}", name=name)
    folders = spec.submodule_search_locations
    return (None, folders[0], _PACKAGE) if folders else (None, spec.origin, _SOURCE)


def load_module(name: str, file: IO[Any] | None, filename: str, details: Any) -> ModuleType:
    """Load what ``find_module`` found."""
    return load_source(name, f"{filename}/__init__.py" if details == _PACKAGE else filename)
