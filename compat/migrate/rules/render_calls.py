"""The mode of ``render(mode=...)`` moves to where the env is made.

The rule leaves an env that is rendered in several modes. Without a target it also leaves the
``"human"`` mode, if its result is printed or if it is not rendered at every step. ``migrate`` takes
a computed mode from the run.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ...deprecations import catalogue
from ..analysis.calls import default_of
from ..analysis.classes import Class
from ..analysis.origins import Kind, Origin, Use, cores, is_behind_wrappers, layers
from ..analysis.scopes import argument, end, is_constant, is_name, parameters, start
from ..editor import Edit
from ..plan import Plan, Stage
from ..project import Finding, Project
from ._showing import print_as_text, prints_itself, show_when_asked
from .render_methods import can_be_told_its_mode, mode_of

STAGE = Stage.CALLERS

_DEFAULT, _UNKNOWN = "<default>", "<unknown>"


def find(project: Project) -> Iterator[Finding]:
    """Find the calls that choose a mode, or that count on "human"."""
    for use in project.uses("render") if project.release.render_mode_per_call else ():
        if use.call and not _is_internal(use) and not project.is_modern(use.node):
            yield Finding(use.node, catalogue.RENDER_MODE_PER_CALL)


def fix(plan: Plan) -> None:
    """Give each circuit its one mode, or find another way for its calls."""
    if not plan.project.release.render_mode_per_call:
        return
    outer = []
    counts_on_default: set[Class] = set()
    for use in plan.uses("render"):
        if use.call is None:
            continue
        if (
            use.above
            and not use.above.is_wrapper
            and not use.above.method("render", inherited=True)
        ):
            plan.change(_without_arguments(plan, use))
        elif _is_internal(use):
            families = {origin.cls.family for origin in use.origins if origin.cls}
            (counts_on_default if mode_in(plan, use) == _DEFAULT else plan.keeps_mode).update(
                families
            )
        elif forwarded := _forwarded_mode(plan.project, use):
            plan.change([plan.edit.remove(use.call, forwarded)], use)
            plan.settled.update(ast.walk(forwarded))
        else:
            outer.append(use)
            if mode_in(plan, use) == _DEFAULT and not all(
                map(_defaults_to_human, _overriders([use]))
            ):
                plan.leave(use.node, 'A wrapper\'s render() has another default than "human".')
    for uses in plan.by_circuit(outer).values():
        inside = cores(origin for use in uses for origin in use.origins)
        plan.unordered.update(*(cores(u.origins) for u in uses if not _follows_a_reset(plan, u)))
        if all(core.cls and core.kind is not Kind.INNER for core in inside):
            _fix_own(plan, uses, inside, counts_on_default)
        elif any(core.kind is Kind.INNER for core in inside):
            _fix_unknown(plan, uses)
        else:
            _fix_outside(plan, uses, inside)


def mode_in(plan: Plan, use: Use) -> str:
    """Give the mode that a call names, if that is all that it is given."""
    assert use.call is not None
    given = [*use.arguments, *(k.value if k.arg == "mode" else None for k in use.call.keywords)]
    if not given:
        return _DEFAULT
    if len(given) > 1:
        return _UNKNOWN
    seen = {mode for name, _, mode in plan.project.seen(use.call, "call") if name == "render"}
    return plan.project.envs.text_of(given[0]) or (len(seen) == 1 and seen.pop()) or _UNKNOWN


def _is_internal(use: Use) -> bool:
    return all(origin.kind is Kind.SELF and not origin.is_wrapper for origin in use.origins)


def _forwarded_mode(project: Project, use: Use) -> ast.AST | None:
    """Give the argument by which a wrapper's ``render`` hands on its own mode."""
    cls = project.method_around(use.node, "render")
    mode = mode_of(cls.own("render")) if cls and cls.is_wrapper else None
    if use.call is None or mode is None:
        return None
    for given in [*use.arguments[:1], *(k for k in use.call.keywords if k.arg == "mode")]:
        value = given.value if isinstance(given, ast.keyword) else given
        if is_name(value, "mode") and project.index.reaching(value) == [mode]:  # type: ignore[arg-type]
            return given
    return None


def _without_arguments(plan: Plan, use: Use) -> list[Edit]:
    assert use.call is not None
    kept = plan.edit.text(use.call.args[0]) if use.passes_self else ""
    has_any = use.arguments or use.call.keywords
    return [plan.edit.replace_arguments(use.call, kept)] if has_any else []


def _follows_a_reset(plan: Plan, use: Use) -> bool:
    project = plan.project
    function = project.index.function_of(use.node)
    is_in_an_episode = getattr(function, "name", "") == "observation"
    return is_in_an_episode or any(
        end(other.node) < start(use.node) and cores(other.origins) >= cores(use.origins)
        for name in ("reset", "step")
        for other in project.uses_within(function, name)
    )


def _move(plan: Plan, uses: list[Use], inside: set[Origin], mode: str) -> None:
    plan.render_modes.update(dict.fromkeys(inside, f'"{mode}"'))
    for use in uses:
        given = use.call and argument(use.call, 0, "mode")
        if given and not plan.project.envs.text_of(given):
            plan.note(given, f'The mode is now always "{mode}", as it was in the run.')
        plan.change(_without_arguments(plan, use), use)


def _overriders(uses: list[Use]) -> list[Class]:
    stack = layers(origin for use in uses for origin in use.origins)
    return [w.cls for w in stack if w.is_wrapper and w.cls and w.cls.method("render")]


