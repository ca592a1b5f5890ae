"""``pettingzoo.test``: today's checks, called as the old ones were and on old envs."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from ...config import chosen_pettingzoo
from ...conventions.stack import is_env
from .adapters import ModernAEC
from .conversion import as_modern


def change(package: ModuleType) -> None:
    """Put a seam around each check, in the package and in the check's own module."""
    for name, check in list(vars(package).items()):
        if callable(check) and name in _CALLS:
            old = functools.wraps(check)(functools.partial(_CALLS[name], check))
            setattr(package, name, old)
            setattr(sys.modules[check.__module__], name, old)


class _Tidied(ModernAEC):
    """Today's checks insist on NumPy's types, where the old ones took what the spaces did."""

    def _handed_on(self, result: Any) -> Any:
        return (_tidied(result[0]), *result[1:]) if isinstance(result, tuple) else _tidied(result)


def _tidied(observation: Any) -> Any:
    if isinstance(observation, dict) and "action_mask" in observation:
        return {**observation, "action_mask": np.asarray(observation["action_mask"], np.int8)}
    return np.array(observation) if type(observation) is int else observation


def _checked(value: Any) -> Any:
    modern = as_modern(value)
    if modern is not value and isinstance(modern, ModernAEC):
        modern.__class__ = _Tidied
    return modern


def _factory(make: Callable[..., Any]) -> Callable[..., Any]:
    return lambda **settings: _checked(make(**settings))


def _on_envs(check: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    return check(*map(_checked, args), **{name: _checked(v) for name, v in kwargs.items()})


def _on_seeds(
    check: Callable[..., Any], /, make: Any, num_cycles: int = 10, test_kept_state: bool = True
) -> Any:
    return check(_factory(make), num_cycles)


def _on_module(check: Callable[..., Any], /, mod: Any) -> Any:
    return check(SimpleNamespace(env=_factory(mod.env), parallel_env=_factory(mod.parallel_env)))


def _on_modes(check: Callable[..., Any], /, source: Any, *args: Any, **kwargs: Any) -> Any:
    def make(render_mode: str) -> Any:
        if not chosen_pettingzoo().render_mode_per_call:
            return _checked(source(render_mode=render_mode))
        env = _checked(source if is_env(source) and not isinstance(source, type) else source())
        env.render_mode = render_mode
        return env

    return check(make, *args, **kwargs)


_CALLS: dict[str, Callable[..., Any]] = {
    "api_test": _on_envs,
    "bombardment_test": _on_envs,
    "max_cycles_test": _on_module,
    "parallel_api_test": _on_envs,
    "parallel_seed_test": _on_seeds,
    "performance_benchmark": _on_envs,
    "render_test": _on_modes,
    "seed_test": _on_seeds,
    "state_test": _on_envs,
    "test_save_obs": _on_envs,
}
