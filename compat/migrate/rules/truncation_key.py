"""``info["TimeLimit.truncated"]`` becomes ``truncated and not terminated``, or is put back.

This needs a target. Where the whole ``info`` is used, the key is set again after the step. With no
target, the env keeps the old API.
"""

from __future__ import annotations

import ast

from ..analysis.origins import Use
from ..analysis.scopes import is_constant, last_name
from ..plan import Plan, Stage
from ..project import Project
from ._unpacking import count_of, fresh_name, targets_of

STAGE = Stage.OBJECTIONS
KEY = "TimeLimit.truncated"
_TESTS = (ast.If, ast.IfExp, ast.While, ast.BoolOp, ast.UnaryOp)
_BINDS_TIGHTER = (ast.UnaryOp, ast.BinOp, ast.Compare, ast.Attribute, ast.Subscript)


def fix(plan: Plan) -> None:
    """With a target, rewrite the reads. With none, ask for a boundary on the envs before them."""
    project = plan.project
    if not project.release.four_value_step:
        return
    mentions = dict.fromkeys(project.index.strings.get(KEY, ()))
    infos = {use: _info_of(project, use) for use in plan.uses("step")}
    if not project.release.truncation_key:
        infos = dict.fromkeys(infos)
    if plan.settings.target:
        _rewrite(plan, infos, mentions)
        return
    why = f'Gymnasium does not set `info["{KEY}"]`; use `truncated` there.'
    for node in mentions:
        if project.calls.class_around(node) in project.envs.selves:
            plan.leave(node, why)
        for use in infos:
            if project.calls.are_connected(node, use.node):
                plan.keep_old(use.origins, node, why)
    for use, info in infos.items():
        for read in project.index.reached(info) if info else ():
            if _is_tested(project, read):
                plan.keep_old(use.origins, read, f"This may be a test for a time limit. {why}")


def sets_the_key(project: Project, function: ast.AST) -> bool:
    """Say whether a function puts the key in a dict itself."""
    return any(
        project.index.function_of(node) is function
        and (type(holder := project.parent(node)) is ast.Dict or _is_stored_to(holder))
        for node in project.index.strings.get(KEY, ())
    )


def _is_stored_to(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)


def _info_of(project: Project, use: Use) -> ast.Name | None:
    targets = targets_of(project, use.call) or []
    info = targets[-1] if count_of(targets) == 4 else None
    return info if isinstance(info, ast.Name) else None


def _is_tested(project: Project, info: ast.Name) -> bool:
    """Say whether the code asks if ``info`` is empty."""
    user = project.parent(info)
    if isinstance(user, ast.Compare):
        return isinstance(user.ops[0], (ast.Eq, ast.NotEq))
    if isinstance(user, ast.IfExp):
        return user.test is info
    return isinstance(user, _TESTS) or last_name(getattr(user, "func", user)) in ("len", "bool")


def is_used_whole(project: Project, info: ast.Name) -> bool:
    """Say whether ``info`` is printed, tested, or given to code that may look for the key."""
    user = project.parent(info)
    user = project.parent(user) if isinstance(user, ast.keyword) else user
    if isinstance(user, ast.Attribute):
        return user.attr not in ("get", "update", "pop", "setdefault")
    if isinstance(user, ast.Compare) and isinstance(user.ops[0], (ast.In, ast.NotIn)):
        return False
    is_handed_on = isinstance(user, ast.Tuple) and isinstance(project.parent(user), ast.Return)
    return not (isinstance(user, ast.Subscript) or is_handed_on)


def _rewrite(
    plan: Plan, infos: dict[Use, ast.Name | None], mentions: dict[ast.Constant, None]
) -> None:
    project, edit = plan.project, plan.edit
    named = {use: info for use, info in infos.items() if info}
    others: dict[Use, list[ast.Name]] = {use: [] for use in named}
    for use, info in named.items():
        flags = _flags_beside(project, info)
        may_change = sets_the_key(project, project.index.function_of(info))
        for read in project.index.reached(info):
            found = _as_flags(project, read, *flags)
            if found and project.index.reaching(read) == [info] and not may_change:
                plan.change([edit.replace(*found)], use)
                plan.needs_flags.add(use)
                for part in ast.walk(found[0]):
                    mentions.pop(part, None)  # type: ignore[call-overload]
            else:
                others[use].append(read)
    for use, info in named.items():
        is_wanted = info.id.strip("_") and any(
            project.calls.are_connected(n, info) for n in mentions
        )
        if not is_wanted and not any(is_used_whole(project, read) for read in others[use]):
            continue
        statement = project.index.statement_of(info)
        terminated, truncated = _flags_beside(project, info)
        if (margin := edit.margin(statement)) is None:
            plan.leave(info, f'Gymnasium does not set `info["{KEY}"]`; use `truncated` there.')
            continue
        line = f'{margin}{edit.indent_step(statement)}{info.id}["{KEY}"] = not {terminated}'
        plan.change([edit.add_after(statement, f"if {truncated}:\n{line}")], use)
        plan.needs_flags.add(use)


def _flags_beside(project: Project, info: ast.Name) -> tuple[str, str]:
    return fresh_name(project, info, "terminated"), fresh_name(project, info, "truncated")


def _as_flags(
    project: Project, info: ast.Name, terminated: str, truncated: str
) -> tuple[ast.AST, str] | None:
    """Give the expression that reads the key from ``info``, and what takes its place."""
    user, text = project.parent(info), f"{truncated} and not {terminated}"
    if isinstance(user, ast.Compare) and is_constant(user.left, KEY) and len(user.ops) == 1:
        text = truncated if isinstance(user.ops[0], ast.In) else f"not {truncated}"
    elif last_name(user) == "get" and (call := project.index.call_of(user)) and call.args:
        defaults, user = call.args[1:], call
        if not is_constant(call.args[0], KEY) or not all(is_constant(d, False) for d in defaults):
            return None
    elif not (isinstance(user, ast.Subscript) and is_constant(user.slice, KEY)):
        return None
    needs_brackets = " " in text and isinstance(project.parent(user), _BINDS_TIGHTER)
    return user, f"({text})" if needs_brackets else text
