"""An env whose observation is its picture."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...spaces import Box, Discrete
from ..base import DrawnEnv

BLACK, WHITE, GREEN = np.array([(0, 0, 0), (255, 255, 255), (0, 255, 0)], np.float32)


class ScreenEnv(DrawnEnv):
    """Starts its first episode when it is made."""

    use_random_colors = False
    last_obs: Any

    def _set_up(self, height: int, width: int, actions: int) -> None:
        self.metadata = {
            "render.modes": ["human", "rgb_array"],
            "video.frames_per_second": 60,
            "video.res_w": width,
            "video.res_h": height,
        }
        self.observation_space = Box(0, 255, (height, width, 3), np.uint8)
        self.action_space, self.viewer = Discrete(actions), None
        self._seed_on_construction()
        self.reset()

    def random_color(self) -> Any:
        """Draw a colour."""
        return np.array([self.np_random.randint(0, 255) for _ in range(3)], np.uint8)

    def _color(self, usual: Any) -> Any:
        return self.random_color() if self.use_random_colors else usual

    def _colors_against(self, background: Any, *usual: Any) -> list[Any]:
        """Draw colours until all of them stand out."""
        while True:
            colors = [self._color(color) for color in usual]
            if all(np.linalg.norm(color - background) >= 50 for color in colors):
                return colors

    def _new_screen(self, background: Any) -> Any:
        shape = height, width, _ = self.observation_space.shape
        # Broadcasting three values at a time would take ten times as long.
        pixels = bytearray(np.asarray(background, np.uint8)) * (height * width)
        self.last_obs = np.frombuffer(pixels, np.uint8).reshape(shape)
        return self.last_obs

    def _frame_in(self, mode: str) -> Any:
        if mode not in ("human", "rgb_array"):
            raise self._unknown_mode(mode)
        return self._present(self.last_obs, mode)
