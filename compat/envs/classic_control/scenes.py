"""The envs' pictures in a Viewer, as up to gym 0.21.

Geoms and transforms are kept on the env under gym's names, where subclasses look for them.
"""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

from ...display import rendering

_WIDTH, _HEIGHT = 600, 400
_SQUARE = 500
_BLACK = (0, 0, 0)


def cartpole(env: Any) -> None:
    """Draw a cart on a rail, with its pole."""
    scale, rail, radius = _WIDTH / (2 * env.x_threshold), 100, 5
    if _opens_viewer(env, _WIDTH, _HEIGHT):
        env.carttrans = rendering.Transform()
        env.poletrans = rendering.Transform(translation=(0, 7.5))
        hinge = env.poletrans, env.carttrans
        _add(env, rendering.FilledPolygon(_box(-25, 25, -15, 15)), _BLACK, env.carttrans)
        env._pole_geom = _add(env, rendering.FilledPolygon([]), (0.8, 0.6, 0.4), *hinge)
        env.axle = _add(env, rendering.make_circle(radius), (0.5, 0.5, 0.8), *hinge)
        env.track = _add(env, rendering.Line((0, rail), (_WIDTH, rail)), _BLACK)
    if env.state is not None:
        env._pole_geom.v = _box(-radius, radius, -radius, 2 * env.length * scale - radius)
        env.carttrans.set_translation(_WIDTH / 2 + env.state[0] * scale, rail)
        env.poletrans.set_rotation(-env.state[2])


def valley(env: Any) -> None:
    """Draw a car in a valley, and a flag at the goal."""
    scale = _WIDTH / (env.max_position - env.min_position)

    def ground(position: Any) -> tuple[Any, Any]:
        return (position - env.min_position) * scale, env._height(position) * scale

    if _opens_viewer(env, _WIDTH, _HEIGHT):
        road = [ground(x) for x in np.linspace(env.min_position, env.max_position, 100)]
        env.track = _add(env, rendering.make_polyline(road), _BLACK)
        env.track.set_linewidth(4)
        env.cartrans = rendering.Transform()
        _add(env, rendering.FilledPolygon(_box(-20, 20, 10, 30)), _BLACK, env.cartrans)
        for offset in (10, -10):
            hub = rendering.Transform(translation=(offset, 10))
            _add(env, rendering.make_circle(8), (0.5, 0.5, 0.5), hub, env.cartrans)
        foot = rendering.Transform(translation=ground(env.goal_position))
        _add(env, rendering.Line((0, 0), (0, 50)), _BLACK, foot)
        _add(env, rendering.FilledPolygon([(0, 50), (0, 40), (25, 45)]), (0.8, 0.8, 0), foot)
    if getattr(env, "state", None) is not None:
        env.cartrans.set_translation(*ground(env.state[0]))
        env.cartrans.set_rotation(np.cos(3 * env.state[0]))


def pendulum(env: Any, torque: float | None) -> None:
    """Draw a rod, and an arrow as large as the last torque."""
    if _opens_viewer(env, _SQUARE, _SQUARE):
        env.viewer.set_bounds(-2.2, 2.2, -2.2, 2.2)
        env.pole_transform, env.imgtrans = rendering.Transform(), rendering.Transform()
        _add(env, rendering.make_capsule(1, 0.2), (0.8, 0.3, 0.3), env.pole_transform)
        _add(env, rendering.make_circle(0.05), _BLACK)
        arrow = Path(gymnasium.__file__).parent / "envs/classic_control/assets/clockwise.png"
        env.img = rendering.Image(arrow, 1.0, 1.0)
        env.img.add_attr(env.imgtrans)
    if getattr(env, "state", None) is not None:
        env.viewer.add_onetime(env.img)
        env.pole_transform.set_rotation(env.state[0] + math.pi / 2)
    if torque is not None:
        env.imgtrans.set_scale(-torque / 2, abs(torque) / 2)


def acrobot(env: Any) -> None:
    """Draw two links, and the line that the tip must pass."""
    lengths = env.LINK_LENGTH_1, env.LINK_LENGTH_2
    if _opens_viewer(env, _SQUARE, _SQUARE):
        reach = sum(lengths) + 0.2
        env.viewer.set_bounds(-reach, reach, -reach, reach)
    if env.state is None:
        return
    env.viewer.draw_line((-2.2, 1), (2.2, 1))
    x, y, heading = 0.0, 0.0, -math.pi / 2
    for length, bend in zip(lengths, env.state):
        heading += float(bend)
        joint = rendering.Transform(translation=(x, y), rotation=heading)
        env.viewer.draw_polygon(_box(0, length, -0.1, 0.1), color=(0, 0.8, 0.8)).add_attr(joint)
        env.viewer.draw_circle(0.1, color=(0.8, 0.8, 0)).add_attr(joint)
        x, y = x + length * math.cos(heading), y + length * math.sin(heading)


def _opens_viewer(env: Any, width: int, height: int) -> bool:
    """Give the env a viewer, and say so, if it has none."""
    if getattr(env, "viewer", None) is not None:
        return False
    env.viewer = rendering.Viewer(width, height)
    return True


def _add(env: Any, geom: Any, color: tuple[float, float, float], *transforms: Any) -> Any:
    geom.set_color(*color)
    for transform in transforms:
        geom.add_attr(transform)
    env.viewer.add_geom(geom)
    return geom


def _box(left: float, right: float, bottom: float, top: float) -> list[tuple[float, float]]:
    return [(left, bottom), (left, top), (right, top), (right, bottom)]
