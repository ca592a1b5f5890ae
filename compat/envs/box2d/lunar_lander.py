"""LunarLander: bring a craft down between two flags."""

from __future__ import annotations

import math
from functools import cache
from itertools import count
from typing import Any

import numpy as np

from ...display import rendering
from ...errors import ArgumentError
from ...spaces import Box, Discrete
from ..errors import bad_action, not_reset
from .base import ITERATIONS, Box2DEnv, in_unit_range
from .gymnasium_modules import private_copy

_LIMITS = [1.5, 1.5, 5.0, 5.0, math.pi, 5.0]
# For each discrete action: the main engine's power, and the side that fires.
_ENGINES = ((0.0, 0), (0.0, -1), (1.0, 0), (0.0, 1))


class LunarLander(Box2DEnv):
    """Observes position, velocity, angle, spin and which legs touch the ground."""

    continuous = False
    lander: Any
    legs: list[Any]
    helipad_x1: float
    helipad_x2: float
    helipad_y: float
    sky_polys: list[Any]
    game_over: bool
    prev_shaping: Any
    _module_name = "lunar_lander"
    _knows_wind = False  # Before gym 0.24, the wind's attributes were free for a subclass.

    def _construct_world(
        self,
        continuous: bool | None = None,
        gravity: float = -10.0,
        enable_wind: bool = False,
        wind_power: float = 15.0,
        turbulence_power: float = 1.5,
    ) -> None:
        if not -12 < gravity < 0:
            raise ArgumentError(f"The gravity is {gravity}. Give a value between -12 and 0.")
        if continuous is not None:
            self.continuous = continuous
        if self._gym_release.lander_has_wind or enable_wind:
            self._knows_wind, self.gravity, self.enable_wind = True, gravity, enable_wind
            self.wind_power, self.turbulence_power = wind_power, turbulence_power
            # From NumPy's global stream, whatever the env's seed.
            self.wind_idx, self.torque_idx = (np.random.randint(-9999, 9999) for _ in range(2))
        self.world = self._gym_module.Box2D.b2World(gravity=(0, gravity))
        self.moon = self.lander = self.prev_reward = None
        self.particles: list[Any] = []
        low = [-limit for limit in _LIMITS]
        self.observation_space = self._bounded_box([*low, -0.0, -0.0], [*_LIMITS, 1, 1])
        self.action_space = Box(-1, 1, (2,), np.float32) if self.continuous else Discrete(4)
        if self._gym_release.box2d_resets_on_construction:
            self.reset()

    def _destroy(self) -> None:
        self._gym_module._gymnasium_class._destroy(self)

    def _begin_episode(self, options: Any) -> Any:
        self._build_scene(gravity=0, enable_wind=False)
        return self.step(np.array([0, 0]) if self.continuous else 0)[0]

    def _use_viewer_colors(self) -> None:
        for body in self.drawlist:
            body.color1, body.color2 = in_unit_range(body.color1), in_unit_range(body.color2)

    def _create_particle(self, mass: float, x: float, y: float, ttl: float) -> Any:
        """Add a puff of exhaust. It is for show, but its place in the world sways the solver."""
        body_definition, fixture_definition = _particle_definitions(self._gym_module.SCALE)
        body_definition.position, fixture_definition.density = (x, y), mass
        particle = self.world.CreateBody(body_definition)
        particle.CreateFixture(fixture_definition)
        particle.ttl = ttl
        self.particles.append(particle)
        self._clean_particles(False)
        return particle

    def _clean_particles(self, all: bool) -> None:
        self._gym_module._gymnasium_class._clean_particles(self, all)

    def _engines_for(self, action: Any) -> tuple[float, float, float]:
        """Give the main engine's power, the side that fires, and that engine's power."""
        if not self.continuous:
            if not isinstance(action, int) and np.size(action) == 1:
                action = np.asarray(action).item()
            self._refuse_if_invalid(action)
            main, side = _ENGINES[action]
            return main, side, float(side != 0)
        throttles = np.asarray(action, np.float32).ravel().tolist()
        if len(throttles) < 2:
            raise bad_action(self, action)
        up, sideways = throttles[:2]
        main = (min(up, 1.0) + 1.0) * 0.5 if up > 0 else 0.0
        side_power = min(abs(sideways), 1.0) if abs(sideways) > 0.5 else 0.0
        return main, math.copysign(1, sideways), side_power

    def _blow_wind(self) -> None:
        def gust(index: int) -> float:
            return math.tanh(math.sin(0.02 * index) + math.sin(math.pi * 0.01 * index))

        self.lander.ApplyForceToCenter((gust(self.wind_idx) * self.wind_power, 0.0), True)
        self.lander.ApplyTorque(gust(self.torque_idx) * self.turbulence_power, True)
        self.wind_idx, self.torque_idx = self.wind_idx + 1, self.torque_idx + 1

    def _fire_with_exhaust(
        self, mass: float, power: float, strength: float, way: Any, nozzle: Any
    ) -> None:
        x, y = (part * strength * power for part in way)
        particle = self._create_particle(mass, nozzle[0], nozzle[1], power)
        particle.ApplyLinearImpulse((x, y), nozzle, True)
        self.lander.ApplyLinearImpulse((-x, -y), nozzle, True)

    def step(self, action: Any) -> Any:
        """Fire the engines for one frame. The reward is the progress made, less the fuel."""
        if self.lander is None:
            raise not_reset(self)
        module, lander, legs = self._gym_module, self.lander, self.legs
        main, side, side_power = self._engines_for(action)
        if self._knows_wind and self.enable_wind and not any(leg.ground_contact for leg in legs):
            self._blow_wind()
        scale, angle, position = module.SCALE, lander.angle, lander.position
        sin, cos, x, y = math.sin(angle), math.cos(angle), position.x, position.y
        draw = self.np_random.random  # The same numbers as uniform(-1, 1), ten times as fast.
        along, across = (2 * draw() - 1) / scale, (2 * draw() - 1) / scale
        if main:
            length = 4 / scale + 2 * along
            dx, dy = sin * length - cos * across, -cos * length - sin * across
            self._fire_with_exhaust(3.5, main, module.MAIN_ENGINE_POWER, (dx, dy), (x + dx, y + dy))
        if side_power:
            length = 3 * across + side * module.SIDE_ENGINE_AWAY / scale
            dx, dy = sin * along - cos * length, -cos * along - sin * length
            nozzle = x + dx - sin * 17 / scale, y + dy + cos * module.SIDE_ENGINE_HEIGHT / scale
            self._fire_with_exhaust(0.7, side_power, module.SIDE_ENGINE_POWER, (dx, dy), nozzle)
        self.world.Step(1.0 / module.FPS, *ITERATIONS)

        state = self._measure_state(module)
        x, y, vx, vy, angle, _, left, right = state
        shaping = np.float64(
            -100 * math.sqrt(x * x + y * y)
            - 100 * math.sqrt(vx * vx + vy * vy)
            - 100 * abs(angle)
            + 10 * left
            + 10 * right
        )
        progress = 0 if self.prev_shaping is None else shaping - self.prev_shaping
        self.prev_shaping = shaping
        reward, has_ended = progress - main * 0.3 - side_power * 0.03, True
        if not lander.awake:
            reward = 100
        elif self.game_over or abs(x) >= 1:
            reward = -100
        else:
            has_ended = False
        return self._step_result_quietly(np.array(state, np.float32), reward, has_ended)

    def _measure_state(self, module: Any) -> list[float]:
        lander, scale, fps = self.lander, module.SCALE, module.FPS
        half_width, half_height = module.VIEWPORT_W / scale / 2, module.VIEWPORT_H / scale / 2
        position, velocity = lander.position, lander.linearVelocity
        return [
            (position.x - half_width) / half_width,
            (position.y - (self.helipad_y + module.LEG_DOWN / scale)) / half_height,
            velocity.x * half_width / fps,
            velocity.y * half_height / fps,
            lander.angle,
            20.0 * lander.angularVelocity / fps,
            *(1.0 if leg.ground_contact else 0.0 for leg in self.legs[:2]),
        ]

    def _draw_in_viewer(self) -> None:
        module = self._gym_module
        if self.viewer is None:
            width, height = module.VIEWPORT_W, module.VIEWPORT_H
            self.viewer = rendering.Viewer(width, height)
            self.viewer.set_bounds(0, width / module.SCALE, 0, height / module.SCALE)
        for particle in self.particles:  # Exhaust fades only as it is drawn.
            particle.ttl -= 0.15
            dim = max(0.2, 0.5 * particle.ttl)
            particle.color1 = particle.color2 = (max(0.2, 0.2 + particle.ttl), dim, dim)
        self._clean_particles(False)
        for polygon in self.sky_polys:
            self.viewer.draw_polygon(polygon, color=(0, 0, 0))
        self._draw_bodies([*self.particles, *self.drawlist], 20)
        for x in (self.helipad_x1, self.helipad_x2):
            pole, cloth = self._flag_at(x, self.helipad_y)
            self.viewer.draw_polyline(pole, color=(1, 1, 1))
            self.viewer.draw_polygon(cloth, color=(0.8, 0.8, 0))


