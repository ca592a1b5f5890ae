"""Code that reads or sets ``info["TimeLimit.truncated"]`` keeps the API that has that key."""

from __future__ import annotations

from ..plan import Plan


def fix(plan: Plan) -> None:
    """Ask for a boundary on every env whose steps can reach such code."""
    project = plan.project
    if not project.release.four_value_step:
        return
    for node in project.index.strings.get("TimeLimit.truncated", ()):
        why = 'Gymnasium does not set `info["TimeLimit.truncated"]`; use `truncated` there.'
        if project.calls.class_around(node) in project.envs.selves:
            plan.leave(node, why)
        for use in plan.uses("step"):
            if project.calls.are_connected(node, use.node):
                plan.keep_old(use.origins, node, why)
