"""The calls of uv, which does all resolving, downloading, building and installing."""

from __future__ import annotations

import ast
import importlib.metadata
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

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
        places = _settings_of_pip(folder)
        links = [] if "UV_FIND_LINKS" in os.environ else places["find-links"]
        self._folder = folder
        self._options = [*index_options, *(f"--find-links={link}" for link in links)]
        # Not as options, since an address may hold a password and other users can list commands.
        indexes = {"UV_INDEX_URL": places["index-url"], "UV_INDEX": places["extra-index-url"]}
        self._indexes = {name: " ".join(urls) for name, urls in indexes.items() if urls}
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
        environment = {**self._indexes, **os.environ}
        environment.pop("PYTHONPATH", None)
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


def _settings_of_pip(folder: Path) -> dict[str, list[str]]:
    """Give the places where pip would look, from its files and variables. uv reads neither."""
    command = [sys.executable, "-m", "pip", "config", "list"]  # With no pip, this prints nothing.
    # Not in the project's folder, whose modules would stand in for pip's.
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    found = {
        name: ast.literal_eval(value)
        for section in ("global", "install")
        for name, value in re.findall(rf"(?m)^{section}\.([\w-]+)=(.+)", done.stdout)
    }
    places = {}
    for name in ("index-url", "extra-index-url", "find-links"):
        words = os.environ.get(f"PIP_{name.upper().replace('-', '_')}", found.get(name, "")).split()
        # A main index that is missing must not let PyPI take its place.
        kept = words if name == "index-url" else filter(_is_there, words)
        places[name] = [word if "://" in word else os.path.abspath(word) for word in kept]
    return places


def _is_there(place: str) -> bool:
    """pip passes over a further folder that is missing, where uv would stop."""
    if place.startswith("file:"):
        return os.path.exists(url2pathname(urlsplit(place).path))
    return "://" in place or os.path.exists(place)
