"""``env.env`` becomes ``env.unwrapped``, since Gymnasium adds more wrappers than gym did.

The rule leaves ``env.env.env``, and a step on the inner env of an env that needs an adapter. It
also leaves a write to ``.env``, which may not have reached the env from gym 0.22 on.
"""

from __future__ import annotations

import ast

from ..analysis.origins import VIEWS, Kind, Origin, cores
from ..analysis.scopes import is_name
from ..plan import Plan, Stage
from .attributes import CONVENTIONS

STAGE = Stage.OBJECTIONS

_NO_WAY_IN = "an adapter's `unwrapped` is not the env within its time limit"


def fix(plan: Plan) -> None:
    """Rewrite ``.env`` on what ``make`` gave, and see that adapters do not get in the way."""
    for use in plan.uses("env"):
        made = [origin for origin in use.origins if origin.kind is Kind.MADE]
        is_again = any(i.kind is Kind.MADE for o in use.origins if o.kind in VIEWS for i in o.inner)
        has_own = any(core.cls and core.cls.defines("env") for core in cores(made))
        has_layers = any(inner.is_wrapper for origin in made for inner in origin.inner)
        is_plain = isinstance(use.node.ctx, ast.Load) and not (has_own or has_layers)
        if is_again or (made and not (is_plain and len(made) == len(use.origins))):
            plan.leave(use.node, "Which layer `.env` gives here depends on the wrappers.")
        elif made:
            plan.change([plan.edit.rename(use.node, "unwrapped")], use)
    envs = plan.project.envs
    if plan.project.release.make_always_enforces_order:
        _check_writes(plan)
    driven: list[tuple[ast.AST, set[Origin]]]
    driven = [(use.node, use.origins) for name in CONVENTIONS for use in plan.uses(name)]
    driven += [(node, {origin}) for node, origin, _ in envs.escapes]
    driven += [(given, envs.origins_at(given)) for given in envs.wrapping]
    for node, origins in driven:
        for view in (origin for origin in origins if origin.kind in VIEWS):
            _check_view(plan, node, view)


def _check_writes(plan: Plan) -> None:
    """There was a second wrapper under the first, and what was set on it never reached the env."""
    envs = plan.project.envs
    writes: list[tuple[ast.AST, set[Origin]]] = [
        (use.node, use.origins)
        for name in envs.uses
        for use in plan.uses(name)
        if not isinstance(use.node.ctx, ast.Load)
    ]
    writes += [(c, found) for c, found in envs.inspections.items() if is_name(c.func, "setattr")]
    for node, origins in writes:
        if _may_be_peeled(origins):
            why = f"In {plan.project.release} `.env` may be a wrapper, which kept this write"
            plan.leave(node, f"{why} from the env. If the env is meant, use `.unwrapped`.")


def _may_be_peeled(origins: set[Origin]) -> bool:
    """Say whether an env may be the ``.env`` of what ``make`` gave."""
    order = [origin for origin in origins if origin.kind in (Kind.PEELED, Kind.INNER)]
    for origin in order:
        order += [i for i in origin.inner if i.kind is not Kind.UNWRAPPED and i not in order]
    return any(i.kind is Kind.MADE for o in order if o.kind is Kind.PEELED for i in o.inner)


def _check_view(plan: Plan, node: ast.AST, view: Origin) -> None:
    if view.kind is Kind.UNWRAPPED:
        plan.forbid_boundary([view], node, _NO_WAY_IN)
    if plan.settings.target and _replaces_its_env(plan, view):
        plan.unlimited |= view.inner
    elif any(map(plan.is_adapted, cores([view]))):
        plan.keep_old([view], node, "An env that needs an adapter is run without its wrappers.")


def _replaces_its_env(plan: Plan, view: Origin) -> bool:
    """Say whether a view is ``make(id).unwrapped``, or is in ``env = env.unwrapped``."""
    node, statement = view.node, plan.project.parent(view.node)
    if not isinstance(node, ast.Attribute) or any(o.kind is not Kind.MADE for o in view.inner):
        return False
    targets = map(ast.unparse, getattr(statement, "targets", ()))
    return isinstance(node.value, ast.Call) or ast.unparse(node.value) in targets
