"""A picture being drawn, with the state that OpenGL kept for gym: transform, colour and pen."""

from __future__ import annotations

import math
import threading
from functools import lru_cache
from typing import Any

import numpy as np

from ..errors import CompatValueError
from . import raster

_current = threading.local()


def current_canvas() -> Canvas:
    """Give the canvas that geoms are drawn on: that of this thread's latest viewer."""
    canvas: Canvas | None = getattr(_current, "canvas", None)
    if canvas is None:
        raise CompatValueError(
            "There is no viewer to draw in. Add the geom to a Viewer and call its render()."
        )
    return canvas


class Canvas:
    """An image whose origin is its lower left corner."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.color: Any = (1, 1, 1, 1)
        self.background: Any = (1, 1, 1, 1)
        self.line_width: float = 1
        self.dashes: int | None = None
        self.pending: tuple[int, list[Any]] | None = None  # A mode and vertices, from glBegin.
        # A word for each pixel, which fills far faster than three bytes do.
        self._words = np.empty((height, width), np.uint32)
        self.clear()

    def make_current(self) -> None:
        """Send this thread's drawing here."""
        _current.canvas = self

    def clear(self) -> None:
        """Fill the canvas with its background, and drop any transforms."""
        self._words.fill(_word(self.background))
        self._matrix = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
        self._saved: list[Any] = []

    def frame(self) -> Any:
        """Give a copy of the picture as RGB bytes, top row first."""
        frame = np.empty((self.height, self.width, 3), np.uint8)
        for channel in range(3):
            frame[..., channel] = self._bytes()[::-1, :, channel]
        return frame

    def push(self) -> None:
        """Remember the transform, for ``pop``."""
        self._saved.append(self._matrix)

    def pop(self) -> None:
        """Go back to the transform at the last ``push``."""
        if self._saved:
            self._matrix = self._saved.pop()

    def transform(self, translation: Any = (0, 0), angle: float = 0, scale: Any = (1, 1)) -> None:
        """Have later shapes scaled, turned and moved, and then transformed as before."""
        a, b, c, d, e, f = self._matrix
        cos, sin = math.cos(angle), math.sin(angle)
        x, y, wide, tall = map(number, (translation[0], translation[1], scale[0], scale[1]))
        self._matrix = (
            wide * (a * cos + c * sin),
            wide * (b * cos + d * sin),
            tall * (c * cos - a * sin),
            tall * (d * cos - b * sin),
            a * x + c * y + e,
            b * x + d * y + f,
        )

    def polygon(self, vertices: Any) -> None:
        """Fill a polygon."""
        points = self._place(vertices)
        if len(points) < 3:
            return
        box = raster.box_around(points, self.width, self.height)
        if not self._words[box].size:
            return
        inside = raster.polygon_mask(points, *box)
        if self.color[3] >= 1:
            np.copyto(self._words[box], _word(self.color), where=inside)
        else:
            region = self._bytes()[box]
            region[inside] = _blended(region[inside], _unit(self.color))

    def those_in_view(self, polygons: Any) -> list[int]:
        """Give the indices of those in an array of polygons whose bounds hold a pixel's centre."""
        if not len(polygons):
            return []
        a, b, c, d, e, f = self._matrix
        placed = raster.snapped(polygons @ [[a, b], [c, d]] + [e, f])
        extremes = np.array([placed.min(axis=1), placed.max(axis=1)])
        first, beyond = np.ceil(extremes - 0.5).clip(0, (self.width, self.height))
        return np.flatnonzero((first < beyond).all(axis=1)).tolist()

    def lines(self, vertices: Any, *, closed: bool = False) -> None:
        """Join each vertex to the next."""
        points = self._place(vertices)
        if closed:
            points = np.concatenate((points, points[:1]))
        if len(points) > 1:
            pen = max(int(self.line_width + 0.5), 1), self.dashes
            self._dot(*raster.line_pixels(points[:-1], points[1:], *pen, self.width, self.height))

    def points(self, vertices: Any) -> None:
        """Colour the pixel at each vertex."""
        pixels = np.floor(self._place(vertices))
        pixels = pixels[((pixels >= 0) & (pixels < (self.width, self.height))).all(axis=1)]
        self._dot(*pixels.astype(int).T[::-1])

    def image(self, rgba: Any, x: float, y: float, width: float, height: float) -> None:
        """Stretch an image, given top row first, over a rectangle, tinted by the colour."""
        corners = self._place([(x, y), (x + width, y), (x, y + height), (x + width, y + height)])
        if not len(corners):
            return
        (a, b), (c, d) = corners[1:3] - corners[0]
        area = a * d - b * c
        if not area:
            return
        box = raster.box_around(corners, self.width, self.height)
        rows, columns = np.ogrid[box]
        dx, dy = columns + 0.5 - corners[0, 0], rows + 0.5 - corners[0, 1]
        across, up = (dx * d - dy * c) / area, (dy * a - dx * b) / area
        inside = (across >= 0) & (across < 1) & (up >= 0) & (up < 1)
        source_rows = (up[inside] * rgba.shape[0]).astype(int)
        texels = rgba[::-1][source_rows, (across[inside] * rgba.shape[1]).astype(int)]
        region = self._bytes()[box]
        region[inside] = _blended(region[inside], texels / 255 * _unit(self.color))

    def _bytes(self) -> Any:
        return self._words.view(np.uint8).reshape(self.height, self.width, 4)

    def _dot(self, rows: Any, columns: Any) -> None:
        pixels = self._bytes()
        pixels[rows, columns] = _blended(pixels[rows, columns], _unit(self.color))

    def _place(self, vertices: Any) -> Any:
        """Give vertices in pixels; none, if any is infinite or NaN."""
        a, b, c, d, e, f = self._matrix
        pairs = [(number(vertex[0]), number(vertex[1])) for vertex in vertices]
        points = np.array([(a * x + c * y + e, b * x + d * y + f) for x, y in pairs])
        return raster.snapped(points.reshape(-1, 2)) if np.isfinite(points).all() else points[:0]


def number(value: Any) -> float:
    """Give a number, or the array of one that NumPy 1 accepted in its place, as a float."""
    return float(value.item() if isinstance(value, np.ndarray) else value)


def _unit(color: Any) -> Any:
    return np.array([min(max(number(part), 0.0), 1.0) for part in color])


def _word(color: Any) -> Any:
    return _word_of(tuple(map(number, color)))


@lru_cache(maxsize=256)
def _word_of(color: tuple[float, ...]) -> Any:
    return np.rint(_unit(color) * 255).astype(np.uint8).view(np.uint32)[0]


def _blended(pixels: Any, color: Any) -> Any:
    alpha = color[..., 3:]
    return np.rint(color * 255 * alpha + pixels * (1 - alpha))
