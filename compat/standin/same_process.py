"""Run a plain script in the process of ``gym-compat run`` itself, which spares a second start."""

from __future__ import annotations

import builtins
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType

from .activation import activate_from_environment, is_untouched


def load_script(words: Sequence[str], environment: Mapping[str, str]) -> Callable[[], int] | None:
    """Give a function that does as ``python script.py`` does, or None to leave that to Python."""
    if not (_is_new_interpreter() and _is_plain_script(words)):
        return None
    path = os.path.join(os.getcwd(), words[1])
    folder = os.path.dirname(os.path.realpath(path))
    if any(name.removesuffix(".py") in sys.modules for name in os.listdir(folder)):
        return None  # The project has a module of its own under a name that is taken here.

    os.environ.update(environment)
    sys.path[0] = environment["PYTHONPATH"].partition(os.pathsep)[0]
    compile_script = compile
    if activate_from_environment():
        from ..restored.arithmetic.tools import compile_file as compile_script
    loader = SourceFileLoader("__main__", path)
    try:
        code = compile_script(loader.get_data(path), path, "exec", dont_inherit=True)
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return None  # Python reports it in its own way.
    sys.path.insert(0, folder)
    vars(sys).update(argv=list(words[1:]), orig_argv=list(words))
    return _as_main(code, loader)


def _is_new_interpreter() -> bool:
    """Say whether Python started the command itself, with no flag and nothing of ours active."""
    return (
        os.path.basename(sys.argv[0]) == "gym-compat"
        and getattr(sys, "orig_argv", [])[1:] == sys.argv  # Python 3.9 cannot tell.
        and not (sys.flags.inspect or getattr(sys.flags, "safe_path", False))
        and is_untouched()
    )


def _is_plain_script(words: Sequence[str]) -> bool:
    script = words[1] if words[1:] and words[0] == sys.executable else ""
    return script.endswith(".py") and not script.startswith("-") and os.path.isfile(script)


def _as_main(code: CodeType, loader: SourceFileLoader) -> Callable[[], int]:
    launcher, main = vars(sys.modules["__main__"]), ModuleType("__main__")
    vars(main).update(__loader__=loader, __builtins__=builtins, __file__=loader.path)
    # Which of these a script has depends on the version of Python.
    optional: dict[str, object] = {"__annotations__": {}, "__cached__": None}
    vars(main).update({name: value for name, value in optional.items() if name in launcher})
    sys.modules["__main__"] = main

    def run_script() -> int:
        exec(code, vars(main))
        return 0

    return run_script
