"""What becomes of a ``render()`` for people to watch, which Gymnasium does within each step."""

from __future__ import annotations

import ast

from ..analysis.origins import Origin, Use
from ..analysis.scopes import end, start
from ..plan import Plan
from ..project import Project

_TEXT_IDS = ("FrozenLake", "Taxi", "CliffWalking")


def prints_itself(plan: Plan, envs: set[Origin]) -> bool:
    """Say whether "human" printed these envs. It now opens a window."""
    if plan.project.release.envs_draw_with_pygame:
        return False
    return all((env.id or "").startswith(_TEXT_IDS) for env in envs)


def print_as_text(plan: Plan, uses: list[Use]) -> None:
    """Print what the "ansi" mode gives."""
    for use in uses:
        assert use.call is not None
        edits = plan.edit.wrap(use.call, "print(", ', end="")')
        if use.call.args or use.call.keywords:
            edits.append(plan.edit.replace_arguments(use.call, ""))
        plan.change(edits, use)


def show_when_asked(plan: Plan, uses: list[Use], envs: set[Origin]) -> bool:
    """Turn "human" on under the condition that each call had, if all are statements."""
    project, edit = plan.project, plan.edit
    statements = [project.index.statement_of(use.node) for use in uses]
    if any(getattr(s, "value", None) is not use.call for s, use in zip(statements, uses)):
        return False
    guards = [_guard_of(project, statement) for statement in statements]
    tests = {guard and ast.unparse(guard.test) for guard in guards}
    first = guards[0]
    is_fixed = first and len(tests) == 1 and all(_is_fixed(project, first.test, e) for e in envs)
    for use, statement, guard in zip(uses, statements, guards):
        mode = f'"human" if {edit.text(guard.test)} else None' if guard else '"human"'
        setting = f"{edit.text(use.node.value)}.unwrapped.render_mode = {mode}"
        whole = guard if guard and len(guard.body) == 1 else statement
        if is_fixed:
            plan.render_modes.update(dict.fromkeys(envs, mode))
            edits = [edit.delete(whole)]
        elif guard and whole is statement:
            edits = [
                edit.add_before(guard, [setting], edit.margin(guard) or ""),
                edit.delete(whole),
            ]
        else:
            edits = [edit.replace(whole, setting)]
        plan.change(edits, use)
        plan.note(statement, 'The env now draws itself at each step while its mode is "human".')
    return True


def _guard_of(project: Project, statement: ast.stmt) -> ast.If | None:
    """Give the plain ``if`` around a call, unless that also holds the steps which it draws."""
    guard = project.parent(statement)
    if not isinstance(guard, ast.If) or guard.orelse:
        return None
    is_elif = getattr(project.parent(guard), "orelse", None) == [guard]
    steps = project.uses_within(project.index.function_of(guard), "step")
    has_steps = any(start(guard) < start(step.node) < end(guard) for step in steps)
    has_calls = any(isinstance(node, ast.Call) for node in ast.walk(guard.test))
    return None if is_elif or has_steps or (has_calls and len(guard.body) > 1) else guard


def _is_fixed(project: Project, test: ast.expr, env: Origin) -> bool:
    """Say whether a condition has its final value where an env is made, and is spelt so there."""
    index = project.index
    there, source = index.scope_of(env.node), index.source_of(env.node)
    for node in ast.walk(test):
        writes: list[ast.AST] = []
        if isinstance(node, ast.Name):
            variable = index.variables.get(node)
            if variable is None or variable is not there.lookup(node.id):
                return False
            writes = variable.bindings
        elif isinstance(node, ast.Attribute):
            writes = [n for n in index.attributes[node.attr] if isinstance(n.ctx, ast.Store)]
        elif isinstance(node, ast.Call):
            return False
        for write in map(index.statement_of, writes):
            is_in_the_flow = index.function_of(write) is index.function_of(env.node)
            is_global = index.function_of(write) is source.tree and len(writes) == 1
            is_earlier = index.source_of(write) is source and start(write) < start(env.node)
            if not (is_earlier or (is_global and not is_in_the_flow)):
                return False
    return True
