"""Draw the envs within a vector env, past wrappers that hide or fix their render mode."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...conventions.metadata import metadata_of, with_new_keys
from ...conventions.render import EnvRenderer, NoFrameError, as_modern_frame
from ...conventions.signatures import Method
from ...conventions.stack import is_ours, layers_of, name_of, owner_of, stored
from ...deprecations import calls_for_modern_code
from ...display import Window
from ...display.tiling import tile_images
from ...errors import CompatValueError
from .stack import games_in, vector_layers


@calls_for_modern_code
class VectorRenderer:
    """A ``EnvRenderer`` for a vector env, whose picture is its envs' frames, tiled."""

    def __init__(self, env: Any) -> None:
        self._base = base = vector_layers(env)[-1]
        self._name = name_of(base)
        self.games = games_in(env)
        self._renderers = [
            EnvRenderer(layers_of(one.env)) for one in self.games if one.env is not None
        ]
        self.methods: list[Method] = self._renderers[0].methods if self._renderers else []
        self._window = Window(self._name)

    @property
    def metadata(self) -> Mapping[str, Any]:
        """The metadata of the envs within."""
        if self._renderers:
            return self._renderers[0].metadata
        own = metadata_of(self._base)
        has_all = with_new_keys(own).get("render_fps") or not self._has("get_attr")
        found: Mapping[str, Any] = own if has_all else self._base.get_attr("metadata")[0]
        return found

    @property
    def own_mode(self) -> str | None:
        """The mode that the envs were made with, if they follow one."""
        if self._renderers:
            return self._renderers[0].own_mode
        if self._has("call") and not self._has("seed"):
            mode = self._base.get_attr("render_mode")[0]
        else:
            mode = stored(self._base, "render_mode")
        return mode if isinstance(mode, str) else None

    @property
    def takes_mode(self) -> bool:
        """Whether the envs are told their mode at each call."""
        return self._renderers[0].takes_mode if self._renderers else self._is_told_mode

    @property
    def cannot_render(self) -> bool:
        """Whether there is no way at all to have the envs draw."""
        if self._renderers or self._has("call") or self._has("get_images"):
            return False
        return not EnvRenderer([self._base]).can_render

    @property
    def why_it_cannot_render(self) -> str:
        """What to tell the user then."""
        return (
            f"{self._name} cannot render, and the envs within it are out of reach. Record each env "
            "within the function that makes it, or keep the envs in this process."
        )

    def modes(self) -> list[str]:
        """List the modes that the envs declare."""
        modes: list[str] = with_new_keys(self.metadata)["render_modes"]
        return modes

    def check(self, mode: Any) -> None:
        """Refuse a mode that the envs cannot render."""
        if self._renderers:
            self._renderers[0].check(mode)
        elif self.cannot_render:
            raise CompatValueError(self.why_it_cannot_render)
        elif mode not in (declared := self.modes()) and mode not in ("human", self.own_mode):
            raise CompatValueError(
                f"{self._name} has no render mode {mode!r}. Choose one of {declared}."
            )

    def check_can_switch_to(self, mode: str) -> None:
        """Refuse envs that are fixed in another mode, as far as that shows without drawing."""
        for renderer in self._renderers:
            renderer.check_can_switch_to(mode)
        if self._renderers or self._is_told_mode:
            return
        if self._has("call") or self._has("get_images"):
            # Workers' envs cannot be set to another mode: trying that would end the worker.
            is_fixed = self._has("call") or stored(self._base, "render_mode", mode) != mode
            if is_fixed and self.own_mode != mode:
                raise self._no_frame(mode)
        elif self.cannot_render:
            raise CompatValueError(self.why_it_cannot_render)

    def frame_of(self, index: int, mode: str) -> Any:
        """Draw one of the games, which must be in this process."""
        return _latest(self._renderers[index].draw(mode))

    def frames(self, mode: str) -> list[Any]:
        """Give each game's frame. A vector env that draws by itself may give one for all."""
        base = self._base
        if self._renderers:
            return [self.frame_of(index, mode) for index in range(len(self._renderers))]
        if mode == "rgb_array" and self._has("get_images"):
            frames = base.get_images()
        elif self._has("call"):
            frames = base.call("render", **({"mode": mode} if self._is_told_mode else {}))
        else:
            try:
                frames = EnvRenderer([base]).draw(mode)
            except NoFrameError:
                frames = None
        frames = [frames] if frames is None or _is_one_frame(frames) else list(map(_latest, frames))
        if not frames or any(frame is None for frame in frames):
            raise self._no_frame(mode)
        return frames

    def draw(self, mode: str) -> Any:
        """Give the frames as one, or show them in a window."""
        if mode != "human":
            return joined(self.frames(mode))
        if self.own_mode != "human" and "rgb_array" in self.modes():
            fps = with_new_keys(self.metadata).get("render_fps")
            self.check_can_switch_to("rgb_array")
            return self._window.show(self.draw("rgb_array"), fps)
        if self._renderers:
            self.frames(mode)
        elif self._has("call"):
            self._base.call("render")
        else:
            self._base.render()
        return None

    def close(self) -> None:
        """Shut the window that "human" frames were shown in."""
        self._window.close()

    @property
    def _is_told_mode(self) -> bool:
        """Whether the workers' envs take a mode at each call, as they did while gym had seed()."""
        return self._has("seed") and (self._has("call") or is_ours(self._base))

    def _has(self, name: str) -> bool:
        return owner_of([self._base], name) is not None and hasattr(self._base, name)

    def _no_frame(self, mode: str) -> NoFrameError:
        return NoFrameError(
            f"The envs within {self._name} are out of reach, and do not render in the mode "
            f"{mode!r}. Make each with render_mode={mode!r}."
        )


def joined(frames: list[Any]) -> Any:
    """Tile pictures, and put texts one below another. With a frame missing, there is none."""
    if any(frame is None for frame in frames):
        return None
    if all(isinstance(frame, str) for frame in frames):
        return "\n".join(frames)
    return tile_images(np.atleast_3d(frame) for frame in frames)


def _is_one_frame(drawn: Any) -> bool:
    return isinstance(drawn, str) or (isinstance(drawn, np.ndarray) and drawn.ndim <= 3)


def _latest(frame: Any) -> Any:
    """Give the last of gym 0.25's frames since the call before."""
    is_list = isinstance(frame, list) and frame and _is_one_frame(frame[-1])
    return as_modern_frame(frame[-1] if is_list else frame)
