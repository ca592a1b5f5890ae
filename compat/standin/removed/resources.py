"""The parts of ``pkg_resources`` that env packages used, for when setuptools no longer has it."""

from __future__ import annotations

import importlib
import importlib.metadata
import pkgutil
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any

from ...releases import Version as parse_version

__all__ = [
    "DistributionNotFound",
    "declare_namespace",
    "get_distribution",
    "parse_version",
    "resource_exists",
    "resource_filename",
    "resource_isdir",
    "resource_listdir",
    "resource_stream",
    "resource_string",
]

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


def declare_namespace(name: str) -> None:
    """Let a package have parts in several folders."""
    package = sys.modules[name]
    package.__path__ = pkgutil.extend_path(package.__path__, name)
