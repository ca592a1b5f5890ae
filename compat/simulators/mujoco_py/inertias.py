"""Give bodies the masses and inertias that MuJoCo 2.1.0 worked out for them."""

from __future__ import annotations

import mujoco
import numpy as np

from .engine_changes import engine_changes

_GEOM = mujoco.mjtGeom


def fix_inertias(spec: mujoco.MjSpec, *, old_masses: bool) -> None:
    """Write each body's inertia into the spec, from a twin whose geoms weigh what they used to."""
    # Today's compiler warns of this setting.
    total_mass, spec.compiler.settotalmass = spec.compiler.settotalmass, -1
    if not old_masses and total_mass <= 0:
        return
    twin = spec.copy()
    twin.compiler.fusestatic = False
    if old_masses:
        _weigh_meshes_as_boxes(twin)
    if old_masses and engine_changes().capsules_are_round:
        _weigh_capsules_as_cylinders(twin)
    for index, body in enumerate(twin.bodies):  # mujoco 3.3.0 does not tell a body's id.
        body.name = body.name or f"unnamed body {index}"
    weighed = twin.compile()
    if total_mass > 0:
        mujoco.mj_setTotalmass(weighed, total_mass)
    spec.compiler.inertiafromgeom = mujoco.mjtInertiaFromGeom.mjINERTIAFROMGEOM_FALSE
    for body, other in zip(spec.bodies[1:], twin.bodies[1:]):
        found = weighed.body(other.name)
        body.explicitinertial, body.mass, body.inertia = True, found.mass[0], found.inertia
        body.ipos, body.iquat = found.ipos, found.iquat
        body.fullinertia = [np.nan] * 6
        body.ialt.type = mujoco.mjtOrientation.mjORIENTATION_QUAT


def _weigh_capsules_as_cylinders(spec: mujoco.MjSpec) -> None:
    """The cylinder was longer than the capsule's own by half the radius at each end."""
    for geom in spec.geoms:
        if geom.type != _GEOM.mjGEOM_CAPSULE:
            continue
        geom.type, extension = _GEOM.mjGEOM_CYLINDER, geom.size[0] / 2
        start, end = np.split(geom.fromto, 2)
        if np.isnan(start[0]):
            geom.size[1] += extension
        elif length := np.linalg.norm(end - start):
            outwards = (end - start) * (extension / length)
            geom.fromto = [*(start - outwards), *(end + outwards)]


def _weigh_meshes_as_boxes(spec: mujoco.MjSpec) -> None:
    """A mesh had the volume of the box whose inertia, for the same mass, equals its own."""
    geoms = [g for g in spec.geoms if g.type == _GEOM.mjGEOM_MESH and np.isnan(g.mass)]
    if not geoms:
        return
    scales = spec.copy()
    scales.compiler.inertiafromgeom = mujoco.mjtInertiaFromGeom.mjINERTIAFROMGEOM_TRUE
    scales.compiler.boundmass = scales.compiler.boundinertia = 0
    scales.compiler.inertiagrouprange = [0, 5]
    for mesh in {geom.meshname for geom in geoms}:
        body = scales.worldbody.add_body(name=f"{mesh} alone")
        body.add_geom(type=_GEOM.mjGEOM_MESH, meshname=mesh, density=1000)
    model = scales.compile()
    for geom in geoms:
        body = model.body(f"{geom.meshname} alone")
        squared_sides = 6 * (body.inertia.sum() - 2 * body.inertia) / body.mass
        geom.mass = geom.density * np.sqrt(squared_sides.clip(0).prod())


def restore_inverse_weights(model: mujoco.MjModel) -> None:
    """Compute how easily each body gives way, which sets how soft its constraints are.

    Today a body that only slides takes a shortcut, which ignores armature and blocked directions.
    """
    if not model.nv:
        return
    data, jacobian = mujoco.MjData(model), np.zeros((6, model.nv))
    for stage in (mujoco.mj_kinematics, mujoco.mj_comPos, mujoco.mj_tendon, mujoco.mj_crb):
        stage(model, data)
    mujoco.mj_factorM(model, data)

    def inverse_inertias(rows: np.ndarray) -> np.ndarray:
        solved = np.zeros_like(rows)
        mujoco.mj_solveM(model, data, solved, rows)
        return np.asarray((rows * solved).sum(axis=1))

    for body in range(1, model.nbody):
        mujoco.mj_jacBodyCom(model, data, jacobian[:3], jacobian[3:], body)
        model.body_invweight0[body] = inverse_inertias(jacobian).reshape(2, 3).mean(axis=1)
    sliding = model.jnt_dofadr[model.jnt_type == int(mujoco.mjtJoint.mjJNT_SLIDE)]
    if len(sliding):
        model.dof_invweight0[sliding] = inverse_inertias(np.eye(model.nv)[sliding])
    # A weld took its softness in rotation from the figure for translation.
    welds = model.eq_type == int(mujoco.mjtEq.mjEQ_WELD)
    welded = np.concatenate([model.eq_obj1id[welds], model.eq_obj2id[welds]])
    model.body_invweight0[welded, 1] = model.body_invweight0[welded, 0]
