"""PettingZoo's renamed helpers take their new names. Retired envs are reported.

``agent_selector`` moves only with a target.
"""

from __future__ import annotations

import ast
import importlib.util
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ...deprecations import catalogue
from ..analysis.envs import GAME
from ..plan import Plan, Stage
from ..project import Finding, Project
from ..renaming import imports_of, moved_import

STAGE = Stage.NAMES

_RENAMED = {
    "to_parallel": "aec_to_parallel",
    "from_parallel": "parallel_to_aec",
    "BaseParallelWraper": "BaseParallelWrapper",
}


def find(project: Project) -> Iterator[Finding]:
    """Find the old names, where they are imported or spelt out."""
    places = [(s, name) for s, names in imports_of(project, "pettingzoo") for _, name in names]
    places += [
        (n, name) for name, n in project.symbols.under("pettingzoo") if isinstance(n, ast.Attribute)
    ]
    for node, name in places:
        old, game = name.rpartition(".")[2], GAME.fullmatch(name)
        if old in _RENAMED:
            yield Finding(node, catalogue.PETTINGZOO_NAME, f"`{old}` is now `{_RENAMED[old]}`.")
        elif name == "pettingzoo.utils.agent_selector":
            yield Finding(node, catalogue.PETTINGZOO_NAME, "The class is now `AgentSelector`.")
        elif game and isinstance(node, ast.stmt) and _is_retired(game[1], game[2]):
            detail = f"The installed PettingZoo has no {game[2]}, and a newer one has other rules."
            yield Finding(node, catalogue.PETTINGZOO_ENV_MOVED, detail)


def fix(plan: Plan) -> None:
    """Rename the helpers, and leave the code that needs a retired env or the old selector."""
    for finding in {finding.node: finding for finding in find(plan.project)}.values():
        node = finding.node
        if plan.settings.target and "AgentSelector" in finding.detail:
            _rename_selector(plan, node)
        elif not any(f"`{old}`" in finding.detail for old in _RENAMED):
            plan.leave(node, finding.detail)
        elif isinstance(node, ast.Attribute):
            plan.change_alone(finding, [plan.edit.rename(node, _RENAMED[node.attr])])
        elif isinstance(node, ast.ImportFrom):
            targets: dict[ast.alias, str | None] = {
                alias: f"{node.module}.{_RENAMED.get(alias.name, alias.name)}"
                for alias in node.names
            }
            plan.change_alone(finding, moved_import(plan, node, targets))


def _rename_selector(plan: Plan, node: ast.AST) -> None:
    edit, new = plan.edit, "AgentSelector"
    if isinstance(node, ast.Attribute):
        plan.change([edit.rename(node, new)])
    elif isinstance(node, ast.ImportFrom):
        plan.change([edit.sub(node, r"\bagent_selector\b", new)])
        for alias in node.names:
            if alias.name == "agent_selector" and not alias.asname:
                plan.change(edit.replace(n, new) for n in plan.project.index.variables[alias].loads)


@cache
def _is_retired(family: str, name: str) -> bool:
    """Look in the installed PettingZoo, if there is one, without importing it."""
    spec = importlib.util.find_spec("pettingzoo")
    folders = (spec and spec.submodule_search_locations) or ()
    return bool(folders) and not any(Path(f, family, f"{name}.py").exists() for f in folders)
