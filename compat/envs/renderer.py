"""gym 0.25's ``Renderer``, which keeps an env's frames until ``render`` asks for them."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any

NO_RETURNS_RENDER = {"human"}
SINGLE_RENDER = {"single_rgb_array", "single_depth_array", "single_state_pixels"}


class Renderer:
    """Calls ``render(mode)`` at each step and collects the frames.

    Modes in ``no_returns_render`` are drawn and not kept. Those in ``single_render`` are drawn
    only on request.
    """

    def __init__(
        self,
        mode: str | None,
        render: Callable[[Any], Any],
        no_returns_render: Collection[str] | None = None,
        single_render: Collection[str] | None = None,
    ) -> None:
        self.mode, self.render = mode, render
        self.no_returns_render = (
            NO_RETURNS_RENDER if no_returns_render is None else no_returns_render
        )
        self.single_render = SINGLE_RENDER if single_render is None else single_render
        self.render_list: list[Any] = []

    def render_step(self) -> None:
        """Draw the env as it is now. An env calls this at the end of ``reset`` and ``step``."""
        if self.mode is None or self.mode in self.single_render:
            return
        frame = self.render(self.mode)
        if self.mode not in self.no_returns_render:
            self.render_list.append(frame)

    def get_renders(self) -> Any:
        """Hand over the frames since the last call or, in a single mode, draw one."""
        if self.mode in self.single_render:
            return self.render(self.mode)
        if self.mode is None or self.mode in self.no_returns_render:
            return None
        frames, self.render_list = self.render_list, []
        return frames

    def reset(self) -> None:
        """Drop the frames that were never asked for."""
        self.render_list = []
