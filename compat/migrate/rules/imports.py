"""``import gym`` becomes ``import gymnasium as gym``, and moved names go to their new homes.

A name with no equivalent, such as ``gym.spec`` or the registry, leaves the file as it is. So does
code that imports either library under the same name. An import of the old Viewer stays, and still
needs ``gym-compat run``. The built-in env classes move only with a target.
"""

from __future__ import annotations

import ast
import dataclasses
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from ...deprecations import catalogue
from ..analysis.scopes import Variable
from ..editor import Edit
from ..gym_names import VIEWER, successor
from ..plan import Plan, Remark, Stage, mentions
from ..project import Finding, Project
from ..renaming import imports_of, moved_import, respelt, root_of
from ..settings import GYMNASIUM

STAGE = Stage.IMPORTS
_FAMILY = re.compile(
    r"gymnasium\.envs\.(classic_control|toy_text|box2d|mujoco)(\.[a-z]\w*)*(?=\.[A-Z])"
)


def find(project: Project) -> Iterator[Finding]:
    """Find the imports of gym, and the names that have no successor."""
    for statement, names in imports_of(project, "gym"):
        is_viewer = all(dotted.startswith(VIEWER) for _, dotted in names)
        yield Finding(statement, catalogue.VIEWER if is_viewer else catalogue.IMPORT_GYM)
    plain = dataclasses.replace(project.settings, target=None)
    for name, node in project.symbols.under("gym"):
        if not name.startswith(VIEWER) and successor(name, plain) is None:
            if project.index.call_of(node) and name.startswith("gym.vector."):
                yield Finding(node, catalogue.VECTOR_CONVENTIONS)
            else:
                yield Finding(
                    node, catalogue.IMPORT_GYM, f"Gymnasium's `{name}` differs or is gone."
                )


def fix(plan: Plan) -> None:
    """Move every name, or leave the group if one has nowhere to go."""
    project = plan.project
    find_successor = partial(successor, settings=plan.settings)
    for name, node in project.symbols.under("gym"):
        if node in plan.settled or root_of(project, node)[1].startswith(VIEWER):
            continue
        if (target := find_successor(name)) is None:
            plan.leave_if_run(node, _why_it_stays(plan, name))
        elif (family := _FAMILY.match(target)) and root_of(project, node)[1] in ("gym", "gym.envs"):
            # Unlike gym, Gymnasium does not import these with itself.
            plan.imports[project.index.source_of(node)].add(family[0])
            plan.change([plan.edit.replace(node, target)])
        else:
            plan.change(respelt(plan, node, name, find_successor))
    edits = defaultdict(list)
    for edit in plan.edits():
        edits[edit.source].append(edit)
    for statement, names in imports_of(project, "gym"):
        near = edits[project.index.source_of(statement)]
        targets = {alias: _target(plan, alias, dotted, near) for alias, dotted in names}
        plan.change(moved_import(plan, statement, targets))
    for source in project.index.sources:
        if "gym" in source.hidden_words and source.tree.body:
            plan.refuse(source.tree.body[0], "gym is used in a magic, which cannot be edited.")


def _why_it_stays(plan: Plan, name: str) -> str:
    for_gymnasium = dataclasses.replace(plan.settings, target=GYMNASIUM)
    if plan.settings.target and successor(name, for_gymnasium):
        return f"Gymnasium's `{name}` has other random numbers. `--to gymnasium` accepts that."
    return f"Gymnasium's `{name}` differs or is gone."


def _target(plan: Plan, alias: ast.alias, dotted: str, edits: list[Edit]) -> str | None:
    project = plan.project
    statement, variable = project.parent(alias), project.index.variables[alias]
    if dotted.partition(".")[0] != "gym":
        return dotted
    if dotted.startswith(VIEWER) and (alias.asname or isinstance(statement, ast.ImportFrom)):
        why = "gym's Viewer has no successor. Code that reaches this needs `run`."
        if plan.settings.target:
            plan.unresolved.append(Remark(statement, f"{why} Draw with pygame instead."))
        else:
            plan.note(statement, why)
        return dotted
    if any(str(meant).startswith("gymnasium") for meant in project.symbols.meaning(variable)):
        plan.leave(statement, f"`{variable.name}` is gym's or Gymnasium's, as the case may be.")
    if alias.name == "*":
        plan.leave(statement, "What `import *` takes from gym cannot be told.")
    if isinstance(statement, ast.Import) and not alias.asname:
        if dotted != "gym" and _is_imported_earlier(plan, alias, variable):
            return None
        dotted = "gym"
    target = successor(dotted, plan.settings)
    if target is None and plan.settings.observed and not _is_spent(plan, variable, edits):
        plan.leave_if_run(statement, _why_it_stays(plan, dotted))
        return dotted
    is_exported = variable in project.symbols.exported
    if target is None and is_exported:
        plan.leave(
            statement, f"Gymnasium's `{dotted}` differs or is gone, and it is used elsewhere."
        )
    return None if variable.loads and _is_spent(plan, variable, edits) else target


def _is_spent(plan: Plan, variable: Variable, edits: list[Edit]) -> bool:
    """Say whether nothing will read an imported name once the edits are made."""
    if variable in plan.project.symbols.exported or mentions(edits, variable.name):
        return False
    return all(_is_replaced(plan, load, edits) for load in variable.loads)


def _is_imported_earlier(plan: Plan, alias: ast.alias, variable: Variable) -> bool:
    index = plan.project.index
    statement = index.statement_of(alias)
    others = (index.statement_of(binding) for binding in variable.bindings)
    return any(o.lineno < statement.lineno and o in index.block_of(statement) for o in others)


def _is_replaced(plan: Plan, load: ast.Name, edits: list[Edit]) -> bool:
    source = plan.project.index.source_of(load)
    at = source.offset(load.lineno, load.col_offset)
    return any(edit.splice.start <= at < edit.splice.end for edit in edits)
