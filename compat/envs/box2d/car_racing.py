"""CarRacing: drive round a random track, from pixels."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...core import PerRelease
from ...deprecations import catalogue, warn
from ...releases import Release
from ...spaces import Box, Discrete
from ..declarations import Built, metadata_in
from ..errors import bad_action, not_reset
from . import racing_scene
from .base import ITERATIONS, Box2DEnv, gymnasiums, in_unit_range
from .gymnasium_modules import GymnasiumView

# For each discrete action: the steering, the accelerator and the brake.
_CONTROLS = ((0, 0, 0), (0.6, 0, 0), (-0.6, 0, 0), (0, 0.2, 0), (0, 0, 0.8))
_PIXELS = (
    "CarRacing's track, motion and rewards are gym's, but its observations are drawn by {}, "
    "so {} of their pixels differ."
)


def _metadata(release: Release) -> dict[str, Any]:
    modes = ["human", "rgb_array", "state_pixels"]
    if release.render_mode_gives_lists:
        modes += ["single_rgb_array", "single_state_pixels"]
    return metadata_in(release, modes, 50, dotted_fps=True)


class CarRacing(Box2DEnv):
    """Observes a small picture from above. Each new tile of road earns its share of 1,000."""

    metadata: Any = Built(_metadata)
    continuous, domain_randomize, new_lap = True, False, False
    verbose: Any = False
    lap_complete_percent = 0.95
    car: Any
    road: Any
    track: list[Any]
    road_poly: list[Any]
    transform: Any
    score_label: Any
    _module_name = "car_racing"

    def _construct_world(
        self,
        verbose: Any = None,
        lap_complete_percent: float = 0.95,
        domain_randomize: bool = False,
        continuous: bool = True,
    ) -> None:
        module, release = self._gym_module, self._gym_release
        how = "a newer pygame", "about 0.7%"
        if not release.envs_draw_with_pygame:
            how = "gym-compat and not by OpenGL", "about 0.4%"
        warn(catalogue.SIMULATION_DIFFERS, _PIXELS.format(*how))
        self.verbose = int(not release.racing_has_variants) if verbose is None else verbose
        self.lap_complete_percent = lap_complete_percent
        self.domain_randomize, self.continuous = domain_randomize, continuous
        self._init_colors()
        self.contactListener_keepref = self._new_listener()
        self.world = module.Box2D.b2World((0, 0), contactListener=self.contactListener_keepref)
        self.road = self.car = None
        self.reward = self.prev_reward = 0.0
        self.fd_tile = module.fixtureDef(shape=module.polygonShape(box=(1, 1)))
        controls = Box(np.array([-1, 0, 0], np.float32), np.ones(3, np.float32), dtype=np.float32)
        self.action_space = controls if continuous else Discrete(len(_CONTROLS))
        self.observation_space = Box(0, 255, (module.STATE_H, module.STATE_W, 3), np.uint8)

    _init_colors = gymnasiums("_init_colors")
    _reinit_colors = gymnasiums("_reinit_colors")
    _destroy = gymnasiums("_destroy")

    def _new_listener(self) -> Any:
        module, release, env = self._gym_module, self._gym_release, self
        if not release.envs_draw_with_pygame:
            env = GymnasiumView(self, module, road_color=module.ROAD_COLOR)  # type: ignore[assignment]
        # Before -v2 a lap ended only when every tile had been visited.
        listener = module.FrictionDetector(
            env, self.lap_complete_percent if release.racing_v2 else 1
        )
        listener.owner = self
        return listener

    def _create_track(self) -> bool:
        """Try to lay a closed track, and say whether that worked."""
        module, release = self._gym_module, self._gym_release
        fixed = (
            {}
            if release.racing_has_variants
            else {"road_color": np.multiply(module.ROAD_COLOR, 255)}
        )
        if not module._gymnasium_class._create_track(self._as_modern(**fixed)):
            return False
        for index, (polygon, color) in enumerate(self.road_poly):
            if not release.envs_draw_with_pygame:
                if isinstance(color, tuple):
                    self.road_poly[index] = polygon, in_unit_range(color)
                else:
                    color /= 255  # In place, since the tile has the same array.
            elif release.racing_has_variants and not release.racing_repaints_visited_tiles:
                self.road_poly[index] = polygon, tuple(color)
        return True

    def _begin_episode(self, options: Any) -> Any:
        self._destroy()
        if (
            getattr(self.contactListener_keepref, "owner", self) is not self
        ):  # In a copy, it served EzPickle's twin.
            self.world.contactListener = self.contactListener_keepref = self._new_listener()
        self.reward = self.prev_reward = self.t = 0.0
        self.tile_visited_count, self.new_lap, self.road_poly = 0, False, []
        if self.domain_randomize:
            is_optional = self._gym_release.racing_v2 and isinstance(options, dict)
            self._reinit_colors(options.get("randomize", True) if is_optional else True)
        while not self._create_track():
            if self.verbose:
                print("The track did not close, so another is being laid.")
        self.car = self._gym_module.Car(self.world, *self.track[0][1:4])
        return self.step(None)[0]

    def _controls_for(self, action: Any) -> Any:
        if not self.continuous:
            self._refuse_if_invalid(action)
            return _CONTROLS[action]
        controls = np.asarray(action, np.float64).ravel()
        if len(controls) < 3:
            raise bad_action(self, action)
        return controls[:3]

    def step(self, action: Any) -> Any:
        """Drive for one frame, which costs 0.1. With the action None it costs nothing."""
        if self.car is None:
            raise not_reset(self)
        module, car, release = self._gym_module, self.car, self._gym_release
        if action is not None:
            steering, gas, brake = self._controls_for(action)
            car.steer(-steering)
            car.gas(gas)
            car.brake(brake)
        duration = 1.0 / module.FPS
        car.step(duration)
        self.world.Step(duration, *ITERATIONS)
        self.t += duration
        draw = self._render if release.envs_have_render_mode else self.render
        self.state = draw("state_pixels")
        if action is None:
            return self._step_result_quietly(self.state, 0, False)
        self.reward -= 0.1
        car.fuel_spent = 0.0
        reward, self.prev_reward = self.reward - self.prev_reward, self.reward
        has_finished = self.tile_visited_count == len(self.track) or self.new_lap
        has_left = max(map(abs, car.hull.position)) > module.PLAYFIELD
        return self._step_result_quietly(
            self.state, -100 if has_left else reward, has_left, has_finished
        )

    def _render(self, mode: str = "human", close: bool = False) -> Any:
        return self.close() if close else self._frame_in(mode.removeprefix("single_"))

    # It does not warn, since each step calls it.
    render: Any = PerRelease(
        Box2DEnv._render_own_mode,
        public_methods_call_hooks=Box2DEnv._render_or_shut,
        render_mode_gives_lists=Box2DEnv._render_collected,
        render_mode_per_call=Box2DEnv._render_per_call,
    )

    def _frame_in(self, mode: str) -> Any:
        if mode not in ("human", "rgb_array", "state_pixels"):
            raise self._unknown_mode(mode)
        if not self._gym_release.envs_draw_with_pygame:
            return racing_scene.draw_frame(self, mode)
        if self.car is None:
            return None
        module, is_shown = self._gym_module, mode == "human"
        parts = {}
        if not self._gym_release.racing_has_variants:
            parts = {"_render_road": self.render_road, "_render_indicators": self.render_indicators}
        view = self._as_modern(
            t=self.t, reward=int(self.reward), metadata=module._gymnasium_class.metadata, **parts
        )
        frame = module._gymnasium_class._render(view, "rgb_array" if is_shown else mode)
        if is_shown:
            frame = self._create_image_array(self.surf, self.surf.get_size())
        return self._hand_over(frame, mode)

    surf: Any
    _render_road = gymnasiums("_render_road")
    _render_indicators = gymnasiums("_render_indicators")
    _create_image_array = gymnasiums("_create_image_array")

    def _draw_colored_polygon(self, *args: Any, **kwargs: Any) -> None:
        self._gym_module._gymnasium_class._draw_colored_polygon(self, *args, **kwargs)

    def render_road(self, *zoom_translation_and_angle: Any) -> None:
        """Draw the grass and the road. The arguments are those of gym 0.22 and 0.23."""
        if self._gym_release.envs_draw_with_pygame:
            self._render_road(*zoom_translation_and_angle)
        else:
            racing_scene.draw_road(self)

    def render_indicators(self, W: int, H: int) -> None:
        """Draw the score and the gauges, at the foot of a window of this size."""
        if self._gym_release.envs_draw_with_pygame:
            self._render_indicators(W, H)
        else:
            racing_scene.draw_gauges(self, W, H)
