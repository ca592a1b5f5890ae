"""gym's PixelObservationWrapper."""

from __future__ import annotations

import copy
from collections import OrderedDict
from typing import Any

import numpy as np
from gymnasium import spaces as standard

from ..core import ObservationWrapper, PerRelease, Wrapper
from ..errors import CompatAttributeError, CompatTypeError
from ..spaces import Box, Dict
from .guards import require

STATE_KEY = "state"


class PixelObservationWrapper(ObservationWrapper):
    """Gives dict observations with a rendered frame under each of ``pixel_keys``.

    Unless ``pixels_only``, the env's own observation is there too: its entries, or under "state".
    ``render_kwargs`` maps a pixel key to the arguments of its ``render`` call.
    """

    def __init__(
        self,
        env: Any,
        pixels_only: bool = True,
        render_kwargs: dict[str, dict[str, Any]] | None = None,
        pixel_keys: Any = ("pixels",),
    ) -> None:
        super().__init__(env, new_step_api=True)
        self._env, self._pixels_only, self._pixel_keys = env, pixels_only, pixel_keys
        self._observation_is_dict = isinstance(env.observation_space, standard.Dict)
        self._render_kwargs = {key: self._arguments_for(key, render_kwargs) for key in pixel_keys}
        if self._gym_release.pixel_wrapper_keeps_history:
            self.render_history: list[Any] = []
        self.observation_space = self._space_without_pixels()
        if self._gym_release.pixel_wrapper_resets:
            stray = [key for key in render_kwargs or () if key not in pixel_keys]
            require(not stray, f"render_kwargs has the keys {stray}. Add them to pixel_keys.")
            env.reset()
        for key in pixel_keys:
            self.observation_space.spaces[key] = _space_of(self._pixels(key))

    def _arguments_for(self, key: str, render_kwargs: Any) -> dict[str, Any]:
        given = (render_kwargs or {}).get(key)
        if not self._gym_release.envs_have_render_mode:
            require(
                (given or {}).get("mode", "rgb_array") == "rgb_array",
                f'render_kwargs[{key!r}] names a mode other than "rgb_array". Leave it out.',
            )
            return {**(given or {}), "mode": "rgb_array"}
        if self.env.render_mode:
            return dict(given or {})
        if not self._gym_release.render_mode_per_call:
            raise CompatAttributeError(
                'The env has no render_mode, so no pixels. Make it with render_mode="rgb_array".'
            )
        if given is None and self._gym_release.pixel_wrapper_has_fallback_mode:
            return {"mode": "rgb_array"}
        return dict(given or {})

    def _space_without_pixels(self) -> Any:
        space = self.env.observation_space
        require(
            isinstance(space, (standard.Box, standard.Dict)),
            f"PixelObservationWrapper needs a Box or Dict of observations, and has {space!r}. "
            "Put FlattenObservation within it.",
        )
        if self._pixels_only:
            return Dict()
        space = copy.deepcopy(space) if self._observation_is_dict else Dict({STATE_KEY: space})
        taken = [key for key in self._pixel_keys if key in space.spaces]
        require(
            not taken, f"The observation already has the keys {taken}. Choose other pixel_keys."
        )
        return space

    def observation(self, observation: Any) -> Any:
        """Render, and give the frames with what is kept of the observation."""
        if self._pixels_only:
            entries: Any = OrderedDict()
        elif self._observation_is_dict:
            entries = type(observation)(observation)
        else:
            entries = OrderedDict({STATE_KEY: observation})
        entries.update((key, self._pixels(key)) for key in self._pixel_keys)
        return entries

    def _pixels(self, key: str) -> Any:
        rendered = self.env.render(**self._render_kwargs[key])
        if self._gym_release.pixel_wrapper_keeps_history and isinstance(rendered, list):
            self.render_history.extend(rendered)
        return rendered

    def _render_with_history(self, *args: Any, **kwargs: Any) -> Any:
        """Give back the frames that observations took out of the env's list."""
        rendered = self.env.render(*args, **kwargs)
        if isinstance(rendered, list):
            rendered, self.render_history = self.render_history + rendered, []
        return rendered

    render: Any = PerRelease(
        vars(Wrapper)["render"], pixel_wrapper_keeps_history=_render_with_history
    )


def _space_of(rendered: Any) -> Box:
    frame = rendered[-1] if isinstance(rendered, list) and rendered else rendered
    kind = getattr(getattr(frame, "dtype", None), "kind", None)
    if kind not in ("i", "u", "f"):
        raise CompatTypeError(
            f"The env's render() gave an object of type {type(frame).__name__}, not pixels. "
            'Have it return an array of numbers in the mode "rgb_array".'
        )
    low, high = (-np.inf, np.inf) if kind == "f" else (0, 255)
    return Box(low, high, frame.shape, frame.dtype)
