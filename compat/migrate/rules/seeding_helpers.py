"""gym's seeding helpers become ``compat``'s, which keep the release's stream."""

from __future__ import annotations

from collections.abc import Iterator

from ...deprecations import catalogue
from ..gym_names import SEEDERS, SEEDING_HELPERS
from ..plan import Plan, Stage
from ..project import Finding, Project

STAGE = Stage.NAMES


def find(project: Project) -> Iterator[Finding]:
    """Find the helpers that Gymnasium lacks."""
    for name in SEEDING_HELPERS:
        for node in project.symbols.references.get(f"gym.utils.seeding.{name}", ()):
            yield Finding(node, catalogue.SEEDING_HELPER)


def fix(plan: Plan) -> None:
    """Tell ``np_random`` its release. The names move with the imports."""
    project = plan.project
    for name in SEEDERS if plan.settings.keeps_old_streams else ():
        for node in project.symbols.references.get(name, ()):
            if call := project.index.call_of(node):
                plan.change([plan.edit.append(call, f'gym="{project.release.version}"')])
            else:
                plan.leave(node, "np_random is handed on, so it cannot be told its release.")
