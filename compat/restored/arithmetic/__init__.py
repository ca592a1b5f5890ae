"""NumPy 1's arithmetic for legacy modules, which are rewritten as they are compiled.

Every child process loads this, so it imports neither NumPy nor ``ast`` until a module needs them.
"""

from __future__ import annotations

import sys
from contextvars import Context
from functools import cache
from typing import Any

from ...config.arithmetic import NamedPackages
from ..hooks import after_import
from . import importing, main_script, selection, tools


def start(named: NamedPackages) -> None:
    """Rewrite the legacy modules that load from now on, and print NumPy's scalars as it did."""
    selection.included.update(named.included)
    selection.excluded.update(named.excluded)
    _add_hooks()


@cache
def _add_hooks() -> None:
    importing.rewrite_imports()
    tools.rewrite_what_tools_run()
    if not hasattr(sys.modules["__main__"], "__file__"):
        main_script.rewrite_at_start()
    after_import("numpy", _print_bare_scalars)


def _print_bare_scalars(numpy: Any) -> None:
    if numpy.get_printoptions()["legacy"] is not False:
        return
    numpy.set_printoptions(legacy="1.25")
    # From NumPy 2.1 the options belong to a context. New threads and cells get its default.
    if options := getattr(sys.modules.get("numpy._core.printoptions"), "format_options", None):
        Context().run(options.get)["legacy"] = options.get()["legacy"]
