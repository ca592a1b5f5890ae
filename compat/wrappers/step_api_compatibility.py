"""gym's StepAPICompatibility."""

from __future__ import annotations

from typing import Any

from ..core import Wrapper
from .step_conversion import convert, wants_five_values


class StepAPICompatibility(Wrapper):
    """Gives steps in four values or five, whichever the env within gives.

    The flag is ``new_step_api`` (default false) in gym 0.25 and ``output_truncation_bool``
    (default true) in 0.26.
    """

    def __init__(
        self,
        env: Any,
        new_step_api: bool | None = None,
        *,
        output_truncation_bool: bool | None = None,
    ) -> None:
        five_values = wants_five_values(self._gym_release, new_step_api, output_truncation_bool)
        super().__init__(env, five_values)
        if not self._gym_release.wrappers_convert_steps:
            self.output_truncation_bool = five_values

    def step(self, action: Any) -> Any:
        """Step the env within."""
        release = self._gym_release
        five = self.new_step_api if release.wrappers_convert_steps else self.output_truncation_bool
        return convert(self.env.step(action), five, release)
