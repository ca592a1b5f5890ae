"""Take frames from a vector env, below its resets; and choose the camera for an env."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from ..adapters.kinds import kind_of_env
from ..adapters.layers import is_env
from ..adapters.rendering import NoFrameError
from ..adapters.vectors.drawing import VectorDrawer, joined
from ..adapters.vectors.stack import can_be_intercepted, intercepting, vector_layers
from ..errors import CompatValueError
from ..vector.group import Group
from .camera import Camera


def camera_of(env: Any, *, tiled: bool = True) -> Camera:
    """Set up the camera for an env of any kind, or for anything else that draws."""
    is_vector = is_env(env) and kind_of_env(env, "A recorder") == "vector"
    return VectorCamera(env, tiled) if is_vector else Camera(env)


class VectorCamera(Camera):
    """Films every game within a vector env: as one picture if ``tiled``, or else each alone."""

    def __init__(self, env: Any, tiled: bool) -> None:
        self._games = VectorDrawer(env)
        super().__init__(env, self._games)
        self._tiled = tiled
        base, self._is_in_process = vector_layers(env)[-1], can_be_intercepted(self._games.games)
        self._workers = base if isinstance(base, Group) and not self._is_in_process else None
        self._wants_last_frames = False
        self._stills: dict[Any, Any] | None = None
        self._last_frames: dict[int, Any] = {}

    @property
    def why_not(self) -> str:
        """Why there is no mode to film in, with the line to change."""
        return self._games.why_blind if self._games.is_blind else super().why_not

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
                f"{self._name} draws one picture for all its envs. Leave out tiled=False."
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
