"""Code is left if Gymnasium would refuse its time limit, or would report another.

That is a limit which is visibly not an integer, or a read of ``spec.max_episode_steps`` after
``_max_episode_steps`` was set.
"""

from __future__ import annotations

import ast

from ..analysis.calls import default_of
from ..analysis.scopes import FUNCTIONS, argument, is_a_float, is_constant, keyword, last_name
from ..plan import Plan, Stage
from ..project import Project

STAGE = Stage.OBJECTIONS


def fix(plan: Plan) -> None:
    """Object to limits that may be no int, and to a spec that is read once a limit is changed."""
    project = plan.project
    for call in project.envs.registrations:
        for given in filter(
            None, (keyword(call, n) for n in ("max_episode_steps", "timestep_limit"))
        ):
            if any(map(is_a_float, _values(project, given.value))):
                plan.leave(given, "Gymnasium's time limit must be an int.")
    for name, node in project.symbols.under("gym"):
        wrapped = project.index.call_of(node) if name.endswith(".TimeLimit") else None
        limit = wrapped and argument(wrapped, 1, "max_episode_steps")
        values = _values(project, limit) if limit else []
        may_be_none = any(is_constant(v, None) for v in values) and not _is_tested(project, node)
        if may_be_none or any(map(is_a_float, values)):
            plan.leave(node, "Gymnasium's time limit must be an int.")
    changed = plan.by_circuit(
        use for use in plan.uses("_max_episode_steps") if not isinstance(use.node.ctx, ast.Load)
    )
    for circuit, uses in plan.by_circuit(plan.uses("spec")).items():
        for field in (project.parent(use.node) for use in uses):
            if circuit in changed and last_name(field) == "max_episode_steps":
                plan.leave(field, "In gym this did not follow `_max_episode_steps`.")


def _values(project: Project, node: ast.expr) -> list[ast.expr]:
    """Give what an expression is seen to be, through an assignment or a parameter."""
    value = project.index.sole_value(node)
    found = [value]
    for arg in project.index.reaching(value) if isinstance(value, ast.Name) else ():
        if isinstance(arg, ast.arg) and isinstance(function := project.parent(arg), FUNCTIONS):
            callers = project.calls.callers(function)
            given = [project.calls.given(call, function, arg) for call in callers]
            found += filter(None, given or [default_of(function, arg)])
    return list(map(project.index.sole_value, found))


def _is_tested(project: Project, node: ast.AST) -> bool:
    """Say whether a wrapper is only added under some condition, as ``if limit is not None``."""
    return any(isinstance(up, (ast.If, ast.IfExp)) for up in project.index.ancestors(node))
