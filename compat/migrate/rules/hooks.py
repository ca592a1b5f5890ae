"""``_step``, ``_reset`` and their kin lose the underscore, where they are gym 0.9's hooks."""

from __future__ import annotations

from collections.abc import Iterator

from ...deprecations import catalogue
from ..plan import Plan, Stage
from ..project import Finding, Project

STAGE = Stage.CLASSES


def find(project: Project) -> Iterator[Finding]:
    """Find the classes that have hooks, at the first of them."""
    for cls in project.envs.env_classes():
        if methods := list(filter(None, map(cls.own, cls.hooks))):
            yield Finding(min(methods, key=lambda node: node.lineno), catalogue.UNDERSCORE_METHODS)


def fix(plan: Plan) -> None:
    """Rename the methods, and the calls of them."""
    names = set()
    for cls in plan.project.envs.env_classes():
        for name in cls.hooks:
            if method := cls.own(name):
                plan.change([plan.edit.rename(method, name)])
                names.add(name)
    for name in sorted(names):
        for use in plan.uses(name):
            if use.node.attr != name:
                plan.change([plan.edit.rename(use.node, name)])
