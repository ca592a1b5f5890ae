"""``Discrete.n`` and ``sample()`` were Python ints, and now are NumPy's, which JSON refuses."""

from __future__ import annotations

import ast

from ..analysis.origins import Origin, cores
from ..analysis.scopes import is_name, last_name
from ..gym_ids import TWINS
from ..plan import Plan


def fix(plan: Plan) -> None:
    """Put ``int()`` around them, in programs that can tell the difference."""
    project = plan.project
    fussy = [node for _, node in project.symbols.under("json", "yaml")]
    for names in project.index.unbound.values():
        fussy += [name for name in names if name.id == "int" and _is_tested_for(plan, name)]
    for name in ("action_space", "observation_space") if fussy else ():
        for use in plan.uses(name):
            member = project.parent(use.node)
            value = project.index.call_of(member) if last_name(member) == "sample" else member
            if value is None or last_name(member) not in ("n", "sample"):
                continue
            if not any(project.calls.are_connected(use.node, node) for node in fussy):
                continue
            around = project.parent(value)
            if isinstance(around, ast.Call) and last_name(around.func) in ("int", "range"):
                continue
            is_plain = not any(origin.is_wrapper for origin in use.origins)
            if is_plain and all(_is_discrete(plan, core, name) for core in cores(use.origins)):
                if isinstance(getattr(value, "ctx", ast.Load()), ast.Load):
                    plan.change(plan.edit.wrap(value, "int(", ")"), use)
            else:
                why = "If this space is Discrete, this is now a NumPy integer, which JSON refuses."
                plan.note(value, why, use.origins)


def _is_tested_for(plan: Plan, name: ast.Name) -> bool:
    test = plan.project.parent(name)
    test = plan.project.parent(test) if isinstance(test, ast.Tuple) else test
    return isinstance(test, ast.Compare) or is_name(getattr(test, "func", None), "isinstance")


def _is_discrete(plan: Plan, core: Origin, space: str) -> bool:
    if twin := TWINS.get(core.id or ""):
        return space == "action_space" or twin.is_text
    lineage = core.cls.lineage if core.cls and not core.cls.is_wrapper else []
    fields = [field for cls in lineage for field in cls.fields.get(space, ())]
    values = [plan.project.index.assigned(field) for field in fields]
    made = [plan.project.symbols.dotted(getattr(value, "func", value)) for value in values if value]
    return bool(made) and len(made) == len(values) and all(n.endswith(".Discrete") for n in made)
