"""``reset()`` gives ``obs, info``, so its callers take the first.

``return_info`` is removed. The rule leaves custom arguments that reach the env through wrappers.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ...deprecations import catalogue
from ..analysis.origins import Use, is_behind_wrappers
from ..analysis.scopes import is_constant, is_name, keyword
from ..editor import Edit
from ..plan import Plan, Stage
from ..project import Finding, Project
from ._unpacking import fresh_name

STAGE = Stage.CALLERS

_STANDARD = {"seed", "options", "return_info", None}


def find(project: Project) -> Iterator[Finding]:
    """Find the resets whose result is used."""
    for use in project.uses("reset") if project.release.bare_reset else ():
        if use.call and keyword(use.call, "return_info"):
            yield Finding(use.node, catalogue.RETURN_INFO)
        elif project.is_result_used(use) and not project.is_modern(use.node):
            yield Finding(use.node, catalogue.BARE_RESET)


def fix(plan: Plan) -> None:
    """Rewrite each reset's result, and drop ``return_info``."""
    for use in plan.uses("reset") if plan.project.release.bare_reset else ():
        if use.call:
            _check_arguments(plan, use, use.call)
            _rewrite(plan, use, use.call)


def is_handed_on(project: Project, call: ast.AST) -> bool:
    """Say whether a reset is returned by a ``reset`` method, which wants the pair."""
    return isinstance(project.parent(call), ast.Return) and bool(
        project.method_around(call, "reset")
    )


def info_name(project: Project, call: ast.Call) -> str | None:
    """Give the name for an inner reset's ``info``, if the ``reset`` method around can return it."""
    statement = project.parent(call)
    method = project.index.function_of(call)
    if not project.method_around(call, "reset") or not _is_plain_assignment(statement):
        return None
    is_sole = len(project.uses_within(method, "reset")) == 1 and statement in method.body
    returns = project.index.scopes[method].returns
    is_first = all(node.lineno > call.lineno for node in returns)
    asks = keyword(call, "return_info")
    return fresh_name(project, call, "info") if is_sole and is_first and not asks else None


def _is_plain_assignment(statement: ast.AST) -> bool:
    if not isinstance(statement, ast.Assign) or len(statement.targets) != 1:
        return False
    return isinstance(statement.targets[0], (ast.Name, ast.Attribute, ast.Subscript))


def _check_arguments(plan: Plan, use: Use, call: ast.Call) -> None:
    is_plain = all(isinstance(given, ast.Starred) for given in use.arguments)
    if is_plain and {given.arg for given in call.keywords} <= _STANDARD:
        return
    plan.forbid_boundary(use.origins, call, "reset() is given arguments of the env's own")
    reaches_a_method = use.above and use.above.method("reset", inherited=True)
    if any(map(is_behind_wrappers, use.origins)) and not reaches_a_method:
        plan.leave(call, "Gymnasium's wrappers hand on only `seed` and `options` to reset().")


def _rewrite(plan: Plan, use: Use, call: ast.Call) -> None:
    project, parent = plan.project, plan.project.parent(call)
    asked = keyword(call, "return_info")
    edits = [plan.edit.remove(call, asked)] if asked else []
    is_unused = isinstance(parent, ast.Expr)
    above = use.above
    inherits_one = above and (above.is_wrapper or above.method("reset", inherited=True))
    if above and not inherits_one and not (plan.settings.target and above.extends_built_in):
        if not is_unused:
            plan.leave(call, "The result of gym.Env.reset() is used, and it gave None.")
    elif is_unused or (asked and is_constant(asked.value, True)):
        if asked and is_handed_on(project, call):
            plan.leave(call, "This reset() returns a pair, which may or may not be `obs, info`.")
    elif is_handed_on(project, call):
        plan.change([], use)
    elif asked and not is_constant(asked.value, False):
        plan.keep_old(use.origins, call, "Whether reset() gives a pair is computed.")
    elif (
        keyword(call, None)
        and project.release.reset_takes_seed
        and not project.method_around(call, "reset")
    ):
        plan.keep_old(use.origins, call, "These keywords may ask reset() for a pair.")
    else:
        edits += first_of_pair(plan, call, info_name(project, call))
    if edits:
        plan.change(edits, use)


def first_of_pair(plan: Plan, call: ast.Call, second: str | None = None) -> list[Edit]:
    """Make a call's user take the first of the two values that it now gives."""
    project, statement = plan.project, plan.project.parent(call)
    if isinstance(statement, ast.Assign) and _is_plain_assignment(statement):
        target = statement.targets[0]
        variable, source = project.index.scope_of(call).lookup("_"), project.index.source_of(call)
        is_read = variable.loads if variable else source in project.reading_an_unbound_underscore
        if second or not (is_read or is_name(target, "_")):
            return [plan.edit.after(target, f", {second or '_'}")]
    return [plan.edit.after(call, "[0]")]
