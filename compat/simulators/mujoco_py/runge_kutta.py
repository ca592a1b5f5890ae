"""The classic RK4 step, with no correction for rotations, as MuJoCo had it before 4.0."""

from __future__ import annotations

import mujoco
import numpy as np

_WEIGHTS = np.array([1 / 6, 1 / 3, 1 / 3, 1 / 6])


class RungeKutta:
    """Steps one ``data``. Its arrays are made once, since a stage takes only microseconds."""

    def __init__(self, model: mujoco.MjModel, data: mujoco.MjData) -> None:
        self._model, self._data, self._options = model, data, model.opt
        # For each stage: the velocity, the acceleration and the rate of the actuators' state.
        self._rates = np.zeros((4, 2 * model.nv + model.na))
        self._mean = np.zeros(self._rates.shape[1])
        cuts = model.nv, 2 * model.nv
        rates = [np.split(row, cuts) for row in (*self._rates, self._mean)]
        # Where a stage notes its rates, and by which rates it then moves, for how much of a step.
        self._stages = list(zip(rates, [*rates[:3], rates[4]], (0.5, 0.5, 1.0, 1.0)))
        self._arrays = data.qpos, data.qvel, data.qacc, data.qacc_warmstart, data.act, data.act_dot

    def step(self) -> None:
        """Do what ``mj_step`` did."""
        model, data, first, last = self._model, self._data, self._stages[0], self._stages[3]
        qpos, qvel, qacc, warmstart, act, act_dot = self._arrays
        mujoco.mj_checkPos(model, data)
        mujoco.mj_checkVel(model, data)
        mujoco.mj_forward(model, data)
        mujoco.mj_checkAcc(model, data)
        timestep, first_qvel = self._options.timestep, first[0][0]
        first_qpos, first_act = qpos.copy(), act.copy() if len(act) else None
        for stage in self._stages:
            noted, (velocity, acceleration, act_rate), fraction = stage
            if stage is not first:
                mujoco.mj_forwardSkip(model, data, 0, 1)  # Skip no stage, but leave the sensors.
            noted[0][...] = qvel
            noted[1][...] = warmstart[...] = qacc
            if first_act is not None:
                noted[2][...] = act_dot
            if stage is last:
                np.dot(_WEIGHTS, self._rates, self._mean)
            duration = fraction * timestep
            qpos[...] = first_qpos
            mujoco.mj_integratePos(model, qpos, velocity, duration)
            np.add(first_qvel, acceleration * duration, qvel)
            if first_act is not None:
                np.add(first_act, act_rate * duration, act)
        data.time += timestep
