"""CartPole: keep a pole upright by pushing the cart that it is hinged on."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ...spaces import Box, Discrete
from .. import complaints
from ..declarations import constructor
from . import scenes
from .base import ControlEnv, control_metadata

# Multiplying by this is the quickest way to make a NumPy scalar.
_FLOAT64 = np.float64(1)


class CartPoleEnv(ControlEnv):
    """The equations of Barto, Sutton and Anderson (1983), without friction.

    The state is the cart's position and speed, then the pole's angle and angular speed.
    Action 0 pushes left and 1 right. Each step up to the fall earns 1.
    """

    metadata = control_metadata(50)
    state = None

    @constructor()
    def __init__(self) -> None:
        self.gravity = 9.8
        self.masscart, self.masspole = 1.0, 0.1
        self.total_mass = self.masspole + self.masscart
        self.length = 0.5  # From the hinge to the pole's centre of mass.
        self.polemass_length = self.masspole * self.length
        self.force_mag = 10.0
        self.tau = 0.02
        if self._release.cartpole_chooses_integrator:
            self.kinematics_integrator = "euler"
        self.theta_threshold_radians = 12 * 2 * math.pi / 360
        self.x_threshold = 2.4

        fastest = float(np.finfo(np.float32).max)
        high = np.array([2 * self.x_threshold, fastest, 2 * self.theta_threshold_radians, fastest])
        self.action_space = Discrete(2)
        self.observation_space = Box(-high, high)
        self._seed_on_construction()
        self._prepare_drawing(screen_width=600, screen_height=400)
        self.state = None
        setattr(self, self._late_steps_name(), None)

    def step(self, action: Any) -> Any:
        """Push the cart for ``tau`` seconds."""
        self._check_action(action)
        release, state = self._release, self.state
        if state is None:
            raise complaints.not_reset(self)
        x, speed, angle, spin = state
        x, speed, angle, spin = float(x), float(speed), float(angle), float(spin)
        # Attributes are converted too: one float32 among them would narrow the rest on NumPy 2.
        mass, moment, tau = float(self.total_mass), float(self.polemass_length), float(self.tau)
        push = float(self.force_mag if action == 1 else -self.force_mag)
        cos, sin = math.cos(angle), math.sin(angle)

        # The two ways to square round differently.
        if release.cartpole_squares_by_power:
            swing, lean = moment * spin**2, float(self.masspole) * cos**2
        else:
            swing, lean = moment * spin * spin, float(self.masspole) * cos * cos
        drive = (push + swing * sin) / mass
        inertia = float(self.length) * (4 / 3 - lean / mass)
        spin_rate = (float(self.gravity) * sin - cos * drive) / inertia
        new_speed = speed + tau * (drive - moment * spin_rate * cos / mass)
        new_spin = spin + tau * spin_rate
        if release.cartpole_chooses_integrator and self.kinematics_integrator != "euler":
            speed, spin = new_speed, new_spin
        x += tau * speed
        angle += tau * spin

        self.state = (_FLOAT64 * x, _FLOAT64 * new_speed, _FLOAT64 * angle, _FLOAT64 * new_spin)
        done = abs(x) > float(self.x_threshold) or abs(angle) > float(self.theta_threshold_radians)
        reward = self._reward_when_fallen() if done else 1.0
        observation = self._as_observation((x, new_speed, angle, new_spin))
        return self._step_result(observation, reward, done, {})

    def _late_steps_name(self) -> str:
        renamed = self._release.cartpole_counts_beyond_terminated
        return "steps_beyond_terminated" if renamed else "steps_beyond_done"

    def _reward_when_fallen(self) -> float:
        name = self._late_steps_name()
        late = getattr(self, name)
        setattr(self, name, 0 if late is None else late + 1)
        if late == 0:
            complaints.warn(
                f"{type(self).__name__}.step() was called after the episode had ended, and earns "
                "nothing. Call reset() when an episode ends."
            )
        return 1.0 if late is None else 0.0

    def _begin_episode(self, options: Any) -> Any:
        low, high = self._start_range(options, -0.05, 0.05)
        self.state = self.np_random.uniform(low=low, high=high, size=(4,))
        setattr(self, self._late_steps_name(), None)
        return self._as_observation(self.state)

    def _draw_in_viewer(self) -> None:
        scenes.cartpole(self)

    def _borrow_picture(self) -> Any:
        shown = self._attributes("x_threshold", "length", "screen_width", "screen_height")
        size = shown.get("screen_width", 600), shown.get("screen_height", 400)
        painter = self._painter("classic_control.cartpole:CartPoleEnv")
        return painter.paint(size, state=self._flat_state(), **shown)
