"""Write down each reset and step of a process, and which of the project's lines ran.

It watches through ``sys.settrace``, so no class is patched, and it sees the user's own envs too.
Only the outermost call counts, since that is what the program is given. A vector env counts as
well as the envs within it.
"""

from __future__ import annotations

import atexit
import itertools
import json
import marshal
import os
import re
import sys
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ...deprecations import is_library
from . import isolation, randomness
from .records import NOWHERE, STOPPED, VARIABLE, Orders, Site
from .values import parts_of_reset, parts_of_step, plain

_METHOD = re.compile(r"_?(step|reset|seed|render)|(last|__init__)|(step)_wait")
# The stand-in has a function for each release's form of a method.
_OUR_METHOD = re.compile(
    r"_(step|reset|seed|render)_(by_\w+|within|generator|bare|\w*with_\w*info|per_call)|(make)"
)
_ENV_BASES = ("Env", "VectorEnv", "AECEnv", "ParallelEnv")
_OLD_DRAWS = ("rand", "randn", "randint", "random_sample", "random_integers")
_STEPS_PER_REPORT = 10
_SECONDS_TO_AWAIT_THE_KILL = 600

Trace = Callable[[FrameType, str, Any], Any]


def start() -> None:
    """Trace this process, its threads and its forks."""
    orders = Orders(*json.loads(os.environ[VARIABLE]))
    randomness.make_repeatable(orders.as_gymnasium)
    isolation.keep_within_copy(orders)
    Tracer(orders).start()


class _Code(NamedTuple):
    """What there is to know of a code object."""

    file: str  # Empty if it is not the project's.
    method: str
    lines_seen: set[int]


class _Core:
    """The innermost env of a stack."""

    def __init__(self, number: int, is_vector: bool) -> None:
        self.number, self.is_vector = number, is_vector
        self.seed: object = None  # What seed() was given since the last reset,
        self.seeded_at: Site | None = None  # and where.


class _Thread(threading.local):
    in_env = in_vector = False
    steps = 0


