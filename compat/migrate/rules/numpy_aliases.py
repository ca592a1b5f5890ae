"""``np.float`` becomes ``float``, and ``np.Inf`` becomes ``np.inf``.

The rule leaves names that are spelled differently in NumPy 1 and NumPy 2.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ...deprecations import catalogue
from ...restored.aliases import BUILTINS, RENAMED
from ..plan import Plan, Stage
from ..project import Finding, Project
from ..renaming import imports_of

STAGE = Stage.LIBRARIES

# NumPy 2 has these names again, with other meanings.
_BUILT_IN = {old: new for old, new in BUILTINS.items() if old not in ("bool", "long")}
_OTHERS = ("NINF", "PZERO", "NZERO", "math", "warnings", "asscalar", "alen", "asfarray", "in1d")
_NOT_IN_NUMPY_1 = ("trapezoid", "exceptions.")


def find(project: Project) -> Iterator[Finding]:
    """Find the aliases, on the module or imported from it."""
    spelt = [
        (_alias_in(project, name, node), name) for name, node in project.symbols.under("numpy")
    ]
    imported = [(s, name) for s, names in imports_of(project, "numpy") for _, name in names]
    for node, name in (*spelt, *imported):
        old = f"{name}.".split(".")[1]
        if node and (old in _BUILT_IN or old in RENAMED or old in _OTHERS):
            new = _BUILT_IN.get(old) or (old in RENAMED and f"np.{RENAMED[old]}")
            detail = f"Replace `np.{old}` with `{new}`." if new else f"It is `np.{old}`."
            yield Finding(node, catalogue.NUMPY_ALIAS, detail)


def _alias_in(project: Project, name: str, node: ast.expr) -> ast.Attribute | None:
    """Give the ``np.float`` at the start of ``np.float.hex``."""
    for _ in range(name.count(".") - 1):
        node = getattr(node, "value", node)
    is_spelt = isinstance(node, ast.Attribute) and project.symbols.dotted(node.value) == "numpy"
    return (
        node
        if is_spelt and isinstance(node, ast.Attribute) and type(node.ctx) is ast.Load
        else None
    )


def fix(plan: Plan) -> None:
    """Rewrite those that have one spelling in NumPy 1 and 2."""
    for finding in find(plan.project):
        node = finding.node
        if isinstance(node, ast.Attribute):
            builtin, renamed = _BUILT_IN.get(node.attr), RENAMED.get(node.attr)
            if builtin and plan.project.index.scope_of(node).lookup(builtin) is None:
                plan.change_alone(finding, [plan.edit.replace(node, builtin)])
                continue
            if renamed and not renamed.startswith(_NOT_IN_NUMPY_1):
                plan.change_alone(finding, [plan.edit.rename(node, renamed)])
                continue
        plan.pass_over(finding)
