"""MountainCar, with a throttle."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ...spaces import Box
from ..declarations import constructor
from ..errors import ActionIndexError, bad_action
from .promotion import plain
from .valley import ValleyEnv


class Continuous_MountainCarEnv(ValleyEnv):
    """The action is one force. The flag earns 100; each step costs a tenth of the force squared."""

    @constructor(goal_velocity="cars_have_goal_velocity")
    def __init__(self, goal_velocity: float = 0) -> None:
        self.low_state, self.high_state = self._lay_out(0.45, goal_velocity)
        self.min_action, self.max_action = -1.0, 1.0
        self.power = 0.0015
        self.action_space = Box(self.min_action, self.max_action, (1,))
        self.observation_space = Box(self.low_state, self.high_state)
        self._seed_on_construction()
        if self._gym_release.envs_reset_on_construction:
            self.reset()

    def step(self, action: Any) -> Any:
        """Drive for one step. The force is clipped; its cost is not."""
        state = self._state_or_error()
        position, velocity = plain(state[0]), plain(state[1])
        try:
            throttle = plain(action[0])
            cost = _number(throttle) ** 2 * 0.1
        except (IndexError, TypeError, ValueError) as error:
            raise bad_action(self, action, ActionIndexError) from error
        low, high = -1.0, 1.0
        if self._gym_release.continuous_car_reads_action_bounds:
            low, high = float(self.min_action), float(self.max_action)
        thrust = min(max(throttle, low), high) * float(self.power)
        velocity = velocity + (thrust - 0.0025 * math.cos(_number(3 * position)))
        position, velocity, done = self._roll(position, velocity)
        if isinstance(position, np.ndarray) or isinstance(velocity, np.ndarray):
            position, velocity = np.broadcast_arrays(position, velocity)
        self.state = self._as_observation((position, velocity))
        return self._step_result(self.state, (100.0 if done else 0.0) - cost, done, {})


def _number(value: Any) -> float:
    """Unpack the array of one that comes of an action with a batch axis."""
    return value if type(value) is float else float(value.item())
