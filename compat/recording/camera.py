"""Take frames from an env of any era."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..adapters.layers import is_ours, layers_of, name_of
from ..adapters.metadata import relies_on_old_keys, with_new_keys
from ..adapters.methods import legacy_definition
from ..adapters.rendering import Drawer, NoFrameError, as_modern_frame
from ..adapters.vectors.drawing import VectorDrawer
from ..deprecations import catalogue, warn
from ..errors import CompatValueError
from .frames import warn_of_skipping

_SPEAKS_FOR_MODERN_CALLERS = True  # Read by deprecations.emit.
_OUTPUT_RATE = "video.output_frames_per_second"


class Camera:
    """Films in "rgb_array", or else in "ansi". ``mode`` is None if the env declares neither."""

    def __init__(self, env: Any, drawer: VectorDrawer | None = None) -> None:
        self._name = name_of(env)
        self._drawer = drawer or Drawer(layers_of(env))
        self._has_drawn = self.is_paused = False
        metadata = self._drawer.metadata
        settings = with_new_keys(metadata)
        modes = [*settings["render_modes"], self._drawer.own_mode]
        self.mode = next((mode for mode in ("rgb_array", "ansi") if mode in modes), None)
        self.fps = settings.get("render_fps") or 30
        self.output_fps = settings.get(_OUTPUT_RATE) or self.fps
        self.may_skip = bool(settings.get("semantics.async"))

        definition = legacy_definition(self._drawer.methods)
        if relies_on_old_keys(metadata) and not is_ours(layers_of(env)[-1]):
            warn(catalogue.DOTTED_METADATA, f"It is {self._name}.", at=definition)
        if _OUTPUT_RATE in settings:
            warn(catalogue.OUTPUT_FRAME_RATE, f"It is {self._name}.", at=definition)
        if self.mode is not None:
            self._drawer.check_can_switch_to(self.mode)

    @property
    def why_not(self) -> str:
        """Why there is no mode to film in, with the line to change."""
        return (
            f"{self._name} declares the render modes {self._drawer.modes()}. Add 'rgb_array' to "
            "its metadata['render_modes'], and have its render() return an image in that mode."
        )

    def required(self) -> Camera:
        """Refuse an env that cannot be filmed."""
        if self.mode is None:
            raise CompatValueError(f"There is nothing to record: {self.why_not}")
        return self

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Take no frame within the block, and miss none."""
        before, self.is_paused, self.may_skip = self.may_skip, True, True
        try:
            yield
        finally:
            self.is_paused, self.may_skip = False, before

    def shoot(self) -> Any:
        """Give the env's frame as it is now, which may be None."""
        if self.is_paused:
            return None
        try:
            frame = self._draw()
        except NoFrameError:
            if not self._has_drawn:  # No frame will ever come.
                raise
            return None
        self._has_drawn = True
        if isinstance(frame, list) and frame and getattr(frame[-1], "ndim", 0) == 3:
            frame = frame[-1]  # gym 0.25's frames since the last call.
        return as_modern_frame(frame)

    def still(self, game: int = 0) -> Any:
        """Give a frame to keep, or warn and give None. The env may draw into one buffer."""
        frame = self.shoot()
        if frame is None and not self.may_skip:
            warn_of_skipping(frame)
        return copy.deepcopy(frame)

    def _draw(self) -> Any:
        return self._drawer.draw(str(self.mode))
