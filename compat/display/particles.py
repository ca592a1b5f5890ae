"""What the viewer of PettingZoo's particle envs added to gym's."""

from __future__ import annotations

from typing import Any

from . import viewer


class Viewer(viewer.Viewer):
    """Shows a square around the origin, which only ever grows."""

    max_size: float = 1

    def set_max_size(self, current_size: float) -> None:
        """Make room for things this far from the origin."""
        size = self.max_size = max(current_size, self.max_size)
        self.set_bounds(-size, size, -size, size)

    def render(self, return_rgb_array: bool = False) -> Any:
        """Give the frame, or show it and give None."""
        frame = super().render(return_rgb_array)
        return frame if return_rgb_array else None


class TextLine:
    """An agent's message. It is kept, but not drawn."""

    def __init__(self, window: Any, idx: int) -> None:
        self.window, self.idx, self.text = window, idx, ""

    def set_text(self, text: str) -> None:
        """Replace the message."""
        self.text = text
