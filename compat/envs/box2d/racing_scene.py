"""CarRacing as gym drew it with OpenGL, up to 0.21. Its small picture is the observation."""

from __future__ import annotations

import math
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any

import numpy as np

from ...display import rendering
from ...display.canvas import Canvas, current_canvas
from ...errors import import_extra

_BLACK = 0, 0, 0, 1


def draw_frame(env: Any, mode: str) -> Any:
    """Give the picture for ``mode``; for "human", show it and say whether the window is open."""
    module = env._gym_module
    width, height = module.WINDOW_W, module.WINDOW_H
    if (width, height) == (1000, 800) and not env._gym_release.racing_window_is_smaller:
        width, height = 1200, 1000
    if env.viewer is None:
        env.viewer, env.transform = rendering.Viewer(width, height), rendering.Transform()
        env.score_label = SimpleNamespace(text="0000", draw=lambda: None)
    if env.car is None:
        return None
    viewer = env.viewer
    viewer.window.dispatch_events()
    sizes = {
        "state_pixels": (module.STATE_W, module.STATE_H),
        "rgb_array": (module.VIDEO_W, module.VIDEO_H),
    }
    canvas = Canvas(*sizes[mode]) if mode in sizes else viewer.window.canvas
    canvas.background = _BLACK
    canvas.clear()
    canvas.make_current()
    canvas.transform(scale=(canvas.width / width, canvas.height / height))

    _follow_car(env, width, height)
    env.car.draw(viewer, mode != "state_pixels")
    env.transform.enable()
    env.render_road()
    for geom in viewer.onetime_geoms:
        geom.render()
    viewer.onetime_geoms = []
    env.transform.disable()
    env.render_indicators(width, height)
    if mode != "human":
        return canvas.frame()
    viewer.window.flip()
    return viewer.isopen


def _follow_car(env: Any, width: int, height: int) -> None:
    """Zoom in over the first second, and keep the direction of travel upwards."""
    module, hull = env._gym_module, env.car.hull
    zoom = module.SCALE * (0.1 * max(1 - env.t, 0) + module.ZOOM * min(env.t, 1))
    (x, y), velocity = hull.position, hull.linearVelocity
    angle = math.atan2(*velocity) if math.hypot(*velocity) > 0.5 else -hull.angle
    cos, sin = zoom * math.cos(angle), zoom * math.sin(angle)
    env.transform.set_scale(zoom, zoom)
    env.transform.set_rotation(angle)
    env.transform.set_translation(width / 2 - x * cos + y * sin, height / 4 - x * sin - y * cos)


def draw_road(env: Any) -> None:
    """Draw the field, its lighter squares, and the road with its kerbs."""
    canvas, reach = current_canvas(), env._gym_module.PLAYFIELD
    _fill(canvas, -reach, -reach, reach, reach, (0.4, 0.8, 0.4))
    squares = _squares_of_grass(reach)
    canvas.color = 0.4, 0.9, 0.4, 1
    for index in canvas.those_in_view(squares):
        canvas.polygon(squares[index].tolist())
    for index in canvas.those_in_view(np.array([polygon for polygon, _ in env.road_poly])):
        polygon, color = env.road_poly[index]
        canvas.color = (*color, 1)
        canvas.polygon(polygon)


@cache
def _squares_of_grass(reach: float) -> Any:
    corners = np.mgrid[-20:20:2, -20:20:2].reshape(2, -1).T
    return (corners[:, None] + [(0, 0), (1, 0), (1, 1), (0, 1)]) * (reach / 20)


def draw_gauges(env: Any, width: int, height: int) -> None:
    """Draw the speed, each wheel's spin, the steering, the yaw and the score on a black band."""
    canvas, car = current_canvas(), env.car
    canvas.push()
    canvas.transform(scale=(width / 40, height / 40))
    _fill(canvas, 0, 0, 40, 5, (0, 0, 0))
    _fill(canvas, 5, 1, 6, 1 + 0.02 * math.hypot(*car.hull.linearVelocity), (1, 1, 1))
    for left, wheel, red in zip(range(7, 11), car.wheels, (0, 0, 0.2, 0.2)):
        _fill(canvas, left, 1, left + 1, 1 + 0.01 * wheel.omega, (red, 0, 1))
    _fill(canvas, 20, 2, 20 - 10 * car.wheels[0].joint.angle, 4, (0, 1, 0))
    _fill(canvas, 30, 2, 30 - 0.8 * car.hull.angularVelocity, 4, (1, 0, 0))
    canvas.pop()
    env.score_label.text = f"{int(env.reward):04}"
    digits = _picture_of(env.score_label.text)
    canvas.color = 1, 1, 1, 1
    canvas.image(digits, 20, (height / 8 - len(digits)) / 2, digits.shape[1], len(digits))


def _fill(canvas: Canvas, left: float, low: float, right: float, high: float, color: Any) -> None:
    canvas.color = (*color, 1)
    canvas.polygon([(left, low), (right, low), (right, high), (left, high)])


@lru_cache(maxsize=64)
def _picture_of(text: str) -> Any:
    """Write in pygame's own font. gym used whichever the system had."""
    pygame = import_extra("pygame", extra="box2d", purpose="CarRacing")
    pygame.font.init()
    font = pygame.font.Font(pygame.font.get_default_font(), 48)
    opacity = pygame.surfarray.array_alpha(font.render(text, True, "white")).T
    return np.dstack([np.full((*opacity.shape, 3), 255), opacity])
