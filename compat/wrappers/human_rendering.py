"""gym's HumanRendering."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..core import Wrapper
from ..display.window import Window
from .guards import import_optional, require


class HumanRendering(Wrapper):
    """Shows an env's RGB frames in a window, after each reset and step."""

    render_mode = "human"

    def __init__(self, env: Any) -> None:
        super().__init__(env, new_step_api=True)
        other = (
            "single_rgb_array" if self._gym_release.render_mode_gives_lists else "rgb_array_list"
        )
        require(
            env.render_mode in ("rgb_array", other),
            f"HumanRendering needs RGB frames, and the env's render_mode is {env.render_mode!r}. "
            'Make the env with render_mode="rgb_array".',
        )
        require(
            "render_fps" in env.metadata,
            'HumanRendering needs a frame rate. Add "render_fps" to the env\'s metadata.',
        )
        self.screen_size: tuple[int, int] | None = None
        self.window: Window | None = None

    def step(self, *args: Any, **kwargs: Any) -> Any:
        """Step the env within, and show it."""
        result = self.env.step(*args, **kwargs)
        self._render_frame()
        return result

    def reset(self, *args: Any, **kwargs: Any) -> Any:
        """Reset the env within, and show it."""
        result = self.env.reset(*args, **kwargs)
        self._render_frame()
        return result

    def render(self) -> None:
        """Do nothing: the window is always up to date."""

    def close(self) -> None:
        """Close the env within, and the window."""
        super().close()
        if self.window is not None:
            self.window.close()

    def _render_frame(self) -> None:
        import_optional("pygame", "HumanRendering")
        frame = self.env.render()
        if isinstance(frame, list) and frame:
            frame = frame[-1]
        require(
            isinstance(frame, np.ndarray),
            f"The env's render() gave an object of type {type(frame).__name__}. "
            "Return an array of RGB pixels.",
        )
        size = frame.shape[1], frame.shape[0]
        self.screen_size = self.screen_size or size
        require(
            size == self.screen_size,
            f"The frame size changed from {self.screen_size} to {size}. Keep it the same.",
        )
        self.window = self.window or Window(str(self.unwrapped))
        self.window.show(frame, self.metadata["render_fps"])
