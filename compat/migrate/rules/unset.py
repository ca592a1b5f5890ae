"""Code is left if it tests whether an env has its generator, its spaces or a render mode yet."""

from __future__ import annotations

import ast

from ..analysis.origins import Origin
from ..analysis.scopes import is_constant, last_name
from ..plan import Plan, Stage
from .attributes import SPACES, is_set_when_made

STAGE = Stage.OBJECTIONS

_TESTS = (ast.UnaryOp, ast.If, ast.IfExp, ast.While, ast.BoolOp)


def fix(plan: Plan) -> None:
    """Object to ``is None`` and ``hasattr``, where Gymnasium's base class answers otherwise."""
    project = plan.project
    for name in ("np_random", *SPACES):
        for use in plan.uses(name):
            if _is_tested(project.parent(use.node)):
                _check(plan, use.node, name, use.origins)
    for call, origins in project.envs.inspections.items():
        has_fallback = last_name(call.func) == "getattr" and len(call.args) > 2
        if has_fallback or (last_name(call.func) == "hasattr" and call.args[1:]):
            _check(plan, call, project.envs.text_of(call.args[1]), origins)


def _is_tested(user: ast.AST) -> bool:
    if isinstance(user, ast.Compare):
        is_equality = isinstance(user.ops[0], (ast.Is, ast.IsNot, ast.Eq, ast.NotEq))
        return is_equality and is_constant(user.comparators[0], None)
    return isinstance(user, _TESTS)


def _check(plan: Plan, node: ast.AST, name: str | None, origins: set[Origin]) -> None:
    release = plan.project.release
    if name == "np_random" and not release.reset_takes_seed:
        plan.leave(
            node, "Gymnasium makes a generator when it is first read, so one is always there."
        )
    elif name == "render_mode" and not release.envs_have_render_mode:
        if not all(o.cls and is_set_when_made(plan.project, o.cls, name) for o in origins):
            plan.leave(node, f"Every Gymnasium env has a `render_mode`, unlike those of {release}.")
    elif name in SPACES and release.spaces_default_to_none:
        classes = (o.cls for o in origins if o.cls and not o.cls.is_wrapper)
        if not all(is_set_when_made(plan.project, cls, name) for cls in classes):
            plan.leave(node, f"`{name}` was None until it was set, and now would be missing.")
