"""Acrobot: swing the tip of a two-link chain above a line, with a motor at the middle joint."""

from __future__ import annotations

from collections.abc import Callable
from math import pi
from typing import Any

import numpy as np

from ...config import chosen_gym
from ...spaces import Box, Discrete
from ..declarations import constructor
from ..errors import ActionIndexError, bad_action
from .base import ControlEnv, control_metadata
from .promotion import widened

_GRAVITY = 9.8


class AcrobotEnv(ControlEnv):
    """The equations of Sutton and Barto's book or, if ``book_or_nips`` says so, of Sutton (1996).

    The state is the two joints' angles, then their speeds. Each step short of the line costs 1.
    """

    metadata = control_metadata(15)
    dt = 0.2
    LINK_LENGTH_1 = LINK_LENGTH_2 = 1.0
    LINK_MASS_1 = LINK_MASS_2 = 1.0
    LINK_COM_POS_1 = LINK_COM_POS_2 = 0.5
    LINK_MOI = 1.0
    MAX_VEL_1, MAX_VEL_2 = 4 * pi, 9 * pi
    AVAIL_TORQUE: Any = [-1.0, 0.0, 1]  # noqa: RUF012
    SCREEN_DIM = 500
    torque_noise_max = 0.0
    book_or_nips = "book"
    action_arrow = domain_fig = None
    actions_num = 3

    @constructor()
    def __init__(self) -> None:
        self._prepare_drawing()
        high = np.array([1.0, 1.0, 1.0, 1.0, self.MAX_VEL_1, self.MAX_VEL_2])
        self.observation_space = Box(-high, high)
        self.action_space = Discrete(3)
        self.state = None
        self._seed_on_construction()

    def step(self, a: Any) -> Any:
        """Apply the torque ``AVAIL_TORQUE[a]`` for ``dt`` seconds."""
        state = self._state_or_error()
        try:
            torque = float(self.AVAIL_TORQUE[a])
        except (IndexError, TypeError) as error:
            raise bad_action(self, a, ActionIndexError) from error
        if self.torque_noise_max > 0:
            torque += self.np_random.uniform(-self.torque_noise_max, self.torque_noise_max)

        slope = self._dsdt if self._gym_release.rk4_passes_time else lambda y, t: self._dsdt(y)
        start = np.array([*state, torque], np.float64)
        first, second, spin1, spin2 = _advance(slope, start, 0, float(self.dt))[:4].tolist()
        limit1, limit2 = float(self.MAX_VEL_1), float(self.MAX_VEL_2)
        angles = wrap(first, -pi, pi), wrap(second, -pi, pi)
        self.state = np.array(
            [*angles, bound(spin1, -limit1, limit1), bound(spin2, -limit2, limit2)]
        )
        done = self._terminal()
        return self._step_result(self._get_ob(), 0.0 if done else -1.0, done, {})

    def _begin_episode(self, options: Any) -> Any:
        low, high = self._start_range(options, -0.1, 0.1)
        self.state = self._as_observation(self.np_random.uniform(low=low, high=high, size=(4,)))
        return self._get_ob()

    def _get_ob(self) -> Any:
        first, second, spin1, spin2 = self._state_or_error()[:4]
        return self._as_observation(
            (np.cos(first), np.sin(first), np.cos(second), np.sin(second), spin1, spin2)
        )

    def _terminal(self) -> bool:
        first, second = self._state_or_error()[:2]
        return float(-np.cos(first) - np.cos(first + second)) > 1

    def _dsdt(self, s_augmented: Any, t: Any = None) -> tuple[float, ...]:
        """Give the rate of change of the state, which here has the torque as a fifth value."""
        first, second, spin1, spin2, torque = np.asarray(s_augmented).tolist()
        mass1, mass2 = float(self.LINK_MASS_1), float(self.LINK_MASS_2)
        centre1, centre2 = float(self.LINK_COM_POS_1), float(self.LINK_COM_POS_2)
        length, moment = float(self.LINK_LENGTH_1), float(self.LINK_MOI)
        # NumPy's functions, as gym's were: on some processors they are not the C library's.
        cos, sin = float(np.cos(second)), float(np.sin(second))
        lean1, lean2 = float(np.cos(first - pi / 2)), float(np.cos(first + second - pi / 2))

        # The system is chaotic, so the order of these operations decides where it ends up.
        reach_squared = length**2 + centre2**2 + 2 * length * centre2 * cos
        inertia = mass1 * centre1**2 + mass2 * reach_squared + moment + moment
        shared = mass2 * (centre2**2 + length * centre2 * cos) + moment
        coupling = mass2 * length * centre2
        weight1 = (mass1 * centre1 + mass2 * length) * _GRAVITY * lean1
        weight2 = mass2 * centre2 * _GRAVITY * lean2
        load = -coupling * spin2**2 * sin - 2 * coupling * spin2 * spin1 * sin + weight1 + weight2
        drive = torque + shared / inertia * load
        if self.book_or_nips != "nips":
            drive -= coupling * spin1**2 * sin
        rate2 = (drive - weight2) / (mass2 * centre2**2 + moment - shared**2 / inertia)
        return spin1, spin2, -(shared * rate2 + load) / inertia, rate2, 0.0

    def _draw_in_viewer(self) -> None:
        from . import scenes

        scenes.acrobot(self)

    def _borrow_picture(self) -> Any:
        shown = self._those_present("LINK_LENGTH_1", "LINK_LENGTH_2", "SCREEN_DIM")
        painter = self._painter("classic_control.acrobot:AcrobotEnv")
        return painter.paint((self.SCREEN_DIM,) * 2, state=self._flat_state(), **shown)


def wrap(x: Any, m: Any, M: Any) -> Any:
    """Bring ``x`` between ``m`` and ``M`` by whole turns of ``M - m``."""
    turn = M - m
    while widened(x) > M:
        x = widened(x) - turn
    while widened(x) < m:
        x = widened(x) + turn
    return x


def bound(x: Any, m: Any, M: Any = None) -> Any:
    """Clip ``x`` to lie from ``m`` to ``M``, or within the pair ``m``."""
    low, high = (m[0], m[1]) if M is None else (m, M)
    return min(max(x, low), high)


def rk4(derivs: Callable[..., Any], y0: Any, t: Any, *args: Any, **kwargs: Any) -> Any:
    """Integrate from ``y0`` over the times ``t`` by the fourth-order Runge-Kutta method.

    Up to gym 0.19 this calls ``derivs(y, t, *args, **kwargs)`` and gives the state at every time.
    Later it calls ``derivs(y)`` and gives the first four values of the last state.
    """
    timed = chosen_gym().rk4_passes_time

    def slope(y: Any, time: Any) -> Any:
        return derivs(y, time, *args, **kwargs) if timed else derivs(y, *args, **kwargs)

    states = np.zeros((len(t), *np.shape(y0)))
    states[0] = y0
    for i in range(1, len(t)):
        states[i] = _advance(slope, states[i - 1], t[i - 1], float(t[i] - t[i - 1]))
    return states if timed else states[-1][:4]


def _advance(slope: Callable[[Any, Any], Any], y: Any, time: Any, dt: float) -> Any:
    half = dt / 2
    start = np.asarray(slope(y, time))
    early = np.asarray(slope(y + half * start, time + half))
    late = np.asarray(slope(y + half * early, time + half))
    end = np.asarray(slope(y + dt * late, time + dt))
    return y + dt / 6 * (start + 2 * early + 2 * late + end)
