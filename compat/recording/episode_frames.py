"""``EpisodeFrames``: each episode's frames, in memory."""

from __future__ import annotations

from typing import Any

from ..errors import CompatValueError
from .camera import Camera
from .events import RecordingWrapper, autoreset_layer


class EpisodeFrames(RecordingWrapper):
    """Keeps each episode's frames in ``episodes``: one for the reset and one for each step.

    An episode appears at its first step, so a reset with no steps leaves nothing. Put this under
    a vector env, to see the last frame before each reset. Given a stack with an autoreset wrapper,
    it goes under that by itself.

    Args:
        env: An env of any era. Its results are handed on in the same shape.
        max_episodes: How many of the latest episodes to keep, or None for all.

    Raises:
        CompatError: The env cannot be filmed.
    """

    _UNSHARED = {"_camera": None}  # noqa: RUF012

    def __init__(self, env: Any, max_episodes: int | None = 100) -> None:
        super().__init__(env)
        if max_episodes is not None and not (isinstance(max_episodes, int) and max_episodes > 0):
            raise CompatValueError(
                f"EpisodeFrames cannot keep {max_episodes!r} episodes. Give one or more, or None."
            )
        self._camera: Camera | None = Camera(env).required()
        self._max_episodes = max_episodes
        self._current: list[Any] = []
        self._is_listed = False
        self.episodes: list[list[Any]] = []
        self._below = None
        if (layer := autoreset_layer(env)) is not None:
            self._below = layer.env = EpisodeFrames(layer.env, max_episodes)
            self.episodes = self._below.episodes

    def _after_reset(self, observation: Any) -> None:
        if self._below is None:
            self._current, self._is_listed = [], False
            self._keep_frame()

    def _after_step(self, observation: Any, reward: Any, done: bool, info: Any) -> None:
        if self._below is not None:
            return
        if not self._is_listed:
            self.episodes.append(self._current)
            self._is_listed = True
            if self._max_episodes is not None:
                del self.episodes[: -self._max_episodes]
        self._keep_frame()
        if done:
            self._current, self._is_listed = [], False

    def _keep_frame(self) -> None:
        self._camera = self._camera or Camera(self.env)
        if (frame := self._camera.still()) is not None:
            self._current.append(frame)
