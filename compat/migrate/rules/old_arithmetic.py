"""Two forms that NumPy 2 refuses are spelt out, at the lines where a run showed them."""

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
        for call in (node for node in nodes if _is_a_conversion(project, node)):
            assert isinstance(call, ast.Call)
            if [ONE_ELEMENT] in project.seen(call, "arithmetic"):
                opening = plan.spell(call, "numpy.asarray") + "("
                plan.alone += edit.wrap(call.args[0], opening, ").item()")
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
