"""An env takes ``render_mode`` when it is made, and its ``render`` reads the mode from there.

The ``mode`` argument stays if a caller needs it. The rule leaves constructors that are called
again, use ``locals()`` or share their work with a mixin, and classes with ``__getstate__``.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ...deprecations import catalogue
from ..analysis.calls import default_of
from ..analysis.classes import ENV_BASES, Class, receiver
from ..analysis.origins import layers
from ..analysis.scopes import (
    FUNCTIONS,
    Function,
    is_constant,
    keyword,
    last_name,
    parameter,
    parameters,
)
from ..plan import Plan, Stage
from ..project import Finding, Project

STAGE = Stage.CLASSES

_PLAIN_BASES = {*ENV_BASES, "object", "abc.ABC"}
_COPIERS = ("__getstate__", "__reduce__", "__reduce_ex__")  # They would leave the mode behind.


def find(project: Project) -> Iterator[Finding]:
    """Find the methods that take a mode."""
    for _, method in project.methods("render") if project.release.render_mode_per_call else ():
        if mode_of(method):
            yield Finding(method, catalogue.RENDER_MODE_PER_CALL)


def fix(plan: Plan) -> None:
    """Rewrite each method, and the constructors of its class and subclasses."""
    project = plan.project
    if not project.release.render_mode_per_call:
        return
    told: dict[Class, None] = {}
    for cls, method in project.methods("render"):
        mode = mode_of(method)
        if mode is None or cls.is_proxy:
            continue
        if cls.is_wrapper:
            _read_the_mode(plan, method, mode, keeps=False)
        elif can_be_told_its_mode(project, cls):
            _read_the_mode(plan, method, mode, keeps=cls.family in plan.keeps_mode)
            told.update(dict.fromkeys(_relatives(cls)))
        elif not cls.defines("render_mode"):
            plan.note(method, "This env could not be given a `render_mode` argument; add one.")
    for cls in told:
        _take_the_mode(plan, cls)


def mode_of(method: Function | None) -> ast.arg | None:
    """Give the parameter that a ``render`` method takes its mode in."""
    given = parameters(method)[1:2] if method else []
    return given[0] if given and given[0].arg == "mode" else None


def _relatives(cls: Class) -> list[Class]:
    """Give every class under one of its env bases, siblings too, which ``kin`` leaves out."""
    roots = [ancestor for ancestor in cls.lineage if ancestor.is_env]
    return list({kin: 0 for root in roots for kin in root.descendants})


def can_be_told_its_mode(project: Project, cls: Class) -> bool:
    """Say whether a class has a mode, and every constructor in its family can be given one."""
    found = cls.method("render")
    if found is None or mode_of(found[1]) is None:
        return False
    built_again = layers(origin for use in project.uses("__init__") for origin in use.origins)
    if any(env.cls and env.cls.family is cls.family for env in built_again):
        return False
    for kin in _relatives(cls):
        _, init = kin.method("__init__") or (kin, None)
        has_mixin = any(not up.is_env and up.own("__init__") for up in kin.lineage)
        if kin.defines("render_mode") or has_mixin or any(map(kin.own, _COPIERS)):
            return False
        # A constructor that is added would hide that of any other base.
        if any(map(_lacks_a_constructor, kin.lineage)) and kin.outside - _PLAIN_BASES:
            return False
        if init and (parameter(init, "render_mode") or receiver(init) is None):
            return False
        if init and init.args.kwarg and _has_a_setting_of_that_name(project):
            return False
        if init and "locals" in project.names_in(init):  # It would keep or pass on the mode too.
            return False
    return True


def _has_a_setting_of_that_name(project: Project) -> bool:
    calls = (origin.node for origin in project.envs.origins.values())
    is_given = any(isinstance(call, ast.Call) and keyword(call, "render_mode") for call in calls)
    return is_given or "render_mode" in project.index.strings


def _lacks_a_constructor(cls: Class) -> bool:
    return cls.is_env and not any(base.is_env for base in cls.bases) and not cls.own("__init__")


def _read_the_mode(plan: Plan, method: Function, mode: ast.arg, keeps: bool) -> None:
    edit, default = plan.edit, default_of(method, mode)
    choices = ["mode"] * keeps + [f"{parameters(method)[0].arg}.render_mode"]
    if default and not is_constant(default, None):
        choices.append(edit.operand(default))
    if not keeps:
        plan.change([edit.remove(method, mode)])
    elif default:
        plan.change([edit.replace(default, "None")])
    elif len(parameters(method)) - len(method.args.defaults) == 2:
        plan.change([edit.after(mode, " = None" if mode.annotation else "=None")])
    reads = plan.project.index.reached(mode)
    if any(read not in plan.settled for read in reads):
        plan.change([edit.add_at_top(method, [f"mode = {' or '.join(choices)}"])])


def _take_the_mode(plan: Plan, cls: Class) -> None:
    edit, init = plan.edit, cls.own("__init__")
    if init is None:
        if _lacks_a_constructor(cls):
            _add_constructor(plan, cls)
        return
    calls = [
        node
        for node in ast.walk(init)
        if isinstance(node, ast.Call) and last_name(node.func) == "__init__"
    ]
    upward = [call for call in calls if _reaches_an_own_env(plan.project, cls, call)]
    # EzPickle makes the env again from the arguments that it is told of.
    pickled = [call for call in calls if "EzPickle" in ast.unparse(call.func)]
    if init.args.kwarg and upward:
        reads = set(map(plan.project.parent, plan.project.index.reached(init.args.kwarg)))
        if reads == {keyword(call, None) for call in (*upward, *pickled)}:
            return  # Its keywords are only handed on, and the mode goes with them.
    plan.change([edit.add_parameters(init, "render_mode=None")])
    plan.change(edit.append(call, "render_mode=render_mode") for call in (*upward, *pickled))
    if not upward:
        line = f"{parameters(init)[0].arg}.render_mode = render_mode"
        plan.change([edit.add_at_top(init, [line])])


def _reaches_an_own_env(project: Project, cls: Class, call: ast.Call) -> bool:
    """Say whether a call of ``__init__`` runs one that will take the mode."""
    owner = getattr(call.func, "value", call.func)
    if isinstance(owner, ast.Call) and project.calls.is_super(owner):
        below = project.calls.named_class(owner.args[0]) if owner.args else cls
        if below is None and not project.symbols.dotted(owner.args[0]):  # As in type(self).
            below = cls
        return below is not None and any(base.is_env for base in below.bases)
    named = project.calls.named_class(owner)
    return named is not None and named.is_env


def _add_constructor(plan: Plan, cls: Class) -> None:
    first = next((node for node in cls.node.body if isinstance(node, FUNCTIONS)), None)
    margin = first and plan.edit.margin(first)
    if first is None or not margin:
        plan.leave(cls.node, f"There is no place for a constructor in {cls.node.name}.")
        return
    body = f"{plan.edit.indent_step(first)}self.render_mode = render_mode"
    lines = ["def __init__(self, render_mode=None):", body, ""]
    plan.change([plan.edit.add_before(first, lines, margin)])
