"""``EpisodeFrames``: each episode's frames, in memory."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..conventions.events import Step, check_frame_per
from ..errors import CompatValueError
from .capture import FrameCapture, frame_capture_of
from .events import RecordingWrapper, autoreset_layer

if TYPE_CHECKING:
    from ..protocols import AnyEnv, FramePer


class EpisodeFrames(RecordingWrapper):
    """Keeps each episode's frames in ``episodes``: one for the reset and one for each step.

    An episode appears at its first step, so a reset with no steps leaves nothing. Frames are taken
    beneath an autoreset wrapper, and beneath the resets of a vector env whose envs are in this
    process. Each of those envs has its own episodes.

    Args:
        env: A single, vector, AEC or parallel env of any release. Its results are not changed.
        max_episodes: How many of the latest episodes to keep, or None for all.
        frame_per: In an AEC env, "turn", or "cycle" for a frame once every agent has moved.
        tiled: In a vector env, whether a frame shows all its envs, or only the episode's own.

    Raises:
        CompatError: The env cannot be recorded.

    Examples:
        >>> env = compat.EpisodeFrames(compat.make("CartPole-v1"))
        >>> first, second = env.reset(seed=0), env.step(0)
        >>> len(env.episodes[0])
        2
    """

    _UNSHARED = {"_camera": None}  # noqa: RUF012

    def __init__(
        self,
        env: AnyEnv,
        max_episodes: int | None = 100,
        *,
        frame_per: FramePer = "turn",
        tiled: bool = True,
    ) -> None:
        self._frame_per, self._tiled = check_frame_per(frame_per), tiled
        super().__init__(env)
        if max_episodes is not None and not (isinstance(max_episodes, int) and max_episodes > 0):
            raise CompatValueError(
                f"EpisodeFrames cannot keep {max_episodes!r} episodes. Give one or more, or None."
            )
        self._camera: FrameCapture | None = frame_capture_of(env, tiled=tiled).required()
        self._max_episodes = max_episodes
        self._unlisted: dict[int, list[Any]] = {}  # By game, until the first step.
        self._listed: dict[int, list[Any]] = {}
        self.episodes: list[list[Any]] = []
        self._below = None
        if (layer := autoreset_layer(env)) is not None:
            self._below = layer.env = EpisodeFrames(layer.env, max_episodes)
            self.episodes = self._below.episodes

    def _on_begin(self, game: int, observation: Any) -> None:
        if self._below is None:
            self._listed.pop(game, None)
            self._unlisted[game] = self._frame_of(game)

    def _on_step(self, game: int, step: Step) -> None:
        if self._below is not None:
            return
        if game not in self._listed:
            self._listed[game] = self._unlisted.pop(game, [])
            self.episodes.append(self._listed[game])
            if self._max_episodes is not None:
                del self.episodes[: -self._max_episodes]
        self._listed[game] += self._frame_of(game)
        if step.done:
            del self._listed[game]

    def _frame_of(self, game: int) -> list[Any]:
        frame = self._active_capture().still(game)
        return [] if frame is None else [frame]

    def _active_capture(self) -> FrameCapture:
        self._camera = self._camera or frame_capture_of(self.env, tiled=self._tiled)
        return self._camera
