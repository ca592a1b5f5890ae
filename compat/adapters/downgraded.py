"""A single Gymnasium env, as the callers of a gym release expect it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..config import chosen_gym
from ..core import Env
from ..deprecations import catalogue, warn, watches_lines
from ..errors import CompatAttributeError, CompatTypeError
from ..releases import Release
from ..seeding import create_seed
from ..spaces import to_gym
from ..spaces.streams import for_gym
from .base import Adapter, derived
from .conventions import (
    CONVENTIONS,
    NOT_THE_OLD_NUMBERS,
    old_conventions,
    real_spaces,
    seed_while_old,
)
from .layers import defines, layers_of, name_of
from .metadata import OldMetadata, metadata_of, with_new_keys
from .mirror import hand_down_seeds
from .rendering import Drawer
from .resets import ResetStyle
from .seeds import checked_seed
from .steps import count_values, holds_legacy_values, to_five_values, to_four_values
from .upgraded import Upgraded


class Downgraded(Adapter, Env):
    """What :func:`compat.downgrade` gives for a single env. It is no ``gymnasium.Env``."""

    metadata: Any = None
    _given: Any = None
    _asked_for: Release | None = None
    _old: frozenset[str] = frozenset()
    _next_seed: int | None = None
    _stepped = False

    def __init__(self, env: Any, release: Release | None, modern: Iterable[str]) -> None:
        super().__init__(env if _is_modern(env) else Upgraded(env, None, False, False))
        self._given, self._asked_for, self._gym_release = env, release, chosen_gym(release)
        self._old = old_conventions(self._gym_release, modern)
        self._mirror_spaces()
        self.metadata = self._old_metadata()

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
            self._keep_frame(self._drawer.draw(self._inner.render_mode), first=False)
        elif is_old and is_usual and not each_line and not holds_legacy_values(step[4]):
            self._careful = False
        return to_four_values(step, self._gym_release) if is_old else step

    def reset(
        self, *, seed: int | None = None, return_info: bool = False, options: Any = None
    ) -> Any:
        """Reset the env, and give the observation alone unless ``reset`` is modern."""
        if return_info:
            warn(catalogue.RETURN_INFO, about_caller=True)
        elif "reset" in self._old:
            warn(catalogue.BARE_RESET, about_caller=True)
        arguments = {} if options is None else {"options": options}
        seed = self._next_seed if seed is None else checked_seed(seed, self)
        if seed is not None:
            arguments["seed"] = seed
            self._careful = self._after_seeding = True
        hand_down_seeds(self)
        observation, info = self._reset_style.reset(**arguments)
        self._next_seed = None
        if self._lists_frames():
            self._keep_frame(self._drawer.draw(self._inner.render_mode), first=True)
        return observation if "reset" in self._old and not return_info else (observation, info)

    seed: Any = seed_while_old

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
        if not is_old_env or isinstance(base.np_random, np.random.Generator):
            kind = type(base.np_random) if is_old_env else np.random.Generator
            self.np_random = kind(np.random.PCG64(self._next_seed))
        return [self._next_seed]

    @property
    def np_random(self) -> Any:
        """The env's stream, with the methods that the release's generator had."""
        generator = self._inner.np_random
        is_modern = type(generator) is np.random.Generator
        return for_gym(generator, self._gym_release) if is_modern else generator

    @np_random.setter
    def np_random(self, generator: Any) -> None:
        self._layers[-1].np_random = generator

    def render(self, mode: str | None = None, close: bool = False, **keywords: Any) -> Any:
        """Draw in the mode of this call, "human" by default, unless ``render`` is modern."""
        if "render" not in self._old:
            if mode is not None or close or keywords:
                raise CompatTypeError(
                    f"{name_of(self)}.render() takes no arguments here. Make the env with "
                    'render_mode=, or downgrade it to gym 0.25 or earlier without modern="render".'
                )
            return self._inner.render()
        if self._lists_frames():
            warn(catalogue.RENDER_LISTS, about_caller=True)
            return self._take_frames()
        if self._own_mode() is not None and self._gym_release.render_mode_gives_lists:
            return self._inner.render()  # gym 0.25 ignored the argument of an env with a mode.
        warn(catalogue.RENDER_MODE_PER_CALL, about_caller=True)
        if close:
            return self._drawer.close()
        mode = "human" if mode is None else mode
        if isinstance(mode, str) and self._gym_release.render_mode_gives_lists:
            mode = mode.removeprefix("single_")
        self._drawer.check(mode)
        if keywords and not self._drawer.takes_mode:
            raise CompatTypeError(
                f"{name_of(self)}.render() was given {', '.join(keywords)}, which Gymnasium's "
                "does not take. Pass such settings when the env is made."
            )
        return self._drawer.draw(mode, **keywords)

    def _lists_frames(self) -> bool:
        if "render" not in self._old or not self._gym_release.render_mode_gives_lists:
            return False
        mode = self._own_mode()
        return mode is not None and mode != "human" and not mode.endswith("_list")

    @derived
    def _drawer(self) -> Drawer:
        inner = self._inner
        return inner._drawer if isinstance(inner, Upgraded) else Drawer(self._layers)

    @derived
    def _reset_style(self) -> ResetStyle:
        return ResetStyle(self._layers)

    @property
    def unwrapped(self) -> Any:
        """The innermost env, with today's API."""
        return getattr(self._given, "unwrapped", self._given)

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

    def _old_metadata(self) -> dict[str, Any]:
        metadata = with_new_keys(metadata_of(self._inner))
        modes = metadata["render_modes"]
        if "render" in self._old and "rgb_array" in modes:
            if "human" not in modes:
                modes.append("human")
            if self._gym_release.render_mode_gives_lists:
                modes.append("single_rgb_array")
        return OldMetadata.of(metadata) if "metadata" in self._old else metadata


def _is_modern(env: Any) -> bool:
    """Say whether an env takes its seed, and gives its frames, as Gymnasium's do."""
    layers = layers_of(env)
    style = ResetStyle(layers)
    takes_seed = style.taker_of("seed") is not None
    return takes_seed and not style.asks_for_info and not Drawer(layers).takes_mode
