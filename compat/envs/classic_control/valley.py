"""The valley that both mountain cars drive in."""

from __future__ import annotations

from typing import Any

import numpy as np

from .base import ControlEnv, control_metadata


class ValleyEnv(ControlEnv):
    """A car too weak to climb straight to the flag. The state is its position and velocity."""

    metadata = control_metadata(30)

    def _lay_out(self, goal_position: float, goal_velocity: float) -> tuple[Any, Any]:
        """Set the valley's measures, and give the bounds of the state."""
        self.min_position, self.max_position = -1.2, 0.6
        self.max_speed = 0.07
        self.goal_position = goal_position
        if self._gym_release.cars_have_goal_velocity:
            self.goal_velocity = goal_velocity
        self._prepare_drawing(screen_width=600, screen_height=400)
        dtype = np.float32 if self._gym_release.cars_have_float32_bounds else np.float64
        return (
            np.array([self.min_position, -self.max_speed], dtype),
            np.array([self.max_position, self.max_speed], dtype),
        )

    def _roll(self, position: Any, velocity: Any) -> tuple[Any, Any, bool]:
        """Move at ``velocity`` within the limits; give the new state and whether it is the goal."""
        limit, wall = float(self.max_speed), float(self.min_position)
        velocity = min(max(velocity, -limit), limit)
        position = min(max(position + velocity, wall), float(self.max_position))
        if position == wall and velocity < 0:
            velocity = 0
        arrived = position >= float(self.goal_position)
        if arrived and self._gym_release.cars_have_goal_velocity:
            arrived = velocity >= float(self.goal_velocity)
        return position, velocity, bool(arrived)

    def _begin_episode(self, options: Any) -> Any:
        rightmost = 0.4 if self._gym_release.cars_start_anywhere else -0.4
        low, high = self._start_range(options, -0.6, rightmost)
        self.state = np.array([self.np_random.uniform(low=low, high=high), 0])
        return self._as_observation(self.state)

    def _height(self, xs: Any) -> Any:
        return 0.55 + 0.45 * np.sin(3 * xs)

    def _draw_in_viewer(self) -> None:
        from . import scenes

        scenes.valley(self)

    def _borrow_picture(self) -> Any:
        shown = self._those_present(
            "min_position", "max_position", "goal_position", "screen_width", "screen_height"
        )
        size = shown.get("screen_width", 600), shown.get("screen_height", 400)
        painter = self._painter("classic_control.mountain_car:MountainCarEnv")
        return painter.paint(size, state=self._flat_state(), _height=self._height, **shown)
