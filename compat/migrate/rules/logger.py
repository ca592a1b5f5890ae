"""``logger.set_level(n)`` becomes ``logger.min_level = n``."""

from __future__ import annotations

import ast

from ..plan import Plan, Stage

STAGE = Stage.NAMES


def fix(plan: Plan) -> None:
    """Rewrite the calls that are statements."""
    edit = plan.edit
    for call in plan.project.symbols.calls("gym.logger.set_level", "gym.logger.setLevel"):
        is_statement = isinstance(plan.project.parent(call), ast.Expr)
        if is_statement and isinstance(call.func, ast.Attribute) and len(call.args) == 1:
            opening = edit.sub(call, rf"{call.func.attr}\s*\(\s*", "min_level = ")
            plan.change([opening, edit.keep_only(call.args[0], call.args[0], call)[1]])
            plan.settled.add(call.func)
