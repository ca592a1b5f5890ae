"""An old env whose simulation is a modern one's."""

from __future__ import annotations

import importlib
from functools import cache
from typing import TYPE_CHECKING, Any

import gymnasium

from ...adapters.layers import defines
from ...deprecations import catalogue, warn
from ...errors import MissingExtraError
from ...spaces import to_gym
from ...spaces.streams import for_gymnasium
from ..base import DrawnEnv


@cache
def modern_class(path: str, install: str) -> Any:
    """Import the class at ``module:name``, or say how to install it."""
    module, _, name = path.partition(":")
    try:
        return getattr(importlib.import_module(module), name)
    except (ImportError, gymnasium.error.DependencyNotInstalled) as error:
        raise MissingExtraError(
            f"This env runs on {module}, which could not be imported. "
            f"Install it with: pip install '{install}'"
        ) from error


class BorrowedEnv(DrawnEnv):
    """Its public attributes, such as ``ale``, ``world`` or ``data``, are the modern env's."""

    _modern: Any = None
    _lent_generator: Any = None

    def _borrow(self, modern: Any, render_mode: str | None, substitution: str) -> None:
        """Take over a modern env that was made in the mode "rgb_array"."""
        warn(catalogue.ENV_SUBSTITUTED, substitution)
        self.observation_space = to_gym(modern.observation_space, self._gym_release)
        self.action_space = to_gym(modern.action_space, self._gym_release)
        modes, fps = ["human", "rgb_array"], modern.metadata.get("render_fps", 30)
        if self._gym_release.render_mode_gives_lists:
            modes.append("single_rgb_array")
        if self._gym_release.dotted_metadata_keys:
            self.metadata = {"render.modes": modes, "video.frames_per_second": fps}
        else:
            self.metadata = {"render_modes": modes, "render_fps": fps}
        self._adopt_render_mode(render_mode)
        self._modern = modern
        self._seed_on_construction()

    def _lend_generator(self) -> None:
        if self.np_random is not self._lent_generator:
            self._lent_generator = self.np_random
            self._modern.np_random = for_gymnasium(self._lent_generator)

    def _begin_episode(self, options: Any) -> Any:
        self._lend_generator()
        observation, self._last_reset_info = self._modern.reset(options=options)
        return self._old_observation(observation)

    def _reset_info(self) -> Any:
        return self._last_reset_info

    def step(self, action: Any) -> Any:
        """Step the modern env."""
        self._lend_generator()
        observation, reward, terminated, truncated, info = self._modern.step(
            self._new_action(action)
        )
        observation, info = self._old_observation(observation), self._old_info(info)
        if not self._gym_release.envs_step_in_five_values:
            return observation, reward, terminated or truncated, info
        self._after_change()
        return observation, reward, terminated, truncated, info

    def _new_action(self, action: Any) -> Any:
        return action

    def _old_observation(self, observation: Any) -> Any:
        return observation

    def _old_info(self, info: dict[str, Any]) -> dict[str, Any]:
        return info

    def _frame_in(self, mode: str) -> Any:
        if mode not in ("human", "rgb_array"):
            raise self._unknown_mode(mode)
        return self._present(self._modern.render(), mode)

    def close(self) -> None:
        """Close the modern env, and any window."""
        super().close()
        self._modern.close()

    def __getstate__(self) -> dict[str, Any]:
        # As in gym, a copy's simulation starts afresh: the modern env pickles only its arguments.
        return {**vars(self), "_lent_generator": None, "_own_window": None}

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name.startswith("__") or self._modern is None or defines(self, name):
                return object.__getattribute__(self, name)
            return getattr(self._modern, name)

        def __setattr__(self, name, value):
            is_theirs = not defines(self, name) and self._modern and hasattr(self._modern, name)
            object.__setattr__(self._modern if is_theirs else self, name, value)
