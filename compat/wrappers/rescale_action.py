"""gym's RescaleAction."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..core import ActionWrapper
from ..errors import CompatTypeError
from ..spaces import Box
from .arithmetic import add, at_most, clip, divide, multiply, subtract
from .guards import CheckFailed, require, require_box


class RescaleAction(ActionWrapper):
    """Takes actions between two bounds, and maps them linearly onto the env's.

    Before gym 0.20 the bounds, as arguments and as attributes, were named ``a`` and ``b``.
    """

    def __init__(
        self,
        env: Any,
        min_action: Any = None,
        max_action: Any = None,
        *,
        a: Any = None,
        b: Any = None,
    ) -> None:
        low, high = a if min_action is None else min_action, b if max_action is None else max_action
        if low is None or high is None:
            raise CompatTypeError("RescaleAction needs two bounds: RescaleAction(env, -1, 1).")
        require_box(self, env, "action_space")
        require(
            np.all(at_most(low, high)),
            f"RescaleAction's lower bound {low} is above its upper bound {high}. Swap them.",
        )
        super().__init__(env, new_step_api=True)
        shape, dtype = env.action_space.shape, env.action_space.dtype
        for name, bound in zip(self._bound_names, (low, high)):
            setattr(self, name, add(np.zeros(shape, dtype), bound))
        self.action_space = Box(low, high, shape, dtype)

    @property
    def _bound_names(self) -> tuple[str, str]:
        # Only the release's own, since the other pair must reach the env within.
        is_early = self._gym_release.rescale_bounds_are_a_and_b
        return ("a", "b") if is_early else ("min_action", "max_action")

    def action(self, action: Any) -> Any:
        """Give the action on the scale of the env within."""
        least, most = (getattr(self, name) for name in self._bound_names)
        if not (np.all(at_most(least, action)) and np.all(at_most(action, most))):
            raise CheckFailed(
                f"The action {action} is not between {least} and {most}. "
                "Clip it, or put ClipAction around RescaleAction."
            )
        low, high = self.env.action_space.low, self.env.action_space.high
        fraction = divide(subtract(action, least), subtract(most, least))
        return clip(add(low, multiply(high - low, fraction)), low, high)
