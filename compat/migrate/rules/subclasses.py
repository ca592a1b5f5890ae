"""A class is left if changing its base would change what it inherits.

The base class ``GoalEnv`` becomes ``Env``. With a target, a subclass of a built-in env or wrapper
extends Gymnasium's class. The rule leaves subclasses of spaces, and of envs from other libraries.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ...deprecations import catalogue
from ..analysis.classes import ENV_BASES, WRAPPER_BASES, Class, decorators
from ..analysis.origins import Kind
from ..analysis.scopes import is_name, last_name, parameters
from ..gym_names import successor
from ..plan import Plan, Stage
from ..project import Finding, Project
from .attributes import CONVENTIONS

STAGE = Stage.OBJECTIONS

_HARMLESS = {"object", "ABC", "Generic", "EzPickle"}
_MARKERS = {"abstractmethod", "override", "overrides"}
# Gymnasium's wrappers keep these for the env within.
_NOT_A_WRAPPERS_OWN = ("np_random", "_np_random", "render_mode", "spec", "__getattr__")


def find(project: Project) -> Iterator[Finding]:
    """Find the uses of GoalEnv."""
    for name in ("gym.GoalEnv", "gym.core.GoalEnv"):
        for node in project.symbols.references.get(name, ()):
            yield Finding(node, catalogue.GOAL_ENV)


def fix(plan: Plan) -> None:
    """Object to the classes that cannot be moved."""
    for cls in plan.project.calls.classes.values():
        if cls.is_env:
            _check_env(plan, cls)
        elif cls.game_api and plan.settings.target:
            continue
        elif any(name.startswith(("gym.spaces.", "gym.Space")) for name, _ in cls.outside_bases):
            plan.leave(cls.node, f"{cls.node.name} extends a space, whose inside has changed.")
        elif cls.own("step") and cls.own("reset") and not all(map(_is_modern, _others(cls))):
            plan.leave(cls.node, f"{cls.node.name} may be an env of another library's.")
    for node in plan.project.index.attributes.get("steps_beyond_done", ()):
        around = plan.project.calls.class_around(node)
        if plan.settings.target and around and around.extends_built_in:
            plan.change([plan.edit.rename(node, "steps_beyond_terminated")])
    for name in ("step", "reset"):
        for _, method in plan.project.methods(name):
            for use in plan.project.uses_within(method, name):
                plan.forbid_boundary(
                    use.origins, use.node, f"an env's own {name}() hands its result on"
                )
                if Kind.DOWNGRADED in use.kinds:
                    plan.leave(use.node, f"An env's own {name}() rests on a downgraded env.")


def _is_modern(base: str) -> bool:
    return base.startswith("gymnasium.")


def _others(cls: Class) -> list[str]:
    known = ENV_BASES | WRAPPER_BASES
    names = (name for name, _ in cls.outside_bases if name not in known)
    return [name for name in names if name.rpartition(".")[2] not in _HARMLESS]


def _check_env(plan: Plan, cls: Class) -> None:
    title = cls.node.name
    plan.join(*(ancestor.node for ancestor in cls.lineage))
    for ancestor in cls.lineage:
        for name in _others(ancestor) if ancestor is cls or not ancestor.is_env else ():
            if plan.settings.target and name.startswith("gym.") and successor(name, plan.settings):
                plan.note(cls.node, f"{title} now extends Gymnasium's class, which may differ.")
            else:
                why = f"{title} extends {name}, which would keep the old API or change."
                plan.leave(cls.node, why)
        if not ancestor.is_env and any(map(ancestor.own, CONVENTIONS)):
            plan.leave(cls.node, f"{title} takes methods of an env from {ancestor.node.name}.")
    if cls.node.decorator_list:
        plan.leave(cls.node, f"{title} is handed to a decorator.")
    for name in ("step", "reset", "render"):
        variable, method = cls.scope.variables.get(name), cls.own(name)
        if variable and (variable.bindings != [method] or variable.loads):
            plan.leave(variable.bindings[0], f"{title}.{name} is not one plain method.")
        elif method and (decorators(method) - _MARKERS or isinstance(method, ast.AsyncFunctionDef)):
            plan.leave(method, f"{title}.{name} is not one plain method.")
    if cls.is_wrapper:
        for name in _NOT_A_WRAPPERS_OWN:
            if name in cls.fields or name in cls.scope.variables:
                plan.leave(cls.node, f"{title} has its own {name}, as Gymnasium's wrappers cannot.")
        if not _hands_its_env_up(plan, cls):
            plan.leave(cls.node, f"{title} does not give its first argument to Wrapper.__init__.")


def _hands_its_env_up(plan: Plan, cls: Class) -> bool:
    if (init := cls.own("__init__")) is None:
        return True
    index, given = plan.project.index, parameters(init)[1:2]
    for node in ast.walk(init):
        if isinstance(node, ast.Call) and last_name(node.func) == "__init__":
            assert isinstance(node.func, ast.Attribute)
            skipped = not plan.project.calls.is_super(node.func.value)
            first = next(iter([*node.args[skipped:], *(k.value for k in node.keywords)]), None)
            if isinstance(first, ast.Starred) and not given and init.args.vararg:
                return is_name(first.value, init.args.vararg.arg)
            if isinstance(first, ast.Name) and given and index.reaching(first) == given:
                return True
    return False
