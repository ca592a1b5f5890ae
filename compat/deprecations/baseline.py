"""The legacy uses that a project still allows: a count for each file, function and code.

It holds no line numbers or source text, so moving and reformatting code leaves it true.
"""

from __future__ import annotations

import ast
import json
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..files import atomic_write
from .formats import check_header, parse, read_bytes, refusal
from .report import Use

_FORMAT, _VERSION = "gym-compat baseline", 1
_REMEDY = "Restore it, or delete it and write it anew with --compat-update-baseline."
# Only a module's first importer is seen, and which that is depends on the tests that ran.
_ANYWHERE = "*"
_Span = tuple[int, int, str]


class Key(NamedTuple):
    """Where uses are counted."""

    file: str
    scope: str
    code: str


def group(uses: Iterable[Use], root: Path) -> dict[Key, list[Use]]:
    """Sort the uses in the project's own files under their keys, and leave out the rest."""
    groups: dict[Key, list[Use]] = defaultdict(list)
    spans: dict[Path, list[_Span]] = {}
    root = root.resolve()
    for use in uses:
        path = Path(use.file).resolve()
        if use.on_import:
            groups.setdefault(Key(_ANYWHERE, "<import>", use.code), [use])
        elif use.package is None and path.is_relative_to(root) and path.is_file():
            if path not in spans:
                spans[path] = _spans_in(path)
            around = (name for first, last, name in spans[path] if first <= use.line <= last)
            scope = ".".join(around) or "<module>"
            groups[Key(path.relative_to(root).as_posix(), scope, use.code)].append(use)
    return dict(groups)


def _spans_in(path: Path) -> list[_Span]:
    """List the lines of each function and class, outer ones first."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Old code has invalid escapes.
            tree = ast.parse(path.read_bytes())
    except (SyntaxError, ValueError, RecursionError):  # A doctest's or a notebook's file.
        return []
    return [
        (min(n.lineno for n in (node, *node.decorator_list)), node.end_lineno or 0, node.name)
        for node in ast.walk(tree)
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef))
    ]


def read(path: Path) -> dict[Key, int]:
    """Give the number of uses that a baseline allows under each key."""
    content = parse(read_bytes(path, _REMEDY), path, _REMEDY)
    check_header(content, path, _FORMAT, _VERSION, _REMEDY)
    try:
        allowed = {
            Key(file, scope, code): count
            for file, scopes in content["uses"].items()
            for scope, counts in scopes.items()
            for code, count in counts.items()
        }
    except (KeyError, AttributeError):
        raise refusal(path, f"is damaged: it has no table of uses. {_REMEDY}") from None
    for key, count in allowed.items():
        if type(count) is not int or count < 0:
            raise refusal(
                path, f"is damaged: {key.code} in {key.file} has the count {count!r}. {_REMEDY}"
            )
    return allowed


def write(path: Path, groups: Mapping[Key, list[Use]]) -> None:
    """Allow these uses and no others. The file is sorted, so that its diffs are small."""
    files: dict[str, Any] = {}
    for key in sorted(groups):
        files.setdefault(key.file, {}).setdefault(key.scope, {})[key.code] = len(groups[key])
    text = json.dumps({"format": _FORMAT, "version": _VERSION, "uses": files}, indent=2)
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(path, binary=True) as file:
        file.write(f"{text}\n".encode())
