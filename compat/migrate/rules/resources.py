"""``pkg_resources.resource_filename`` becomes ``importlib.resources.files``."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ...deprecations import catalogue
from ..analysis.scopes import is_name
from ..plan import Plan
from ..project import Finding, Project
from ..renaming import imports_of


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
        edits = [edit.delete(statement)]
        for call in filter(None, calls):
            package, path = map(edit.text, call.args)
            if project.index.source_of(call).path.name != "__init__.py":
                package = package if project.envs.text_of(call.args[0]) else "__package__"
            files = plan.spell(call, "importlib.resources.files")
            edits.append(edit.replace(call, f"str({files}({package}).joinpath({path}))"))
        plan.change_alone(finding, edits)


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
    is_in_a_package = path.with_name("__init__.py").exists()
    return call if is_name(package, "__name__") and is_in_a_package else None
