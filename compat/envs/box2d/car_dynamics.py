"""``Car``: Gymnasium's, with NumPy 1's precision for the controls, and drawn in a Viewer too."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from ...display.canvas import number
from .base import in_unit_range
from .gymnasium_modules import private_copy

_module = private_copy("car_dynamics")
if TYPE_CHECKING:
    _Car = Any
else:
    _Car = _module._gymnasium_class


class Car(_Car):  # type: ignore[misc]
    """A car seen from above, with rear-wheel drive."""

    def gas(self, gas: float) -> None:
        """Press the accelerator, from 0 to 1."""
        super().gas(number(gas))

    def brake(self, b: float) -> None:
        """Press the brake, from 0 to 1. From 0.9 the wheels lock."""
        super().brake(number(b))

    def steer(self, s: float) -> None:
        """Turn the front wheels towards an angle, from -1 to 1."""
        super().steer(number(s))

    def draw(self, viewer: Any, *args: Any, **kwargs: Any) -> None:
        """Draw in a Viewer or, as from gym 0.22, on a pygame surface."""
        if hasattr(viewer, "draw_polygon"):
            self._draw_in(viewer, *args, **kwargs)
        else:
            super().draw(viewer, *args, **kwargs)

    def _draw_in(self, viewer: Any, draw_particles: bool = True) -> None:
        for mark in self.particles if draw_particles else ():
            viewer.draw_polyline(mark.poly, color=in_unit_range(mark.color), linewidth=5)
        for part in self.drawlist:
            shapes = [(fixture.shape.vertices, part.color) for fixture in part.fixtures]
            if hasattr(part, "phase"):
                shapes.append((_stripe_at(part.phase), in_unit_range(_module.WHEEL_WHITE)))
            for corners, color in shapes:
                viewer.draw_polygon([part.transform * corner for corner in corners], color=color)


def _stripe_at(phase: float) -> list[tuple[float, float]]:
    """Give what shows, from above, of the stripe that turns with a wheel."""
    edges = phase, phase + 1.2
    is_under = [math.sin(edge) > 0 for edge in edges]
    if all(is_under):
        return []
    radius, width = _module.WHEEL_R * _module.SIZE, _module.WHEEL_W * _module.SIZE
    first, second = (
        radius * (math.copysign(1, math.cos(edge)) if hidden else math.cos(edge))
        for edge, hidden in zip(edges, is_under)
    )
    return [(-width, first), (width, first), (width, second), (-width, second)]
