"""gym's TransformObservation."""

from __future__ import annotations

from typing import Any

from ..core import ObservationWrapper
from .guards import require


class TransformObservation(ObservationWrapper):
    """Passes each observation through the function ``f``."""

    def __init__(self, env: Any, f: Any) -> None:
        super().__init__(env, new_step_api=True)
        require(callable(f), f"TransformObservation was given {f!r}. Give it a function.")
        self.f = f

    def observation(self, observation: Any) -> Any:
        """Give ``f(observation)``."""
        return self.f(observation)
