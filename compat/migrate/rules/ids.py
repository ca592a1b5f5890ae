"""An id goes to ``gymnasium.make`` if its rules did not change, and else to ``compat.make``.

CartPole, MountainCar, Acrobot, FrozenLake, Taxi and CliffWalking get Gymnasium's id. With ``--to
same-numbers``, they go to ``compat.make`` too if the code seeds them and the release is gym 0.21 or
earlier. With ``--to gymnasium``, every retired id becomes its successor, with a note. The rule
leaves an id if it cannot tell whether your project registers it.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from ...config.env_ids import ID_PATTERN
from ...deprecations import catalogue
from ..analysis.origins import Kind, Origin, cores
from ..analysis.scopes import argument, keyword, last_name
from ..gym_ids import TWINS, gymnasiums_id, is_built_in, is_gyms_own
from ..plan import Plan, Stage
from ..project import Finding, Project

STAGE = Stage.IDS

_RETIRED = {"FrozenLake-v0", "FrozenLake8x8-v0", "Taxi-v3", "CliffWalking-v0"}
_CHANGED = """
    Blackjack-v0 Pendulum-v0 Taxi-v2 LunarLander-v2 LunarLanderContinuous-v2 BipedalWalker-v2
    BipedalWalkerHardcore-v2 CarRacing-v0 CarRacing-v1 CarRacing-v2 NChain-v0
"""
_OPTIONS = ("id", "max_episode_steps", "disable_env_checker", "render_mode")


def find(project: Project) -> Iterator[Finding]:
    """Find the ids that today's Gymnasium does not make."""
    for origin in project.envs.origins.values():
        if origin.is_outside and origin.id in _RETIRED:
            detail = f"{origin.id} is now {TWINS[origin.id].ids[-1]}."
            yield Finding(origin.node, catalogue.IMPORT_GYM, detail)
        elif origin.is_outside and origin.id in _CHANGED.split():
            detail = f"Gymnasium has no env with the rules of {origin.id}."
            yield Finding(origin.node, catalogue.IMPORT_GYM, detail)


def fix(plan: Plan) -> None:
    """Decide who makes each env."""
    envs = plan.project.envs
    unnamed = [call for call in envs.registrations if not envs.text_of(argument(call, 0, "id"))]
    for origin in envs.origins.values():
        if origin.kind is not Kind.MADE or not isinstance(call := origin.node, ast.Call):
            continue
        if plan.project.release.render_mode_gives_lists and (
            {given.arg for given in call.keywords} & {"render_mode", "new_step_api"}
        ):
            plan.leave(call, "gym 0.25 gave render_mode and new_step_api meanings of their own.")
        if not plan.project.release.make_takes_options and keyword(call, "max_episode_steps"):
            plan.leave(call, "gym gave max_episode_steps to the env, and Gymnasium keeps it.")
        mode = keyword(call, "render_mode")
        if mode and not plan.project.release.envs_have_render_mode:
            plan.leave(mode, "gym gave render_mode to the env, and Gymnasium also acts on it.")
        if origin.registration:
            plan.join(call, origin.registration)
            continue
        if not _is_known_as_gyms(plan, origin):
            for rival in unnamed if origin.id else envs.registrations:
                if origin.id or plan.project.calls.are_connected(rival, call):
                    plan.join(call, rival)
                    plan.leave(call, "This id may be one that the project registers, or may not.")
        choose_maker(plan, origin, call)
    if plan.settings.is_for_gymnasium:
        _update_ids(plan)


def _is_known_as_gyms(plan: Plan, origin: Origin) -> bool:
    if not plan.settings.target:
        return is_gyms_own(origin.id or "")
    ids = [origin.id] if origin.id else [id for id, *_ in plan.project.seen(origin.node, "made")]
    return bool(ids) and all(map(is_built_in, ids))


def choose_maker(plan: Plan, origin: Origin, call: ast.Call) -> None:
    """Decide between the two for an id that the project does not register."""
    if not plan.settings.is_for_gymnasium:
        if why := _why_not_gymnasiums(plan, origin, call):
            plan.adapted[origin] = why
    elif origin.id and not (is_built_in(origin.id) and gymnasiums_id(origin.id)):
        plan.leave(
            call, f"Gymnasium has no {origin.id}. Install a package that registers it there."
        )
    elif not origin.twin:
        plan.note(call, "This is now Gymnasium's env, whose rules or simulator may differ.")


def _update_ids(plan: Plan) -> None:
    """Give retired ids their successors wherever they are spelt, as in an option's default."""
    project = plan.project
    own = {project.envs.text_of(argument(call, 0, "id")) for call in project.envs.registrations}
    makers = [o.node for o in project.envs.origins.values() if o.kind in (Kind.MADE, Kind.VECTOR)]
    for id, nodes in project.index.strings.items():
        if id in own or not re.fullmatch(ID_PATTERN, id) or not is_built_in(id):
            continue
        module, _, new = (gymnasiums_id(id) or id).rpartition(":")
        for node in nodes:
            near = [maker for maker in makers if project.calls.are_connected(maker, node)]
            if near and new != id:
                plan.join(node, *near)
                plan.change([plan.edit.sub(node, re.escape(id), new)])
                plan.note(node, f"{id} is now {new}, whose rules or simulator may differ.")
            for maker in near if module else ():
                registering = plan.spell(maker, "gymnasium.register_envs")
                plan.define(maker, f"import {module}\n\n{registering}({module})", "gymnasium")


def _why_not_gymnasiums(plan: Plan, origin: Origin, call: ast.Call) -> str | None:
    if origin.id is None or origin.is_computed:
        return "The id is computed."
    twin = TWINS.get(origin.id)
    if twin is None or (new_id := twin.installed_id()) is None:
        return f"Gymnasium has no env that is known to give the results of {origin.id}."
    if plan.project.settings.keep_numbers:
        return (
            "Gymnasium's could give other numbers."
            if plan.settings.target
            else "--keep-numbers was given."
        )
    is_seeded = plan.uses("seed") or plan.uses("seed", "vectors") or plan.project.envs.escapes
    if plan.settings.target and plan.settings.keeps_old_streams and is_seeded:
        return "A seed gives other episodes in Gymnasium."
    if plan.project.release.float64_observations and not twin.is_text:
        return "Its observations were float64, and Gymnasium's are float32."
    if new_id != origin.id and not isinstance(argument(call, 0, "id"), ast.Constant):
        return f"Its id, which is now {new_id}, is kept in a variable."
    if twin.has_other_bounds and _reads_bounds(plan, origin):
        return "The bounds of its observations may be read, and Gymnasium's are infinite."
    if {given.arg for given in call.keywords} - {*_OPTIONS, *twin.keywords}:
        return "It is given arguments that Gymnasium's env may not take."
    return None


def _reads_bounds(plan: Plan, origin: Origin) -> bool:
    project = plan.project
    bounds = [node for name in ("high", "low") for node in project.index.attributes.get(name, ())]
    is_any_read = any(project.calls.are_connected(origin.node, node) for node in bounds)
    for use in plan.uses("observation_space"):
        member = last_name(project.parent(use.node))
        may_read = member == "sample" or (is_any_read and member not in ("shape", "dtype"))
        if may_read and origin in cores(use.origins):
            return True
    return False
