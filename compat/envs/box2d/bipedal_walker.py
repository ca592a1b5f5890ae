"""BipedalWalker: walk on two legs to the end of a track."""

from __future__ import annotations

import math
from functools import cache
from typing import Any

import numpy as np

from ...display import rendering
from ...spaces import Box
from ..errors import bad_action, not_reset
from .base import ITERATIONS, Box2DEnv, gymnasiums, in_unit_range
from .gymnasium_modules import private_copy

_LEG = [math.pi, 5.0, math.pi, 5.0]
_RAYS = [(math.sin(1.5 * ray / 10.0), math.cos(1.5 * ray / 10.0)) for ray in range(10)]


class BipedalWalker(Box2DEnv):
    """Observes the hull, the joints, the feet's contacts and ten distances to the ground."""

    hardcore = False
    hull: Any
    legs: list[Any]
    joints: list[Any]
    lidar: list[Any]
    lidar_render: int
    cloud_poly: list[Any]
    terrain_poly: list[Any]
    game_over: bool
    prev_shaping: Any
    _module_name = "bipedal_walker"

    def _construct_world(self, hardcore: bool | None = None) -> None:
        module = self._gym_module
        if hardcore is not None:
            self.hardcore = hardcore
        self.world = module.Box2D.b2World()
        self.terrain = self.hull = self.prev_shaping = None
        # The terrain's pieces are made from these two, whose vertices it replaces.
        block, edge = module.polygonShape(box=(1, 1)), module.edgeShape(vertices=[(0, 0), (1, 1)])
        self.fd_polygon = module.fixtureDef(shape=block, friction=module.FRICTION)
        self.fd_edge = module.fixtureDef(shape=edge, friction=module.FRICTION, categoryBits=1)
        if self._gym_release.box2d_resets_on_construction:
            self.reset()
        self.action_space = Box(-1, 1, (4,), np.float32)
        hull, leg = [math.pi, 5.0, 5.0, 5.0], [-limit for limit in _LEG]
        self.observation_space = self._bounded_box(
            [*(-limit for limit in hull), *leg, -0.0, *leg, -0.0, *[-1.0] * 10],
            [*hull, *_LEG, 5.0, *_LEG, 5.0, *[1.0] * 10],
        )

    _destroy = gymnasiums("_destroy")
    _generate_clouds = gymnasiums("_generate_clouds")
    _generate_terrain = gymnasiums("_generate_terrain")

    def _begin_episode(self, options: Any) -> Any:
        self._build_scene()
        if not self._gym_release.walker_v3:
            self.lidar = [_first_hit_callback()() for _ in _RAYS]
        return self.step(np.array([0, 0, 0, 0]))[0]

    def _use_viewer_colors(self) -> None:
        def converted(color: Any) -> Any:  # A subclass's own terrain has the Viewer's already.
            return in_unit_range(color) if max(color) > 1 else color

        for body in self.drawlist:
            body.color1, body.color2 = converted(body.color1), converted(body.color2)
        self.terrain_poly = [(polygon, converted(color)) for polygon, color in self.terrain_poly]

    def step(self, action: Any) -> Any:
        """Drive the hips and knees for one frame. The reward is the progress, less the torque."""
        if self.hull is None:
            raise not_reset(self)
        module, hull = self._gym_module, self.hull
        controls = np.asarray(action, np.float64).ravel().tolist()
        if len(controls) < 4:
            raise bad_action(self, action)
        efforts = [min(abs(control), 1.0) for control in controls]
        speeds = (module.SPEED_HIP, module.SPEED_KNEE) * 2
        for joint, speed, control, effort in zip(self.joints, speeds, controls, efforts):
            joint.motorSpeed = float(speed * ((control > 0) - (control < 0)))
            joint.maxMotorTorque = float(module.MOTORS_TORQUE * effort)
        self.world.Step(1.0 / module.FPS, *ITERATIONS)

        state, x = self._measure_state(module, speeds), hull.position.x
        self.scroll = x - module.VIEWPORT_W / module.SCALE / 5
        shaping = 130 * x / module.SCALE - 5.0 * abs(state[0])
        reward: Any = 0 if self.prev_shaping is None else shaping - self.prev_shaping
        self.prev_shaping = shaping
        for effort in efforts:
            reward -= 0.00035 * module.MOTORS_TORQUE * effort
        has_fallen = self.game_over or x < 0
        has_arrived = x > (module.TERRAIN_LENGTH - module.TERRAIN_GRASS) * module.TERRAIN_STEP
        dtype = np.float64 if self._gym_release.float64_observations else np.float32
        reward = -100 if has_fallen else np.float64(reward)
        return self._step_result_quietly(
            np.array(state, dtype), reward, bool(has_fallen or has_arrived)
        )

    def _measure_state(self, module: Any, speeds: tuple[float, ...]) -> list[float]:
        hull, scale, fps = self.hull, module.SCALE, module.FPS
        position, velocity = hull.position, hull.linearVelocity
        state = [
            hull.angle,
            2.0 * hull.angularVelocity / fps,
            0.3 * velocity.x * (module.VIEWPORT_W / scale) / fps,
            0.3 * velocity.y * (module.VIEWPORT_H / scale) / fps,
        ]
        for side in (0, 2):
            hip, knee = self.joints[side : side + 2]
            state += hip.angle, hip.speed / speeds[0], knee.angle + 1.0, knee.speed / speeds[1]
            state.append(1.0 if self.legs[side + 1].ground_contact else 0.0)
        x, y, reach = position.x, position.y, module.LIDAR_RANGE
        for ray, (across, down) in zip(self.lidar, _RAYS):
            ray.fraction, ray.p1, ray.p2 = 1.0, position, (x + across * reach, y - down * reach)
            self.world.RayCast(ray, ray.p1, ray.p2)
        return state + [ray.fraction for ray in self.lidar]

    def _draw_in_viewer(self) -> None:
        module = self._gym_module
        if self.viewer is None:
            self.viewer = rendering.Viewer(module.VIEWPORT_W, module.VIEWPORT_H)
        viewer, left = self.viewer, self.scroll
        right, top = left + module.VIEWPORT_W / module.SCALE, module.VIEWPORT_H / module.SCALE
        viewer.set_bounds(left, right, 0, top)
        viewer.draw_polygon([(left, 0), (right, 0), (right, top), (left, top)], color=(0.9, 0.9, 1))
        for cloud, _, _ in self.cloud_poly:  # Clouds pass at half the speed.
            viewer.draw_polygon([(x + left / 2, y) for x, y in cloud], color=(1, 1, 1))
        for ground, color in self.terrain_poly:
            if ground[1][0] >= left and ground[0][0] <= right:
                viewer.draw_polygon(ground, color=color)
        self.lidar_render = (self.lidar_render + 1) % 100
        sweep = [*self.lidar, *reversed(self.lidar)]
        for ray in sweep[self.lidar_render : self.lidar_render + 1]:
            viewer.draw_polyline([ray.p1, ray.p2], color=(1, 0, 0), linewidth=1)
        self._draw_bodies((body for body in self.drawlist if _is_between(body, left, right)), 30)
        pole, cloth = self._flag_at(module.TERRAIN_STEP * 3, module.TERRAIN_HEIGHT)
        viewer.draw_polyline(pole, color=(0, 0, 0), linewidth=2)
        viewer.draw_polygon(cloth, color=(0.9, 0.2, 0))
        viewer.draw_polyline([*cloth, cloth[0]], color=(0, 0, 0), linewidth=2)


class BipedalWalkerHardcore(BipedalWalker):
    """The track has stumps, stairs and pits."""

    hardcore = True


def _is_between(body: Any, left: float, right: float) -> bool:
    boxes = (fixture.GetAABB(0) for fixture in body.fixtures)
    return any(box.upperBound.x >= left and box.lowerBound.x <= right for box in boxes)


@cache
def _first_hit_callback() -> type:
    """In -v2 a ray stopped at whichever piece of ground Box2D tried first, not at the nearest."""

    def report(ray: Any, fixture: Any, point: Any, normal: Any, fraction: float) -> int:
        if not fixture.filterData.categoryBits & 1:
            return 1
        ray.p2, ray.fraction = point, fraction
        return 0

    base = private_copy("bipedal_walker").Box2D.b2RayCastCallback
    return type("LidarCallback", (base,), {"ReportFixture": report})
