"""``env.gravity`` becomes ``env.unwrapped.gravity``: wrappers no longer hand attributes on.

An attribute of a wrapper is read with ``get_wrapper_attr``. The rule leaves an attribute that is
both set on a wrapper and read through one, the old fields of ``spec``, and a spec that the code
creates or changes.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ...deprecations import catalogue
from ..analysis.classes import Class
from ..analysis.origins import Kind, Origin, Use, cores, is_behind_wrappers, layers
from ..analysis.scopes import last_name
from ..editor import Edit
from ..gym_names import is_recorder
from ..plan import Plan, Stage
from ..project import Finding, Project

STAGE = Stage.ATTRIBUTES

CONVENTIONS = ("step", "reset", "seed", "render")
SPACES = ("action_space", "observation_space")
# What every layer has, in both libraries.
UNIVERSAL = {*SPACES, "metadata", "np_random", "unwrapped", "close"}
UNIVERSAL |= {"spec", "render_mode", "class_name"}
_OF_THE_OUTERMOST = {"env", "_max_episode_steps", "_elapsed_steps"}
_TRANSFORMS = ("observation", "action", "reward")  # Methods of some wrappers, and of no others.
_OF_GYMS_WRAPPERS = """
    return_queue length_queue episode_count obs_rms return_rms directory enabled episode_id videos
    file_infix file_prefix get_episode_lengths get_episode_rewards get_total_steps stats_recorder
    reset_video_recorder set_monitor_mode video_callable video_recorder close_video_recorder
"""
_OF_A_SPEC = ("id", "max_episode_steps", "reward_threshold", "nondeterministic")


def find(project: Project) -> Iterator[Finding]:
    """Find the reads that pass through a wrapper."""
    for name in project.envs.uses:
        for use in project.uses(name) if _is_an_envs_own(name) else ():
            if isinstance(use.node.ctx, ast.Load) and _is_handed_on(use):
                yield Finding(use.node, catalogue.FORWARDED_ATTRIBUTE, f"It is `{name}`.")


def fix(plan: Plan) -> None:
    """Send each read to the layer that has the attribute."""
    for name in filter(_is_an_envs_own, plan.project.envs.uses):
        uses = plan.uses(name)
        written = plan.by_circuit(
            use for use in uses if not isinstance(use.node.ctx, ast.Load) and _is_handed_on(use)
        )
        for circuit, shared in plan.by_circuit(uses).items():
            for use in shared:
                _check_that_it_exists(plan, use, name)
                if _may_be_handed_on_at_first(plan.project, use):
                    plan.leave(
                        use.node, f"`{name}` may be the inner env's until a wrapper sets it."
                    )
                elif use in written.get(circuit, ()):
                    _check_write(plan, use)
                elif _is_handed_on(use) and circuit in written:
                    plan.leave(use.node, f"`{name}` is both set on a wrapper and read through one.")
                elif _is_handed_on(use):
                    plan.change([through_wrappers(plan, use, name)], use)
    for use in plan.uses("spec"):
        _check_spec(plan, use)
    for use in plan.uses("_elapsed_steps"):
        if any(map(plan.is_adapted, cores(use.origins))):
            plan.keep_old(use.origins, use.node, "compat.make's env does not show _elapsed_steps.")


def through_wrappers(plan: Plan, use: Use, name: str) -> Edit:
    """Give the edit that reaches an attribute from outside the wrappers."""
    classes = plan.project.envs.env_classes()
    wrappers = [layer for layer in layers(use.origins) if layer.is_wrapper]
    if any(core.kind is Kind.INNER for core in cores(use.origins)):
        candidates = [cls for cls in classes if cls.is_wrapper]
    else:
        candidates = [layer.cls for layer in wrappers if layer.cls]
    is_gyms = _may_be_a_wrappers(name) and any(w.kind is Kind.WRAPPED for w in wrappers)
    if is_gyms or any(cls.defines(name) for cls in candidates):
        return plan.edit.rename(use.node, f'get_wrapper_attr("{name}")')
    return plan.edit.rename(use.node, f"unwrapped.{name}")


def is_set_when_made(project: Project, cls: Class, name: str) -> bool:
    """Say whether a class's body or constructor gives an attribute, and not from an earlier one."""
    for field in (field for up in cls.lineage for field in up.fields.get(name, ())):
        statement = project.index.statement_of(field)
        reads = (n for n in ast.walk(statement) if n is not field and last_name(n) == name)
        is_own = not any(ast.unparse(read) == ast.unparse(field) for read in reads)
        is_first = getattr(project.parent(statement), "name", "") == "__init__"
        if is_first and is_own and not isinstance(statement, ast.AugAssign):
            return True
    return any(name in up.scope.variables for up in cls.lineage)


