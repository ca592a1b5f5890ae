"""Turn a fault of our own into an error that names the user's file."""

from __future__ import annotations

import ast
import gc
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ..errors import CompatError, CompatRuntimeError
from .files.source import Source


@contextmanager
def analysing(sources: Sequence[Source]) -> Iterator[None]:
    """Analyse some files in a block, with no garbage collection, as their trees stay in use."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    except CompatError:
        raise
    except Exception as error:
        frame, line = [*traceback.walk_tb(error.__traceback__)][-1]
        if isinstance(error, RecursionError):
            cause, remedy = "Its code is nested too deeply", "Simplify it"
        else:
            cause = f"This is a fault in gym-compat ({error!r} in {frame.f_code.co_name}:{line})"
            remedy = "Please report it"
        raise CompatRuntimeError(
            f"{_place_of(error, sources)} could not be analysed, so no file was changed. {cause}. "
            f"{remedy}, or move that file out of the project for now."
        ) from error
    finally:
        if was_on:
            gc.enable()


def _place_of(error: Exception, sources: Sequence[Source]) -> str:
    """Give the place of the node that the innermost function was working on."""
    homes = {node: source for source in sources for node in ast.walk(source.tree)}
    for frame, _ in reversed([*traceback.walk_tb(error.__traceback__)]):
        for value in frame.f_locals.values():
            node = value if isinstance(value, ast.AST) else getattr(value, "node", None)
            if isinstance(node, (ast.expr, ast.stmt)) and node in homes:
                return str(homes[node].place(node.lineno, node.col_offset))
    return sources[0].shown if len(sources) == 1 else "The project"
