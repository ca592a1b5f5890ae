"""CartPole: keep a pole upright by pushing the cart that it is hinged on."""

from __future__ import annotations

from functools import cached_property
from math import cos, pi, sin
from struct import Struct
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy import empty

from ...spaces import Box, Discrete
from ...wrappers.advice import advise
from ..base import INTEGERS
from ..declarations import constructor
from .base import ControlEnv, control_metadata

# Quicker than making an array from a tuple.
_FILL_DOUBLES, _FILL_SINGLES = Struct("4d").pack_into, Struct("4f").pack_into
_CONSTANTS = ("gravity", "masspole", "total_mass", "length", "polemass_length", "force_mag", "tau")


class CartPoleEnv(ControlEnv):
    """The equations of Barto, Sutton and Anderson (1983), without friction.

    The state is the cart's position and speed, then the pole's angle and angular speed.
    Action 0 pushes left and 1 right. Each step up to the fall earns 1.
    """

    metadata = control_metadata(50)
    _stored: Any = None  # What was assigned to ``state``.
    _stepped: Any = None  # The state in Python's floats, if a step has been taken since then.

    @constructor()
    def __init__(self) -> None:
        self.gravity = 9.8
        self.masscart, self.masspole = 1.0, 0.1
        self.total_mass = self.masspole + self.masscart
        self.length = 0.5  # From the hinge to the pole's centre of mass.
        self.polemass_length = self.masspole * self.length
        self.force_mag = 10.0
        self.tau = 0.02
        if self._gym_release.cartpole_chooses_integrator:
            self.kinematics_integrator = "euler"
        self.theta_threshold_radians = 12 * 2 * pi / 360
        self.x_threshold = 2.4

        fastest = float(np.finfo(np.float32).max)
        high = np.array([2 * self.x_threshold, fastest, 2 * self.theta_threshold_radians, fastest])
        self.action_space = Discrete(2)
        self.observation_space = Box(-high, high)
        self._seed_on_construction()
        self._prepare_drawing(screen_width=600, screen_height=400)
        self.state = None
        setattr(self, self._late_steps_name, None)

    @property
    def state(self) -> Any:
        """The four numbers. NumPy's scalars are slow to make, so that waits until they are read."""
        return self._stored if self._stepped is None else tuple(map(np.float64, self._stepped))

    @state.setter
    def state(self, state: Any) -> None:
        self._stored, self._stepped = state, None

    @cached_property
    def _habits(self) -> tuple[Any, ...]:
        """What every step needs to know, to be read in one go."""
        release, dtype = self._gym_release, self._as_observation(()).dtype
        return (
            release.cartpole_squares_by_power,
            release.cartpole_chooses_integrator,
            # A subclass may have put an attribute of its own in place of the property.
            type(self).state is not CartPoleEnv.state,
            release.envs_step_in_five_values,
            dtype,
            release.float64_observations,
        )

    def __getstate__(self) -> dict[str, Any]:
        state = getattr(super(), "__getstate__", lambda: vars(self))()  # It may be EzPickle's.
        return {name: value for name, value in state.items() if name != "_habits"}

    def step(self, action: Any) -> Any:
        """Push the cart for ``tau`` seconds."""
        # In one piece, and past the shared helpers: each call would cost a tenth of the step.
        if type(action) not in INTEGERS or not 0 <= action <= 1:
            self._refuse_if_invalid(action)
        by_power, chooses_integrator, own_state, five_values, dtype, is_double = self._habits
        x, speed, angle, spin = self._stepped or self._assigned_state(own_state)
        upright, leaning = cos(angle), sin(angle)
        cart: Any = self
        while True:
            mass, moment, tau = cart.total_mass, cart.polemass_length, cart.tau
            if by_power:  # The two ways round differently.
                swing, relief = moment * spin**2.0, cart.masspole * upright**2.0
            else:
                swing, relief = moment * spin * spin, cart.masspole * upright * upright
            drive = ((cart.force_mag if action == 1 else -cart.force_mag) + swing * leaning) / mass
            inertia = cart.length * (4 / 3 - relief / mass)
            spin_rate = (cart.gravity * leaning - upright * drive) / inertia
            new_speed = speed + tau * (drive - moment * spin_rate * upright / mass)
            if type(new_speed) is float:
                break
            # An attribute is one of NumPy's scalars, and on NumPy 2 a float32 narrows the rest.
            cart = SimpleNamespace(**{name: float(getattr(self, name)) for name in _CONSTANTS})
        new_spin = spin + tau * spin_rate
        if chooses_integrator and self.kinematics_integrator != "euler":
            speed, spin = new_speed, new_spin
        x += tau * speed
        angle += tau * spin
        state = x, new_speed, angle, new_spin
        if own_state:
            self.state = tuple(map(np.float64, state))
        else:
            self._stepped = state

        reach, tilt = self.x_threshold, self.theta_threshold_radians
        if -reach < x < reach and -tilt < angle < tilt:
            reward, done = 1.0, False
        else:
            reward, done = self._judge(x, angle)
        observation = empty(4, dtype)
        fill = _FILL_DOUBLES if is_double else _FILL_SINGLES
        try:
            fill(observation, 0, x, new_speed, angle, new_spin)
        except OverflowError:
            with np.errstate(over="ignore"):  # Infinite, without NumPy 2's warning.
                observation[:] = state
        if five_values:
            return self._step_result(observation, reward, done, {})
        return observation, reward, done, {}

    def _assigned_state(self, own_state: bool) -> Any:
        state = self._stored
        is_from_reset = not own_state and type(state) is np.ndarray and state.shape == (4,)
        return (state if is_from_reset and state.dtype.char == "d" else self._flat_state()).tolist()

    @cached_property
    def _late_steps_name(self) -> str:
        renamed = self._gym_release.cartpole_counts_beyond_terminated
        return "steps_beyond_terminated" if renamed else "steps_beyond_done"

    def _judge(self, x: float, angle: float) -> tuple[float, bool]:
        """Give the reward, and whether the episode is over, for a state at or beyond a limit."""
        if not (
            abs(x) > float(self.x_threshold) or abs(angle) > float(self.theta_threshold_radians)
        ):
            return 1.0, False
        name = self._late_steps_name
        late = getattr(self, name)
        setattr(self, name, 0 if late is None else late + 1)
        if late == 0:
            advise(
                f"{type(self).__name__}.step() was called after the episode had ended, and earns "
                "nothing. Call reset() when an episode ends."
            )
        return (1.0 if late is None else 0.0), True

    def _begin_episode(self, options: Any) -> Any:
        low, high = self._start_range(options, -0.05, 0.05) if options else (-0.05, 0.05)
        self.state = state = self.np_random.uniform(low, high, 4)
        setattr(self, self._late_steps_name, None)
        return self._as_observation(state)

    def _draw_in_viewer(self) -> None:
        from . import scenes

        scenes.cartpole(self)

    def _borrow_picture(self) -> Any:
        shown = self._those_present("x_threshold", "length", "screen_width", "screen_height")
        size = shown.get("screen_width", 600), shown.get("screen_height", 400)
        painter = self._painter("classic_control.cartpole:CartPoleEnv")
        return painter.paint(size, state=self._flat_state(), **shown)
