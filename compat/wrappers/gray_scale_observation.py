"""gym's GrayScaleObservation."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..core import ObservationWrapper
from ..spaces import Box
from .guards import import_optional, require


class GrayScaleObservation(ObservationWrapper):
    """Turns RGB observations grey with OpenCV. ``keep_dim`` keeps a channel axis of size 1."""

    def __init__(self, env: Any, keep_dim: bool = False) -> None:
        super().__init__(env, new_step_api=True)
        self.keep_dim = keep_dim
        shape = tuple(env.observation_space.shape or ())
        require(
            shape[2:] == (3,),
            f"GrayScaleObservation was given observations of shape {shape}. "
            "Give it RGB images, of shape (height, width, 3).",
        )
        self.observation_space = Box(0, 255, (*shape[:2], 1) if keep_dim else shape[:2], np.uint8)

    def observation(self, observation: Any) -> Any:
        """Give the grey image."""
        cv2 = import_optional("cv2", "GrayScaleObservation")
        grey = cv2.cvtColor(observation, cv2.COLOR_RGB2GRAY)
        return grey[..., np.newaxis] if self.keep_dim else grey