class LunarLanderContinuous(LunarLander):
    """Takes a throttle for the main engine, and one for the side engines."""

    continuous = True


@cache
def _particle_definitions(scale: float) -> tuple[Any, Any]:
    box2d = private_copy("lunar_lander").Box2D
    fixture = box2d.b2FixtureDef(
        shape=box2d.b2CircleShape(radius=2 / scale),
        friction=0.1,
        restitution=0.3,
        categoryBits=0x100,
        maskBits=0x001,  # The ground alone.
    )
    return box2d.b2BodyDef(type=box2d.b2_dynamicBody), fixture


def heuristic(env: Any, s: Any) -> Any:
    """Give the action of a simple pilot, which aims at the pad and levels out."""
    x, y, vx, vy, angle, spin, *legs = map(float, s[:8])
    turn = (min(max(x * 0.5 + vx, -0.4), 0.4) - angle) * 0.5 - spin
    climb = (0.55 * abs(x) - y) * 0.5 - vy * 0.5
    if any(legs):
        turn, climb = 0, -vy * 0.5
    if getattr(env, "unwrapped", env).continuous:
        return np.clip([climb * 20 - 1, -turn * 20], -1, 1)
    if climb > max(abs(turn), 0.05):
        return 2
    return 3 if turn < -0.05 else 1 if turn > 0.05 else 0


def demo_heuristic_lander(env: Any, seed: int | None = None, render: bool = False) -> float:
    """Fly one episode with ``heuristic``, print its progress, and give its return."""
    release = env.unwrapped._gym_release
    if not release.reset_takes_seed:
        env.seed(seed)
    observation = env.reset(seed=seed) if release.reset_takes_seed else env.reset()
    observation, total = observation if release.bare_reset else observation[0], 0.0
    for step in count():
        observation, reward, *ends, _ = env.step(heuristic(env, observation))
        total += reward
        if render and env.render() is False:
            break
        if step % 20 == 0 or any(ends):
            print("observations:", *(f"{value:+0.2f}" for value in observation))
            print(f"step {step} total_reward {total:+0.2f}")
        if any(ends):
            break
    if render:
        env.close()
    return total
