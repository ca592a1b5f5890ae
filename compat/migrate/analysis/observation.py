"""What a run of the old code showed, by the places in its source."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from .scopes import FUNCTIONS, Index

Site = tuple[str, int]


class Observation:
    """The facts that ``proof.tracer`` noted, for the project whose top is ``root``."""

    def __init__(self, root: Path, runs: Iterable[Mapping[str, set[Any]]]) -> None:
        self.root = root
        self.lines: dict[Path, set[int]] = defaultdict(set)
        self._facts: dict[tuple[str, Path, int], list[Any]] = defaultdict(list)
        for facts in runs:
            for file, line in facts["line"]:
                self.lines[root / file].add(line)
            for kind in ("call", "made", "seeded", "draw", "arithmetic", "no bits"):
                for (file, line), *rest in facts[kind]:
                    self._facts[kind, root / file, line].append(rest)

    def at(self, index: Index, node: Any, kind: str) -> list[Any]:
        """Give the facts of one kind on a node's lines."""
        path = index.source_of(node).path
        rows = range(node.lineno, node.end_lineno + 1)
        return [fact for row in rows for fact in self._facts.get((kind, path, row), ())]

    def files_with(self, kind: str) -> set[Path]:
        """Give the files that have a fact of some kind."""
        return {path for its_kind, path, _ in self._facts if its_kind == kind}

    def is_at(self, index: Index, node: Any, site: Site | None) -> bool:
        """Say whether a site is on a node's lines."""
        if site is None or not node.lineno <= site[1] <= node.end_lineno:
            return False
        return index.source_of(node).path == self.root / site[0]

    def ran(self, index: Index, node: ast.AST) -> bool:
        """Say whether the statement around a node ran."""
        return has_run(index.statement_of(node), self.lines.get(index.source_of(node).path, ()))


def own_lines(statement: Any) -> range:
    """Give a statement's lines, without those of the statements within it."""
    last = statement.body[0].lineno - 1 if hasattr(statement, "body") else statement.end_lineno
    return range(statement.lineno, max(last, statement.lineno) + 1)


def has_run(statement: ast.stmt, lines: Container[int]) -> bool:
    """Say whether a statement ran. To define a function or a class is not to run it."""
    parts = list(_bodies(statement)) or [statement]
    return any(row in lines for part in parts for row in own_lines(part))


def _bodies(statement: ast.stmt) -> Iterator[ast.stmt]:
    if isinstance(statement, FUNCTIONS):
        yield from statement.body
    elif isinstance(statement, ast.ClassDef):
        for member in statement.body:
            yield from _bodies(member)
