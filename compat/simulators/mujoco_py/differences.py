"""Name what today's engine does otherwise for a model, and cannot be made to undo."""

from __future__ import annotations

import mujoco
import numpy as np

from ...config.simulators import chosen_mujoco_py
from .engine_changes import engine_changes

_SHAPES = {int(v): name[7:].lower() for name, v in mujoco.mjtGeom.__members__.items()}
# Found by colliding every pair of shapes on MuJoCo 2.1.0 and here. Any pair with a mesh counts too.
_CHANGED_COLLISIONS = {"box-box", "box-capsule", "box-cylinder", "cylinder-sphere"}
_HOLDING = [int(mujoco.mjtEq.mjEQ_CONNECT), int(mujoco.mjtEq.mjEQ_WELD)]


def differences_of(model: mujoco.MjModel, *, of_mujoco_py: bool = True) -> list[str]:
    """Give a sentence for each way in which one step can differ by more than rounding."""
    found = []
    if of_mujoco_py and not (release := chosen_mujoco_py()).was_compared:
        found.append(
            f"The project pins {release}, whose MuJoCo was not compared with this one; "
            "the physics are those of MuJoCo 2.1.0"
            + (", with the contact forces kept." if release.computes_contact_forces else ".")
        )
    solver = model.opt.solver
    if solver == mujoco.mjtSolver.mjSOL_CG:
        found.append("The CG solver can stop at another point than it did.")
    elif solver == mujoco.mjtSolver.mjSOL_PGS and engine_changes().gauss_seidel_is_accelerated:
        found.append(
            "The PGS solver now converges further than it did, so a step with contacts can differ "
            "by 1e-4, a few by 1e-2, and contact forces by more. With mujoco 3.8.0 or older they "
            "do not."
        )
    first, second = colliding_geoms(model)
    margins = np.column_stack([model.geom_margin, model.geom_gap]).round(12)
    if engine_changes().margins_are_summed and (margins[first] != margins[second]).any():
        found.append(
            "Some geoms that can touch have unequal margins or gaps. "
            "Their contact now has the mean of the two, where it had the larger."
        )
    first, second = np.r_[first, model.pair_geom1], np.r_[second, model.pair_geom2]
    types = set(zip(model.geom_type[first].tolist(), model.geom_type[second].tolist()))
    pairs = {"-".join(sorted(_SHAPES[kind] for kind in pair)) for pair in types}
    if changed := sorted(p for p in pairs if p in _CHANGED_COLLISIONS or "mesh" in p):
        found.append(f"Contacts of these shapes are now found otherwise: {', '.join(changed)}.")
    if np.isin(model.eq_type, _HOLDING).any():
        found.append("Weld and connect constraints can now pull otherwise on moving bodies.")
    return found


def colliding_geoms(model: mujoco.MjModel) -> tuple[np.ndarray, np.ndarray]:
    """Give the pairs of geoms that the masks let touch, with one geom standing for all like it."""
    welded_to = model.body_weldid[model.geom_bodyid]
    traits = welded_to, model.geom_type, model.geom_contype, model.geom_conaffinity
    alike = np.column_stack([*traits, model.geom_margin, model.geom_gap])
    geoms = np.unique(alike, axis=0, return_index=True)[1]
    bodies = welded_to[geoms]
    parents = model.body_weldid[model.body_parentid[bodies]]
    is_child = (parents[:, None] == bodies) & (bodies != 0)
    masks = (model.geom_contype[geoms, None] & model.geom_conaffinity[geoms]) != 0
    moves = model.body_dofnum[bodies] > 0
    can_touch = masks & (bodies[:, None] != bodies) & ~is_child & ~is_child.T
    first, second = np.nonzero(can_touch & (moves[:, None] | moves))
    return geoms[first], geoms[second]