def _fix_own(
    plan: Plan, uses: list[Use], inside: set[Origin], counts_on_default: set[Class]
) -> None:
    """The project's own envs still draw in their default mode when they are told none."""
    modes = {mode_in(plan, use) for use in uses}
    classes = [core.cls for core in inside if core.cls]
    plan.forbid_boundary(uses[0].origins, uses[0].node, "it would not draw the env as the env does")
    for use in uses:
        is_wrapped = any(map(is_behind_wrappers, use.origins))
        if (
            mode_in(plan, use) == _DEFAULT
            and is_wrapped
            and not all(map(_defaults_to_human, classes))
        ):
            plan.leave(
                use.node, "gym's wrappers asked for \"human\", which is not this env's default."
            )
    if modes == {_DEFAULT}:
        return
    if not any(cls.defines("render") for cls in classes) and not _overriders(uses):
        for use in uses:  # Each raised NotImplementedError, and would now raise TypeError.
            plan.change(_without_arguments(plan, use), use)
        return
    can_move = all(core.kind is Kind.BUILT for core in inside) and all(
        can_be_told_its_mode(plan.project, cls) and cls.family not in counts_on_default
        for cls in classes
    )
    is_shared = any(plan.project.envs.is_entry_point(core) for core in inside)
    is_one = len(modes) == 1 and _UNKNOWN not in modes
    if is_one and can_move and not is_shared and not _is_made_up_by_make(plan, inside, min(modes)):
        _move(plan, uses, inside, modes.pop())
        return
    plan.keeps_mode.update(cls.family for cls in classes)
    for use in (use for use in uses if mode_in(plan, use) != _DEFAULT):
        if _overriders([use]):
            plan.leave(use.node, "A wrapper's render() is asked for more than one mode.")
        elif any(map(is_behind_wrappers, use.origins)):
            plan.change([plan.edit.rename(use.node, "unwrapped.render")], use)


def _defaults_to_human(cls: Class) -> bool:
    found = cls.method("render")
    if found is None:
        return True
    method = found[1]
    if mode := next(iter(parameters(method)[1:]), None):
        return is_constant(default_of(method, mode), "human")
    return cls.is_wrapper or method.args.vararg is None


def _is_made_up_by_make(plan: Plan, inside: set[Origin], mode: str) -> bool:
    """Say whether ``gymnasium.make`` would serve an unlisted mode with a wrapper of its own."""
    if mode != "human" and not mode.endswith("_list"):
        return False
    index = plan.project.index
    for cls in (c.cls for c in inside if c.cls and c.node in plan.project.envs.registrations):
        variables = (up.scope.variables.get("metadata") for up in cls.lineage)
        if variable := next(filter(None, variables), None):
            listed = ast.walk(index.statement_of(variable.bindings[-1]))
            if not any(is_constant(node, mode) for node in listed):
                return True
    return False


def _fix_unknown(plan: Plan, uses: list[Use]) -> None:
    """Nobody is seen to use this wrapper. With the project's own envs it goes on working."""
    own = [cls for cls in plan.project.envs.env_classes() if not cls.is_wrapper]
    for use in uses:
        if own and use.kinds == {Kind.UNWRAPPED}:
            plan.keeps_mode.update(cls.family for cls in own)
            plan.note(use.node, "Only the project's own envs still take arguments in render().")
        elif mode_in(plan, use) != _DEFAULT:
            plan.leave(use.node, "The env that is drawn here is made out of sight.")


def _fix_outside(plan: Plan, uses: list[Use], inside: set[Origin]) -> None:
    modes = {mode_in(plan, use).replace(_DEFAULT, "human") for use in uses}
    first, mode = uses[0], min(modes)
    twins = [core.twin for core in inside if core.twin and not plan.is_adapted(core)]
    has_target = bool(plan.settings.target)
    is_mixed = any(core.cls for core in inside)
    shown = [use for use in uses if mode_in(plan, use) in (_DEFAULT, "human")]
    is_text = modes <= {"human", "ansi"} and not is_mixed and prints_itself(plan, inside)
    if has_target and shown and is_text and not _overriders(uses):
        print_as_text(plan, shown)
        _move(plan, [use for use in uses if use not in shown], inside, "ansi")
        return
    if len(modes) > 1 or mode == _UNKNOWN or is_mixed:
        why = "render() is not always asked for the same mode."
    elif twins and inside & plan.unordered and not plan.settings.observed:
        why = "The env may be drawn before it is reset, which Gymnasium refuses."
    elif mode != "human":
        _move(plan, uses, inside, mode)
        return
    elif not has_target and (len(twins) < len(inside) or any(twin.is_text for twin in twins)):
        why = 'What "human" shows, and when, would change.'
    elif _draws_at_every_step(plan, uses) and not _overriders(uses):
        plan.render_modes.update(dict.fromkeys(inside, '"human"'))
        for use in uses:
            plan.change([plan.edit.delete(plan.project.index.statement_of(use.node))], use)
        return
    elif has_target and not _overriders(uses) and show_when_asked(plan, uses, inside):
        return
    else:
        why = 'In "human" mode Gymnasium draws at every step, and this code does not.'
    plan.keep_old(first.origins, first.node, why)


def _draws_at_every_step(plan: Plan, renders: list[Use]) -> bool:
    index = plan.project.index
    circuit = plan.circuits.find(next(iter(renders[0].origins)))
    steps = plan.by_circuit(plan.uses("step")).get(circuit, [])
    drawn = [index.statement_of(use.node) for use in renders]
    if not all(isinstance(s, ast.Expr) and s.value is u.call for s, u in zip(drawn, renders)):
        return False
    driving = [
        s for s in steps if plan.project.calls.class_around(s.node) not in plan.project.envs.selves
    ]
    return bool(driving) and all(
        any(statement in index.block_of(index.statement_of(step.node)) for statement in drawn)
        for step in driving
    )
