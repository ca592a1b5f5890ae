"""Code is left if one of its spaces would be refused by Gymnasium, or would mean something else.

That includes ``contains`` on a ``Box`` up to gym 0.19, and a change to a space under a wrapper up
to gym 0.20. With ``--to same-numbers`` or ``--keep-numbers``, a seeded space keeps its samples.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from ..analysis.origins import cores, is_behind_wrappers
from ..analysis.scopes import argument, is_a_float, keyword, last_name
from ..plan import Plan, Stage
from .attributes import SPACES

STAGE = Stage.OBJECTIONS


def fix(plan: Plan) -> None:
    """Object to such spaces, and say when seeded samples change."""
    project, release = plan.project, plan.project.release
    has_boxes = has_containers = False
    for name, node in project.symbols.under("gym"):
        call, kind = project.index.call_of(node), name.rpartition(".")[2]
        if call and name.startswith("gym.spaces."):
            has_boxes |= kind == "Box"
            if kind == "MultiBinary" and call.args and project.seen(call, "no bits"):
                box, dtype = (plan.spell(call, n) for n in ("gymnasium.spaces.Box", "numpy.int8"))
                empty = f" if {plan.edit.operand(call.args[0])} else {box}(0, 1, (0,), {dtype}))"
                plan.change(plan.edit.wrap(call, "(", empty))  # Gymnasium refuses a size of 0.
                continue
            for why in _objections(plan, kind, call):
                plan.leave(call, why)
            has_containers |= kind in ("Tuple", "Dict") and not release.child_seeds_are_31_bit
    for test in _membership_tests(plan) if has_boxes and not release.box_checks_dtype else ():
        plan.leave(test, "Gymnasium's Box holds no array of a wider dtype, as this release's did.")
    for node in project.index.attributes.get("shape", ()):
        if isinstance(node.ctx, ast.Store) and last_name(node.value).endswith("_space"):
            plan.leave(node, "The shape of a Gymnasium space cannot be set.")
    _check_replaced(plan)
    if release.hashed_seeding or has_containers:
        for node in project.index.attributes.get("seed", ()):
            _keep_samples(plan, node)


def _keep_samples(plan: Plan, node: ast.Attribute) -> None:
    """Seed a space as the release did, where the numbers of envs are kept too."""
    project, settings, edit = plan.project, plan.settings, plan.edit
    space, call = project.index.sole_value(node.value), project.index.call_of(node)
    maker = getattr(space, "func", space)
    is_built = project.symbols.dotted(maker).startswith("gym.spaces.")
    if not (is_built or any(last_name(n).endswith("space") for n in (maker, node.value))):
        return
    use = project.envs.use_at.get(space)
    is_adapted = use and all(map(plan.is_adapted, cores(use.origins)))
    is_wanted = settings.target or settings.keep_numbers or is_adapted
    if call and len(call.args) == 1 and is_wanted and not settings.is_for_gymnasium:
        seeder = plan.spell(call, "compat.seeding.seed_space")
        edits = [edit.before(call, f"{seeder}("), edit.replace_method(call, ", ")]
        edits.append(edit.append(call, f'gym="{project.release.version}"'))
        plan.change(edits, use)
    else:
        why = f"A Gymnasium space may give other samples for a seed than {project.release}."
        plan.note(node, why)


def _check_replaced(plan: Plan) -> None:
    """Wrappers kept the spaces that they were made with. Now they show the env's current ones."""
    project = plan.project
    for name in SPACES if project.release.wrappers_copy_spaces else ():
        uses = plan.uses(name)
        outer = [use for use in uses if any(map(is_behind_wrappers, use.origins))]
        seen = {core.cls.family for use in outer for core in cores(use.origins) if core.cls}
        for node in (use.node for use in uses if isinstance(use.node.ctx, ast.Store)):
            cls = project.method_around(node, "reset") or project.method_around(node, "step")
            if cls and cls.family in seen:
                plan.leave(node, f"In {project.release} wrappers did not see this new space.")


def _objections(plan: Plan, kind: str, call: ast.Call) -> Iterator[str]:
    release, size = plan.project.release, argument(call, 0, "n")
    names = [given.arg or "" for given in call.keywords]
    if kind == "Dict" and release.dict_sorts_keywords and names != sorted(names):
        yield "gym sorted the keywords of a Dict, and Gymnasium keeps their order."
    if kind == "MultiDiscrete" and release.multi_discrete_takes_ranges:
        yield f"In {release} MultiDiscrete took ranges."
    if kind == "Discrete" and size and is_a_float(plan.project.index.sole_value(size)):
        yield "Gymnasium's Discrete refuses a float."
    if kind == "Discrete" and size and plan.project.integer(size) == 0:
        yield "Gymnasium's Discrete refuses a size of 0."
    if kind == "MultiBinary" and size and _may_be_zero(plan, size):
        yield "This size may be 0, which Gymnasium's MultiBinary refuses."
    if kind == "Box":
        dtype, top = argument(call, 3, "dtype"), argument(call, 1, "high")
        guesses = release.box_guesses_uint8 and top is not None and "255" in ast.unparse(top)
        if (
            dtype is None
            and not keyword(call, None)
            and (release.box_defaults_to_float64 or guesses)
        ):
            yield f"A Box with no dtype was not float32 in {release}."
        bounds = [bound for bound in (argument(call, 0, "low"), top) if bound]
        name = ast.unparse(dtype) if dtype else "float32"
        if any(_is_beyond(plan.project.index.sole_value(bound), name) for bound in bounds):
            yield "Gymnasium's Box refuses a bound that its dtype cannot hold."


def _may_be_zero(plan: Plan, size: ast.expr) -> bool:
    value = plan.project.index.sole_value(size)
    parts = value.elts if isinstance(value, (ast.List, ast.Tuple)) else [value]
    return not all(isinstance(part, ast.Constant) and part.value for part in parts)


def _is_beyond(bound: ast.expr, dtype: str) -> bool:
    """Say whether a bound is written so that a dtype cannot hold it."""
    text = ast.unparse(bound)
    if "float32" in dtype:
        return bool(re.search(r"finfo\((\w+\.)?(float|float64|double)\)|float_info\.max", text))
    if (size := re.search(r"(u?)int(8|16|32)", dtype)) is None:
        return False
    is_unsigned, bits = bool(size[1]), int(size[2])
    if isinstance(bound, ast.Constant) and isinstance(bound.value, (int, float)):
        return bool(bound.value >= 2 ** (bits - 1 + is_unsigned))
    is_negative_or_endless = isinstance(bound, ast.UnaryOp) or "inf" in text.lower()
    return "maxsize" in text or (is_unsigned and is_negative_or_endless)


def _membership_tests(plan: Plan) -> Iterator[ast.AST]:
    """Give the tests against an env's space, unless its class makes that with no Box."""
    for name in SPACES:
        for use in plan.uses(name):
            test = plan.project.parent(use.node)
            is_in = isinstance(test, ast.Compare) and isinstance(test.ops[0], (ast.In, ast.NotIn))
            if not is_in and last_name(test) != "contains":
                continue
            kin = [cls for origin in use.origins if origin.cls for cls in origin.cls.lineage]
            values = [
                plan.project.index.assigned(f) for cls in kin for f in cls.fields.get(name, ())
            ]
            if not values or any(value is None or "Box" in ast.unparse(value) for value in values):
                yield test
