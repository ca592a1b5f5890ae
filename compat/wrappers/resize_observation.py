"""gym's ResizeObservation."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..core import ObservationWrapper
from ..spaces import Box
from .guards import import_optional, require, require_box


class ResizeObservation(ObservationWrapper):
    """Resizes images with OpenCV, to a square's side or to (height, width)."""

    def __init__(self, env: Any, shape: Any) -> None:
        super().__init__(env, new_step_api=True)
        self.shape = (shape, shape) if isinstance(shape, (int, np.integer)) else tuple(shape)
        require(
            len(self.shape) == 2 and min(self.shape) > 0,
            f"ResizeObservation was given the shape {shape}. Give one or two positive sizes.",
        )
        require_box(self, env, "observation_space")
        self.observation_space = Box(0, 255, self.shape + env.observation_space.shape[2:], np.uint8)

    def observation(self, observation: Any) -> Any:
        """Give the resized image. As in gym, it has a channel axis even if the space has none."""
        cv2 = import_optional("cv2", "ResizeObservation")
        height, width = self.shape
        return np.atleast_3d(cv2.resize(observation, (width, height), interpolation=cv2.INTER_AREA))
