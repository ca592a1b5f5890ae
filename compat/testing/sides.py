"""Reach a player, in this process or in one of its own."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from contextlib import ExitStack, suppress
from importlib.machinery import PathFinder
from typing import Any, Protocol

import cloudpickle  # type: ignore[import-untyped]

from ..config import installed_gym, installed_pettingzoo
from ..errors import CompatRuntimeError, CompatTypeError, CompatValueError
from ..releases import gym_release
from ..standin.activation import plain_environment, without_stubs
from .players import Player, Rules
from .streams import OwnGlobals

_START = "import sys; sys.path[:] = sys.argv[1:]; import gymcompat.testing.worker as w; w.serve()"
_SECONDS_TO_CLOSE = 5


class Side(Protocol):
    """Sending and receiving are apart, so that two processes work at once."""

    def send(self, method: str, *arguments: Any) -> None:
        """Call one of the player's methods."""

    def receive(self, when: str) -> Any:
        """Give the result of the call, or raise an error that says ``when`` it failed."""

    def close(self) -> None:
        """Release what the side made."""


class LocalSide:
    """An env that the caller made, and will close."""

    def __init__(self, name: str, env: Any, rules: Rules) -> None:
        self._name, self._player, self._globals = name, Player(env, rules), OwnGlobals()

    def send(self, method: str, *arguments: Any) -> None:
        """Keep the call for ``receive``."""
        self._method, self._arguments = method, arguments

    def receive(self, when: str) -> Any:
        """Make the call."""
        try:
            with self._globals.in_place():
                return getattr(self._player, self._method)(*self._arguments)
        except Exception as error:
            raise CompatRuntimeError(f"Env {self._name} raised {error!r} {when}.") from error

    def close(self) -> None:
        """Leave the env open."""


class RemoteSide:
    """A factory's env. It has a new interpreter, since a fork would keep this one's imports."""

    def __init__(
        self, name: str, factory: Any, rules: Rules, gym: Any, pettingzoo: Any, folder: Any
    ) -> None:
        self._name = name
        if gym is None:
            gym = getattr(installed_gym(), "version", False)
        elif gym is not False:
            gym_release(gym)
        if pettingzoo is None and gym is not False:
            pettingzoo = getattr(installed_pettingzoo(), "version", False)
        first = [] if folder is None else [os.path.abspath(folder)]
        if first and not os.path.isdir(first[0]):
            raise CompatValueError(
                f"path= names {first[0]}, which is no folder. Give the one that holds the package."
            )
        path = [*first, *without_stubs(map(os.fspath, sys.path))]
        work = _pickled(name, factory, rules, path)
        environment = plain_environment(first)
        environment.setdefault("PYTHONHASHSEED", "0")  # So that sets have one order on both sides.
        self._process: Any = subprocess.Popen(
            [sys.executable, "-c", _START, *path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
        )
        self._write((gym, pettingzoo, work))

    def send(self, method: str, *arguments: Any) -> None:
        """Have the process start on a call."""
        self._write((method, arguments))

    def receive(self, when: str) -> Any:
        """Wait for the process's answer."""
        try:
            failure, result = pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError):
            self.close()
            raise CompatRuntimeError(
                f"The process of env {self._name} ended with status {self._process.returncode} "
                f"{when}. What it printed is on standard error."
            ) from None
        if failure is not None:
            raise CompatRuntimeError(f"Env {self._name} raised {failure} {when}.\n\n{result}")
        return result

    def close(self) -> None:
        """End the process, which first closes its env."""
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                pipe.close()
        try:
            self._process.wait(_SECONDS_TO_CLOSE)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _write(self, message: Any) -> None:
        with suppress(OSError):  # receive says why the process is gone.
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()


def _pickled(name: str, factory: Any, rules: Rules, path: list[str]) -> bytes:
    """Name what the process can import, so that it takes its own copy, and send the rest whole."""
    with ExitStack() as stack:
        for function in (factory, rules.policy):
            home = getattr(getattr(function, "func", function), "__module__", None) or ""
            is_whole = home in cloudpickle.list_registry_pickle_by_value()
            if home in sys.modules and not is_whole and not _is_importable(home, path):
                cloudpickle.register_pickle_by_value(sys.modules[home])
                stack.callback(cloudpickle.unregister_pickle_by_value, sys.modules[home])
        try:
            return bytes(cloudpickle.dumps((factory, rules)))
        except Exception as error:  # Pickling runs the objects' own code.
            raise CompatTypeError(
                f"The factory or policy for env {name} cannot be sent to its process ({error}). "
                "Have it import and make what it needs within itself."
            ) from error


def _is_importable(module: str, path: list[str]) -> bool:
    """Say no for a module that only a loader of its own can find, as pytest's test files may be."""
    top = module.partition(".")[0]
    if top in (__name__.partition(".")[0], "gym") or top in sys.builtin_module_names:
        return True
    if PathFinder.find_spec(top, path) is not None:
        return True
    others = (finder for finder in sys.meta_path if hasattr(finder, "find_spec"))
    return any(finder.find_spec(top, None) for finder in others)  # Editable installs have one.
