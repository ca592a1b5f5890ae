"""What the Box2D envs share: their constructor, their steps' results and two ways to draw."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar

import numpy as np

from ...display import rendering
from ...spaces import Box
from ...spaces.streams import for_gymnasium
from ..base import DrawnEnv
from ..declarations import Built, metadata_in, picture_modes
from ..errors import not_reset
from ..ezpickle import EzPickle
from .gymnasium_modules import GymnasiumView, private_copy

# Box2D's iterations for velocities and for positions, at each step.
ITERATIONS = 180, 60


def gymnasiums(name: str) -> Any:
    """Make a method that runs the one of that name in Gymnasium's class."""

    def method(self: Box2DEnv, *args: Any, **kwargs: Any) -> Any:
        return getattr(self._gym_module._gymnasium_class, name)(self._as_modern(), *args, **kwargs)

    method.__name__ = name
    return method


def in_unit_range(color: Iterable[float]) -> tuple[float, ...]:
    """Give one of pygame's colours as the Viewer takes them."""
    return tuple(part / 255 for part in color)


class Box2DEnv(DrawnEnv, EzPickle):
    """Draws in a ``viewer`` up to gym 0.21, and with Gymnasium's pygame code after that."""

    metadata: Any = Built(
        lambda r: metadata_in(r, ["human", *picture_modes(r)], 50, dotted_fps=True)
    )
    world: Any
    drawlist: list[Any]
    viewer: Any = None
    screen: Any = None
    clock: Any = None
    isopen = True
    _module_name: ClassVar[str]

    def __init__(self, *args: Any, render_mode: str | None = None, **kwargs: Any) -> None:
        EzPickle.__init__(
            self, *args, **kwargs, **{"render_mode": render_mode} if render_mode else {}
        )
        has_modes = self._gym_release.envs_have_render_mode
        if has_modes and args and isinstance(args[0], (str, type(None))):
            render_mode, args = args[0], args[1:]
        if has_modes or render_mode is not None:
            self._adopt_render_mode(render_mode)
        self._seed_on_construction()
        self._construct_world(*args, **kwargs)

    _construct_world: Any

    @property
    def _gym_module(self) -> Any:
        """The module that users see, with the constants as they are now."""
        return private_copy(self._module_name)

    def _as_modern(self, **fixed: Any) -> Any:
        if not self._gym_release.reset_takes_seed:
            fixed["np_random"] = for_gymnasium(self.np_random)
        return GymnasiumView(self, self._gym_module, **fixed)

    def _build_scene(self, **fixed: Any) -> None:
        """Run Gymnasium's reset, but in the same world, whose history sways the solver."""
        view = self._as_modern(
            world=self.world, render_mode=None, step=lambda action: [None], **fixed
        )
        self._gym_module._gymnasium_class.reset(view)
        self.world.contactListener.env = self
        if not self._gym_release.envs_draw_with_pygame:
            self._use_viewer_colors()

    def _use_viewer_colors(self) -> None:
        raise NotImplementedError

    def _bounded_box(self, low: list[float], high: list[float]) -> Box:
        if self._gym_release.box2d_declares_bounds:
            return Box(np.array(low, np.float32), np.array(high, np.float32))
        return Box(-np.inf, np.inf, (len(low),), np.float32)

    def _step_result_quietly(
        self, observation: Any, reward: Any, ended: bool, truncated: bool = False
    ) -> Any:
        """Give no warning of four values, which would blame the step within each reset."""
        if not self._gym_release.envs_step_in_five_values:
            return observation, reward, ended or truncated, {}
        self._after_change()
        return observation, reward, ended, truncated, {}

    def _draw_in_viewer(self) -> None:
        """Make ``viewer`` if there is none, and add this frame's shapes."""
        raise NotImplementedError

    def _draw_bodies(self, bodies: Iterable[Any], circle_corners: int) -> None:
        for body in bodies:
            for shape in (fixture.shape for fixture in body.fixtures):
                if hasattr(shape, "vertices"):
                    corners = [body.transform * vertex for vertex in shape.vertices]
                else:
                    circle = rendering.make_circle(shape.radius, circle_corners).v
                    corners = list(np.add(circle, tuple(body.transform * shape.pos)))
                self.viewer.draw_polygon(corners, color=body.color1)
                self.viewer.draw_polyline([*corners, corners[0]], color=body.color2, linewidth=2)

    def _flag_at(self, x: float, y: float) -> tuple[list[Any], list[Any]]:
        """Give the points of a flag's pole, and of its cloth."""
        pixel = 1 / self._gym_module.SCALE
        top = y + 50 * pixel
        return [(x, y), (x, top)], [
            (x, top),
            (x, top - 10 * pixel),
            (x + 25 * pixel, top - 5 * pixel),
        ]

    def _frame_in(self, mode: str) -> Any:
        if not hasattr(self, "drawlist"):
            raise not_reset(self)
        if not self._gym_release.envs_draw_with_pygame:
            self._draw_in_viewer()
            return self.viewer.render(return_rgb_array=mode == "rgb_array")
        view = self._as_modern(render_mode="rgb_array")
        return self._hand_over(self._gym_module._gymnasium_class.render(view), mode)

    def _hand_over(self, frame: Any, mode: str) -> Any:
        if mode != "human":
            return frame
        self._present(frame, mode)
        return None if self._gym_release.envs_have_render_mode else self.isopen

    def close(self) -> None:
        """Shut the env's window."""
        if self.viewer is not None:
            self.viewer.close()
            self.viewer = None
        super().close()
