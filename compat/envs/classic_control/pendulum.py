"""Pendulum: swing a rod upright with a weak motor, and hold it there."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ...spaces import Box
from ..declarations import constructor
from ..errors import ActionIndexError, bad_action
from .base import ControlEnv, control_metadata
from .promotion import plain, widened
from .utils import verify_number_and_cast

DEFAULT_X = math.pi
DEFAULT_Y = 1.0


class PendulumEnv(ControlEnv):
    """Pendulum-v0 up to gym 0.20, and Pendulum-v1 after it.

    The state is the angle from upright and the angular speed. The action is one torque.
    """

    metadata = control_metadata(30)
    last_u: Any

    @constructor(g="pendulum_has_gravity")
    def __init__(self, g: float = 10.0) -> None:
        self.max_speed = 8
        self.max_torque = 2.0
        self.dt = 0.05
        if self._gym_release.pendulum_has_gravity:
            self.g = g
        if self._gym_release.pendulum_has_mass_and_length:
            self.m = self.l = 1.0
        self._prepare_drawing(screen_dim=500)
        high = np.array([1.0, 1.0, self.max_speed])
        self.action_space = Box(-self.max_torque, self.max_torque, (1,))
        self.observation_space = Box(-high, high)
        self._seed_on_construction()

    def step(self, u: Any) -> Any:
        """Apply a torque for ``dt`` seconds.

        An action with a batch axis gives that axis to the state and the reward, as in gym.
        """
        release = self._gym_release
        stored_angle, spin = self._state_or_error()
        angle, spin, dt = plain(stored_angle), plain(spin), float(self.dt)
        self.last_u = self._clipped_torque(u)
        torque = plain(self.last_u)
        cost = angle_normalize(angle) ** 2 + 0.1 * spin**2 + 0.001 * torque**2

        gravity = float(self.g) if release.pendulum_has_gravity else 10.0
        mass = length = 1.0
        if release.pendulum_has_mass_and_length:
            mass, length = float(self.m), float(self.l)
        # NumPy's sine, as gym's was: on some processors it is not the C library's.
        sin = np.sin(stored_angle) if release.pendulum_v1 else -np.sin(angle + math.pi)
        fall = 3 * gravity / (2 * length) * plain(sin)
        free_spin = spin + (fall + 3 / (mass * length**2) * torque) * dt
        spin = _clip(free_spin, float(self.max_speed))
        self.state = np.array([angle + (spin if release.pendulum_v1 else free_spin) * dt, spin])
        reward = np.float64(-cost) if type(cost) is float else -cost
        return self._step_result(self._get_obs(), reward, False, {})

    def _clipped_torque(self, action: Any) -> Any:
        limit = float(self.max_torque)
        try:
            # In the action's own dtype, to which the limit is rounded.
            return np.minimum(np.maximum(action, -limit), limit)[0]
        except (IndexError, TypeError) as error:
            raise bad_action(self, action, ActionIndexError) from error

    def _begin_episode(self, options: Any) -> Any:
        reach = [DEFAULT_X, DEFAULT_Y]
        if options is not None and self._gym_release.resets_take_bounds:
            given = map(options.get, ("x_init", "y_init"), reach)
            reach = [verify_number_and_cast(bound) for bound in given]
        high = np.array(reach)
        self.state = self.np_random.uniform(low=-high, high=high)
        self.last_u = None
        return self._get_obs()

    def _get_obs(self) -> Any:
        angle, spin = self.state
        return self._as_observation((np.cos(angle), np.sin(angle), spin))

    def _shown_torque(self) -> float | None:
        torque = getattr(self, "last_u", None)
        return None if torque is None else float(np.ravel(torque)[0])

    def _draw_in_viewer(self) -> None:
        from . import scenes

        scenes.pendulum(self, self._shown_torque())

    def _borrow_picture(self) -> Any:
        side = getattr(self, "screen_dim", 500)
        return self._painter("classic_control.pendulum:PendulumEnv").paint(
            (side, side), state=self._flat_state(), last_u=self._shown_torque(), screen_dim=side
        )


def angle_normalize(x: Any) -> Any:
    """Give the same angle, or angles, from -pi up to pi."""
    return (widened(x) + math.pi) % math.tau - math.pi


def _clip(value: Any, limit: float) -> Any:
    return min(max(value, -limit), limit) if type(value) is float else value.clip(-limit, limit)
