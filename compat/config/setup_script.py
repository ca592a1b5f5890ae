"""The requirements that a ``setup.py`` spells out. It is parsed, and never run."""

from __future__ import annotations

import ast
import re
import symtable
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress


def requirements_in(text: str) -> Iterator[tuple[str, bool]]:
    """Give each string, and whether it ends up in ``install_requires``."""
    tree = _parsed(text)
    values: dict[str, list[ast.AST]] = defaultdict(list)
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign):
            for target in node.targets:
                values[_key(target)].append(node.value)
        elif isinstance(node, (ast.AugAssign, ast.AnnAssign)) and node.value:
            values[_key(node.target)].append(node.value)
        elif isinstance(node, ast.keyword):
            values[repr(node.arg)].append(node.value)
        elif isinstance(node, ast.Dict):
            for key, value in zip(node.keys, node.values):
                values[_key(key)].append(value)
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("append", "extend"):
            values[_key(node.func.value)] += node.args  # type: ignore[attr-defined]

    needed: set[ast.AST] = set()
    waiting = list(values[repr("install_requires")])
    while waiting:
        if (node := waiting.pop()) not in needed:
            needed.add(node)
            if isinstance(node, (ast.Name, ast.Subscript)):
                waiting += values.pop(_key(node), [])
            elif isinstance(node, (ast.List, ast.Tuple, ast.Set, ast.BinOp, ast.Starred)):
                waiting += ast.iter_child_nodes(node)
    strings = [n for n in ast.walk(tree) if isinstance(n, ast.Constant)]
    for node in sorted(strings, key=lambda node: (node.lineno, node.col_offset)):
        if isinstance(node.value, str):
            yield node.value, node in needed


def _parsed(text: str) -> ast.AST:
    """Raise RecursionError for code that is nested too deeply, however Python says so."""
    # Python 2's print is the usual reason why an old one cannot be parsed.
    text = re.sub(r"(?m)^([ \t]*)print[ \t]+[^(\s].*", r"\1pass", text)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Old escapes in strings are not our business.
            with suppress(SyntaxError):  # It checks the depth, where older `ast` would crash.
                symtable.symtable(text, "setup.py", "exec")
            return ast.parse(text)
    except MemoryError:  # The parser's own stack is full.
        raise RecursionError from None
    except SyntaxError as error:
        raise (RecursionError if error.msg.startswith("too many") else ValueError)(error) from None


def _key(node: ast.AST | None) -> str:
    """Name a variable by itself, and a keyword or a dict's entry by its quoted key."""
    node = node.slice if isinstance(node, ast.Subscript) else node
    return repr(node.value) if isinstance(node, ast.Constant) else getattr(node, "id", "")
