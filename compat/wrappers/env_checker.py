"""gym's PassiveEnvChecker."""

from __future__ import annotations

from typing import Any

from ..core import Wrapper
from .passive_env_checker import (
    check_spaces_of,
    env_render_passive_checker,
    env_reset_passive_checker,
    env_step_passive_checker,
)


class PassiveEnvChecker(Wrapper):
    """Checks the spaces, and the results of the first reset, step and render."""

    def __init__(self, env: Any) -> None:
        super().__init__(env, new_step_api=True)
        check_spaces_of(env)
        self.checked_reset = self.checked_step = self.checked_render = False

    def step(self, action: Any) -> Any:
        """Step the env within."""
        if self.checked_step:
            return self.env.step(action)
        self.checked_step = True
        return env_step_passive_checker(self.env, action)

    def reset(self, **kwargs: Any) -> Any:
        """Reset the env within."""
        if self.checked_reset:
            return self.env.reset(**kwargs)
        self.checked_reset = True
        return env_reset_passive_checker(self.env, **kwargs)

    def render(self, *args: Any, **kwargs: Any) -> Any:
        """Render the env within."""
        if self.checked_render:
            return self.env.render(*args, **kwargs)
        self.checked_render = True
        return env_render_passive_checker(self.env, *args, **kwargs)
