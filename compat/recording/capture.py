"""Take frames from an env of any kind and release; in a vector env, from below its resets."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from ..adapters.vector import VectorRenderer, can_be_intercepted, joined, vector_layers
from ..conventions.metadata import relies_on_old_keys, with_new_keys
from ..conventions.render import EnvRenderer, NoFrameError, as_modern_frame
from ..conventions.signatures import legacy_definition
from ..conventions.stack import intercepting, is_env, is_ours, kind_of_env, layers_of, name_of
from ..deprecations import calls_for_modern_code, catalogue, warn
from ..errors import CompatValueError
from ..vector.group import Group
from .video.frames import warn_of_skipping

_OUTPUT_RATE = "video.output_frames_per_second"


@calls_for_modern_code
class FrameCapture:
    """Records in "rgb_array", or else in "ansi". ``mode`` is None if the env declares neither."""

    def __init__(self, env: Any, renderer: VectorRenderer | None = None) -> None:
        self._name = name_of(env)
        self._env_renderer = renderer or EnvRenderer(layers_of(env))
        self._has_drawn = self.is_paused = False
        metadata = self._env_renderer.metadata
        settings = with_new_keys(metadata)
        modes = [*settings["render_modes"], self._env_renderer.own_mode]
        self.mode = next((mode for mode in ("rgb_array", "ansi") if mode in modes), None)
        self.fps = settings.get("render_fps") or 30
        self.output_fps = settings.get(_OUTPUT_RATE) or self.fps
        self.may_skip = bool(settings.get("semantics.async"))

        definition = legacy_definition(self._env_renderer.methods)
        if relies_on_old_keys(metadata) and not is_ours(layers_of(env)[-1]):
            warn(catalogue.DOTTED_METADATA, f"The env is {self._name}.", at=definition)
        if _OUTPUT_RATE in settings:
            warn(catalogue.OUTPUT_FRAME_RATE, f"The env is {self._name}.", at=definition)
        if self.mode is not None:
            self._env_renderer.check_can_switch_to(self.mode)

    @property
    def why_not(self) -> str:
        """Why there is no mode to record in, with the line to change."""
        return (
            f"{self._name} declares the render modes {self._env_renderer.modes()}. Add "
            "'rgb_array' to its metadata['render_modes'], and have its render() return an image "
            "in that mode."
        )

    def required(self) -> FrameCapture:
        """Refuse an env that cannot be recorded."""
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

    def capture(self) -> Any:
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
        frame = self.capture()
        if frame is None and not self.may_skip:
            warn_of_skipping(frame)
        return copy.deepcopy(frame)

    def _draw(self) -> Any:
        return self._env_renderer.draw(str(self.mode))


def frame_capture_of(env: Any, *, tiled: bool = True) -> FrameCapture:
    """Set up the capture for an env of any kind, or for anything else that draws."""
    is_vector = is_env(env) and kind_of_env(env, "A recorder") == "vector"
    return VectorFrameCapture(env, tiled) if is_vector else FrameCapture(env)


@calls_for_modern_code
class VectorFrameCapture(FrameCapture):
    """Records every game within a vector env: as one picture if ``tiled``, or else each alone."""

    def __init__(self, env: Any, tiled: bool) -> None:
        self._games = VectorRenderer(env)
        super().__init__(env, self._games)
        self._tiled = tiled
        base, self._is_in_process = vector_layers(env)[-1], can_be_intercepted(self._games.games)
        self._workers = base if isinstance(base, Group) and not self._is_in_process else None
        self._wants_last_frames = False
        self._stills: dict[Any, Any] | None = None
        self._last_frames: dict[int, Any] = {}

    @property
    def why_not(self) -> str:
        """Why there is no mode to record in, with the line to change."""
        return self._games.why_it_cannot_render if self._games.cannot_render else super().why_not

    @property
    def sees_last_frames(self) -> bool:
        """Whether a game can be drawn between its last step and a reset within that step."""
        return self._is_in_process or self._workers is not None

    def before_step(self) -> None:
        """Tell workers of ours to draw before they reset, while they can still be reached."""
        if self._workers is not None:
            self._workers._keep_last_frames(self.mode)

    @contextmanager
    def one_moment(self, *, before_resets: bool = False) -> Iterator[None]:
        """Draw each game at most once in the block: just before any reset, if asked to."""
        self._stills, self._wants_last_frames = {}, before_resets
        try:
            with ExitStack() as stack:
                if before_resets and self._is_in_process and self.mode is not None:
                    for index, game in enumerate(self._games.games):
                        around = partial(self._draw_and_reset, index)
                        stack.enter_context(intercepting(game.env, "reset", around))
                yield
        finally:
            self._stills, self._last_frames, self._wants_last_frames = None, {}, False

    def still(self, game: int = 0) -> Any:
        """Give a frame to keep. Games that are shown in one picture share it."""
        if self.is_paused:
            return None
        stills = {} if self._stills is None else self._stills
        if not stills:
            stills.update({None: super().still()} if self._tiled else self._one_for_each())
        return stills[None if self._tiled else game]

    def _one_for_each(self) -> dict[Any, Any]:
        frames = copy.deepcopy(self._frames())
        if len(frames) != len(self._games.games):
            raise CompatValueError(
                f"{self._name} renders one picture for all its envs. Leave out tiled=False."
            )
        return dict(enumerate(frames))

    def _draw(self) -> Any:
        return joined(self._frames())

    def _frames(self) -> list[Any]:
        mode, last = str(self.mode), self._last_frames
        if self._workers is not None and self._wants_last_frames:
            kept = self._workers._keep_last_frames(None)
            now = self._games.frames(mode)
            return [frame if old is None else old for old, frame in zip(kept, now)]
        if not last:
            return self._games.frames(mode)
        every = range(len(self._games.games))
        return [last[n] if n in last else self._games.frame_of(n, mode) for n in every]

    def _draw_and_reset(self, index: int, reset: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            frame = self._games.frame_of(index, str(self.mode))
        except NoFrameError:
            frame = None
        self._last_frames[index] = copy.deepcopy(frame)
        return reset(*args, **kwargs)
