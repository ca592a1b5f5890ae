"""``record``: videos and statistics in one call."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .camera import Camera
from .events import autoreset_layer
from .monitor import Monitor
from .writer import check_format


def record(
    env: Any,
    folder: Any,
    *,
    episode_trigger: Callable[[int], Any] | bool | None = None,
    fps: float | None = None,
    format: str = "mp4",
    lossless: bool = False,
) -> Any:
    """Wrap an env so that it records statistics of every episode, and videos of some.

    The folder is a Monitor's, which :func:`load_results` reads; earlier runs in it are kept.
    Results are handed on in the same shape, and a Gymnasium env gives a ``gymnasium.Wrapper``.

    Args:
        env: An env of any era. It need not have been made with a ``render_mode``.
        folder: Where to write. It is made if need be.
        episode_trigger: Given an episode's index, says whether to film it. True films all, False
            none, and None episodes 0, 1, 8, 27 and so on.
        fps: Frames a second, in place of the env's own rate.
        format: "mp4", "mkv" or "gif".
        lossless: As for :class:`VideoWriter`.

    Raises:
        CompatError: The env cannot be filmed, and ``episode_trigger`` is not False.
    """
    trigger = every_episode if episode_trigger is True else episode_trigger
    layer = autoreset_layer(env)
    recorder = Record(env if layer is None else layer.env, folder, trigger, fps, format, lossless)
    if layer is None:
        return recorder
    layer.env = recorder
    return env


def every_episode(episode_id: int) -> bool:
    """Pick every episode."""
    return True


class Record(Monitor):
    """A Monitor that allows any reset, finishes a video with its episode and skips empty ones."""

    def __init__(
        self, env: Any, folder: Any, trigger: Any, fps: float | None, format: str, lossless: bool
    ) -> None:
        self._extension, self._fps, self._lossless = f".{format}", fps, lossless
        check_format(self._extension, 30 if fps is None else fps, lossless)
        super().__init__(env, folder, trigger, resume=True)

    def _set_up_camera(self) -> Camera:
        Camera(self.env).required()
        return super()._set_up_camera()

    def _before_reset(self) -> None:
        if self.enabled:
            self._drop_unfinished_episode()
        super()._before_reset()

    def _before_step(self, action: Any) -> None:
        pass

    def _after_step(self, observation: Any, reward: Any, done: bool, info: Any) -> Any:
        stats = self.stats_recorder
        if self.enabled and stats.steps is not None and not stats.done:
            super()._after_step(observation, reward, done, info)
            if stats.done:
                self._close_video_recorder()
        return done

    def _drop_unfinished_episode(self) -> None:
        """Leave it out of the statistics. Its video stays, unless it had no steps."""
        stats = self.stats_recorder
        if stats.steps is None or stats.done:
            return
        stats.done = True
        stats.episode_types.pop()
        if stats.steps == 0:
            self.episode_id -= 1
            if self.video_recorder is not None:
                self.video_recorder._discard()

    def _end(self) -> None:
        try:
            if self.enabled:
                self._drop_unfinished_episode()
        finally:
            super()._end()
