"""gym's RenderCollection."""

from __future__ import annotations

from typing import Any

from ..core import Wrapper
from .guards import require


class RenderCollection(Wrapper):
    """Renders after each reset and step, so that ``render`` gives a list of frames."""

    def __init__(self, env: Any, pop_frames: bool = True, reset_clean: bool = True) -> None:
        super().__init__(env)
        require(
            env.render_mode is not None and not env.render_mode.endswith("_list"),
            f"RenderCollection needs single frames, and the env's render_mode is "
            f'{env.render_mode!r}. Make the env with a mode such as "rgb_array".',
        )
        self.frame_list: list[Any] = []
        self.reset_clean, self.pop_frames = reset_clean, pop_frames

    @property
    def render_mode(self) -> str:
        """The mode of the env within, with ``_list`` appended."""
        return f"{self.env.render_mode}_list"

    def step(self, *args: Any, **kwargs: Any) -> Any:
        """Step the env within, and keep its frame."""
        result = self.env.step(*args, **kwargs)
        self.frame_list.append(self.env.render())
        return result

    def reset(self, *args: Any, **kwargs: Any) -> Any:
        """Reset the env within and keep its frame, dropping earlier ones if ``reset_clean``."""
        result = self.env.reset(*args, **kwargs)
        if self.reset_clean:
            self.frame_list = []
        self.frame_list.append(self.env.render())
        return result

    def render(self) -> list[Any]:
        """Give the frames kept, and forget them if ``pop_frames``."""
        kept = self.frame_list
        self.frame_list = [] if self.pop_frames else kept
        return kept