def _may_be_handed_on_at_first(project: Project, use: Use) -> bool:
    """Say whether a read, or the read within ``+=``, can come before a wrapper's own value."""
    name, is_raised = use.node.attr, isinstance(project.parent(use.node), ast.AugAssign)
    if not isinstance(use.node.ctx, ast.Load) and not is_raised:
        return False
    if _is_handed_on(use):
        return is_raised and not isinstance(use.node.ctx, ast.Load)
    for origin in use.origins:
        if origin.is_wrapper and origin.cls and not is_set_when_made(project, origin.cls, name):
            fields = [field for kin in origin.cls.kin for field in kin.fields.get(name, ())]
            is_only_raised = all(isinstance(project.parent(f), ast.AugAssign) for f in fields)
            if _is_had_within(origin, origin.cls, name) or (fields and is_only_raised):
                return bool(fields)
    return False


def _is_had_within(wrapper: Origin, cls: Class, name: str) -> bool:
    return any(
        (inner.cls and inner.cls.family is not cls.family and inner.cls.defines(name))
        or (inner.twin and name in inner.twin.attributes.split())
        for inner in layers(wrapper.inner)
    )


def _may_be_a_wrappers(name: str) -> bool:
    return name in _TRANSFORMS or name in _OF_GYMS_WRAPPERS.split()


def _is_an_envs_own(name: str) -> bool:
    is_known = name in UNIVERSAL or name in CONVENTIONS or name in _OF_THE_OUTERMOST
    return not is_known and not name.startswith("__")


def _is_handed_on(use: Use) -> bool:
    def has_it(origin: Origin) -> bool:
        if origin.kind is Kind.WRAPPED and use.node.attr in _TRANSFORMS:
            return use.node.attr.capitalize() in last_name(getattr(origin.node, "func", use.node))
        if origin.kind is Kind.WRAPPED:
            return use.node.attr in _OF_GYMS_WRAPPERS.split() and _is_a_recorder(origin)
        is_own = origin.kind in (Kind.BUILT, Kind.SELF)
        return is_own and origin.cls is not None and origin.cls.defines(use.node.attr)

    return any(is_behind_wrappers(origin) and not has_it(origin) for origin in use.origins)


def _is_a_recorder(origin: Origin) -> bool:
    assert isinstance(origin.node, ast.Call)
    return is_recorder(f"gym.wrappers.{last_name(origin.node.func)}")


def _check_that_it_exists(plan: Plan, use: Use, name: str) -> None:
    stack = layers(use.origins)
    if any(layer.cls and layer.cls.defines(name) for layer in stack if layer.is_wrapper):
        return
    gyms = [layer for layer in stack if layer.kind is Kind.WRAPPED]
    if gyms and _may_be_a_wrappers(name):
        return
    for core in cores(use.origins):
        twin = core.twin
        if name.startswith("_") and (core.is_outside or core.kind is Kind.FOREIGN):
            plan.leave(use.node, f"`{name}` is private to an env that would change or be adapted.")
        if (twin and name in twin.attributes.split()) or (core.cls and core.cls.defines(name)):
            continue
        if any(not _is_a_recorder(layer) for layer in gyms) and not plan.is_adapted(core):
            plan.leave(use.node, f"`{name}` may belong to one of gym's wrappers, which changed.")
        elif twin and isinstance(use.node.ctx, ast.Load):
            plan.adapt(core, f"Gymnasium's env has no `{name}`.")
        elif (
            name == "reward_range" and not plan.is_adapted(core) and type(use.node.ctx) is ast.Load
        ):
            plan.keep_old(use.origins, use.node, "Gymnasium's envs have no reward_range.")


def _check_write(plan: Plan, use: Use) -> None:
    """Both libraries keep a write on the outermost layer. Adapters hand it to its owner."""
    why = f"`{use.node.attr}` is set on a wrapper, and an adapter would set it on the env"
    plan.forbid_boundary(use.origins, use.node, why)
    may_have_been_bare = not plan.project.release.specs_add_wrappers
    for origin in use.origins:
        if origin.is_outside and (plan.is_adapted(origin) or may_have_been_bare):
            plan.leave(use.node, f"`{use.node.attr}` is set on the outermost layer, which changes.")


def _check_spec(plan: Plan, use: Use) -> None:
    field = plan.project.parent(use.node)
    name = field.attr if isinstance(field, ast.Attribute) else None
    is_inner = any(not is_behind_wrappers(origin) for origin in use.origins)
    if name and (name not in _OF_A_SPEC or (is_inner and name == "max_episode_steps")):
        plan.leave(field, f"Gymnasium's spec does not give `{name}` here.")
    if name and not isinstance(getattr(field, "ctx", None), ast.Load):
        plan.leave(field, "Each of Gymnasium's wrappers has a copy of the spec, not the env's own.")
    for core in cores(use.origins):
        if core.cls and core.cls.defines("spec") and any(o.is_wrapper for o in use.origins):
            plan.leave(use.node, "Gymnasium's wrappers do not hand on a spec of the env's making.")
        if core.twin and core.twin.installed_id() != core.id and name != "max_episode_steps":
            plan.adapt(core, "Its spec is read, and its id has changed.")
