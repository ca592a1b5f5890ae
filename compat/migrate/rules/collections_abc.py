"""``collections.Iterable`` becomes ``collections.abc.Iterable``."""

from __future__ import annotations

import ast
import collections.abc
from collections.abc import Iterator

from ...deprecations import catalogue
from ..plan import Plan, Stage
from ..project import Finding, Project
from ..renaming import imports_of, moved_import

STAGE = Stage.LIBRARIES

_MOVED = {f"collections.{name}" for name in collections.abc.__all__}


def find(project: Project) -> Iterator[Finding]:
    """Find the classes, on the module or imported from it."""
    for statement, names in imports_of(project, "collections"):
        if any(name in _MOVED for _, name in names):
            yield Finding(statement, catalogue.COLLECTIONS_ABC)
    for name, node in project.symbols.under("collections"):
        if name in _MOVED and isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
            yield Finding(node, catalogue.COLLECTIONS_ABC)


def fix(plan: Plan) -> None:
    """Take each from its new module."""
    for finding in find(plan.project):
        node = finding.node
        if isinstance(node, ast.Attribute):
            spelt = plan.spell(node, f"collections.abc.{node.attr}")
            plan.change_alone(finding, [plan.edit.replace(node, spelt)])
        elif isinstance(node, ast.ImportFrom):
            targets: dict[ast.alias, str | None] = {a: _home(a.name) for a in node.names}
            plan.change_alone(finding, moved_import(plan, node, targets))


def _home(name: str) -> str:
    return f"collections.abc.{name}" if f"collections.{name}" in _MOVED else f"collections.{name}"
