"""distutils and ``DataFrame.append`` are reported. With a target, their usual uses are mended.

Those are ``strtobool``, ``find_executable``, ``setup``, ``Extension``, and the ``append`` of a
frame or a dict.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ...deprecations import catalogue
from ..analysis.scopes import keyword
from ..editor import Edit
from ..plan import Plan, Stage
from ..project import Finding, Project
from ..renaming import imports_of, moved_import

STAGE = Stage.LIBRARIES
_SUCCESSORS = {
    "distutils.spawn.find_executable": "shutil.which",
    "distutils.core.setup": "setuptools.setup",
    "distutils.core.Extension": "setuptools.Extension",
}
_STRTOBOOL = """\
def {}(text):
    if text.lower() in ("y", "yes", "t", "true", "on", "1"):
        return 1
    if text.lower() in ("n", "no", "f", "false", "off", "0"):
        return 0
    raise ValueError(f"{{text!r}} is neither true nor false")"""


def find(project: Project) -> Iterator[Finding]:
    """Find the imports, and the appends that have pandas's keyword."""
    for statement, _ in imports_of(project, "distutils"):
        yield Finding(statement, catalogue.DISTUTILS)
    for node in project.index.attributes.get("append", ()):
        if (call := project.index.call_of(node)) and keyword(call, "ignore_index"):
            yield Finding(node, catalogue.PANDAS_APPEND)


def fix(plan: Plan) -> None:
    """Rewrite what has one replacement, and list the rest as left."""
    for finding in find(plan.project):
        node, edits = finding.node, None
        if plan.settings.target and isinstance(node, ast.Attribute):
            edits = _concatenated(plan, node)
        elif plan.settings.target and isinstance(node, (ast.Import, ast.ImportFrom)):
            edits = _without_distutils(plan, node)
        if edits:
            plan.change_alone(finding, edits)
        else:
            plan.pass_over(finding)


def _without_distutils(plan: Plan, statement: ast.Import | ast.ImportFrom) -> list[Edit] | None:
    project, edit = plan.project, plan.edit
    variables = [project.index.variables[alias] for alias in statement.names]
    if isinstance(statement, ast.ImportFrom):
        names = {alias: f"{statement.module}.{alias.name}" for alias in statement.names}
        if all(name in _SUCCESSORS for name in names.values()):
            return moved_import(plan, statement, {a: _SUCCESSORS[n] for a, n in names.items()})
    source = project.index.source_of(statement)
    used = [
        (n, at)
        for n, at in project.symbols.under("distutils")
        if project.index.source_of(at) is source
    ]
    used = [(name, node) for name, node in used if name not in _SUCCESSORS]
    if len(variables) > 1 or variables[0] in project.symbols.exported:
        return None
    if any(name != "distutils.util.strtobool" for name, _ in used):
        return None
    edits = [edit.delete(statement)]
    for _, node in used:
        name = node.id if isinstance(node, ast.Name) else "strtobool"
        plan.define(node, _STRTOBOOL.format(name), name)
        edits.append(edit.replace(node, name))
    return edits


def _concatenated(plan: Plan, node: ast.Attribute) -> list[Edit] | None:
    """``append`` took a frame, or one row. Which it is must be plain to see."""
    project, edit = plan.project, plan.edit
    call = project.index.call_of(node)
    if call is None or len(call.args) != 1:
        return None
    given = made = project.index.sole_value(call.args[0])
    made = (
        made.value
        if isinstance(made, ast.Subscript) and type(made.slice) is not ast.Constant
        else made
    )
    is_frame = project.symbols.dotted(getattr(made, "func", made)).startswith("pandas.DataFrame")
    if not (is_frame or isinstance(given, ast.Dict)):
        return None
    opening, closing = ("", "") if is_frame else (plan.spell(call, "pandas.DataFrame") + "([", "])")
    return [
        edit.before(call, plan.spell(call, "pandas.concat") + "(["),
        edit.replace_method(call, f", {opening}"),
        edit.after(call.args[0], f"{closing}]"),
    ]
