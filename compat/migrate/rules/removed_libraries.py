"""distutils and ``DataFrame.append`` are reported. What replaces them depends on the case."""

from __future__ import annotations

from collections.abc import Iterator

from ...deprecations import catalogue
from ..analysis.scopes import keyword
from ..plan import Plan
from ..project import Finding, Project
from ..renaming import imports_of


def find(project: Project) -> Iterator[Finding]:
    """Find the imports, and the appends that have pandas's keyword."""
    for statement, _ in imports_of(project, "distutils"):
        yield Finding(statement, catalogue.DISTUTILS)
    for node in project.index.attributes.get("append", ()):
        if (call := project.index.call_of(node)) and keyword(call, "ignore_index"):
            yield Finding(node, catalogue.PANDAS_APPEND)


def fix(plan: Plan) -> None:
    """List each as left."""
    for finding in find(plan.project):
        plan.pass_over(finding)
