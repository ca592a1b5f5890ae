"""MountainCar, with three actions."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ...spaces import Box, Discrete
from ..declarations import constructor
from .valley import ValleyEnv

_FORCE, _GRAVITY = 0.001, 0.0025
_RIGHT_KEY, _LEFT_KEY = 275, 276  # As pygame 1 numbered them.


class MountainCarEnv(ValleyEnv):
    """Moore's (1990) car. Action 0 drives left, 1 coasts and 2 drives right. Each step costs 1."""

    @constructor(goal_velocity="cars_have_goal_velocity")
    def __init__(self, goal_velocity: float = 0) -> None:
        self.low, self.high = self._lay_out(0.5, goal_velocity)
        if self._gym_release.car_has_force_and_gravity:
            self.force, self.gravity = _FORCE, _GRAVITY
        self.action_space = Discrete(3)
        self.observation_space = Box(self.low, self.high)
        self._seed_on_construction()
        if self._gym_release.car_resets_on_construction:
            self.reset()

    def step(self, action: Any) -> Any:
        """Drive for one step."""
        self._refuse_if_invalid(action)
        position, velocity = map(float, self._state_or_error())
        force, gravity = _FORCE, _GRAVITY
        if self._gym_release.car_has_force_and_gravity:
            force, gravity = float(self.force), float(self.gravity)
        velocity += (float(action) - 1) * force - gravity * math.cos(3 * position)
        position, velocity, done = self._roll(position, velocity)
        # The wall stops the car with the int 0.
        self.state = np.float64(position), 0 if type(velocity) is int else np.float64(velocity)
        return self._step_result(self._as_observation((position, velocity)), -1.0, done, {})

    def get_keys_to_action(self) -> dict[tuple[int, ...], int]:
        """Give the action for each set of keys held down, for ``utils.play``."""
        return {(): 1, (_LEFT_KEY,): 0, (_RIGHT_KEY,): 2, (_RIGHT_KEY, _LEFT_KEY): 1}
