"""``pkg_resources.resource_filename`` becomes a path that is built with ``os.path.join``.

The rule leaves the rest of ``pkg_resources``.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ...deprecations import catalogue
from ..analysis.scopes import is_name
from ..plan import Plan, Stage
from ..project import Finding, Project
from ..renaming import imports_of

STAGE = Stage.LIBRARIES


def find(project: Project) -> Iterator[Finding]:
    """Find the imports of pkg_resources."""
    for statement, _ in imports_of(project, "pkg_resources"):
        yield Finding(statement, catalogue.PKG_RESOURCES)


def fix(plan: Plan) -> None:
    """Rewrite the files that ask it for nothing but paths beside themselves."""
    project, edit = plan.project, plan.edit
    for finding in find(project):
        statement = finding.node
        assert isinstance(statement, (ast.Import, ast.ImportFrom))
        variable = project.index.variables[statement.names[0]]
        calls = [_own_path_call(project, load) for load in variable.loads]
        if len(statement.names) > 1 or None in calls or variable in project.symbols.exported:
            plan.pass_over(finding)
            continue
        edits = [edit.replace(call, _path_for(plan, call)) for call in filter(None, calls)]
        plan.change_alone(finding, [edit.delete(statement), *edits])


def _path_for(plan: Plan, call: ast.Call) -> str:
    """Join as pkg_resources did. pathlib drops a last slash, and takes a first for the root."""
    (package, resource), text_of = call.args, plan.project.envs.text_of
    if text_of(package):
        folder = f"{plan.spell(call, 'importlib.resources.files')}({plan.edit.text(package)})"
    else:  # A file that is run as a script has no package to name.
        folder = f"{plan.spell(call, 'os.path.dirname')}(__file__)"
    if (name := text_of(resource)) == "":
        return f"str({folder})"
    is_relative = name is not None and not name.startswith("/")
    parts = (
        plan.edit.text(resource) if is_relative else f'*{plan.edit.operand(resource)}.split("/")'
    )
    return f"{plan.spell(call, 'os.path.join')}({folder}, {parts})"


def _own_path_call(project: Project, load: ast.Name) -> ast.Call | None:
    """Give the call, if its package is known: before Python 3.12 ``files`` takes no module."""
    func = load if project.index.call_of(load) else project.parent(load)
    call = project.index.call_of(func)
    if project.symbols.dotted(func) != "pkg_resources.resource_filename" or call is None:
        return None
    if len(call.args) != 2 or call.keywords:
        return None
    path, package = project.index.source_of(load).path, project.index.sole_value(call.args[0])
    if name := project.envs.text_of(package):
        source = project.symbols.modules.get(project.symbols.find_module(name, path))  # type: ignore[arg-type]
        return call if source and source.path.name == "__init__.py" else None
    return call if is_name(package, "__name__") and path.suffix == ".py" else None
