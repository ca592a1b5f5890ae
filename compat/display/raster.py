"""Which pixels a shape covers, by OpenGL's rule: those whose centres lie within it.

Coordinates are in pixels, with y pointing up. pygame's own shapes include their outlines, which
would make each a pixel larger than gym drew it.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

_SMALL = 10_000  # Pixels times edges.
_SUBPIXELS = 256  # OpenGL snaps vertices to a grid, which hides rounding errors at the edges.


def snapped(points: Any) -> Any:
    """Round points to the grid of subpixels."""
    return np.rint(points * _SUBPIXELS) / _SUBPIXELS


def box_around(points: Any, width: int, height: int) -> tuple[slice, slice]:
    """Give the rows and columns whose centres lie within the points' bounds, and on the canvas."""
    xs, ys = points.T.tolist()
    return _between(min(ys), max(ys), height), _between(min(xs), max(xs), width)


def _between(low: float, high: float, size: int) -> slice:
    start = min(max(math.ceil(low - 0.5), 0), size)
    return slice(start, min(max(math.ceil(high - 0.5), start), size))


def polygon_mask(points: Any, rows: slice, columns: slice) -> Any:
    """Mark the pixels of a box that are inside a polygon; True if that is all of them."""
    if len(points) == 4 and _is_upright_rectangle(*points.tolist()):
        return True
    x0, y0 = points.T
    x1, y1 = np.concatenate((points[1:], points[:1])).T
    ys = np.arange(rows.start, rows.stop)[:, None] + 0.5
    crosses = (y0 <= ys) != (y1 <= ys)
    run = (x1 - x0) / np.where(y0 == y1, 1, y1 - y0)
    crossings = np.where(crosses, x0 + (ys - y0) * run, np.inf)
    xs = np.arange(columns.start, columns.stop) + 0.5
    if crossings.size * len(xs) < _SMALL:  # Here each call costs more than the work that it does.
        return np.logical_xor.reduce(xs >= crossings.T[..., None])
    crossings.sort(axis=1)
    inside = np.zeros((len(ys), len(xs)), bool)
    for index in range(crosses.sum(axis=1).max()):
        inside ^= xs >= crossings[:, index, None]
    return inside


def _is_upright_rectangle(a: Any, b: Any, c: Any, d: Any) -> bool:
    corners = [a[0], c[1]], [c[0], a[1]]
    return corners in ((b, d), (d, b))


def line_pixels(
    starts: Any, ends: Any, thickness: int, pattern: int | None, width: int, height: int
) -> tuple[Any, Any]:
    """Give the rows and columns that segments cover, dashed by the 16 bits of ``pattern``."""
    # Each segment is walked along its longer axis, so steep ones have x and y exchanged.
    steep = abs(ends - starts).argmax(axis=1) == 1
    u0, v0 = np.where(steep[:, None], starts[:, ::-1], starts).T
    u1, v1 = np.where(steep[:, None], ends[:, ::-1], ends).T
    first, last = np.ceil(np.clip(np.sort([u0, u1], axis=0) - 0.5, 0, max(width, height)))
    counts = (last - first).astype(int)
    segment = np.repeat(np.arange(len(counts)), counts)
    u = first[segment] + np.arange(len(segment)) - (counts.cumsum() - counts)[segment]
    if pattern is not None:
        lengths = abs(u1 - u0)
        walked = (lengths.cumsum() - lengths)[segment] + abs(u + 0.5 - u0[segment])
        drawn = (pattern >> (walked % 16).astype(int)) & 1 == 1
        u, segment = u[drawn], segment[drawn]
    v = v0[segment] + (u + 0.5 - u0[segment]) * (v1 - v0)[segment] / (u1 - u0)[segment]
    across = np.ceil(v - thickness / 2 - 0.5)[:, None] + np.arange(thickness)
    rows = np.where(steep[segment, None], u[:, None], across)
    columns = np.where(steep[segment, None], across, u[:, None])
    visible = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
    return rows[visible].astype(int), columns[visible].astype(int)
