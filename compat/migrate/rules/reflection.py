"""Code is left if it reaches an env's methods in another way than by calling them on the env.

Examples are ``Maze.step = f``, ``patch.object(Maze, "step")`` and a wrapper's ``__dict__``.
"""

from __future__ import annotations

import ast

from ..analysis.classes import ENV_BASES, WRAPPER_BASES
from ..analysis.flow import CALL
from ..analysis.origins import Kind, is_behind_wrappers
from ..analysis.scopes import last_name
from ..gym_names import wrapper_named
from ..plan import Plan, Stage
from ..project import Project
from .attributes import CONVENTIONS

STAGE = Stage.OBJECTIONS

_METHODS = (*CONVENTIONS, *(f"_{name}" for name in CONVENTIONS))
_WAYS_IN = ("__dict__", "__enter__", "__getattr__", "__getattribute__")


def fix(plan: Plan) -> None:
    """Object to methods that are taken from a class or patched on it, and to ways round an env."""
    project, envs = plan.project, plan.project.envs
    _check_methods_of_classes(plan)
    for node in (*envs.values, *(node for _, node in project.symbols.under("gym"))):
        call = project.parent(node)
        if isinstance(call, ast.Call) and call.args[:1] == [node]:
            _check_call_on(plan, call)
    _check_patch_targets(plan)
    for use in (use for name in _WAYS_IN for use in plan.uses(name)):
        is_own = use.kinds == {Kind.SELF}
        is_plain = use.node.attr == "__dict__" and not any(map(is_behind_wrappers, use.origins))
        if not is_own and not is_plain:
            plan.leave(use.node, f"What `{use.node.attr}` gives cannot be followed.")
    for node, origin in envs.classes_taken:
        if isinstance(project.parent(node), ast.Assign) or project.index.call_of(node):
            plan.forbid_boundary([origin], node, "the env's class would be the adapter's")


def _is_an_env_class(project: Project, node: ast.expr) -> bool:
    envs = project.envs
    if project.calls.is_super(node):
        assert isinstance(node, ast.Call)
        is_inside = project.calls.class_around(node) in envs.selves
        return any(map(envs.origins_at, node.args[1:])) if node.args else is_inside
    name = project.symbols.dotted(node)
    if name in ENV_BASES or name in WRAPPER_BASES or wrapper_named(name):
        return True
    return any(v.path == (CALL,) and v.origin.kind is Kind.SELF for v in envs.values.get(node, ()))


def _check_methods_of_classes(plan: Plan) -> None:
    """Find ``Maze.step = f`` and ``Maze.step(env, action)``, but not a call of one's parent."""
    project = plan.project
    followed = {use.node for name in CONVENTIONS for use in project.envs.uses.get(name, ())}
    for name in _METHODS:
        for node in project.index.attributes.get(name, ()):
            if node not in followed and _is_an_env_class(project, node.value):
                plan.leave(node, f"`{name}` is reached through an env's class, and not an env.")


def _check_call_on(plan: Plan, call: ast.Call) -> None:
    """Find ``setattr(Maze, name, f)`` and ``patch.object(Maze, "step")``."""
    name = plan.project.envs.text_of(call.args[1]) if call.args[1:] else None
    function = last_name(call.func)
    may_be_any = name is None and function in ("getattr", "setattr")
    is_reached = may_be_any or (name in _METHODS and function != "hasattr")
    if is_reached and _is_an_env_class(plan.project, call.args[0]):
        plan.leave(call, "This reaches a method through an env's class, and not an env.")


def _check_patch_targets(plan: Plan) -> None:
    """Find ``patch("envs.Maze.step")``."""
    classes = {cls.node.name: cls for cls in plan.project.envs.env_classes()}
    for text, nodes in plan.project.index.strings.items():
        parts = text.rsplit(".", 2) if text.endswith(_METHODS) else []
        if len(parts) == 3 and parts[1] in classes and parts[2] in _METHODS and " " not in text:
            plan.join(classes[parts[1]].node, *nodes)
            plan.leave(nodes[0], f"This names `{parts[2]}` on an env's class, perhaps to patch it.")
