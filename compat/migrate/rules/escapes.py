"""An env that goes where it cannot be followed keeps the old API.

That is an env or a space that is passed to another library, or used in a notebook's magic command.
"""

from __future__ import annotations

import ast

from ..analysis.flow import CALL
from ..analysis.origins import GAMES, Kind, Origin, is_behind_wrappers, layers
from ..analysis.scopes import last_name
from ..plan import Plan, Stage
from .attributes import CONVENTIONS, SPACES, UNIVERSAL

STAGE = Stage.OBJECTIONS

_MIND_NO_SPACES = ("gym", "gymnasium", "numpy", "copy", "logging")


def fix(plan: Plan) -> None:
    """Ask for a boundary at each escape."""
    envs = plan.project.envs
    for node, origin, how in envs.escapes:
        if origin.kind is Kind.GENERATOR:
            if not plan.project.release.hashed_seeding and plan.project.release.seed_method:
                plan.leave(node, f"A generator {how}, so its old methods may be called there.")
        elif not any(layer.kind in GAMES for layer in layers([origin])):
            is_maker = any(value.path == (CALL,) for value in envs.values.get(node, ()))
            plan.keep_old([origin], node, f"{'What makes an' if is_maker else 'An'} env {how}.")
    for call, origins in envs.inspections.items():
        _check_inspection(plan, call, {origin for origin in origins if origin.kind not in GAMES})
    for name, node in plan.project.symbols.under("gym"):
        _check_class_use(plan, name, node)
    for origin in envs.origins.values():
        for cls in (layer.cls for layer in layers([origin]) if layer.kind is Kind.BUILT):
            if cls and cls.defines("np_random") and not cls.method("seed"):
                plan.forbid_boundary([origin], origin.node, "its seed() would replace np_random")
    for name in CONVENTIONS:
        for use in plan.uses(name):
            if use.call is None and not _is_own_method(use.origins, name):
                plan.leave(use.node, f"`{name}` is replaced or handed on, and not just called.")
    for name in SPACES:
        for use in plan.uses(name):
            if callee := _outside_taker(plan, use.node):
                why = f"A space is given to {callee}(), which may only know gym's spaces."
                plan.keep_old(use.origins, use.node, why)
    for node in envs.values:
        if (
            isinstance(node, ast.Name)
            and node.id in plan.project.index.source_of(node).hidden_words
        ):
            plan.leave(node, f"`{node.id}` is used in a magic, which cannot be edited.")


def _check_class_use(plan: Plan, name: str, node: ast.expr) -> None:
    """gym's classes also meet objects that other libraries made, or will look at."""
    project, is_space = plan.project, name.startswith(("gym.spaces.", "gym.Space"))
    if (made := project.index.call_of(node)) and is_space:
        if callee := _outside_taker(plan, made):
            plan.leave(made, f"A space is given to {callee}(), which may only know gym's spaces.")
        return
    test = project.parent(node)
    test = project.parent(test) if isinstance(test, ast.Tuple) else test
    if not isinstance(test, ast.Call) or last_name(test.func) != "isinstance":
        return
    if is_space:
        if getattr(test.args[0], "value", None) not in project.envs.values:
            plan.note(test, "This test is now false for a space from real gym, if that is in use.")
    elif {origin.kind for origin in project.envs.origins_at(test.args[0])} <= {Kind.FOREIGN}:
        plan.leave(test, "This test would be false for an env that another library made with gym.")


def _is_own_method(origins: set[Origin], name: str) -> bool:
    """Say whether ``seed`` is an attribute that the project's class has for itself."""
    return name == "seed" and all(
        origin.cls and origin.cls.defines(name) and not is_behind_wrappers(origin)
        for origin in origins
    )


def _check_inspection(plan: Plan, call: ast.Call, origins: set[Origin]) -> None:
    function = last_name(call.func)
    if function in ("isinstance", "vars"):
        plan.forbid_boundary(origins, call, f"{function}() would see the adapter")
        if any(plan.is_adapted(layer) for layer in layers(origins)):
            plan.leave(call, f"{function}() would see the adapter that this env needs.")
        return
    name = plan.project.envs.text_of(call.args[1]) if len(call.args) > 1 else None
    is_raw_self = all(o.kind is Kind.SELF and not o.is_wrapper for o in origins)
    if name in UNIVERSAL or (name is None and is_raw_self):
        return
    if (
        name is None
        or name in CONVENTIONS
        or any(
            is_behind_wrappers(o)
            and not (o.cls and o.kind is not Kind.INNER and o.cls.defines(name))
            for o in origins
        )
    ):
        plan.keep_old(origins, call, f"An env is looked into with {function}().")
        if function == "setattr":
            plan.forbid_boundary(origins, call, "it would set the attribute on another layer")


def _outside_taker(plan: Plan, space: ast.expr) -> str | None:
    call = plan.project.parent(space)
    call = plan.project.parent(call) if isinstance(call, ast.keyword) else call
    name = plan.project.symbols.dotted(call.func) if isinstance(call, ast.Call) else ""
    return name.rpartition(".")[2] if name.partition(".")[0] not in _MIND_NO_SPACES else None
