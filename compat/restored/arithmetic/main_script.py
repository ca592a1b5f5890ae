"""Rewrite the main script, which Python compiles without any loader."""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, FrameType

from ...deprecations import catalogue
from ...deprecations.emit import warn_at
from .importing import GLOBAL_NAME, compile_legacy
from .selection import is_legacy

# What Python sets for a script, and not for a module that it found.
_AS_A_SCRIPT = "__spec__ = __package__ = __cached__ = None"
_compiled: set[str] = set()


def note_as_compiled(path: str) -> None:
    """Remember that a script has been through the rewriter."""
    _compiled.add(os.path.abspath(path))


class _Script(SourceFileLoader):
    """Python runs an argument for which a path hook has a finder, as it does a zip file."""

    def __init__(self, path: str) -> None:
        super().__init__("__main__", path)
        self._code = compile_legacy(self.get_data(path), path, _AS_A_SCRIPT)

    def find_spec(self, name: str, target: object = None) -> ModuleSpec | None:
        if name != "__main__":
            return None
        del sys.path_importer_cache[self.path]
        # Python has put the script on the path, in place of its folder.
        folder = os.path.dirname(os.path.realpath(self.path))
        sys.path[:1] = [] if getattr(sys.flags, "safe_path", False) else [folder]
        return ModuleSpec("__main__", self, origin=self.path)

    def get_code(self, fullname: str) -> CodeType:
        return self._code


def rewrite_at_start() -> None:
    """Call this while the interpreter starts, before it opens the script."""
    if not os.path.isfile(sys.argv[0]):
        return
    script = os.path.abspath(sys.argv[0])

    def hook(path: str) -> _Script:
        if os.path.abspath(path) != script or hasattr(sys.modules["__main__"], "__file__"):
            raise ImportError
        sys.path_hooks.remove(hook)
        try:
            note_as_compiled(path)
            return _Script(path)
        except (OSError, SyntaxError, ValueError, RecursionError):
            raise ImportError from None  # Python reports it in its own way.

    if is_legacy(script):
        sys.path_hooks.append(hook)


def rewrite_the_rest(frame: FrameType, *, can_take_over: bool = True) -> None:
    """Take over from a main script that Python compiled as it was, or else warn.

    That can be done where it has just called ``install``, and then this does not return.
    """
    path = frame.f_code.co_filename
    is_main = frame.f_globals.get("__name__") == "__main__"
    if not is_main or os.path.abspath(path) in _compiled or GLOBAL_NAME in frame.f_globals:
        return
    if not (os.path.isfile(path) and is_legacy(path)):
        return
    import ast

    from .rewriting import rewritten

    note_as_compiled(path)
    with open(path, "rb") as file:
        tree = ast.parse(file.read(), path)
    done = [node for node in tree.body if node.lineno <= frame.f_lineno]
    if (new := rewritten(tree, path)) is tree:
        return
    if frame.f_back or sys.flags.inspect or not (can_take_over and isinstance(done[-1], ast.Expr)):
        cause = (
            "It was already running when gym-compat could have rewritten it. Start it with "
            "`gym-compat run`, or call compat.install() in a statement at its top level."
        )
        warn_at(catalogue.NOT_REWRITTEN, cause, path)
        return
    definitions = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
    earlier = ast.Module([node for node in done if isinstance(node, definitions)], [])
    if rewritten(earlier, path) is not earlier:
        cause = "What it defines above compat.install() was compiled already. Move the call up."
        warn_at(catalogue.NOT_REWRITTEN, cause, path)
    imports = [node for node in new.body if isinstance(node, (ast.Import, ast.ImportFrom))]
    ours = [
        node for node in imports if any(GLOBAL_NAME[:-2] in (x.asname or "") for x in node.names)
    ]
    kept = [node for node in imports if getattr(node, "module", "") == "__future__"]
    new.body = kept + ours + [node for node in new.body if node.lineno > done[-1].lineno]
    exec(compile(new, path, "exec", dont_inherit=True), frame.f_globals)
    sys.exit()
