"""Reach the code that other tools compile for themselves, and give numba the code as written."""

from __future__ import annotations

from collections.abc import Iterator
from types import CodeType
from typing import Any

from ..hooks import after_import
from .importing import GLOBAL_NAME, compile_legacy, rewriter_version
from .main_script import note_as_compiled
from .selection import is_legacy

# These call the builtin `compile` on a user's file. Spawned workers get their main script by runpy.
_RUNNERS = ("runpy", "coverage.execfile", "IPython.utils.py3compat")


def rewrite_what_tools_run() -> None:
    """Change each tool once something else imports it."""
    for name in _RUNNERS:
        after_import(name, _shadow_compile)
    after_import("bdb", _serve_pdb)
    after_import("_pytest.assertion.rewrite", _serve_pytest)
    after_import("IPython.core.interactiveshell", _serve_ipython)
    after_import("numba.core.bytecode", _serve_numba)


def compile_file(source: Any, filename: Any, mode: str, *flags: Any, **options: Any) -> Any:
    """Do as ``compile`` does, but rewrite a legacy file."""
    if mode != "exec" or not str(filename).endswith(".py") or not is_legacy(str(filename)):
        return compile(source, filename, mode, *flags, **{"dont_inherit": True, **options})
    note_as_compiled(str(filename))
    return compile_legacy(source, str(filename))


def _shadow_compile(module: Any) -> None:
    module.compile = compile_file


def _serve_pdb(bdb: Any) -> None:
    """pdb starts a script with a statement that calls ``compile``."""
    ours = f"exec(__import__('sys').modules[{__name__!r}].compile_file("

    def compile_statement(source: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(source, str) and source.startswith("exec(compile("):
            source = ours + source.removeprefix("exec(compile(")
        return compile(source, *args, **{"dont_inherit": True, **kwargs})

    bdb.compile = compile_statement


def _serve_pytest(rewrite: Any) -> None:
    """pytest rewrites the assertions first. Its cache for plain runs must stay plain."""
    _shadow_compile(rewrite)
    rewrite.PYC_TAIL = f".numpy1-{rewriter_version():x}{rewrite.PYC_TAIL}"


def _serve_ipython(module: Any) -> None:
    transform = module.InteractiveShell.transform_ast
    imports: list[Any] = []

    def transform_ast(shell: Any, tree: Any) -> Any:
        from .rewriting import rewritten

        return rewritten(transform(shell, tree), f"cell {shell.execution_count}", imports)

    module.InteractiveShell.transform_ast = transform_ast


def _serve_numba(bytecode: Any) -> None:
    """numba compiles from bytecode, with rules for arithmetic that are its own."""
    get_code = bytecode.get_code_object
    bytecode.get_code_object = lambda function: _as_written(get_code(function))


def _as_written(code: CodeType | None) -> CodeType | None:
    import linecache

    if code is None or not any(GLOBAL_NAME in inner.co_names for inner in _within(code)):
        return code
    source = "".join(linecache.getlines(code.co_filename))
    module = compile(source, code.co_filename, "exec", dont_inherit=True)
    alike = [inner for inner in _within(module) if _outline(inner) == _outline(code)]
    return alike[0] if len(alike) == 1 else code


def _outline(code: CodeType) -> object:
    return code.co_name, code.co_firstlineno, code.co_varnames[: code.co_argcount], code.co_freevars


def _within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _within(constant)
