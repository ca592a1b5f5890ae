"""Find out, by trying, how the installed mujoco differs from MuJoCo 2.1.0."""

from __future__ import annotations

import math
from functools import cache
from typing import NamedTuple

import mujoco
import numpy as np

from .runge_kutta import RungeKutta

_TOUCHING = """
<mujoco><worldbody>
  <geom type="plane" size="1 1 1" margin="{0}" gap="{1}"/>
  <body><freejoint/><geom size="1" margin="{0}" gap="{1}"/></body>
</worldbody></mujoco>
"""
_TUMBLING = """
<mujoco><option integrator="RK4" timestep="0.1"/><worldbody>
  <body><freejoint/><geom type="capsule" size="1 1" density="1"/></body>
</worldbody></mujoco>
"""


class EngineChanges(NamedTuple):
    """Each field is false for MuJoCo 2.1.0."""

    capsules_are_round: bool
    margins_are_summed: bool
    gap_is_beyond_margin: bool
    runge_kutta_corrects_rotation: bool
    quaternions_stay_unnormalised: bool
    gauss_seidel_is_accelerated: bool


@cache
def engine_changes() -> EngineChanges:
    """Run a few tiny models, once a process."""
    model = mujoco.MjModel.from_xml_string(_TUMBLING)
    theirs, plain = mujoco.MjData(model), mujoco.MjData(model)
    theirs.qvel[3:] = plain.qvel[3:] = (1, 2, 3)
    mujoco.mj_step(model, theirs)
    RungeKutta(model, plain).step()
    corrects_rotation = not np.allclose(theirs.qpos, plain.qpos, rtol=0, atol=1e-12)
    theirs.qpos[3:] = (2, 0, 0, 0)
    mujoco.mj_forward(model, theirs)
    return EngineChanges(
        capsules_are_round=not math.isclose(model.body_mass[1], 3 * math.pi),
        margins_are_summed=_contact_margin(0.5, 0) > 0.5,
        gap_is_beyond_margin=_contact_margin(0.5, 0.25) == _contact_margin(0.5, 0),
        runge_kutta_corrects_rotation=corrects_rotation,
        quaternions_stay_unnormalised=bool(theirs.qpos[3] == 2),
        gauss_seidel_is_accelerated=not _sweeps_plainly(),
    )


def _contact_margin(margin: float, gap: float) -> float:
    model = mujoco.MjModel.from_xml_string(_TOUCHING.format(margin, gap))
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    return float(data.contact[0].includemargin)


def _sweeps_plainly() -> bool:
    """Say whether the PGS solver visits the constraints in order, and with no momentum."""
    model = mujoco.MjModel.from_xml_string(_TOUCHING.format(0.5, 0))
    model.opt.solver, model.opt.jacobian = (
        mujoco.mjtSolver.mjSOL_PGS,
        mujoco.mjtJacobian.mjJAC_DENSE,
    )
    model.opt.iterations, model.opt.tolerance = 3, 0
    model.opt.disableflags |= int(mujoco.mjtDisableBit.mjDSBL_WARMSTART)
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    forces, coupling = np.zeros(data.nefc), data.efc_AR.reshape(data.nefc, data.nefc)
    for row in [*range(data.nefc)] * model.opt.iterations:
        residual = coupling[row] @ forces + data.efc_b[row]
        forces[row] = max(forces[row] - residual / coupling[row, row], 0)
    return bool(np.allclose(forces, data.efc_force, rtol=1e-9, atol=0))
