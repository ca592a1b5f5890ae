"""``record``: videos and statistics in one call."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from ..conventions.events import Step, check_frame_per
from .capture import FrameCapture, frame_capture_of
from .events import autoreset_layer
from .monitor import Monitor
from .video.writer import check_format

if TYPE_CHECKING:
    from ..protocols import AnyEnv, FramePer, StrPath, VideoFormat


_Env = TypeVar("_Env", bound="AnyEnv")


def record(
    env: _Env,
    folder: StrPath,
    *,
    episode_trigger: Callable[[int], Any] | bool | None = None,
    fps: float | None = None,
    format: VideoFormat = "mp4",
    lossless: bool = False,
    frame_per: FramePer = "turn",
) -> _Env:
    """Wrap an env so that it records statistics of every episode, and videos of some.

    The folder is a Monitor's, which ``load_results`` reads; earlier runs in it are kept.
    Results are handed on in the same shape, and the wrapper is accepted where ``env`` was.
    A vector env's videos show all its envs as tiles, and follow the first one's episodes.

    Args:
        env: A single, vector, AEC or parallel env of any release. It need not have been made with a
            ``render_mode``, unless it runs in a worker.
        folder: Where to write. It is made if need be.
        episode_trigger: Given an episode's index, says whether to record it. True records all,
            False none, and None episodes 0, 1, 8, 27 and so on.
        fps: Frames a second, in place of the env's own rate.
        format: "mp4", "mkv" or "gif".
        lossless: As for ``VideoWriter``.
        frame_per: In an AEC env, "turn", or "cycle" for a frame once every agent has moved.

    Raises:
        CompatError: The env cannot be recorded, and ``episode_trigger`` is not False.

    Examples:
        >>> with compat.record(compat.make("CartPole-v1"), "videos") as env:
        ...     observation, info = env.reset(seed=0)
        ...     while not env.step(0)[2]:
        ...         pass
        >>> len(compat.load_results("videos")["videos"])
        1
    """
    trigger = every_episode if episode_trigger is True else episode_trigger
    layer = autoreset_layer(env)
    inner = env if layer is None else layer.env
    recorder = Record(inner, folder, trigger, fps, format, lossless, frame_per)
    if layer is None:
        return recorder  # type: ignore[return-value]
    layer.env = recorder
    return env


def every_episode(episode_id: int) -> bool:
    """Pick every episode."""
    return True


class Record(Monitor):
    """A Monitor that allows any reset, finishes a video with its episode and skips empty ones."""

    _TAKES_ANY_KIND = True

    def __init__(
        self,
        env: Any,
        folder: Any,
        trigger: Any,
        fps: float | None,
        format: str,
        lossless: bool,
        frame_per: str = "turn",
    ) -> None:
        self._frame_per = check_frame_per(frame_per)
        self._extension, self._fps, self._lossless = f".{format}", fps, lossless
        check_format(self._extension, 30 if fps is None else fps, lossless)
        super().__init__(env, folder, trigger, resume=True)

    def _joins_episodes(self) -> bool:
        return True

    def _set_up_capture(self) -> FrameCapture:
        frame_capture_of(self.env).required()
        return super()._set_up_capture()

    def _on_step(self, game: int, step: Step) -> None:
        if game == 0:
            self.stats_recorder.totals = step.totals
            super()._on_step(game, step)
        elif self.enabled and step.done and step.totals is not None:
            self.stats_recorder.save_another(step.totals)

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
