"""What the rules for ``step`` share: how ``done`` is unpacked, and the names of its two halves."""

from __future__ import annotations

import ast

from ..analysis.origins import Origin, Use, layers
from ..plan import Plan
from ..project import Project


def targets_of(project: Project, call: ast.Call | None) -> list[ast.expr] | None:
    """Give the targets, if a statement does nothing but unpack a call."""
    statement = call and project.parent(call)
    if isinstance(statement, ast.Assign) and len(statement.targets) == 1:
        target = statement.targets[0]
        return target.elts if isinstance(target, (ast.Tuple, ast.List)) else None
    return None


def count_of(targets: list[ast.expr] | None) -> int | None:
    """Give how many values are unpacked, if that is fixed."""
    is_fixed = targets is not None and not any(isinstance(t, ast.Starred) for t in targets)
    return len(targets or ()) if is_fixed else None


def is_unread(project: Project, target: ast.expr) -> bool:
    """Say whether nothing looks at what a target is given."""
    target = target.value if isinstance(target, ast.Starred) else target
    if not isinstance(target, ast.Name):
        return False
    is_exported = project.index.variables[target] in project.symbols.exported
    return not project.index.reached(target) and not is_exported


def fresh_name(project: Project, node: ast.AST, name: str) -> str:
    """Give a name that a node's function, or else its file, does not use."""
    taken = project.names_in(project.index.function_of(node))
    while name in taken:
        name += "_"
    return name


def split_done(
    plan: Plan,
    use: Use,
    done: ast.expr,
    names: tuple[str, str],
    joined: str,
    is_needed: bool = True,
) -> None:
    """Unpack two flags in the place of ``done``, and join them on the next line."""
    edit = plan.edit
    if isinstance(done, ast.Name) and done.id.strip("_") == "" and is_unread(plan.project, done):
        if use not in plan.needs_flags:
            plan.change([edit.after(done, f", {done.id}")], use)
            return
        is_needed = False
    first, second = (fresh_name(plan.project, done, name) for name in names)
    edits = [edit.replace(done, f"{first}, {second}")]
    if is_needed:
        line = f"{edit.text(done)} = {joined.format(first, second)}"
        edits.append(edit.add_after(plan.project.index.statement_of(done), line))
    plan.change(edits, use)


def step_flags(project: Project, function: ast.AST) -> list[ast.expr]:
    """Give the targets that take ``done`` from a step within a function, but for ``_``."""
    unpacked = (targets_of(project, use.call) for use in project.uses_within(function, "step"))
    flags = [targets[2] for targets in unpacked if targets and len(targets) > 2]
    return [flag for flag in flags if getattr(flag, "id", "x").strip("_")]


def ends_with_bools(project: Project, origins: set[Origin]) -> bool:
    """Say whether ``done`` is sure to be a bool. The project's own may be an int or an array."""
    kin = (c for o in layers(origins) if o.cls for c in o.cls.kin)
    for method in filter(None, (cls.own("step") for cls in kin)):
        handed_on = {use.call for use in project.uses_within(method, "step")}
        flags = step_flags(project, method)
        for result in (node.value for node in project.index.scopes[method].returns):
            done = result.elts[2] if isinstance(result, ast.Tuple) and result.elts[2:] else None
            if result not in handed_on and not _is_bool(project, done, {*flags}):
                return False
    return True


def _is_bool(project: Project, node: ast.AST | None, settled: set[ast.AST]) -> bool:
    if isinstance(node, ast.Name):
        bindings = project.index.reaching(node)
        values = (project.index.assigned(b) for b in bindings if b not in settled)
        return bool(bindings) and all(_is_bool(project, v, {*settled, *bindings}) for v in values)
    if isinstance(node, ast.BoolOp):
        return all(_is_bool(project, value, settled) for value in node.values)
    if isinstance(node, ast.Call):
        return project.envs.outside_name(node) in ("bool", "all", "any")
    if isinstance(node, ast.UnaryOp):
        return isinstance(node.op, ast.Not)
    return isinstance(node, ast.Constant) and isinstance(node.value, bool)


def is_kept_whole(project: Project, call: ast.AST | None) -> bool:
    """Say whether a step method names an inner result, reads no flag of it, and returns it."""
    statement = call and project.parent(call)
    target = statement.targets[0] if isinstance(statement, ast.Assign) else None
    if not (project.settings.target and isinstance(target, ast.Name)):
        return False
    users = [project.parent(read) for read in project.index.reached(target)]
    return bool(project.method_around(target, "step")) and all(
        isinstance(user, ast.Return)
        or (isinstance(user, ast.Subscript) and ast.unparse(user.slice) in ("0", "1", "-1"))
        for user in users
    )


def is_passed_through(project: Project, done: ast.AST) -> bool:
    """Say whether a node is the ``done`` that a step method returns, just as its env gave it."""
    result = project.parent(done)
    if not isinstance(result, ast.Tuple) or len(result.elts) != 4 or result.elts[2] is not done:
        return False
    if not isinstance(project.parent(result), ast.Return) or not project.method_around(
        done, "step"
    ):
        return False
    flags = step_flags(project, project.index.function_of(done))
    if not isinstance(done, ast.Name) or any(getattr(f, "id", None) != done.id for f in flags):
        return False
    bindings = project.index.reaching(done)
    return bool(bindings) and all(binding in flags for binding in bindings)
