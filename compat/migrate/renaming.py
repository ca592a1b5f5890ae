"""Move names from one module to another, in imports and wherever they are spelt out."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from typing import Any, Optional

from .analysis.symbols import Symbol
from .editor import Edit
from .plan import Plan
from .project import Project

# Gives the dotted name to use in place of one, which may be the same; None if there is none.
Successor = Callable[[str], Optional[str]]


def imports_of(project: Project, package: str) -> Iterator[tuple[Any, list[tuple[ast.alias, str]]]]:
    """Give each statement that imports from a package, and its names with their dotted forms."""
    for statement in project.index.imports:
        if isinstance(statement, ast.Import):
            names = [(alias, alias.name) for alias in statement.names]
        elif statement.level:
            continue
        else:
            names = [(alias, f"{statement.module}.{alias.name}") for alias in statement.names]
        if any(dotted.partition(".")[0] == package for _, dotted in names):
            yield statement, names


def root_of(project: Project, node: ast.expr) -> tuple[ast.expr, str]:
    """Give the start of a dotted name, which an import or an alias binds, and what that means."""
    dotted = project.symbols.dotted
    while isinstance(node, ast.Attribute) and dotted(node.value):
        node = node.value
    return node, dotted(node)


def respelt(plan: Plan, node: ast.expr, dotted: Symbol, successor: Successor) -> list[Edit]:
    """Spell a name anew, unless moving the import that it starts from is enough."""
    assert isinstance(dotted, str)
    root, start = root_of(plan.project, node)
    target, moved = successor(dotted), successor(start)
    assert target is not None
    if root is node or (moved and moved + dotted.removeprefix(start) == target):
        return []
    if isinstance(node, ast.Attribute) and moved:
        owner = moved + dotted.rpartition(".")[0].removeprefix(start)
        if target.startswith(f"{owner}.") and "." not in target[len(owner) + 1 :]:
            return [plan.edit.rename(node, target[len(owner) + 1 :])]
    return [plan.edit.replace(node, plan.spell(node, target))]


def moved_import(
    plan: Plan, statement: ast.Import | ast.ImportFrom, targets: dict[ast.alias, str | None]
) -> list[Edit]:
    """Import each name from its new place, under the name that it had. None drops it."""
    edit, wanted = plan.edit, [(alias, to) for alias, to in targets.items() if to]
    if not wanted:
        return [edit.delete(statement)]
    lines: dict[str, list[str]] = {}
    for alias, target in wanted:
        target = plan.importable(statement, target)
        bound = alias.asname or alias.name
        if isinstance(statement, ast.Import):
            start, name = "import", target
            bound = bound if target == alias.name else bound.partition(".")[0]
        else:
            module, _, name = target.rpartition(".")
            start = f"from {module} import"
        lines.setdefault(start, []).append(name if name == bound else f"{name} as {bound}")
    old = [alias.name + f" as {alias.asname}" * bool(alias.asname) for alias in statement.names]
    first, *others = lines
    if isinstance(statement, ast.ImportFrom) and not others and lines[first] == old:
        is_same = first == f"from {statement.module} import"
        return [] if is_same else [edit.sub(statement, r"(?<=from\s)\s*[\w.]+", first.split()[1])]
    if "#" in edit.text(statement):
        edit.problems.append(
            (statement, "This import must be split, which would lose its comments.")
        )
    margin = edit.margin(statement)
    gap = "; " if margin is None else f"\n{margin}"
    return [
        edit.replace(statement, gap.join(f"{s} {', '.join(names)}" for s, names in lines.items()))
    ]
