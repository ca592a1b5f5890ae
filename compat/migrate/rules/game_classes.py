"""The project's own PettingZoo envs get ``terminations`` and ``truncations`` for ``dones``.

This needs a target. Every end becomes a termination, so split off any time limit yourself.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ...deprecations import catalogue
from ..analysis.classes import Class
from ..analysis.scopes import Function, is_name, parameter, parameters
from ..plan import Plan, Stage
from ..project import Finding, Project
from ._unpacking import fresh_name

STAGE = Stage.CLASSES
_RENAMED = {
    "dones": "terminations",
    "_was_done_step": "_was_dead_step",
    "_dones_step_first": "_deads_step_first",
}


def find(project: Project) -> Iterator[Finding]:
    """Find the classes that have ``dones`` or ``seed``."""
    for cls in old_games(project):
        if "dones" in cls.fields or cls.own("seed"):
            yield Finding(cls.node, catalogue.DONES)


def old_games(project: Project) -> Iterator[Class]:
    """Give the classes that have an old release's API."""
    for cls in project.calls.classes.values():
        is_game = any(name.startswith("pettingzoo.") for name in cls.outside)
        has_sign = cls.defines("dones") or cls.defines("seed") or _four_values(project, cls)
        if is_game and has_sign and not cls.defines("terminations"):
            yield cls


def _four_values(project: Project, cls: Class) -> list[ast.Tuple]:
    step = cls.own("step")
    results = [node.value for node in project.index.scopes[step].returns] if step else []
    return [r for r in results if isinstance(r, ast.Tuple) and len(r.elts) == 4]


def fix(plan: Plan) -> None:
    """Rewrite each class. It needs a target."""
    project, edit = plan.project, plan.edit
    why = "A PettingZoo env must say for itself which ends are truncations."
    if not plan.settings.target:
        for finding in find(project):
            plan.leave(finding.node, why)
        return
    for cls in old_games(project):
        plan.join(*(kin.node for kin in cls.kin))
        plan.note(cls.node, f"{why} Every end is now a termination; split off any time limit.")
        for node in ast.walk(cls.node):
            is_own = isinstance(node, ast.Attribute) and is_name(node.value, "self")
            if is_own and isinstance(node, ast.Attribute) and node.attr in _RENAMED:
                plan.change([edit.rename(node, _RENAMED[node.attr])])
        for statement in {project.index.statement_of(f): 0 for f in cls.fields.get("dones", ())}:
            line = "self.truncations = dict.fromkeys(self.terminations, False)"
            plan.change([edit.add_after(statement, line)])
        for result in _four_values(project, cls):
            agents = edit.text(result.elts[1])  # The rewards have a key for each.
            plan.change([edit.insert_after_item(result.elts[2], f"dict.fromkeys({agents}, False)")])
        if reset := cls.own("reset"):
            _mend_reset(plan, cls, reset)


def _mend_reset(plan: Plan, cls: Class, reset: Function) -> None:
    project, edit = plan.project, plan.edit
    missing = [name for name in ("seed", "options") if not parameter(reset, name)]
    if missing and not reset.args.kwarg:
        plan.change([edit.add_parameters(reset, *(f"{name}=None" for name in missing))])
    if "seed" in missing and cls.method("seed") and not reset.args.kwarg:
        seeding = ["if seed is not None:", f"\t{parameters(reset)[0].arg}.seed(seed)"]
        plan.change([edit.add_at_top(reset, seeding)])
    agent = fresh_name(project, reset.body[0], "agent")
    for statement in project.index.scopes[reset].returns if cls.game_api == "ParallelEnv" else ():
        plan.change([edit.extend(statement, f", {{{agent}: {{}} for {agent} in self.agents}}")])
