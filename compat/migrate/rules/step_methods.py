"""An env's or a wrapper's ``step`` returns five values.

An ``info`` that is not a dict becomes one. The rule leaves a ``done`` for each agent.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ...deprecations import catalogue
from ..analysis.classes import Class
from ..analysis.origins import cores, layers
from ..analysis.scopes import Function, is_constant
from ..editor import Edit
from ..plan import Plan, Stage
from ..project import Finding, Project
from ._unpacking import (
    ends_with_bools,
    fresh_name,
    is_kept_whole,
    is_passed_through,
    is_unread,
    step_flags,
    targets_of,
)
from .truncation_key import KEY, sets_the_key

STAGE = Stage.CLASSES

_MANY = (ast.List, ast.ListComp, ast.Dict, ast.DictComp, ast.Tuple)
_NO_DICT = (ast.Constant, ast.JoinedStr, ast.List, ast.ListComp, ast.Set, ast.SetComp)


def find(project: Project) -> Iterator[Finding]:
    """Find the methods that return four values."""
    for _, method in project.methods("step") if project.release.four_value_step else ():
        results = (node.value for node in project.index.scopes[method].returns)
        if any(isinstance(result, ast.Tuple) and len(result.elts) == 4 for result in results):
            yield Finding(method, catalogue.FOUR_VALUE_STEP)


def fix(plan: Plan) -> None:
    """Give each return its fifth value."""
    project = plan.project
    for cls, method in project.methods("step") if project.release.four_value_step else ():
        handed_on = {use.call for use in project.uses_within(method, "step")}
        results = []
        for statement in project.index.scopes[method].returns:
            result = statement.value
            named = result and project.index.sole_value(result)
            if named in handed_on and is_kept_whole(project, named):
                continue
            if isinstance(result, ast.Tuple) and _has_four(result):
                results.append(result)
            elif isinstance(result, ast.Tuple):
                why = f"step() does not return four values, as in {project.release}. See --gym."
                plan.leave(statement, why)
            elif result and result not in handed_on and not is_constant(result, None):
                plan.change(_unpack_first(plan, statement))
                _check_named_tuple(plan, cls, result)
        has_inner = cls.is_wrapper or cls.is_proxy or cls.extends_built_in
        flags = step_flags(project, method) if has_inner else []
        for result in results:
            plan.change(_split_flag(plan, cls, result.elts[2], flags))
            _mend_info(plan, cls, result.elts[3])
        dones = [result.elts[2] for result in results]
        unsure = [done for done in dones if _needs_truncated(project, done)]
        if (
            flags
            and not sets_the_key(project, method)
            and any(not _follows(project, flags, done) for done in unsure)
        ):
            line = f"{fresh_name(project, method.body[0], 'truncated')} = False"
            plan.change([plan.edit.add_at_top(method, [line])])
        _mend_annotation(plan, method)


def _has_four(result: ast.Tuple) -> bool:
    return len(result.elts) == 4 and not any(isinstance(part, ast.Starred) for part in result.elts)


def _unpack_first(plan: Plan, statement: ast.Return) -> list[Edit]:
    names = [fresh_name(plan.project, statement, n) for n in ("obs", "reward", "done", "info")]
    returned = ", ".join([*names[:3], "False", names[3]])
    return [
        plan.edit.sub(statement, "return", f"{', '.join(names)} ="),
        plan.edit.add_after(statement, f"return {returned}"),
    ]


def _check_named_tuple(plan: Plan, cls: Class, result: ast.expr) -> None:
    calls, made = plan.project.calls, plan.project.index.sole_value(result)
    if isinstance(made, ast.Call) and (calls.named_class(made.func) or not calls.callees(made)):
        origins = plan.project.envs.origins.values()
        alike = (o for o in origins if any(layer.cls in cls.kin for layer in layers([o])))
        plan.forbid_boundary(alike, result, "it would give a plain tuple for what step() returns")


def _needs_truncated(project: Project, done: ast.expr) -> bool:
    has_effects = any(isinstance(node, (ast.Call, ast.NamedExpr)) for node in ast.walk(done))
    return not (isinstance(done, ast.Constant) or has_effects or is_passed_through(project, done))


def _follows(project: Project, flags: list[ast.expr], done: ast.expr) -> bool:
    earlier = (flag for flag in flags if flag.lineno < done.lineno)
    return any(project.index.must_precede(flag, done) for flag in earlier)


def _split_flag(plan: Plan, cls: Class, done: ast.expr, flags: list[ast.expr]) -> list[Edit]:
    project, edit = plan.project, plan.edit
    if _is_many(project, cls, done):
        plan.leave(done, "There is a `done` for each agent, and Gymnasium has one for all.")
    terminated, truncated = (fresh_name(project, done, n) for n in ("terminated", "truncated"))
    if is_passed_through(project, done):
        return [edit.replace(done, f"{terminated}, {truncated}")]
    *_, info = project.parent(done).elts  # type: ignore[attr-defined]
    if plan.settings.target and sets_the_key(project, project.index.function_of(done)):
        if isinstance(info, ast.Name):
            is_cut = f'{info.id}.get("{KEY}", False)'
            return [edit.insert_after_item(done, is_cut), *_anded(plan, done, is_cut)]
        plan.leave(done, f'Return `truncated` where this sets `info["{KEY}"]`.')
    if flags and _needs_truncated(project, done):
        # Whatever the wrapper made of `done`, the two flags still add up to it.
        flag = edit.operand(done)
        if not ends_with_bools(project, {project.envs.selves[cls]}):  # It may be an array.
            opening, closing = ("", "") if flag == edit.text(done) else ("(", ")")
            return [
                edit.insert_after_item(done, f"{truncated} and {flag}"),
                *edit.wrap(done, f"not {truncated} and {opening}", closing),
            ]
        return [
            edit.insert_after_item(done, f"{flag} and {truncated}"),
            *_anded(plan, done, truncated),
        ]
    if not is_constant(done, False) and not (cls.is_wrapper or cls.is_proxy):
        plan.note(done, "`done` became `terminated`. If it also stands for a time limit, split it.")
    return [edit.insert_after_item(done, "False")]


def _anded(plan: Plan, done: ast.expr, truncated: str) -> list[Edit]:
    if plan.edit.operand(done) == plan.edit.text(done):
        return [plan.edit.after(done, f" and not {truncated}")]
    return plan.edit.wrap(done, "(", f") and not {truncated}")


def _is_many(project: Project, cls: Class, done: ast.expr) -> bool:
    index = project.index
    if isinstance(done, ast.Name):
        values = [index.assigned(binding) for binding in index.reaching(done)]
    elif isinstance(done, ast.Attribute):
        fields = (field for kin in cls.lineage for field in kin.fields.get(done.attr, ()))
        values = list(map(index.assigned, fields))
    else:
        values = [done]
    sides = [(v.left, v.right) if isinstance(v, ast.BinOp) else (v,) for v in values]
    return any(isinstance(side, _MANY) for pair in sides for side in pair)


def _mend_info(plan: Plan, cls: Class, info: ast.expr) -> None:
    """Make a dict of an info that is none, as ``compat.upgrade`` does."""
    if not isinstance(info, _NO_DICT):
        return
    project = plan.project
    for use in plan.uses("step"):
        targets = targets_of(project, use.call)
        is_ours = any(core.cls and core.cls.family is cls.family for core in cores(use.origins))
        is_read = not (targets and is_unread(project, targets[-1]))
        is_inner = project.method_around(use.node, "step")
        if is_ours and project.is_result_used(use) and is_read and not is_inner:
            plan.leave(
                info, "This `info` is no dict, as Gymnasium's must be, and a caller reads it."
            )
    if is_constant(info, None):
        plan.change([plan.edit.replace(info, "{}")])
    else:
        plan.change(plan.edit.wrap(info, '{"legacy_info": ', "}"))
    plan.note(info, "`info` is now a dict, as Gymnasium requires.")


def _mend_annotation(plan: Plan, method: Function) -> None:
    hint = method.returns
    if (
        isinstance(hint, ast.Subscript)
        and isinstance(hint.slice, ast.Tuple)
        and _has_four(hint.slice)
    ):
        plan.change([plan.edit.insert_after_item(hint.slice.elts[2], "bool")])
