"""gym's ClipAction."""

from __future__ import annotations

from typing import Any

from ..core import ActionWrapper
from .arithmetic import clip
from .guards import require_box


class ClipAction(ActionWrapper):
    """Clips each action to the bounds of the action space."""

    def __init__(self, env: Any) -> None:
        require_box(self, env, "action_space")
        super().__init__(env, new_step_api=True)

    def action(self, action: Any) -> Any:
        """Give the clipped action."""
        space = self.action_space
        return clip(action, space.low, space.high)
