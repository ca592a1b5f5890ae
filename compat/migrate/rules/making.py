"""Each place that makes an env gets the id, the render mode and the adapter that it needs.

An unknown env that is passed to a wrapper gets
``compat.upgrade``. The rule leaves a ``make`` function that is passed around as a value.
"""

from __future__ import annotations

import ast

from ...envs.specs import builtin_specs
from ...registry.missing import releases_with
from ...releases import DEFAULT_PETTINGZOO
from ..analysis.origins import GAMES, Kind, Origin
from ..analysis.scopes import argument
from ..editor import Edit
from ..gym_names import MAKE, REGISTER
from ..plan import Plan, Stage

STAGE = Stage.MAKING


def fix(plan: Plan) -> None:
    """Carry out what the other rules decided."""
    project = plan.project
    for origin in project.envs.origins.values():
        if origin.kind in (Kind.MADE, Kind.BUILT, *GAMES) and isinstance(origin.node, ast.Call):
            plan.change(_rewritten(plan, origin, origin.node))
    for stranger in project.envs.strangers:
        node, mode = stranger.node, plan.render_modes.get(stranger)
        if project.envs.wrapping[node].kind in GAMES or node in plan.settled:  # type: ignore[index]
            continue
        if plan.settings.is_for_gymnasium:
            plan.leave(node, "This env comes from out of sight, and must now be Gymnasium's.")
        else:
            closing = f", render_mode={mode})" if mode else ")"
            plan.change(plan.edit.wrap(node, plan.spell(node, "compat.upgrade") + "(", closing))
            plan.note(node, "compat.upgrade is put here, since this env comes from out of sight.")
    for name in (*MAKE, *REGISTER):
        for node in project.symbols.references.get(name, ()):
            if not project.index.call_of(node) and not project.symbols.is_alias(node):
                plan.leave(node, f"{name} is handed on, so what it is given cannot be seen.")


def _rewritten(plan: Plan, origin: Origin, call: ast.Call) -> list[Edit]:
    edit, settings = plan.edit, plan.project.settings
    boundary = plan.boundaries.get(plan.circuits.find(origin))
    edits, added = [], []
    if origin.is_outside and (boundary or plan.is_adapted(origin)):
        edits.append(edit.replace(call.func, plan.spell(call, "compat.make")))
        plan.settled.add(call.func)
        added.append(release_argument(plan, origin))
        added += ["max_episode_steps=-1"] * (origin in plan.unlimited)
        plan.note(call, f"compat.make keeps this env. {plan.adapted.get(origin)}", [origin])
    elif (twin := origin.twin) and not settings.is_for_gymnasium:
        given = argument(call, 0, "id")
        if given and origin.id and (new_id := twin.installed_id()) and new_id != origin.id:
            edits.append(edit.sub(given, origin.id, new_id))
        if twin.difference:
            plan.note(call, f"Gymnasium's {origin.id} has the same rules, but {twin.difference}.")
    if boundary:
        games_release = settings.pettingzoo or DEFAULT_PETTINGZOO
        which = (
            f'pettingzoo="{games_release.version}"'
            if origin.kind in GAMES
            else release_argument(plan, origin)
        )
        edits += edit.wrap(call, plan.spell(call, "compat.downgrade") + "(", f", {which})")
        where = plan.project.place(boundary.node)
        plan.note(call, f"compat.downgrade keeps the old API here, for {where}: {boundary.text}")
    else:
        own = [origin, *(inner for inner in origin.inner if inner.node is origin.registration)]
        added += {f"render_mode={plan.render_modes[o]}" for o in own if o in plan.render_modes}
    return [*edits, edit.append(call, *added)] if added else edits


def release_argument(plan: Plan, origin: Origin) -> str:
    """Give the ``gym=`` with which ``compat`` makes an env as it was."""
    project = plan.project
    release = project.settings.release_for(project.index.source_of(origin.node).path)
    if (having := releases_with(origin.id or "")) and origin.id not in dict(builtin_specs(release)):
        plan.note(origin.node, f"{release} had no {origin.id}, so another release is named.")
        release = release.nearest(having)
    return f'gym="{release.version}"'
