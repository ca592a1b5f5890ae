"""Compile legacy modules from their rewritten trees, and cache them apart from Python's own."""

from __future__ import annotations

import marshal
import os
import sys
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER, cache_from_source
from types import CodeType
from typing import Any

from ...deprecations import catalogue
from ...deprecations.emit import warn_at
from .selection import is_included, is_legacy

# The global under which a rewritten module has the runtime. cloudpickle sends it with a function.
GLOBAL_NAME = "__numpy1__"
_SHAPE_THE_CODE = ("callees.py", "expressions.py", "names.py", "rewriting.py", "runtime.py")


def compile_rewritten(source: Any, filename: str, prelude: str = "") -> CodeType:
    """Compile a module's source or tree. If it cannot be rewritten, warn and raise NotRewritten."""
    import ast

    from .rewriting import add_at_start, rewritten

    tree = source if isinstance(source, ast.AST) else ast.parse(source, filename)
    for statement in ast.parse(prelude).body:
        add_at_start(tree, statement)  # type: ignore[arg-type]
    try:
        return compile(rewritten(tree, filename), filename, "exec", dont_inherit=True)  # type: ignore[arg-type]
    except Exception as error:
        code: CodeType = compile(source, filename, "exec", dont_inherit=True)  # Or its own error.
        warn_at(catalogue.NOT_REWRITTEN, f"Rewriting it raised {error!r}.", filename)
        raise NotRewritten(code) from None


class NotRewritten(Exception):
    """Carries the plain code, which must not be cached, so that every run warns."""


def compile_legacy(source: Any, filename: str, prelude: str = "") -> CodeType:
    """Give a module's code, rewritten if that can be done."""
    try:
        return compile_rewritten(source, filename, prelude)
    except NotRewritten as plain:
        return plain.args[0]  # type: ignore[no-any-return]


@cache
def rewriter_version() -> int:
    """Give a number that changes with the code that rewrites."""
    files = (os.stat(os.path.join(os.path.dirname(__file__), name)) for name in _SHAPE_THE_CODE)
    return hash(tuple((file.st_mtime_ns, file.st_size) for file in files)) % 2**32


def _cached_code(loader: SourceFileLoader, path: str) -> CodeType:
    cache_path = cache_from_source(path, optimization=f"numpy1o{sys.flags.optimize}")
    status = os.stat(path)
    stamp = ascii((rewriter_version(), status.st_mtime_ns, status.st_size, path, is_included(path)))
    header = MAGIC_NUMBER + stamp.encode()
    try:
        data = loader.get_data(cache_path)
        if data.startswith(header):
            return marshal.loads(memoryview(data)[len(header) :])  # type: ignore[no-any-return]
    except (OSError, EOFError, TypeError, ValueError):
        pass
    try:
        code = compile_rewritten(loader.get_data(path), path)
    except NotRewritten as plain:
        return plain.args[0]  # type: ignore[no-any-return]
    if not sys.dont_write_bytecode:
        loader.set_data(cache_path, header + marshal.dumps(code))
    return code


def rewrite_imports() -> None:
    """Change the loader itself, since configs and scenarios are often loaded by their paths."""
    get_plain_code = SourceFileLoader.get_code

    def get_code(self: SourceFileLoader, fullname: str) -> CodeType | None:
        path = os.fspath(self.path)
        # Another tool's subclass may have its own way to compile.
        if type(self) is SourceFileLoader and is_legacy(path):
            try:
                return _cached_code(self, path)
            except (SyntaxError, ValueError, RecursionError):
                pass  # Python now raises the same error, with none of our frames.
        return get_plain_code(self, fullname)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
