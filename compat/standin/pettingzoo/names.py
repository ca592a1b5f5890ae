"""Names that PettingZoo changed, each served with a warning."""

from __future__ import annotations

import sys
from typing import Any

import pettingzoo
from pettingzoo.utils.env_logger import EnvLogger

from ...deprecations import catalogue, is_library, warn
from ...restored import hooks

_UTILS = "pettingzoo.utils"
_CONVERTERS = {"to_parallel": "aec_to_parallel", "from_parallel": "parallel_to_aec"}
_SELECTOR = {"agent_selector": "AgentSelector"}
_ONE_P = {"BaseParallelWraper": "BaseParallelWrapper"}
# By module: each old name, and today's name in that module.
_RENAMED = {
    _UTILS: {**_CONVERTERS, **_SELECTOR, **_ONE_P},
    f"{_UTILS}.agent_selector": _SELECTOR,
    f"{_UTILS}.conversions": {
        **_CONVERTERS,
        **{f"{old}_wrapper": f"{new}_wrapper" for old, new in _CONVERTERS.items()},
    },
    f"{_UTILS}.wrappers": _ONE_P,
    f"{_UTILS}.wrappers.base_parallel": _ONE_P,
}


def restore() -> None:
    """Add the names to PettingZoo's modules and classes."""
    for path, renamed in _RENAMED.items():
        _serve(sys.modules[path], renamed)
    for base in (pettingzoo.AECEnv, pettingzoo.ParallelEnv):
        base.env_done = _EnvDone()
    EnvLogger.warn_step_after_done = staticmethod(EnvLogger.warn_step_after_terminated_truncated)


def _serve(module: Any, renamed: dict[str, str]) -> None:
    served = {old: new for old, new in renamed.items() if hasattr(module, new)}
    for old in served:
        vars(module).pop(old, None)  # A module of that name, or an alias that warns with no code.

    def find(name: str) -> Any:
        if name not in served:
            return None
        is_internal = is_library(sys._getframe(2).f_globals.get("__name__"))
        detail = None if is_internal else f"`{name}` is `{served[name]}`."
        return getattr(module, served[name]), detail

    hooks.add_attributes(module, catalogue.PETTINGZOO_NAME, find)


class _EnvDone:
    """``env_done``. Unlike a property, it lets an env keep an attribute of its own by that name."""

    def __get__(self, env: Any, owner: type) -> Any:
        if env is None:
            return self
        warn(catalogue.PETTINGZOO_NAME, "`env_done` is `not env.agents`.", about_caller=True)
        return not env.agents
