"""``seed(n)`` joins the reset that it governed. Where none is certain, the generator is set.

The seed moves into the next reset, or into the first reset of a loop. ``migrate`` also uses the
reset that followed in the run. On an env from ``compat.make``, a call with no such reset can stay,
and then it gets a note and still warns. The rule leaves a call whose result is used.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from ...deprecations import catalogue
from ..analysis.classes import Class
from ..analysis.origins import Kind, Origin, Use, cores, is_behind_wrappers, layers
from ..analysis.scopes import argument, last_name
from ..gym_ids import is_built_in, is_gyms_own
from ..plan import Plan, Stage
from ..project import Finding, Project
from ._joining import join_to_reset, join_to_seen_reset
from .attributes import through_wrappers
from .making import release_argument
from .reset_methods import takes_seed_at_once

STAGE = Stage.CALLERS


def find(project: Project) -> Iterator[Finding]:
    """Find the calls of ``seed``, and the envs that define it."""
    if not project.release.seed_method:
        return
    for use in project.uses("seed"):
        if use.call and (use.kinds != {Kind.SELF} or any(o.is_wrapper for o in use.origins)):
            yield Finding(use.node, catalogue.SEED_METHOD)
    for _, method in project.methods("seed"):
        if not project.is_modern(method):
            yield Finding(method, catalogue.SEED_METHOD)
    yield from _on_kept_envs(project)


def _on_kept_envs(project: Project) -> Iterator[Finding]:
    """Find ``env.unwrapped.seed(n)`` beside ``compat.make``, which still warns as it runs."""
    kept = list(project.symbols.calls("compat.make", "gymcompat.make"))
    for node in project.index.attributes.get("seed", ()) if kept else ():
        is_on_a_core = last_name(node.value) == "unwrapped" and project.index.call_of(node)
        is_near = is_on_a_core and any(project.calls.are_connected(node, call) for call in kept)
        if is_near and not project.envs.origins_at(node.value):
            yield Finding(node, catalogue.SEED_METHOD)


def fix(plan: Plan) -> None:
    """Rewrite each call."""
    release = plan.project.release
    for use in plan.uses("seed") if release.seed_method else ():
        if use.call is None or use.call in plan.settled:
            continue
        if use.above and use.above.method("seed", inherited=True):
            continue
        inside = cores(use.origins)
        ways = {_way_of(plan, core) for core in inside}
        if use.above:
            plan.leave(use.node, "Gymnasium's base classes have no seed().")
        elif not _join(plan, use, ways):
            if any(core.cls for core in inside):
                plan.forbid_boundary(use.origins, use.node, "seed() would not take effect at once")
            _seed_in_place(plan, use, use.call, ways)
        if release.hashed_seeding and any(c.is_outside and not plan.is_adapted(c) for c in inside):
            remedy = "--to same-numbers" if plan.settings.target else "--keep-numbers"
            why = f"This seed gives other episodes than in {release}. {remedy} keeps them."
            plan.note(use.node, why, use.origins)


def _way_of(plan: Plan, core: Origin) -> str:
    """Say what seeds an env: a method, a new generator, or nothing."""
    if core.kind is Kind.INNER:
        return "unknown"
    if plan.is_adapted(core) or (core.cls and core.cls.method("seed")):
        return "method"
    if plan.settings.target and core.kind is Kind.MADE and _names_gyms_class(plan, core):
        return "generator"
    if (core.cls and core.cls.defines("seed")) or (not core.cls and not core.is_outside):
        return "unknown"
    is_own = core.cls and not core.cls.extends_built_in
    return "nothing" if is_own and plan.project.release.hashed_seeding else "generator"


def _names_gyms_class(plan: Plan, made: Origin) -> bool:
    given = made.registration and argument(made.registration, 1, "entry_point")
    return (plan.project.envs.text_of(given) or "").startswith("gym.envs.")


def _join(plan: Plan, use: Use, ways: set[str]) -> bool:
    stack = layers(use.origins)
    classes = [layer.cls for layer in stack if layer.cls and layer.kind is Kind.BUILT]
    if Kind.SELF in {layer.kind for layer in stack}:
        return False
    if not all(takes_seed_at_once(plan.project, cls) for cls in classes):
        return False
    # An ignored seed may be one that Gymnasium refuses, and reset(seed=None) calls no seed(None).
    needs_a_number = "nothing" in ways or not all(map(_starts_unseeded, classes))
    if needs_a_number and _may_be_none(plan.project, use):
        return False
    # A seed() of someone's own may do anything, such as seed NumPy, so nothing may overtake it.
    is_plain = all(c.is_outside and is_gyms_own(c.id or "") for c in cores(use.origins))
    may_wait = is_plain or "method" not in ways
    if plan.settings.target:
        may_wait |= all(c.is_outside and is_built_in(c.id or "") for c in cores(use.origins))
    return join_to_reset(plan, use, may_wait) or (may_wait and join_to_seen_reset(plan, use))


def _may_be_none(project: Project, use: Use) -> bool:
    given = argument(use.call, 0, "seed") if use.call else None
    value = given and project.index.sole_value(given)
    return not isinstance(value, ast.BinOp) and not (value and project.integer(value) is not None)


def _starts_unseeded(cls: Class) -> bool:
    """Say whether a new env is as ``seed(None)`` would leave it."""
    init = cls.method("__init__")
    calls = [ast.unparse(statement) for statement in init[1].body] if init else []
    return not cls.method("seed") or any(re.fullmatch(r"\w+\._?seed\((None)?\)", c) for c in calls)


def _seed_in_place(plan: Plan, use: Use, call: ast.Call, ways: set[str]) -> None:
    project, edit = plan.project, plan.edit
    statement = project.parent(call)
    given = [*call.args, *(keyword.value for keyword in call.keywords)]
    outermost = [o for o in use.origins if o.kind in (Kind.BUILT, Kind.SELF)]
    if len(outermost) == len(use.origins) and all(
        o.cls and o.cls.method("seed") for o in outermost
    ):
        return
    has_wrappers = any(w.is_wrapper and w.cls and w.cls.method("seed") for w in layers(use.origins))
    inside = cores(use.origins)
    # A plain proxy hands reads on, and keeps what is set on it.
    has_proxy = any(layer.cls and layer.cls.is_proxy for layer in layers(use.origins))
    target = "unwrapped.np_random" if has_proxy else "np_random"
    # Each of these draws from its np_random alone, unlike an Atari game.
    is_simple = all(core.is_outside and is_gyms_own(core.id or "") for core in inside)
    is_kept = ways == {"method"} and is_simple and isinstance(statement, ast.Expr)
    if plan.settings.target and is_kept and given and not has_wrappers:
        maker = plan.spell(call, "compat.seeding.np_random")
        release = release_argument(plan, next(iter(inside)))
        edits = [edit.rename(use.node, f"{target} = {maker}"), edit.append(call, release)]
        plan.change([*edits, edit.after(call, "[0]")], use)
    elif ways == {"method"} or has_wrappers:
        if any(map(is_behind_wrappers, use.origins)):
            plan.change([through_wrappers(plan, use, "seed")], use)
        if any(core.is_outside for core in cores(use.origins)):
            why = "No reset() is certain to follow, so seed() stays, and warns GYM103 when it runs."
            plan.note(call, f"{why} Give the seed to the next reset() by hand.", use.origins)
    elif (
        not isinstance(statement, ast.Expr)
        or len(given) > 1
        or any(k.arg is None for k in call.keywords)
    ):
        plan.keep_old(use.origins, use.node, "What seed() returns is used.")
    elif ways == {"generator"}:
        maker = plan.spell(call, "gymnasium.utils.seeding.np_random")
        edits = [edit.rename(use.node, f"{target} = {maker}"), edit.after(call, "[0]")]
        if plan.settings.target and not given:  # A new env is unseeded already.
            edits = [edit.delete(statement)]
        elif plan.settings.target:
            maker = plan.spell(call, "numpy.random.default_rng")
            edits = [edit.rename(use.node, f"{target} = {maker}")]
        plan.change(edits, use)
    elif ways == {"nothing"} and not any(
        isinstance(n, ast.Call) for g in given for n in ast.walk(g)
    ):
        plan.change([edit.delete(statement)], use)
        plan.note(call, f"This seed() did nothing in {project.release}, and is gone.", use.origins)
    else:
        plan.keep_old(use.origins, use.node, "No one way seeds every env that may be here.")
