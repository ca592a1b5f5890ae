"""PettingZoo's callers move to two flags, seeded resets, and methods for the spaces.

Old and new code import the same names, so an env counts as old only where some use shows it.

The rule rewrites ``last``, ``step``, ``reset``, ``seed``, ``render``, ``dones[agent]`` and the
dicts of spaces, and leaves a use of the whole ``dones`` dict. Afterwards, stop passing
``--pettingzoo``, and remove the old version from your requirements.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ...deprecations import catalogue
from ...releases import DEFAULT_PETTINGZOO
from ..analysis.origins import GAMES, Kind, Use, cores
from ..analysis.scopes import last_name
from ..plan import Plan, Stage
from ..project import Finding, Project
from ._joining import join_to_reset
from ._unpacking import count_of, split_done, targets_of
from .game_classes import old_games
from .render_calls import mode_in
from .reset_calls import first_of_pair

STAGE = Stage.CALLERS

_SPACE_DICTS = ("observation_spaces", "action_spaces")
_PER_AGENT = "{{agent: {0}[agent] or {1}[agent] for agent in {0}}}"


def find(project: Project) -> Iterator[Finding]:
    """Find the old uses, and the dicts of spaces."""
    yield from (finding for _, finding in _signs_of_age(project))
    for use in (use for name in _SPACE_DICTS for use in project.uses(name, of="games")):
        yield Finding(use.node, catalogue.SPACE_DICTS)


def _signs_of_age(project: Project) -> Iterator[tuple[Use, Finding]]:
    for name, entry in [("last", catalogue.DONES), ("step", catalogue.FOUR_VALUE_STEP)]:
        for use in project.uses(name, of="games"):
            if count_of(targets_of(project, use.call)) == 4:
                yield use, Finding(use.node, entry)
    for name, entry in [("dones", catalogue.DONES), ("seed", catalogue.SEED_METHOD)]:
        yield from ((use, Finding(use.node, entry)) for use in project.uses(name, of="games"))
    release = project.settings.pettingzoo
    for use in project.uses("reset", of="games") if release and release.bare_reset else ():
        is_assigned = use.call and isinstance(project.parent(use.call), ast.Assign)
        if use.kinds == {Kind.PARALLEL} and is_assigned and not targets_of(project, use.call):
            yield use, Finding(use.node, catalogue.BARE_RESET)
    for use in project.uses("render", of="games"):
        if use.call and (use.call.args or use.call.keywords):
            yield use, Finding(use.node, catalogue.RENDER_MODE_PER_CALL)


def fix(plan: Plan) -> None:
    """Rewrite every use of each env that is old, or ask for a boundary."""
    project = plan.project
    own = set(old_games(project))
    of_own = (u for u in plan.uses("reset", "games") if {c.cls for c in cores(u.origins)} & own)
    old = plan.by_circuit([*(use for use, _ in _signs_of_age(project)), *of_own])

    def uses(name: str) -> list[Use]:
        found = plan.by_circuit(plan.uses(name, of="games"))
        return [use for circuit in old for use in found.get(circuit, ())]

    for first, *_ in old.values():
        why = "This is now for today's PettingZoo, and fails under an old one's API."
        plan.note(first.node, f"{why} Drop `--pettingzoo` and any old pin.", first.origins)
    for node, origin, how in project.envs.escapes:
        if plan.circuits.find(origin) in old:
            plan.keep_old([origin], node, f"An env {how}.")
    for call, origins in project.envs.inspections.items():
        looked_at = [origin for origin in origins if plan.circuits.find(origin) in old]
        plan.keep_old(looked_at, call, f"An env is looked into with {last_name(call.func)}().")
    for use in (*uses("last"), *uses("step")):
        _fix_flags(plan, use)
    for use in uses("dones"):
        _fix_dones(plan, use)
    for use in uses("seed"):
        if all(core.cls for core in cores(use.origins)):  # The project's own seed() stays.
            if not all(origin.cls for origin in use.origins):
                plan.change([plan.edit.rename(use.node, "unwrapped.seed")], use)
            continue
        plan.note(
            use.node, "Today's PettingZoo may give other episodes for this seed.", use.origins
        )
        if use.call is None or not join_to_reset(plan, use, may_wait=True):
            plan.keep_old(use.origins, use.node, "No reset() is certain to follow this seed().")
    for use in uses("reset"):
        if use.call is None or any(k.arg not in ("seed", "options") for k in use.call.keywords):
            plan.keep_old(use.origins, use.node, "What this reset() gives cannot be told.")
        elif Kind.PARALLEL in use.kinds and not isinstance(project.parent(use.call), ast.Expr):
            plan.change(first_of_pair(plan, use.call), use)
    release = project.settings.pettingzoo or DEFAULT_PETTINGZOO
    for shared in plan.by_circuit(uses("render") if release.render_mode_per_call else ()).values():
        _fix_renders(plan, shared)
    for use in uses("agents") if release.agents_stay_for_a_step else ():
        if Kind.PARALLEL in use.kinds:
            plan.keep_old(use.origins, use.node, f"In {release} agents left one step later.")
    for name in _SPACE_DICTS:
        for use in plan.uses(name, of="games"):
            if not any(core.cls for core in cores(use.origins)):
                _fix_space(plan, use, name)
    for use in uses("unwrapped"):
        plan.forbid_boundary(use.origins, use.node, "`unwrapped` would have today's API")


def _fix_flags(plan: Plan, use: Use) -> None:
    project, is_step = plan.project, use.node.attr == "step"
    targets = targets_of(project, use.call)
    parent = use.call and project.parent(use.call)
    takes_start = isinstance(parent, ast.Subscript) and ast.unparse(parent.slice) in ("0", "1")
    if isinstance(parent, ast.Expr) or takes_start or (is_step and use.kinds == {Kind.AEC}):
        return
    if project.settings.pettingzoo and not project.settings.pettingzoo.four_value_step:
        return
    if targets is None or count_of(targets) != 4 or not use.kinds <= set(GAMES):
        plan.keep_old(use.origins, use.node, f"{use.node.attr}() is not unpacked on the spot.")
    elif is_step:
        split_done(plan, use, targets[2], ("terminations", "truncations"), _PER_AGENT)
    else:
        split_done(plan, use, targets[2], ("terminated", "truncated"), "{} or {}")


def _fix_dones(plan: Plan, use: Use) -> None:
    edit, item = plan.edit, plan.project.parent(use.node)
    if isinstance(item, ast.Subscript) and isinstance(item.ctx, ast.Load) and _is_plain(item):
        env, agent = edit.text(use.node.value), edit.text(item.slice)
        either = f"({env}.terminations[{agent}] or {env}.truncations[{agent}])"
        plan.change([edit.replace(item, either)], use)
    else:
        plan.keep_old(use.origins, use.node, "`dones` is used as a whole.")


def _is_plain(node: ast.expr) -> bool:
    return not any(isinstance(part, (ast.Call, ast.NamedExpr)) for part in ast.walk(node))


def _fix_renders(plan: Plan, uses: list[Use]) -> None:
    if all(core.cls for core in cores(uses[0].origins)):  # It still takes its mode.
        for use in (use for use in uses if not all(origin.cls for origin in use.origins)):
            plan.change([plan.edit.rename(use.node, "unwrapped.render")], use)
        return
    modes = {mode_in(plan, use) if use.call else "human" for use in uses}
    mode = modes.pop()
    if modes or mode not in ("rgb_array", "ansi"):
        why = 'render() is not always asked for one mode, or asks for "human".'
        plan.keep_old(uses[0].origins, uses[0].node, why)
        return
    for use in uses:
        assert use.call is not None
        plan.render_modes.update(dict.fromkeys(cores(use.origins), f'"{mode}"'))
        plan.change([plan.edit.replace_arguments(use.call, "")], use)


def _fix_space(plan: Plan, use: Use, name: str) -> None:
    item = plan.project.parent(use.node)
    if isinstance(item, ast.Subscript) and isinstance(item.ctx, ast.Load) and not use.is_mixed:
        call = f"{name[:-1]}({plan.edit.text(item.slice)})"
        plan.change(
            [plan.edit.rename(use.node, call), *plan.edit.keep_only(item, use.node, item)[1:]], use
        )
    else:
        plan.pass_over(Finding(use.node, catalogue.SPACE_DICTS))
