"""Compile a model so that today's engine treats it as an old one did."""

from __future__ import annotations

from xml.etree.ElementTree import Element

import mujoco
import numpy as np

from . import mjcf
from .engine_changes import engine_changes
from .errors import ModelError
from .inertias import fix_inertias, restore_inverse_weights

_AUTO, _NO = mujoco.mjtLimited.mjLIMITED_AUTO, mujoco.mjtLimited.mjLIMITED_FALSE
_ROUNDING = 4e-15  # Of a height of a few metres.


def compile_model(root: Element, *, old_masses: bool) -> mujoco.MjModel:
    """Compile as MuJoCo 2.1.0 or, without ``old_masses``, as mujoco 2.3."""
    try:
        spec = mujoco.MjSpec.from_string(mjcf.in_todays_dialect(root))
        if mjcf.setting(root, "compiler", "autolimits") != "true":
            _leave_ranges_unenforced(spec)
        _restore_margins(spec)
        _restore_options(spec)
        fix_inertias(spec, old_masses=old_masses)
        model = spec.compile()
    except ModelError:
        raise
    except ValueError as error:
        raise ModelError(
            f"mujoco {mujoco.__version__} cannot load the model. Change the XML where it says:\n"
            f"{error}"
        ) from None
    restore_inverse_weights(model)
    _keep_grazing_contacts_inactive(model)
    return model


def _leave_ranges_unenforced(spec: mujoco.MjSpec) -> None:
    """A range had no effect without ``limited="true"``."""
    for elements, flags in (
        ([*spec.joints, *spec.tendons], ["limited"]),
        (spec.actuators, ["ctrllimited", "forcelimited"]),
    ):
        for element in elements:
            for flag in flags:
                if getattr(element, flag) == _AUTO:
                    setattr(element, flag, _NO)


def _restore_margins(spec: mujoco.MjSpec) -> None:
    changes = engine_changes()
    if changes.gap_is_beyond_margin:
        for element in (*spec.geoms, *spec.pairs):
            element.margin -= element.gap
    if changes.margins_are_summed:  # Half of each gives the larger of two, if they are equal.
        for geom in spec.geoms:
            geom.margin, geom.gap = geom.margin / 2, geom.gap / 2


def _keep_grazing_contacts_inactive(model: mujoco.MjModel) -> None:
    """A planar robot that just touches the floor, as rllab's Point does, had no friction.

    Today turning it can round its height down, so contacts must begin that much deeper.
    """
    data, motions = mujoco.MjData(model), np.zeros((3, model.nv))
    for stage in (mujoco.mj_kinematics, mujoco.mj_comPos, mujoco.mj_collision):
        stage(model, data)
    grazing = set()
    for contact in (contact for contact in data.contact if contact.dist == contact.includemargin):
        for geom in contact.geom:
            mujoco.mj_jac(model, data, motions, None, contact.pos, model.geom_bodyid[geom])
            if motions.any() and not (contact.frame[:3] @ motions).any():
                grazing.add(geom)
    for geom in grazing:
        model.geom_gap[geom] += _ROUNDING
        model.geom_margin[geom] -= _ROUNDING if engine_changes().gap_is_beyond_margin else 0


def _restore_options(spec: mujoco.MjSpec) -> None:
    # Convex shapes collided through libccd, at one point, and all constraints were solved together.
    for name in ("mjDSBL_NATIVECCD", "mjDSBL_MULTICCD", "mjDSBL_ISLAND"):
        spec.option.disableflags |= int(getattr(mujoco.mjtDisableBit, name, 0))
    # Newton's method used to overshoot its tolerance by far. Now it may stop before its first step.
    if spec.option.solver == mujoco.mjtSolver.mjSOL_NEWTON:
        spec.option.tolerance *= 1e-4
