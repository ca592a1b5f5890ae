"""gym's ``Viewer`` and ``SimpleImageViewer``."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..errors import ArgumentError
from .attributes import Transform
from .geoms import Line, make_circle, make_polygon, make_polyline
from .viewer_window import get_display, get_window


class Viewer:
    """Draws geoms on white, with y pointing up. Arrays need no display and open no window."""

    def __init__(self, width: int, height: int, display: Any = None) -> None:
        self.width, self.height = width, height
        self.window: Any = get_window(width, height, get_display(display))
        self.window.on_close = self.window_closed_by_user
        self.isopen = True
        self.geoms: list[Any] = []
        self.onetime_geoms: list[Any] = []
        self.transform = Transform()

    def close(self) -> None:
        """Shut the window."""
        self.window.close()
        self.isopen = False

    def window_closed_by_user(self) -> None:
        """Note that the window has gone."""
        self.isopen = False

    def set_bounds(self, left: float, right: float, bottom: float, top: float) -> None:
        """Choose the part of the plane that fills the window."""
        if not (left < right and bottom < top):
            raise ArgumentError(
                f"The bounds left={left}, right={right}, bottom={bottom}, top={top} enclose "
                "nothing. Put left below right, and bottom below top."
            )
        across, up = self.width / (right - left), self.height / (top - bottom)
        self.transform = Transform((-left * across, -bottom * up), scale=(across, up))

    def add_geom(self, geom: Any) -> None:
        """Add a geom to every frame."""
        self.geoms.append(geom)

    def add_onetime(self, geom: Any) -> None:
        """Add a geom to the next frame only."""
        self.onetime_geoms.append(geom)

    def render(self, return_rgb_array: bool = False) -> Any:
        """Draw a frame and give it as an array, or show it and say whether the window is open."""
        self.window.dispatch_events()
        self.window.switch_to()
        self.window.canvas.background = (1, 1, 1, 1)
        self.window.clear()
        self.transform.enable()
        for geom in (*self.geoms, *self.onetime_geoms):
            geom.render()
        self.transform.disable()
        self.onetime_geoms = []
        if return_rgb_array:
            return self.get_array()
        if self.isopen:
            self.window.flip()
        return self.isopen

    def get_array(self) -> Any:
        """Give the frame that was drawn last."""
        return self.window.canvas.frame()

    def draw_circle(
        self, radius: float = 10, res: int = 30, filled: bool = True, **attrs: Any
    ) -> Any:
        """Add a circle to the next frame, and give it."""
        return self._draw_once(make_circle(radius, res, filled), attrs)

    def draw_polygon(self, v: Any, filled: bool = True, **attrs: Any) -> Any:
        """Add a polygon to the next frame, and give it."""
        return self._draw_once(make_polygon(v, filled), attrs)

    def draw_polyline(self, v: Any, **attrs: Any) -> Any:
        """Add an open line to the next frame, and give it."""
        return self._draw_once(make_polyline(v), attrs)

    def draw_line(self, start: Any, end: Any, **attrs: Any) -> Any:
        """Add a straight line to the next frame, and give it."""
        return self._draw_once(Line(start, end), attrs)

    def _draw_once(self, geom: Any, attrs: dict[str, Any]) -> Any:
        _add_attrs(geom, attrs)
        self.add_onetime(geom)
        return geom


def _add_attrs(geom: Any, attrs: dict[str, Any]) -> None:
    """Apply the keywords ``color`` and ``linewidth``. Old envs import this by name."""
    for name, value in attrs.items():
        if name == "color":
            geom.set_color(*value)
        elif name == "linewidth":
            geom.set_linewidth(value)


class SimpleImageViewer:
    """Shows RGB arrays in a window of the first one's size, or less if wider than ``maxwidth``."""

    def __init__(self, display: Any = None, maxwidth: int = 500) -> None:
        self.display, self.maxwidth = get_display(display), maxwidth
        self.window: Any = None
        self.isopen = False

    def imshow(self, arr: Any) -> None:
        """Show an array of rows, columns and colours."""
        if np.ndim(arr) != 3:
            raise ArgumentError(
                f"imshow was given an array of shape {np.shape(arr)}. "
                "Give one of shape (height, width, 3)."
            )
        height, width = np.shape(arr)[:2]
        if self.window is None:
            scale = min(self.maxwidth / width, 1)
            self.width, self.height = max(int(scale * width), 1), max(int(scale * height), 1)
            self.window = get_window(self.width, self.height, self.display, vsync=False)
            self.window.on_close = self.close
            self.isopen = True
        if self.isopen:
            rows = np.arange(self.height) * height // self.height
            columns = np.arange(self.width) * width // self.width
            self.window.dispatch_events()
            self.window.show(np.asarray(arr).take(rows, axis=0).take(columns, axis=1))

    def close(self) -> None:
        """Shut the window."""
        if self.window is not None:
            self.window.close()
        self.isopen = False
