"""What can be attached to a geom: a transform, a colour and a pen."""

from __future__ import annotations

import math
from typing import Any

from .canvas import current_canvas, number

RAD2DEG = 180 / math.pi


class Attr:
    """A setting that is switched on before a geom is drawn, and off afterwards."""

    def enable(self) -> None:
        """Switch the setting on."""
        raise NotImplementedError

    def disable(self) -> None:
        """Switch the setting off."""


class Transform(Attr):
    """Scales, then turns anticlockwise by ``rotation`` radians, then moves."""

    def __init__(self, translation: Any = (0, 0), rotation: Any = 0, scale: Any = (1, 1)) -> None:
        self.set_translation(*translation)
        self.set_rotation(rotation)
        self.set_scale(*scale)

    def enable(self) -> None:
        """Apply the transform to what is drawn next."""
        canvas = current_canvas()
        canvas.push()
        canvas.transform(self.translation, self.rotation, self.scale)

    def disable(self) -> None:
        """Undo ``enable``."""
        current_canvas().pop()

    def set_translation(self, newx: Any, newy: Any) -> None:
        """Set how far to move."""
        self.translation = number(newx), number(newy)

    def set_rotation(self, new: Any) -> None:
        """Set how far to turn."""
        self.rotation = number(new)

    def set_scale(self, newx: Any, newy: Any) -> None:
        """Set how much to stretch."""
        self.scale = number(newx), number(newy)


class Color(Attr):
    """Red, green, blue and opacity, each from 0 to 1."""

    def __init__(self, vec4: Any) -> None:
        self.vec4 = vec4

    def enable(self) -> None:
        """Draw in this colour from now on."""
        current_canvas().color = self.vec4


class LineStyle(Attr):
    """Dashes: each of the 16 bits of ``style``, lowest first, says whether a pixel is drawn."""

    def __init__(self, style: int) -> None:
        self.style = style

    def enable(self) -> None:
        """Draw dashed lines."""
        current_canvas().dashes = self.style

    def disable(self) -> None:
        """Draw solid lines."""
        current_canvas().dashes = None


class LineWidth(Attr):
    """The width of lines, in pixels whatever the transform."""

    def __init__(self, stroke: float) -> None:
        self.stroke = stroke

    def enable(self) -> None:
        """Draw lines of this width from now on."""
        current_canvas().line_width = self.stroke
