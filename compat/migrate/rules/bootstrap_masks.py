"""A ``done`` that masks a bootstrap is pointed out, since ``terminated`` is what belongs there.

This is only a note, and does not prevent the rewrite.
"""

from __future__ import annotations

import ast
import re

from ..analysis.scopes import is_constant, last_name
from ..plan import Plan, Stage

STAGE = Stage.CLASSES

_DONE = re.compile(r"(\w+_)?dones?(_\w+)?")
_DISCOUNT = re.compile(r"gamma|discount", re.IGNORECASE)
_NOTE = (
    "This looks like a bootstrap mask. `done` is also true at a time limit, as before; "
    "`terminated` would be right here, and would change what is learnt."
)


def fix(plan: Plan) -> None:
    """Note the masks in programs whose steps are rewritten."""
    project = plan.project
    steps = plan.uses("step") if project.release.four_value_step else []
    names = [
        n for n in project.index.variables if isinstance(n, ast.Name) and _DONE.fullmatch(n.id)
    ]
    fields = [
        n
        for name, nodes in project.index.attributes.items()
        if _DONE.fullmatch(name)
        for n in nodes
    ]
    for node in (*names, *fields):
        if not isinstance(getattr(node, "ctx", None), ast.Store) and _is_a_mask(plan, node):
            near = (use for use in steps if project.calls.are_connected(use.node, node))
            if step := next(near, None):
                plan.note(node, _NOTE, step.origins)


def _is_a_mask(plan: Plan, done: ast.expr) -> bool:
    below: ast.AST = done
    for node in plan.project.index.ancestors(done):
        if isinstance(node, ast.BinOp):
            is_from_one = is_constant(node.left, 1) or is_constant(node.left, 1.0)
            if isinstance(node.op, ast.Sub) and is_from_one:
                return True
            if isinstance(node.op, ast.Mult) and _has_a_discount(node):
                return True
        if isinstance(node, (ast.If, ast.IfExp)) and node.test is below:
            return _has_a_discount(node)
        if isinstance(node, ast.stmt):
            return False
        below = node
    return False


def _has_a_discount(node: ast.AST) -> bool:
    return any(_DISCOUNT.search(last_name(part)) for part in ast.walk(node))
