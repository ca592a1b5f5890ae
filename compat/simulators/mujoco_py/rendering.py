"""mujoco_py's render contexts. OpenGL starts at the first picture, so a camera needs none."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING, Any

import mujoco
import numpy as np

from ...errors import CompatValueError
from .errors import not_provided
from .opengl import offscreen_context

if TYPE_CHECKING:
    from .sim import MjSim

_MOST_GEOMS = 10_000
_SEGMENT_FLAGS = [int(mujoco.mjtRndFlag.mjRND_SEGMENT), int(mujoco.mjtRndFlag.mjRND_IDCOLOR)]


class MjRenderContext:
    """Draws a simulation through the camera ``cam``, with the options ``vopt``."""

    def __init__(
        self,
        sim: MjSim,
        offscreen: bool = True,
        device_id: int = -1,
        opengl_backend: str | None = None,
        quiet: bool = False,
    ) -> None:
        self.sim, self.offscreen = sim, offscreen
        sim.forward()
        sim.add_render_context(self)
        self.scn = mujoco.MjvScene(sim.model, _MOST_GEOMS)
        self.cam, self.vopt, self.pert = mujoco.MjvCamera(), mujoco.MjvOption(), mujoco.MjvPerturb()
        self.cam.fixedcamid, self.cam.distance = -1, sim.model.stat.extent
        if sim.model.ngeom:
            self.cam.lookat[:] = np.median(sim.data.geom_xpos, axis=0)
        self.con: Any = None
        self._opengl: Any = None
        self._markers: list[dict[str, Any]] = []
        self._overlay: dict[int, list[str]] = {}

    def update_sim(self, new_sim: MjSim) -> None:
        """Draw another simulation from now on."""
        if new_sim is not self.sim:
            self.close()
            self.sim, self.scn = new_sim, mujoco.MjvScene(new_sim.model, _MOST_GEOMS)
            new_sim.add_render_context(self)

    def render(
        self,
        width: Any = None,
        height: Any = None,
        camera_id: Any = None,
        segmentation: Any = False,
    ) -> None:
        """Draw a picture for ``read_pixels``. The camera -1 is the free one."""
        if camera_id is not None:
            kinds = mujoco.mjtCamera
            self.cam.type = kinds.mjCAMERA_FREE if camera_id == -1 else kinds.mjCAMERA_FIXED
            self.cam.fixedcamid = camera_id
        self._make_current(width, height)
        self.scn.flags[_SEGMENT_FLAGS] = bool(segmentation)
        self._draw(mujoco.MjrRect(0, 0, width, height))

    def read_pixels(
        self, width: int, height: int, depth: bool = True, segmentation: bool = False
    ) -> Any:
        """Give the last picture, bottom row first, and with ``depth`` its depths from 0 to 1.

        With ``segmentation``, each pixel is its object's type and id instead of a colour.
        """
        self._make_current(width, height)
        picture = np.zeros((height, width, 3), np.uint8)
        depths = np.zeros((height, width), np.float32) if depth else None
        mujoco.mjr_readPixels(picture, depths, mujoco.MjrRect(0, 0, width, height), self.con)
        result = self._objects_in(picture) if segmentation else picture
        return (result, depths) if depth else result

    def add_marker(self, **attributes: Any) -> None:
        """Draw a shape with these attributes of ``MjvGeom``, such as ``pos`` and ``label``."""
        self._markers.append(attributes)

    def add_overlay(self, gridpos: int, text1: str, text2: str) -> None:
        """Add a line of text, in two columns, to a corner of the picture."""
        columns = self._overlay.setdefault(gridpos, ["", ""])
        columns[:] = f"{columns[0]}{text1}\n", f"{columns[1]}{text2}\n"

    def close(self) -> None:
        """Give up the OpenGL context. A later picture makes another."""
        if self._opengl is not None:
            self._free()
        self.con = self._opengl = None

    def _make_current(self, width: int, height: int) -> None:
        if self.con is not None and (width > self.con.offWidth or height > self.con.offHeight):
            self.close()
        if self.con is None:
            size = self.sim.model.vis.global_
            size.offwidth, size.offheight = max(size.offwidth, width), max(size.offheight, height)
            self._start(offscreen_context(size.offwidth, size.offheight))
            mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self.con)
        self._opengl.make_current()

    def _start(self, opengl: Any) -> None:
        self.con = mujoco.MjrContext(self.sim.model, mujoco.mjtFontScale.mjFONTSCALE_150)
        self._opengl = opengl
        self._free = weakref.finalize(self, _free, opengl, self.con)

    def _draw(self, area: mujoco.MjrRect) -> None:
        sim = self.sim
        if sim.render_callback is not None:
            sim.render_callback(sim, self)
        everything = mujoco.mjtCatBit.mjCAT_ALL
        mujoco.mjv_updateScene(
            sim.model, sim.data, self.vopt, self.pert, self.cam, everything, self.scn
        )
        for marker in self._markers:
            self._add_to_scene(marker)
        mujoco.mjr_render(area, self.scn, self.con)
        for corner, columns in self._overlay.items():
            mujoco.mjr_overlay(mujoco.mjtFont.mjFONT_NORMAL, corner, area, *columns, self.con)

    def _add_to_scene(self, marker: dict[str, Any]) -> None:
        if self.scn.ngeom == self.scn.maxgeom:
            raise CompatValueError(
                f"The picture has over {_MOST_GEOMS} shapes. Empty the context's _markers first."
            )
        geom, box = self.scn.geoms[self.scn.ngeom], mujoco.mjtGeom.mjGEOM_BOX
        mujoco.mjv_initGeom(geom, box, np.full(3, 0.1), np.zeros(3), np.eye(3).ravel(), np.ones(4))
        for name, value in marker.items():
            shape = np.shape(getattr(geom, name))
            setattr(geom, name, np.reshape(value, shape) if shape else value)
        self.scn.ngeom += 1

    def _objects_in(self, picture: np.ndarray) -> Any:
        objects = np.full((self.scn.ngeom + 1, 2), -1, np.int32)
        for geom in self.scn.geoms[: self.scn.ngeom]:
            if geom.segid != -1:
                objects[geom.segid + 1] = geom.objtype, geom.objid
        segments = picture @ np.array([1, 2**8, 2**16])
        return objects[np.where(segments < len(objects), segments, 0)]

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            raise not_provided(type(self).__name__, name)


class MjRenderContextOffscreen(MjRenderContext):
    """Draws into arrays."""

    def __init__(self, sim: MjSim, device_id: int = -1, *others: Any, **options: Any) -> None:
        super().__init__(sim, True, device_id, *others, **options)


def _free(opengl: Any, resources: mujoco.MjrContext) -> None:
    opengl.make_current()  # Otherwise another context's textures would be deleted.
    resources.free()
    opengl.free()
