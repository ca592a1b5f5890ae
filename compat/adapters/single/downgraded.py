"""A single Gymnasium env, as the callers of a gym release expect it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from ...config import chosen_gym
from ...conventions.render import EnvRenderer
from ...conventions.reset import ResetStyle
from ...conventions.seed import checked_seed
from ...conventions.stack import defines, layers_of, name_of
from ...conventions.step import count_values, holds_legacy_values, to_five_values, to_four_values
from ...core import Env
from ...deprecations import catalogue, warn, watches_lines
from ...errors import CompatAttributeError
from ...releases import Release
from ...seeding import create_seed
from ...spaces import to_gym
from ...spaces.streams import RandomStateAndGenerator, for_gym
from ..base import derived
from ..downgrading import (
    CONVENTIONS,
    NOT_THE_OLD_NUMBERS,
    Downgrading,
    old_conventions,
    real_spaces,
)
from ..spaces import hand_down_seeds
from .upgraded import Upgraded


class Downgraded(Downgrading, Env):
    """What ``compat.downgrade`` gives for a single env. It is no ``gymnasium.Env``."""

    def __init__(self, env: Any, release: Release | None, modern: Iterable[str]) -> None:
        super().__init__(env if _is_modern(env) else Upgraded(env, None, False, False))
        self._given, self._asked_for, self._gym_release = env, release, chosen_gym(release)
        self._old = old_conventions(self._gym_release, modern)
        self._mirror_spaces()
        has_single = self._gym_release.render_mode_gives_lists
        self.metadata = self._old_metadata("human", *["single_rgb_array"] * has_single)

    def step(self, action: Any) -> Any:
        """Step the env, and give ``obs, reward, done, info`` unless ``step`` is modern."""
        if self._careful:
            return self._step_carefully(action)
        result = self._inner.step(action)
        try:
            observation, reward, terminated, truncated, info = result
        except (TypeError, ValueError):
            return to_four_values(to_five_values(result, self._inner), self._gym_release)
        if terminated or truncated:
            return to_four_values(result, self._gym_release)
        return observation, reward, False, info

    def _step_carefully(self, action: Any) -> Any:
        is_old = "step" in self._old
        each_line = watches_lines()
        if is_old and (each_line or not self._stepped):
            warn(catalogue.FOUR_VALUE_STEP, about_caller=True)
            self._stepped = True
        if self._after_seeding:
            self._after_seeding = False
            hand_down_seeds(self)
        step = self._inner.step(action)
        is_usual = count_values(step, self._inner) == 5 and np.ndim(step[2]) == 0
        if not is_usual:
            step = to_five_values(step, self._inner)
        if self._lists_frames():
            self._keep_frame(self._env_renderer.draw(self._inner.render_mode), first=False)
        elif is_old and is_usual and not each_line and not holds_legacy_values(step[4]):
            self._careful = False
        return to_four_values(step, self._gym_release) if is_old else step

    def reset(
        self, *, seed: int | None = None, return_info: bool = False, options: Any = None
    ) -> Any:
        """Reset the env, and give the observation alone unless ``reset`` is modern."""
        is_bare = self._is_bare_reset(return_info)
        arguments = {} if options is None else {"options": options}
        seed = self._next_seed if seed is None else checked_seed(seed, self)
        if seed is not None:
            arguments["seed"] = seed
            self._careful = self._after_seeding = True
        hand_down_seeds(self)
        observation, info = self._reset_style.reset(**arguments)
        self._next_seed = None
        if self._lists_frames():
            self._keep_frame(self._env_renderer.draw(self._inner.render_mode), first=True)
        return observation if is_bare else (observation, info)

    def _seed(self, seed: int | None = None) -> Any:
        """``seed(n)`` reseeds ``np_random`` at once, and passes ``n`` to the next reset only."""
        if seed is not None:
            seed = checked_seed(seed, self)
        base = self._layers[-1]
        if isinstance(base, Upgraded) and base._seed_style.working:
            warn(catalogue.SEED_METHOD, about_caller=True)
            returned = base._seed_now(seed)
            self._next_seed = None if base._seed_style.method_reaches_base else seed
            self._careful = self._after_seeding = True
            return returned
        is_old_env = isinstance(base, Upgraded)
        warn(catalogue.SEED_METHOD, "" if is_old_env else NOT_THE_OLD_NUMBERS, about_caller=True)
        self._next_seed = create_seed() if seed is None else seed
        if not is_old_env or not isinstance(self.np_random, np.random.RandomState):
            kind = type(base.np_random) if is_old_env else np.random.Generator
            if issubclass(kind, np.random.Generator):
                self.np_random = kind(np.random.PCG64(self._next_seed))
        return [self._next_seed]

    @property
    def np_random(self) -> Any:
        """The env's stream, with the methods that the release's generator had."""
        generator = self._inner.np_random
        is_modern = type(generator) in (np.random.Generator, RandomStateAndGenerator)
        return for_gym(generator, self._gym_release) if is_modern else generator

    @np_random.setter
    def np_random(self, generator: Any) -> None:
        self._layers[-1].np_random = generator

    def render(self, mode: str | None = None, close: bool = False, **keywords: Any) -> Any:
        """Draw in the mode of this call, "human" by default, unless ``render`` is modern."""
        if self._lists_frames():
            warn(catalogue.RENDER_LISTS, about_caller=True)
            return self._take_frames()
        if "render" in self._old and self._gym_release.render_mode_gives_lists:
            if self._own_mode() is not None:
                return self._inner.render()  # gym 0.25 ignored the argument of an env with a mode.
            mode = mode.removeprefix("single_") if isinstance(mode, str) else mode
        return super().render(mode, close, **keywords)

    def _lists_frames(self) -> bool:
        if "render" not in self._old or not self._gym_release.render_mode_gives_lists:
            return False
        mode = self._own_mode()
        return mode is not None and mode != "human" and not mode.endswith("_list")

    @derived
    def _reset_style(self) -> ResetStyle:
        return ResetStyle(self._layers)

    @derived
    def env(self) -> Downgraded:
        """The env without its outermost wrapper, downgraded alike: ``env.env`` lifts a limit."""
        given = self._given
        layers = layers_of(given.legacy_env if isinstance(given, Upgraded) else given)
        if len(layers) == 1:
            raise CompatAttributeError(f"{name_of(self)} has no wrapper to take off with .env.")
        return Downgraded(layers[1], self._asked_for, CONVENTIONS.keys() - self._old)

    @property
    def spec(self) -> Any:
        """The env's spec."""
        return getattr(self._given, "spec", None)

    @property
    def reward_range(self) -> Any:
        """The env's range of rewards, which is unbounded unless it says otherwise."""
        return getattr(self._layers[-1], "reward_range", (-float("inf"), float("inf")))

    @reward_range.setter
    def reward_range(self, bounds: Any) -> None:
        self._layers[-1].reward_range = bounds

    @property
    def render_mode(self) -> Any:
        """The mode that the env was made with."""
        return self._own_mode()

    @render_mode.setter
    def render_mode(self, mode: str | None) -> None:
        self._layers[-1].render_mode = mode

    def _own_mode(self) -> Any:
        return getattr(self._inner, "render_mode", None)

    def _find(self, name: str) -> tuple[Any, Any]:
        # Old callers read the outermost layer's private attributes too: _max_episode_steps.
        outermost = self._given.legacy_env if isinstance(self._given, Upgraded) else self._given
        if name.startswith("_") and defines(outermost, name):
            return outermost, getattr(outermost, name)
        return super()._find(name)

    def _reached(self, name: str, layer: Any) -> None:
        if layer is not self._inner and not name.startswith("_"):
            warn(catalogue.FORWARDED_ATTRIBUTE, f"It is `{name}`.", about_caller=True)

    def _convert_space(self, space: Any) -> Any:
        return to_gym(space, self._gym_release, real_spaces(self._asked_for))


def _is_modern(env: Any) -> bool:
    """Say whether an env takes its seed, and gives its frames, as Gymnasium's do."""
    layers = layers_of(env)
    style = ResetStyle(layers)
    takes_seed = style.reaches_directly("seed")
    return takes_seed and not style.asks_for_info and not EnvRenderer(layers).takes_mode
