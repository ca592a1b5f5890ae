"""The wrappers that ``make`` adds see every call, so they warn of the old conventions."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

from ..core import PerRelease, Wrapper
from ..deprecations import catalogue, warn, watches_lines
from ..deprecations.catalogue import Entry
from ..deprecations.emit import has_warned

_Method = Callable[..., Any]


def warning_first(choose: Callable[..., Entry | None]) -> Callable[[_Method], _Method]:
    """Warn before a method, leaving its body as plain as adapters need to find it."""

    def decorate(method: _Method) -> _Method:
        @wraps(method)
        def warn_and_call(self: Any, *args: Any, **kwargs: Any) -> Any:
            if (entry := choose(self, args, kwargs)) is not None:
                warn(entry, about_caller=True)
            return method(self, *args, **kwargs)

        return warn_and_call

    return decorate


def note_reset(env: Any, kwargs: dict[str, Any]) -> None:
    """Warn of a ``reset``. Episodes may last a few microseconds, so a repeat must be cheap."""
    if kwargs and kwargs.get("return_info"):
        warn(catalogue.RETURN_INFO, about_caller=True)
    elif env._gym_release.bare_reset and not has_warned(catalogue.BARE_RESET, sys._getframe(2)):
        warn(catalogue.BARE_RESET, about_caller=True)


def _of_render(env: Any, args: Any, kwargs: Any) -> Entry | None:
    if not env._gym_release.render_mode_per_call:
        return None
    mode = env.render_mode if env._gym_release.render_mode_gives_lists else None
    if mode is None or args or "mode" in kwargs:
        return catalogue.RENDER_MODE_PER_CALL
    return None if mode == "human" else catalogue.RENDER_LISTS


warns_of_render = warning_first(_of_render)
_warns_of_seed = warning_first(lambda *call: catalogue.SEED_METHOD)


class WarningWrapper(Wrapper):
    """Warns in ``seed`` and ``render``. Subclasses do so in ``reset`` and their first ``step``."""

    _has_stepped = False  # It stays false while each line that steps is wanted.

    def _note_step(self, step: Any) -> Any:
        if not self._has_stepped and len(step) == 4:
            warn(catalogue.FOUR_VALUE_STEP, about_caller=True)
        self._has_stepped = not watches_lines()
        return step

    seed: Any = PerRelease(
        public_methods_call_hooks=_warns_of_seed(Wrapper._seed_by_hook),
        seed_method=_warns_of_seed(Wrapper._seed_within),
    )
    render: Any = PerRelease(
        warns_of_render(Wrapper._render_within),
        public_methods_call_hooks=warns_of_render(Wrapper._render_by_hook),
        wrappers_default_to_human=warns_of_render(Wrapper._render_in_mode),
    )