class Tracer:
    """One process's trace."""

    def __init__(self, orders: Orders) -> None:
        self._orders = orders
        self._codes: dict[int, _Code | None] = {}
        self._references: dict[int, object] = {}
        self._bases: dict[type, set[str]] = {}
        self._cores: dict[int, _Core] = {}
        self._made_at: dict[int, Site] = {}
        self._numbers = itertools.count()
        self._facts: set[tuple[object, ...]] = set()
        self._begin_process()

    def start(self) -> None:
        """Begin to watch."""
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._begin_process)
        codes, examine, enter = self._codes, self._examine, self._enter

        def on_call(frame: FrameType, event: str, argument: Any) -> Trace | None:
            try:
                code = codes[id(frame.f_code)]
            except KeyError:
                code = examine(frame)
            return code and enter(frame, code)

        threading.settrace(on_call)
        sys.settrace(on_call)
        atexit.register(lambda: None if sys.gettrace() is on_call else self._note("interrupted"))

    def _begin_process(self) -> None:
        self._name = os.path.join(self._orders.folder, f"{time.time_ns()}-{os.getpid()}")
        self._files: dict[str, int] = {}
        self._thread = _Thread()

    # Writing.

    def _write(self, suffix: str, data: bytes) -> None:
        # Unbuffered, since workers end without a flush, and the run ends with a kill.
        if suffix not in self._files:
            flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)
            self._files[suffix] = os.open(self._name + suffix, flags)
        os.write(self._files[suffix], data)

    def _note(self, *fact: Any) -> None:
        if fact not in self._facts:
            self._facts.add(fact)
            self._write(".facts", marshal.dumps(fact))

    # Code.

    def _examine(self, frame: FrameType) -> _Code | None:
        code, module = frame.f_code, frame.f_globals.get("__name__")
        file, name = isolation.within(code.co_filename, self._orders.copy), code.co_name
        is_ours = not file and isinstance(module, str) and is_library(module)
        named = _METHOD.fullmatch(name) or (is_ours and _OUR_METHOD.fullmatch(name))
        method = next(filter(None, named.groups())) if named and code.co_argcount else ""
        if is_ours and name in _OLD_DRAWS:
            method = "draw"
        if is_ours and name == "warn_of":  # Of NumPy 1's arithmetic. The program may hide warnings.
            method = "arithmetic"
        if name == "<module>" and not file:
            self._note_import(frame, module)
        key = id(code)
        self._references[key] = weakref.ref(code, lambda _: self._codes.pop(key, None))
        found = self._codes[key] = _Code(file, method, set()) if file or method else None
        return found

    def _note_import(self, frame: FrameType, module: object) -> None:
        path = frame.f_code.co_filename
        if any(isolation.within(path, original) for original in self._orders.originals):
            self._note("original", path)
        importer = frame.f_back if module in ("gym", "compat") else None
        while importer and is_library(importer.f_globals.get("__name__")):
            importer = importer.f_back
        if importer and (code := self._codes.get(id(importer.f_code))) and code.file:
            self._note("imports", module, (code.file, importer.f_lineno))

    def _site(self, frame: FrameType | None) -> Site:
        """Give the project's nearest line."""
        while frame is not None:
            if (code := self._codes.get(id(frame.f_code))) and code.file:
                return code.file, frame.f_lineno
            frame = frame.f_back
        return NOWHERE

    def _enter(self, frame: FrameType, code: _Code) -> Trace | None:
        finish = self._begin_call(frame, code) if code.method else None
        if not code.file:
            if finish is None:
                return None
            frame.f_trace_lines = False
        seen = code.lines_seen

        def on_event(frame: FrameType, event: str, result: Any) -> Trace:
            if event == "line":
                if frame.f_lineno not in seen:
                    seen.add(frame.f_lineno)
                    self._note("line", (code.file, frame.f_lineno))
            elif finish and event == "return":
                finish(result)
            return on_event

        return on_event

    # Envs.

    def _bases_of(self, thing: object) -> set[str]:
        """Give the names of the libraries' classes that an env derives from; none for no env."""
        if (kind := type(thing)) not in self._bases:
            names = {base.__name__ for base in kind.__mro__ if is_library(base.__module__)}
            self._bases[kind] = names if names.intersection(_ENV_BASES) else set()
        return self._bases[kind]

    def _forget_with(self, env: object, table: dict[int, Any]) -> None:
        weakref.finalize(env, table.pop, id(env), None).atexit = False

    def _core_of(self, env: Any) -> _Core:
        if id(env) not in self._cores:
            inner = env
            with suppress(Exception):  # A wrapper of the user's may have no env yet.
                inner = env.unwrapped
            if inner is not env and self._bases_of(inner):
                core = self._core_of(inner)
            else:
                core = _Core(next(self._numbers), "VectorEnv" in self._bases_of(env))
            self._cores[id(env)] = core
            self._forget_with(env, self._cores)
        return self._cores[id(env)]

    def _begin_call(self, frame: FrameType, code: _Code) -> Callable[[Any], None] | None:
        """Give what is to be done when a call returns, if it is an outermost one on an env."""
        thread, method = self._thread, code.method
        if method in ("draw", "arithmetic"):
            what = frame.f_code.co_name if method == "draw" else frame.f_locals["change"]
            if what and (caller := self._site(frame)) != NOWHERE:
                self._note(method, caller, what)
            return None
        is_making = method in ("__init__", "make")
        if thread.in_env and not is_making:
            return None
        arguments = frame.f_locals
        env = arguments.get(frame.f_code.co_varnames[0])
        if method != "make" and not self._bases_of(env):
            if type(env).__name__ == "MultiBinary" and plain(arguments.get("n")) == 0:
                self._note("no bits", self._site(frame), None)
            elif is_making and not code.file and not is_library(frame.f_globals.get("__name__")):
                self._codes[id(frame.f_code)] = None  # torch constructs several things a step.
            return None
        if is_making:
            return self._begin_making(frame, env, method)
        core = self._core_of(env)
        if core.is_vector and thread.in_vector:
            return None
        site, given = self._site(frame.f_back), _first_argument(frame.f_code, arguments)
        mode = given if method == "render" and isinstance(given, str) else None
        if not thread.in_vector:
            self._note("call", site, method, self._made_at.get(id(env)), mode)
        if method == "step":
            action, seed = None if core.is_vector else plain(given), None
        else:
            action, seed = None, plain(given if method == "seed" else _seed_among(arguments))
        is_counted = not thread.in_vector
        level = "in_vector" if core.is_vector else "in_env"
        setattr(thread, level, True)

        def finish(result: Any) -> None:
            setattr(thread, level, False)
            if method == "seed":
                core.seed, core.seeded_at = seed, site
            elif method != "render":
                self._record(core, method, site, seed, action, result)
            if method == "step" and is_counted:
                thread.steps += 1
                if thread.steps % _STEPS_PER_REPORT == 0:  # The file's size is the progress.
                    self._write(".steps", bytes(_STEPS_PER_REPORT))
                if thread.steps >= self._orders.steps:
                    self._stop()

        return finish

    def _record(
        self, core: _Core, method: str, site: Site, seed: object, action: object, result: Any
    ) -> None:
        parts: tuple[Any, ...]
        if method == "reset":
            if core.seeded_at:
                self._note("seeded", core.seeded_at, site)
            seed, core.seed, core.seeded_at = core.seed if seed is None else seed, None, None
            observation, info = parts_of_reset(result)
            parts = observation, None, None, None, info
        else:
            parts = parts_of_step(result)
        if core.is_vector:  # Seeds and infos are batched in another way now. Each env has its own.
            seed, parts = None, (*parts[:4], {})
        event: Any = core.number, method, site, seed, action, *parts
        self._write(".events", marshal.dumps(event))

    def _begin_making(
        self, frame: FrameType, env: Any, method: str
    ) -> Callable[[Any], None] | None:
        """Calls that a constructor makes are its own affair, but for those of a vector env."""
        thread, bases = self._thread, self._bases_of(env)
        if "TimeLimit" in bases or method == "make":
            self._limit_time(frame, "TimeLimit" in bases)
        if thread.in_env:
            return None
        site = self._site(frame.f_back)
        is_vector = "VectorEnv" in bases or ".vector" in frame.f_globals.get("__name__", "")
        thread.in_env = not is_vector

        def finish(result: Any) -> None:
            thread.in_env = False
            made = result if method == "make" else env
            if self._bases_of(made):
                self._made_at[id(made)] = site
                self._forget_with(made, self._made_at)
            if method == "make" and self._bases_of(made) and not is_vector:
                home = type(getattr(made, "unwrapped", made))
                path = getattr(sys.modules.get(home.__module__), "__file__", None) or ""
                id_ = getattr(getattr(made, "spec", None), "id", None)
                file = isolation.within(path, self._orders.copy)
                self._note("made", site, id_ if isinstance(id_, str) else None, file, home.__name__)

        return finish

    def _limit_time(self, frame: FrameType, is_wrapper: bool) -> None:
        """Change the limit as it is given, so that code which reads it sees the same."""
        arguments, limit = frame.f_locals, self._orders.time_limit
        if is_wrapper and "max_episode_steps" in arguments:  # Its bases' constructors have none.
            asked = arguments["max_episode_steps"]
            self._note("time limit", asked if type(asked) is int else None)
        if limit is None or not is_library(frame.f_globals.get("__name__")):
            return
        # Two limits that end together hid the truncation in gym, so an outer one ends sooner.
        layer = arguments.get("env")
        while self._bases_of(layer):
            limit -= "TimeLimit" in self._bases_of(layer)
            layer = vars(layer).get("env") or getattr(layer, "legacy_env", None)
        given = arguments.get("max_episode_steps", 0)
        if (given is None and is_wrapper) or (isinstance(given, (int, float)) and given > limit):
            arguments["max_episode_steps"] = max(limit, 1)  # A trace function may change locals.

    def _stop(self) -> None:
        """Wait to be killed. An exception would run the program's handlers, and save its files."""
        with open(os.path.join(self._orders.folder, STOPPED), "a") as file:
            file.write(f"{os.getpid()}\n")
        time.sleep(_SECONDS_TO_AWAIT_THE_KILL)
        os._exit(1)


def _first_argument(code: CodeType, arguments: dict[str, Any]) -> object:
    if code.co_argcount > 1:
        return arguments.get(code.co_varnames[1])
    packed = arguments.get("args")
    return packed[0] if isinstance(packed, tuple) and packed else None


def _seed_among(arguments: dict[str, Any]) -> object:
    packed = arguments.get("kwargs")
    return arguments.get("seed", packed.get("seed") if isinstance(packed, dict) else None)
