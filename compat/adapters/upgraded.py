"""A single env of any era, as a ``gymnasium.Env``."""

from __future__ import annotations

import copy as copying
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from operator import index
from typing import Any

import gymnasium
import numpy as np

from ..deprecations import catalogue
from ..spaces import to_gymnasium
from ..spaces.streams import generators_within
from .actions import wants_python_ints, with_python_ints
from .global_random import seed_global_generators
from .layers import owner_of
from .metadata import metadata_of, relies_on_old_keys, with_new_keys
from .methods import methods_named
from .mirror import SPACE_NAMES, hand_down_seeds, mirror
from .rendering import as_modern_frame
from .seeds import checked_seed
from .specs import modern_spec
from .steps import Step, to_five_values
from .underscore import close_viewer, connect_underscore_methods
from .upgrading import Upgrading

_SPEAKS_FOR_MODERN_CALLERS = True  # Read by deprecations.emit.
_INT64, _copy_dict = np.int64, dict.copy  # Looked up once, for the sake of step.


class Upgraded(Upgrading, gymnasium.Env[Any, Any]):
    """What :func:`compat.upgrade` gives for a single env."""

    def __init__(self, env: Any, render_mode: str | None, copy: bool, seed_globals: bool) -> None:
        super().__init__(env)
        self._copy, self._seed_globals = bool(copy), bool(seed_globals)
        connect_underscore_methods(self._layers)
        _skip_gyms_broken_check(self._layers)
        self._mirror_spaces()
        self.metadata = with_new_keys(metadata_of(env))
        if relies_on_old_keys(metadata_of(env)):
            self._warn_of(catalogue.DOTTED_METADATA, self._drawer.methods)
        if render_mode is None and self._drawer.own_mode is not None:
            render_mode = self._drawer.own_mode.removeprefix("single_")
        self.render_mode = render_mode
        if render_mode is not None and render_mode not in self.metadata["render_modes"]:
            self.metadata["render_modes"].append(render_mode)
        self.spec = modern_spec(self._layers, render_mode, copy=copy, seed_globals=seed_globals)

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
        with self._watching_global_draws(), self._seeding(seed):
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

    @property
    def render_mode(self) -> str | None:
        """What ``render()`` gives."""
        return self._render_mode

    @render_mode.setter
    def render_mode(self, mode: str | None) -> None:
        if mode is not None:
            self._drawer.check(mode.removesuffix("_list") if isinstance(mode, str) else mode)
            if self._drawer.gives_lists:
                self._warn_of(catalogue.RENDER_LISTS, self._drawer.methods)
            elif self._drawer.takes_mode:
                self._warn_of(catalogue.RENDER_MODE_PER_CALL, self._drawer.methods)
        self._render_mode, self._careful = mode, True

    def render(self) -> Any:
        """Give what ``render_mode`` calls for."""
        mode, drawer = self._render_mode, self._drawer
        if mode is None:
            return self._render_with_no_mode()
        if mode.endswith("_list") and self._draws_each_step():
            return self._take_frames()
        frame = as_modern_frame(drawer.draw(mode))
        return None if mode == "human" else frame

    def _draws_each_step(self) -> bool:
        mode = self._render_mode
        if mode is None or not (mode == "human" or mode.endswith("_list")):
            return False
        return mode != self._drawer.own_mode or not self._drawer.draws_by_itself

    def _draw_event(self, *, first: bool) -> None:
        mode = str(self._render_mode)
        frame = as_modern_frame(self._drawer.draw(mode.removesuffix("_list")))
        if mode != "human":
            self._keep_frame(frame, first=first)

    def close(self) -> None:
        """Close the env, and any window opened for it."""
        close_viewer(self._layers)
        super().close()

    @property
    def np_random(self) -> Any:
        """The env's own generator, or the adapter's if it has none."""
        generator = getattr(self._generator_owner(), "np_random", None)
        return super().np_random if generator is None else generator

    @np_random.setter
    def np_random(self, generator: Any) -> None:
        if (owner := self._generator_owner()) is None:
            self._np_random = generator
        else:
            owner.np_random = generator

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

    def _serves(self, render_mode: str | None, copy: bool, seed_globals: bool) -> bool:
        """Say whether these arguments to ``upgrade`` ask for nothing new."""
        has_mode = render_mode in (None, self._render_mode)
        return has_mode and copy <= self._copy and seed_globals <= self._seed_globals

    def _with(self, render_mode: str | None, copy: bool, seed_globals: bool) -> Upgraded:
        """Adapt the same env again, adding these arguments to the earlier ones."""
        mode = self._render_mode if render_mode is None else render_mode
        return Upgraded(self._inner, mode, copy or self._copy, seed_globals or self._seed_globals)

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
