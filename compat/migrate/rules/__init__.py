"""The rules, one in each module, which is found by being here. Underscored modules are shared.

A rule has a ``STAGE``. It has ``find(project)``, which yields legacy uses for ``check``, or
``fix(plan)``, which proposes edits and raises objections, or both.
"""

from __future__ import annotations

import importlib
import pkgutil
from functools import cache
from types import ModuleType


def rule_names() -> list[str]:
    """Give the rules' names, and import none of them."""
    return [module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_"]


@cache
def rules() -> dict[str, ModuleType]:
    """Give the rules by name, in the order in which they run."""
    found = {name: importlib.import_module(f".{name}", __name__) for name in rule_names()}
    return dict(sorted(found.items(), key=lambda pair: (pair[1].STAGE, pair[0])))
