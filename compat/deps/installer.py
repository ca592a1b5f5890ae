"""The calls of uv, which does all resolving, downloading, building and installing."""

from __future__ import annotations

import importlib.metadata
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..config.requirement import canonical
from ..errors import CompatError, import_extra
from ..releases import DEFAULT_GYM
from ..standin.stub import stub_folder

_NO_SOLUTION = 1  # uv's status when the packages are at fault, and not the network or uv itself.


class Unmet(CompatError):
    """uv found no way to meet a requirement. The message is its own explanation."""


class Installer:
    """uv, aimed at this Python. ``folder`` takes its scratch files."""

    def __init__(self, folder: Path, index_options: Sequence[str]) -> None:
        self._uv = import_extra("uv", extra="deps", purpose="gym-compat deps").find_uv_bin()
        self._folder, self._options = folder, [*index_options, *_options_of_pip()]
        self._has_built_on_stand_in = False

    def resolve(
        self, requirements: Iterable[str], *options: str, preferred: Iterable[str] = ()
    ) -> dict[str, str]:
        """Give the versions that meet some requirements with wheels alone."""
        output = Path(tempfile.mkdtemp(dir=self._folder), "resolved.txt")
        output.write_text("\n".join(preferred), encoding="utf-8")  # uv keeps those that it can.
        options = ("--only-binary", ":all:", "--no-header", "--no-annotate", *options)
        self._run("compile", *options, "-o", str(output), "-", text="\n".join(requirements))
        pins = re.findall(r"(?m)^([\w.-]+)==(\S+)", output.read_text(encoding="utf-8"))
        return {canonical(name): version for name, version in pins}

    def options_for(self, limits: Iterable[str], excluded: Iterable[str]) -> list[str]:
        """Have a resolution keep to some ranges, and leave out some packages with all they need."""
        folder = Path(tempfile.mkdtemp(dir=self._folder))
        (folder / "limits.txt").write_text("\n".join(limits), "utf-8")
        never = "".join(f"{name}; python_version < '0'\n" for name in excluded)
        (folder / "excluded.txt").write_text(never, "utf-8")
        return [f"--constraint={folder.name}/limits.txt", f"--override={folder.name}/excluded.txt"]

    def wheel_for(self, requirement: str, *options: str) -> str | None:
        """Give a version of one package that has a wheel, whatever it needs itself."""
        try:
            return next(iter(self.resolve([requirement], "--no-deps", *options).values()))
        except Unmet:
            return None

    def is_compiled(self, pin: str) -> bool:
        """Say whether a release's wheel is compiled. Only the others fit an exotic platform."""
        return self.wheel_for(pin, "--python-platform", "wasm32-pyodide2024") is None

    def fetch(self, requirement: str) -> importlib.metadata.Distribution:
        """Download one package into a scratch folder, and build it if it has no wheel."""
        target = tempfile.mkdtemp(dir=self._folder)
        arguments = "install", "--no-deps", "--target", target, "--", requirement
        try:
            self._run(*arguments)
        except Unmet as error:
            if not re.search("ModuleNotFoundError|ImportError|AttributeError", str(error)):
                raise
            # An old setup.py often imports its own package, and so gym, or a module that is gone.
            self._run(*arguments, on_stand_in=True)
            self._has_built_on_stand_in = True
        return next(iter(importlib.metadata.distributions(path=[target])))

    def install(self, requirements: Sequence[str]) -> None:
        """Install just these. uv changes nothing until it has them all."""
        arguments = "install", "--no-deps", "--", *requirements
        self._run(*arguments, on_stand_in=self._has_built_on_stand_in, is_shown=True)

    def _run(
        self,
        verb: str,
        *arguments: str,
        text: str = "",
        on_stand_in: bool = False,
        is_shown: bool = False,
    ) -> None:
        environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
        environment.setdefault("CMAKE_POLICY_VERSION_MINIMUM", "3.5")  # CMake 4 refuses old files.
        if on_stand_in:
            ours = str(Path(__file__).parents[2])
            path = [stub_folder(DEFAULT_GYM), ours, *filter(os.path.isdir, sys.path[1:])]
            environment |= {"PYTHONPATH": os.pathsep.join(path), "GYM_COMPAT_WARNINGS": "quiet"}
        done = subprocess.run(
            [self._uv, "pip", verb, "--python", sys.executable, *self._options, *arguments],
            cwd=self._folder,  # So that it reads no settings of the project's.
            env=environment,
            input=text,
            stdout=subprocess.DEVNULL,
            stderr=None if is_shown else subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode:
            said = re.sub(r"(?m)^Using .*\n", "", done.stderr or "Its message is above.").strip()
            is_unmet = done.returncode == _NO_SOLUTION or "Failed to parse" in said
            raise Unmet(said) if is_unmet else CompatError(f"uv failed. {said}")


def _options_of_pip() -> list[str]:
    """uv reads neither pip's variables nor its files. A cluster's mirror is often named there."""
    names = {"INDEX_URL": "UV_DEFAULT_INDEX", "EXTRA_INDEX_URL": "UV_INDEX", "FIND_LINKS": ""}
    return [
        f"--{name.lower().replace('_', '-')}={value}"
        for name, rival in names.items()
        if f"UV_{name}" not in os.environ and rival not in os.environ
        for value in os.environ.get(f"PIP_{name}", "").split()
        if "://" in value or os.path.exists(value)
    ]
