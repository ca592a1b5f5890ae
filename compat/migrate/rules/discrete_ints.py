"""``Discrete.n`` and ``sample()`` were Python ints, and now are NumPy's.

Those overflow, show their type in a ``repr``, are no ``int``, and are refused by JSON.

They are wrapped in ``int()``, unless they go only to ``range``, NumPy, a condition or a built-in
env's ``step``. A stored sample from an id whose space is unknown gets an adapter, or a note if none
can be added.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ..analysis.origins import Kind, Origin, Use, cores, layers
from ..analysis.scopes import last_name
from ..plan import Plan, Stage
from ..project import Project
from .attributes import SPACES

STAGE = Stage.CALLERS

_TAKE_EITHER = ("int", "float", "range", "print", "str")
_OF_A_BOX = ("high", "low")
_KEEP_THE_SPACES = ("TimeLimit", "Monitor", "RecordVideo", "TransformReward", "NormalizeReward")


def fix(plan: Plan) -> None:
    """Put ``int()`` around them, wherever the difference may show."""
    project = plan.project
    for name in SPACES:
        for uses in plan.by_circuit(plan.uses(name)).values():
            is_box = any(last_name(project.parent(use.node)) in _OF_A_BOX for use in uses)
            for use in uses:
                for value in _numbers_from(project, use.node):
                    _convert(plan, use, value, is_box)
    for name, node in project.symbols.under("gym"):
        if name.endswith(".Discrete") and (space := project.index.call_of(node)):
            for value in _numbers_from(project, space):
                plan.change(plan.edit.wrap(value, "int(", ")"))


def _convert(plan: Plan, use: Use, value: ast.expr, is_box: bool) -> None:
    answers = {_is_discrete(plan, layer, use.node.attr) for layer in layers(use.origins)}
    answers -= {"as within"}
    if isinstance(value, ast.Attribute):  # Only MultiBinary has an `n` too, which may be a shape.
        names = (name for name, _ in plan.project.symbols.under("gym"))
        is_sure = answers == {"yes"} or not any(n.endswith(".MultiBinary") for n in names)
    else:
        is_sure = answers == {"yes"} and not use.is_mixed
    if is_sure:
        plan.change(plan.edit.wrap(value, "int(", ")"), None if use.is_mixed else use)
    elif answers != {"no"} and not is_box:
        why = "If this space is Discrete, Gymnasium gives a NumPy integer here, and gym an int."
        is_outside = all(core.is_outside for core in cores(use.origins))
        if is_outside and plan.can_have_boundary(use.origins) and not plan.settings.target:
            plan.keep_old(use.origins, value, why)
        else:
            plan.note(value, why, use.origins)


def _reads(project: Project, node: ast.expr) -> list[ast.expr] | None:
    """Give the reads of the variables that a value is assigned to, if that is all its use."""
    user = project.parent(node)
    if not isinstance(user, ast.Assign) or user.value is not node:
        return None
    variables = [project.index.variables.get(target) for target in user.targets]
    if not all(variables) or any(v in project.symbols.exported for v in variables):
        return None
    if isinstance(project.index.scope_of(node).node, ast.ClassDef):
        return None
    return [read for target in user.targets for read in project.index.reached(target)]


def _numbers_from(project: Project, space: ast.expr) -> Iterator[ast.expr]:
    """Give each ``n`` and ``sample()`` of a space whose type may matter."""
    named = [r for r in _reads(project, space) or () if isinstance(r, ast.Name)]
    for node in (space, *(read for read in named if len(project.index.reaching(read)) == 1)):
        member = project.parent(node)
        if isinstance(member, ast.Attribute) and isinstance(member.ctx, ast.Load):
            value = {"n": member, "sample": project.index.call_of(member)}.get(member.attr)
            if value and _may_show(project, value, set()):
                yield value


def _may_show(project: Project, node: ast.expr, seen: set[ast.AST]) -> bool:
    if node in seen:
        return False
    seen.add(node)
    if (reads := _reads(project, node)) is not None:
        return any(_may_show(project, read, seen) for read in reads)
    user = project.parent(node)
    if isinstance(user, ast.IfExp):
        return _may_show(project, user, seen)
    if isinstance(user, (ast.Tuple, ast.List)):  # It may be an array's shape.
        return not _is_numpys(project, project.parent(user))
    if isinstance(user, ast.Call):
        if (step := project.envs.use_at.get(user.func)) and step.node.attr == "step":
            return any(layer.cls for layer in layers(step.origins))
        return not (project.envs.outside_name(user) in _TAKE_EITHER or _is_numpys(project, user))
    if isinstance(user, ast.Compare):  # It gives one of NumPy's bools.
        return not isinstance(project.parent(user), (ast.If, ast.While, ast.Assert))
    return not isinstance(user, ast.Expr)


def _is_numpys(project: Project, call: ast.AST) -> bool:
    return isinstance(call, ast.Call) and project.symbols.dotted(call.func).startswith("numpy.")


def _is_discrete(plan: Plan, layer: Origin, space: str) -> str:
    """Say "yes", "no" or "unknown" of one layer's space, or that it is "as within"."""
    if layer.is_outside:
        twin = layer.twin
        return "unknown" if not twin else "yes" if space == "action_space" or twin.is_text else "no"
    if isinstance(layer.node, ast.Call) and layer.kind is Kind.WRAPPED:
        keeps = space == "action_space" or last_name(layer.node.func) in _KEEP_THE_SPACES
        return "as within" if keeps else "unknown"
    if layer.inner and not (
        layer.cls and layer.kind is not Kind.INNER and layer.cls.defines(space)
    ):
        return "as within"
    index, targets = plan.project.index, list[ast.AST]()
    for cls in layer.cls.kin if layer.cls else ():
        variable = cls.scope.variables.get(space)
        targets += [*cls.fields.get(space, ()), *(variable.bindings if variable else ())]
    values = map(index.assigned, targets)
    made = [plan.project.symbols.dotted(v.func) if isinstance(v, ast.Call) else "" for v in values]
    if made and all(name.endswith(".Discrete") for name in made):
        return "yes"
    return "no" if made and all(name.endswith(".Box") for name in made) else "unknown"
