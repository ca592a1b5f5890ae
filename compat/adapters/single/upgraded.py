"""A single env of any release, as a ``gymnasium.Env``."""

from __future__ import annotations

import copy as copying
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from operator import index
from typing import Any

import gymnasium
import numpy as np

from ...conventions.actions import wants_python_ints, with_python_ints
from ...conventions.render import as_modern_frame
from ...conventions.seed import checked_seed, seed_global_generators
from ...conventions.signatures import methods_named
from ...conventions.stack import layers_of, owner_of
from ...conventions.step import Step, to_five_values
from ...conventions.underscore import close_viewer
from ...deprecations import calls_for_modern_code, catalogue
from ...spaces import to_gymnasium
from ...spaces.streams import RandomStateAndGenerator, generators_within
from ..spaces import SPACE_NAMES, hand_down_seeds, mirror
from ..upgrading import Upgrading
from .spec import modern_spec

_INT64, _copy_dict = np.int64, dict.copy  # Looked up once, for the sake of step.


@calls_for_modern_code
class Upgraded(Upgrading, gymnasium.Env[Any, Any]):
    """What ``compat.upgrade`` gives for a single env."""

    def __init__(self, env: Any, render_mode: str | None, copy: bool, seed_globals: bool) -> None:
        super().__init__(env, render_mode, copy, seed_globals)
        _skip_gyms_broken_check(self._layers)
        self._mirror_spaces()
        if (mode := self.render_mode) is not None and mode not in self.metadata["render_modes"]:
            self.metadata["render_modes"].append(mode)
        self.spec = modern_spec(self._layers, mode, copy=copy, seed_globals=seed_globals)

    @classmethod
    def _of(cls, env: Any, *options: Any) -> Any:
        """Upgrade an env, unless it has been already, under nothing but Gymnasium's wrappers."""
        layers = (x for x in layers_of(env) if not type(x).__module__.startswith("gymnasium."))
        if not isinstance(adapter := next(layers, None), cls):
            return cls(env, *options)
        if (wanted := adapter._options_adding(*options)) is None:
            return env
        return cls(adapter._inner, *wanted) if adapter is env else cls(env, *options)

    def step(self, action: Any) -> Step:
        """Step the env, and give ``obs, reward, terminated, truncated, info``."""
        kind = type(action)
        if kind is not int and self._int_actions:
            if kind is _INT64:
                action = index(action)
            else:
                action = with_python_ints(self._mirrors["action_space"][0], action)
        if self._careful:
            return self._step_carefully(action)
        result = self._inner.step(action)
        try:
            observation, reward, done, info = result
            if done is False:
                return observation, reward, False, False, _copy_dict(info)
        except (TypeError, ValueError):
            pass
        return to_five_values(result, self._inner)

    def _step_carefully(self, action: Any) -> Step:
        if self._after_seeding:
            self._after_seeding = False
            hand_down_seeds(self)
        if self._draws is None:
            result = self._inner.step(action)
        else:
            with self._watching_global_draws():
                result = self._inner.step(action)
            self._draws = None
        step = to_five_values(result, self._inner)
        if not self._stepped:
            if len(result) == 4:
                self._warn_of(catalogue.FOUR_VALUE_STEP, methods_named(self._layers, "step"))
            self._stepped = True
        if self._copy:
            step = copying.deepcopy(step)
        if self._draws_each_step():
            self._draw_event(first=False)
        elif not self._copy and len(result) == 4:
            self._careful = False
        return step

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Seed the env in whichever way it takes a seed, reset it, and give ``obs, info``."""
        style, arguments = self._reset_style, self._options_taken(options)
        hand_down_seeds(self)
        settled = style.gives_info is not None
        if seed is None:
            result = style.reset(**arguments)
        else:
            result = self._reset_seeded(checked_seed(seed, self), arguments)
        if not settled:
            self._warn_of_reset_style()
        if self._copy:
            result = copying.deepcopy(result)
        if self._draws_each_step():
            self._draw_event(first=True)
        return result

    def _reset_seeded(self, seed: int, arguments: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        self._careful = self._after_seeding = True
        self._check_seed_is_taken(seed)
        with self._seeding(seed):
            return self._reset_with_seed(seed, arguments)

    def _seed_now(self, seed: int | None) -> Any:
        """Call the env's own ``seed``, for a downgraded env above."""
        with self._seeding(seed):
            return self._seed_style.call_method(seed)

    @contextmanager
    def _seeding(self, seed: int | None) -> Iterator[None]:
        """Do the adapter's part of seeding, around the env's."""
        if seed is not None:
            gymnasium.Env.reset(self, seed=seed)
            if self._seed_globals:
                seed_global_generators(seed)
        sources = {name: getattr(self._inner, name, None) for name in SPACE_NAMES}
        before = {name: generators_within(source) for name, source in sources.items()}
        yield
        # An env may seed its own spaces, so that the agent's random actions repeat too.
        for name, source in sources.items():
            if any(old is not new for old, new in zip(before[name], generators_within(source))):
                mirror(self, name, source, self._convert_space(source))

    def render(self) -> Any:
        """Give what ``render_mode`` calls for."""
        is_list = (self._render_mode or "").endswith("_list") and self._draws_each_step()
        return self._take_frames() if is_list else super().render()

    def _draws_each_step(self) -> bool:
        mode = self._render_mode
        if mode is None or not (mode == "human" or mode.endswith("_list")):
            return False
        return mode != self._env_renderer.own_mode or not self._env_renderer.draws_by_itself

    def _draw_event(self, *, first: bool) -> None:
        mode = str(self._render_mode)
        frame = as_modern_frame(self._env_renderer.draw(mode.removesuffix("_list")))
        if mode != "human":
            self._keep_frame(frame, first=first)

    def close(self) -> None:
        """Close the env, and any window opened for it."""
        close_viewer(self._layers)
        super().close()

    @property
    def np_random(self) -> Any:
        """The env's own generator, or the adapter's if it has none.

        A ``RandomState`` comes with a ``Generator``'s methods too, which today's wrappers call.
        """
        generator = getattr(self._generator_owner(), "np_random", None)
        if isinstance(generator, np.random.RandomState):
            return RandomStateAndGenerator(generator)
        return super().np_random if generator is None else generator

    @np_random.setter
    def np_random(self, generator: Any) -> None:
        if (owner := self._generator_owner()) is None:
            self._np_random = generator
        else:
            is_ours = isinstance(generator, RandomStateAndGenerator)
            owner.np_random = generator.random_state if is_ours else generator

    def _generator_owner(self) -> Any:
        # From the inside out: gym 0.22's wrappers each have a generator that nothing uses.
        return owner_of(self._layers[::-1], "np_random")

    @property
    def reward_range(self) -> Any:
        """The env's own range of rewards."""
        return getattr(self._inner, "reward_range", (-float("inf"), float("inf")))

    @reward_range.setter
    def reward_range(self, bounds: Any) -> None:
        self._inner.reward_range = bounds

    if not hasattr(gymnasium.Env, "set_wrapper_attr"):  # Gymnasium 0.29

        def set_wrapper_attr(self, name: str, value: Any) -> None:  # type: ignore[override]
            """Set an attribute on the layer that owns it."""
            setattr(self, name, value)

    def _convert_space(self, space: Any) -> Any:
        converted = to_gymnasium(space)
        if space is getattr(self._inner, "action_space", None):
            self._int_actions = converted is not space and wants_python_ints(space)
        return converted

    def _warn_of_reset_style(self) -> None:
        style = self._reset_style
        gives_info, style.gives_info = style.gives_info, None  # Until the warning has not raised.
        if any("return_info" in method.parameters for method in style.methods):
            self._warn_of(catalogue.RETURN_INFO, style.methods)
        elif not gives_info:
            self._warn_of(catalogue.BARE_RESET, style.methods)
        style.gives_info = gives_info


def _skip_gyms_broken_check(layers: list[Any]) -> None:
    """Real gym 0.25 and 0.26 check an env's first step with np.bool8, which NumPy 2 lacks."""
    checker = getattr(sys.modules.get("gym.wrappers.env_checker"), "PassiveEnvChecker", None)
    if checker is not None and checker.__module__.startswith("gym.") and "bool8" not in dir(np):
        for layer in layers:
            if isinstance(layer, checker):
                layer.checked_step = True
