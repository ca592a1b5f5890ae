"""The parts of ``pkg_resources`` that env packages used, for when setuptools no longer has it."""

from __future__ import annotations

import importlib
import importlib.metadata
import pkgutil
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any

from ..releases import full_version as parse_version

__all__ = [
    "DistributionNotFound",
    "declare_namespace",
    "get_distribution",
    "iter_entry_points",
    "parse_version",
    "require",
    "resource_exists",
    "resource_filename",
    "resource_isdir",
    "resource_listdir",
    "resource_stream",
    "resource_string",
]

# Asking for one of these fails as the import would have, which code that guards it expects.
LACKING = frozenset(
    {
        "Distribution",
        "EntryPoint",
        "Environment",
        "Requirement",
        "VersionConflict",
        "WorkingSet",
        "find_distributions",
        "get_entry_info",
        "get_entry_map",
        "get_provider",
        "load_entry_point",
        "parse_requirements",
        "safe_name",
        "working_set",
    }
)

DistributionNotFound = importlib.metadata.PackageNotFoundError


def _path(module_name: str, resource: str) -> Path:
    module = sys.modules.get(module_name) or importlib.import_module(module_name)
    file = getattr(module, "__file__", None)
    folder = Path(file).parent if file else Path(next(iter(module.__path__)))
    return folder.joinpath(*resource.split("/"))


def resource_filename(module_name: str, resource: str) -> str:
    """Give the path of a file beside a module."""
    return str(_path(module_name, resource)) + ("/" if resource.endswith("/") else "")


def resource_string(module_name: str, resource: str) -> bytes:
    """Read a file beside a module."""
    return _path(module_name, resource).read_bytes()


def resource_stream(module_name: str, resource: str) -> IO[bytes]:
    """Open a file beside a module."""
    return _path(module_name, resource).open("rb")


def resource_exists(module_name: str, resource: str) -> bool:
    """Say whether there is such a file beside a module."""
    return _path(module_name, resource).exists()


def resource_isdir(module_name: str, resource: str) -> bool:
    """Say whether there is such a folder beside a module."""
    return _path(module_name, resource).is_dir()


def resource_listdir(module_name: str, resource: str) -> list[str]:
    """List a folder beside a module."""
    return [path.name for path in _path(module_name, resource).iterdir()]


def get_distribution(name: str) -> Any:
    """Describe an installed package."""
    found = importlib.metadata.distribution(name)
    return SimpleNamespace(
        project_name=name,
        version=found.version,
        parsed_version=parse_version(found.version),
        location=str(found.locate_file("")),
    )


def require(*names: str) -> list[Any]:
    """Describe installed packages. Their versions are not checked, since pins of gym would fail."""
    return [get_distribution(re.split(r"[^\w.-]", name)[0]) for name in names]


def iter_entry_points(group: str, name: str | None = None) -> Iterator[Any]:
    """Give the installed packages' entry points in a group."""
    points = (p for package in importlib.metadata.distributions() for p in package.entry_points)
    return iter(dict.fromkeys(p for p in points if p.group == group and name in (None, p.name)))


def declare_namespace(name: str) -> None:
    """Let a package have parts in several folders."""
    package = sys.modules[name]
    package.__path__ = pkgutil.extend_path(package.__path__, name)
