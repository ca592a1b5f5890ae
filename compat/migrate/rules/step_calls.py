"""``step()`` is unpacked into five values, and ``done`` becomes ``terminated or truncated``.

If your env's ``done`` may be an integer or an array, the order is ``truncated or terminated``,
which preserves that value. A result that is stored without being unpacked needs a target, with
which a small function ``with_done`` is added to the file.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from ...deprecations import catalogue
from ..analysis.origins import Kind, Use, cores
from ..analysis.scopes import last_name
from ..gym_ids import is_gyms_own
from ..plan import Plan, Remark, Stage
from ..project import Finding, Project
from ._unpacking import (
    count_of,
    ends_with_bools,
    fresh_name,
    is_kept_whole,
    is_passed_through,
    is_unread,
    split_done,
    targets_of,
)
from .truncation_key import KEY

STAGE = Stage.CALLERS

_WITH_DONE = """\
def {name}(step):
    obs, reward, terminated, truncated, info = step{key}
    return obs, reward, terminated or truncated, info"""
_RESTORES_KEY = f'\n    if truncated:\n        info["{KEY}"] = not terminated'
_TAKE_MANY = {"all", "any", "sum", "len", "zip", "list", "enumerate", "max", "min"}


def find(project: Project) -> Iterator[Finding]:
    """Find the steps whose result is taken for four values."""
    if not project.release.four_value_step:
        return
    for use in project.uses("step"):
        if project.is_result_used(use) and not project.is_modern(use.node):
            yield Finding(use.node, catalogue.FOUR_VALUE_STEP)
    for node in _unproven(project):
        yield Finding(node, catalogue.FOUR_VALUE_STEP, "It is taken for an env by its name.")


def _unproven(project: Project) -> Iterator[ast.Attribute]:
    """Give the four-value steps of a parameter named as an env, which no caller is seen to fill."""
    index = project.index
    for node in index.attributes.get("step", ()):
        if not re.fullmatch(r"(\w+_)?env", last_name(node.value)):
            continue
        if (
            project.envs.origins_at(node.value)
            or count_of(targets_of(project, index.call_of(node))) != 4
        ):
            continue
        if project.calls.is_never_given(node.value):
            yield node


def fix(plan: Plan) -> None:
    """Rewrite each step's result, or ask for a boundary."""
    project = plan.project
    if not project.release.four_value_step:
        return
    for use in plan.uses("step"):
        if use.call:
            if len(use.arguments) + len(use.call.keywords) > 1:
                plan.forbid_boundary(use.origins, use.node, "step() is given more than an action")
            _rewrite(plan, use, use.call)
    for node in _unproven(project):
        why = "No env is seen to arrive here. Whoever calls this must still give a four-value env."
        plan.unresolved.append(Remark(node, why))


def _rewrite(plan: Plan, use: Use, call: ast.Call) -> None:
    project, parent = plan.project, plan.project.parent(call)
    targets = targets_of(project, call) or []
    count, index = count_of(targets), _index(parent)
    starred = [n for n, target in enumerate(targets) if isinstance(target, ast.Starred)]
    ignores_rest = starred == [len(targets) - 1] and is_unread(project, targets[-1])
    if isinstance(parent, ast.Expr) or index in ("0", "1", "-1", ":2", "0:2", ":1"):
        return
    if count == 5:
        plan.leave(
            call, f"Five values are unpacked, so this is not for {project.release}. See --gym."
        )
    elif is_kept_whole(project, call) or (
        isinstance(parent, ast.Return) and project.method_around(call, "step")
    ):
        plan.change([], use)
    elif index == "3" and isinstance(parent, ast.Subscript):
        plan.change([plan.edit.replace(parent.slice, "4")], use)
    elif count == 4 or (ignores_rest and len(targets) == 4):
        _split(plan, use, targets[2])
    elif ignores_rest and len(targets) < 4:
        return
    elif plan.settings.target:
        name = fresh_name(project, project.index.source_of(call).tree.body[0], "with_done")
        code = _WITH_DONE.format(name=name, key=_RESTORES_KEY * project.release.truncation_key)
        plan.define(call, code, name)
        plan.change(plan.edit.wrap(call, f"{name}(", ")"), use)
    else:
        plan.keep_old(use.origins, use.node, "The result of step() is not unpacked on the spot.")


def _index(node: ast.AST) -> str | None:
    return ast.unparse(node.slice) if isinstance(node, ast.Subscript) else None


def _split(plan: Plan, use: Use, done: ast.expr) -> None:
    project = plan.project
    reads = project.index.reached(done) if isinstance(done, ast.Name) else []
    is_strange = any(
        core.kind is Kind.FOREIGN or (core.is_outside and not is_gyms_own(core.id or ""))
        for core in cores(use.origins)
    )
    if is_strange and any(_is_taken_for_many(project, read) for read in reads):
        plan.keep_old(use.origins, use.node, "This `done` seems to hold a flag for each agent.")
    is_needed = not reads or not all(is_passed_through(project, read) for read in reads)
    # `or` gives its last operand as it is, without asking an array for its truth.
    joined = "{0} or {1}" if ends_with_bools(project, use.origins) else "{1} or {0}"
    split_done(plan, use, done, ("terminated", "truncated"), joined, is_needed)


def _is_taken_for_many(project: Project, read: ast.expr) -> bool:
    parent = project.parent(read)
    if isinstance(parent, ast.Call):
        return last_name(parent.func) in _TAKE_MANY
    return isinstance(parent, (ast.Subscript, ast.Attribute, ast.For, ast.comprehension))
