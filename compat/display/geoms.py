"""The shapes that a Viewer draws."""

from __future__ import annotations

import math
import os
from typing import Any

import numpy as np

from ..errors import CompatValueError, import_extra
from .attributes import Attr, Color, LineWidth, Transform
from .canvas import current_canvas


class Geom:
    """A shape, black until it is given a colour. Subclasses define ``render1``."""

    def __init__(self) -> None:
        self._color = Color((0, 0, 0, 1.0))
        self.attrs: list[Attr] = [self._color]

    def render(self) -> None:
        """Draw the shape under its attributes. The transform added first acts on it first."""
        for attr in self.attrs[::-1]:
            attr.enable()
        self.render1()
        for attr in self.attrs:
            attr.disable()

    def render1(self) -> None:
        """Draw the bare shape."""
        raise NotImplementedError(f"{type(self).__name__} must define render1().")

    def add_attr(self, attr: Attr) -> None:
        """Attach a transform or a style."""
        self.attrs.append(attr)

    def set_color(self, r: float, g: float, b: float, alpha: float = 1) -> None:
        """Set the colour, each part from 0 to 1."""
        self._color.vec4 = (r, g, b, alpha)


class Point(Geom):
    """One pixel, at the origin."""

    def render1(self) -> None:
        """Draw the pixel."""
        current_canvas().points([(0, 0)])


class FilledPolygon(Geom):
    """The area within the vertices ``v``."""

    def __init__(self, v: Any) -> None:
        Geom.__init__(self)
        self.v = v

    def render1(self) -> None:
        """Fill the area."""
        current_canvas().polygon(self.v)


class _Stroke(Geom):
    def __init__(self) -> None:
        Geom.__init__(self)
        self.linewidth = LineWidth(1)
        self.add_attr(self.linewidth)

    def set_linewidth(self, x: float) -> None:
        """Set the width, in pixels."""
        self.linewidth.stroke = x


class PolyLine(_Stroke):
    """A line through the vertices ``v``, and back to the first if ``close``."""

    def __init__(self, v: Any, close: bool) -> None:
        _Stroke.__init__(self)
        self.v, self.close = v, close

    def render1(self) -> None:
        """Draw the line."""
        current_canvas().lines(self.v, closed=self.close)


class Line(_Stroke):
    """A straight line."""

    def __init__(self, start: Any = (0.0, 0.0), end: Any = (0.0, 0.0)) -> None:
        _Stroke.__init__(self)
        self.start, self.end = start, end

    def render1(self) -> None:
        """Draw the line."""
        current_canvas().lines([self.start, self.end])


class Compound(Geom):
    """Several geoms as one. They lose their own colours and take this one's."""

    def __init__(self, gs: Any) -> None:
        Geom.__init__(self)
        self.gs = gs
        for part in gs:
            part.attrs = [attr for attr in part.attrs if not isinstance(attr, Color)]

    def render1(self) -> None:
        """Draw each part."""
        for part in self.gs:
            part.render()


class Picture:
    """The pixels of an image file, with the size and ``blit`` of pyglet's images."""

    def __init__(self, path: Any) -> None:
        pygame = import_extra("pygame", extra="render", purpose="Loading an image")
        try:
            surface = pygame.image.load(os.fspath(path))
        except pygame.error as error:
            raise CompatValueError(
                f"{path} could not be read as an image ({error}). Give a PNG, JPEG or BMP file."
            ) from error
        self.width, self.height = surface.get_size()
        data = pygame.image.tobytes(surface, "RGBA")
        self._rgba = np.frombuffer(data, np.uint8).reshape(self.height, self.width, 4)

    def blit(self, x: float, y: float, z: float = 0, width: Any = None, height: Any = None) -> None:
        """Draw the image with its lower left corner at ``x, y``."""
        width = self.width if width is None else width
        height = self.height if height is None else height
        current_canvas().image(self._rgba, x, y, width, height)


class Image(Geom):
    """An image file, centred on the origin and tinted by the colour, which starts as white."""

    def __init__(self, fname: Any, width: float, height: float) -> None:
        Geom.__init__(self)
        self.set_color(1.0, 1.0, 1.0)
        self.img = Picture(fname)
        self.width, self.height, self.flip = width, height, False

    def render1(self) -> None:
        """Draw the image."""
        self.img.blit(self.width / -2, self.height / -2, width=self.width, height=self.height)


def make_polygon(v: Any, filled: bool = True) -> Any:
    """Make a polygon, or its outline."""
    return FilledPolygon(v) if filled else PolyLine(v, close=True)


def make_polyline(v: Any) -> PolyLine:
    """Make an open line through the vertices."""
    return PolyLine(v, close=False)


def make_circle(radius: float = 10, res: int = 30, filled: bool = True) -> Any:
    """Make a polygon of ``res`` sides around the origin."""
    angles = (math.tau * side / res for side in range(res))
    return make_polygon([(radius * math.cos(a), radius * math.sin(a)) for a in angles], filled)


def make_capsule(length: float, width: float) -> Compound:
    """Make a bar with round ends, from the origin along the x axis."""
    radius = width / 2
    bar = FilledPolygon([(0, -radius), (0, radius), (length, radius), (length, -radius)])
    near, far = make_circle(radius), make_circle(radius)
    far.add_attr(Transform(translation=(length, 0)))
    return Compound([bar, near, far])
