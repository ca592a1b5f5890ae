"""gym's OrderEnforcing."""

from __future__ import annotations

from typing import Any

from ..core import PerRelease, Wrapper
from .guards import not_reset_yet
from .old_calls import WarningWrapper, note_reset, warns_of_render


class OrderEnforcing(WarningWrapper):
    """Refuses ``step`` before the first reset and, from gym 0.24, ``render`` too."""

    def __init__(self, env: Any, disable_render_order_enforcing: bool = False) -> None:
        super().__init__(env, new_step_api=True)
        self._has_reset = False
        self._disable_render_order_enforcing = disable_render_order_enforcing

    def step(self, action: Any) -> Any:
        """Step the env within."""
        if self._has_stepped:
            return self.env.step(action)
        if self._has_reset:
            return self._note_step(self.env.step(action))
        raise not_reset_yet("step")

    def reset(self, **kwargs: Any) -> Any:
        """Reset the env within."""
        note_reset(self, kwargs)
        self._has_reset = True
        return self.env.reset(**kwargs)

    @warns_of_render
    def _render_after_reset(self, *args: Any, **kwargs: Any) -> Any:
        if not (self._has_reset or self._disable_render_order_enforcing):
            raise not_reset_yet("render")
        return self.env.render(*args, **kwargs)

    render: Any = PerRelease(
        warns_of_render(Wrapper._render_in_mode), render_needs_reset=_render_after_reset
    )
    has_reset: Any = PerRelease(envs_have_render_mode=property(lambda self: self._has_reset))
