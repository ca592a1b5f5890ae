"""Two forms that NumPy 2 refuses are spelt out, at the lines where a run showed them.

They are a list that is used as an index, and a one-element array that is used as a number. Only
``migrate`` can see them.
"""

from __future__ import annotations

import ast

from ...restored.arithmetic.conversions import ONE_ELEMENT
from ...restored.arithmetic.indexing import LIST_AS_INDEX
from ..plan import Plan, Stage
from ..project import Project

STAGE = Stage.LIBRARIES


def fix(plan: Plan) -> None:
    """Take the number out of a one-element array, and make a tuple of a list of indexes."""
    project, edit, observed = plan.project, plan.edit, plan.settings.observed
    seen = observed.files_with("arithmetic") if observed else ()
    for source in (source for source in project.index.sources if source.path in seen):
        nodes = list(ast.walk(source.tree))
        numbers = {call.args[0]: call for call in nodes if _is_a_conversion(project, call)}  # type: ignore[attr-defined]
        converting = set(map(project.index.statement_of, numbers))
        numbers |= {s.value: s for s in nodes if _fills_an_element(s) and s not in converting}  # type: ignore[attr-defined]
        for number, user in numbers.items():
            if [ONE_ELEMENT] in project.seen(user, "arithmetic"):
                opening = plan.spell(user, "numpy.asarray") + "("
                plan.alone += edit.wrap(number, opening, ").item()")
        by_name = [n for n in nodes if isinstance(n, ast.Subscript) and type(n.slice) is ast.Name]
        listed = [node for node in by_name if [LIST_AS_INDEX] in project.seen(node, "arithmetic")]
        for node in listed:
            if sum(other.lineno == node.lineno for other in listed) == 1:
                plan.alone += edit.wrap(node.slice, "tuple(", ")")


def _is_a_conversion(project: Project, node: ast.AST) -> bool:
    if not isinstance(node, ast.Call) or len(node.args) != 1:
        return False
    name = project.envs.outside_name(node)
    takes_one = name.removeprefix("numpy.") in ("float", "int") or name.startswith("math.")
    return takes_one and not isinstance(node.args[0], (ast.Constant, ast.Starred, ast.GeneratorExp))


def _fills_an_element(node: ast.AST) -> bool:
    targets = node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", None)]
    return isinstance(node, (ast.Assign, ast.AugAssign)) and isinstance(targets[0], ast.Subscript)
