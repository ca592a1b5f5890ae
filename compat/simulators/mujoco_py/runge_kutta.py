"""The classic RK4 step, with no correction for rotations, as MuJoCo had it before 4.0."""

from __future__ import annotations

import mujoco
import numpy as np

_WEIGHTS = np.array([1 / 6, 1 / 3, 1 / 3, 1 / 6])
_STAGES = ((1, 0.5), (2, 0.5), (3, 1.0))


class RungeKutta:
    """Steps one ``data``. Its arrays are made once, since a stage takes only microseconds."""

    def __init__(self, model: mujoco.MjModel, data: mujoco.MjData) -> None:
        self._model, self._data, self._options = model, data, model.opt
        # For each stage: the velocity, the acceleration and the rate of the actuators' state.
        self._rates = np.zeros((4, 2 * model.nv + model.na))
        self._mean = np.zeros(self._rates.shape[1])
        cuts = model.nv, 2 * model.nv
        self._parts = [np.split(row, cuts) for row in (*self._rates, self._mean)]
        self._arrays = data.qpos, data.qvel, data.qacc, data.qacc_warmstart, data.act, data.act_dot

    def step(self) -> None:
        """Do what ``mj_step`` did."""
        model, data, parts = self._model, self._data, self._parts
        qpos, qvel, qacc, warmstart, act, act_dot = self._arrays
        mujoco.mj_checkPos(model, data)
        mujoco.mj_checkVel(model, data)
        mujoco.mj_forward(model, data)
        mujoco.mj_checkAcc(model, data)
        timestep, time = self._options.timestep, data.time
        first_qpos, first_act = qpos.copy(), act.copy() if len(act) else None
        first_qvel = parts[0][0]

        def advance(rates: list[np.ndarray], duration: float) -> None:
            qpos[:] = first_qpos
            mujoco.mj_integratePos(model, qpos, rates[0], duration)
            np.add(first_qvel, rates[1] * duration, qvel)
            if first_act is not None:
                np.add(first_act, rates[2] * duration, act)
            data.time = time + duration

        def note(rates: list[np.ndarray]) -> None:
            rates[0][:] = qvel
            rates[1][:] = warmstart[:] = qacc
            if first_act is not None:
                rates[2][:] = act_dot

        note(parts[0])
        for stage, fraction in _STAGES:
            advance(parts[stage - 1], fraction * timestep)
            mujoco.mj_forwardSkip(model, data, 0, 1)  # Skip no stage, but leave the sensors.
            note(parts[stage])
        np.dot(_WEIGHTS, self._rates, self._mean)
        advance(parts[4], timestep)
