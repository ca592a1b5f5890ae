"""``Monitor``: gym's recorder of statistics and videos."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ..conventions.metadata import metadata_of
from ..deprecations import catalogue, warn
from ..errors import CompatFileExistsError, CompatTypeError, CompatValueError, MissingExtraError
from .capture import FrameCapture
from .events import RecordingWrapper, capped_cubic_video_schedule
from .files import made_folder
from .inline import newest_in, players_of
from .lifetime import at_end_of
from .monitor_files.folder import FILE_PREFIX, clear_monitor_files, detect_training_manifests
from .monitor_files.run import MonitorRun
from .video.encoding import import_av
from .video_recorder import VideoRecorder, capture_for

if TYPE_CHECKING:
    from ..protocols import AnyEnv, StrPath

_EPISODE_TYPES = {"training": "t", "evaluation": "e"}


def disable_videos(episode_id: int) -> bool:
    """Pick no episode."""
    return False


class Monitor(RecordingWrapper):
    """Records each episode's length and reward, and videos of some, in gym's files.

    Args:
        env: A single env of any release. Its results are handed on in the same shape.
        directory: Where to write. It is made if need be.
        video_callable: Given an episode's index, says whether to record it. None records episodes
            0, 1, 8, 27 and so on, and False records none.
        force: First delete the files of earlier monitors, but for those still running.
        resume: Add to the files of earlier monitors. Episodes still count from 0.
        write_upon_reset: Keep gym's statistics file fresh during the run.
            ``load_results`` sees every finished episode without that.
        uid: What to put in the files' names in place of the process id.
        mode: "training" or "evaluation".

    Raises:
        CompatError: The folder holds results, and neither ``force`` nor ``resume`` is set.

    Examples:
        >>> env = compat.Monitor(compat.make("CartPole-v1"), "results", video_callable=False)
        >>> observation, info = env.reset(seed=0)
        >>> while not env.step(0)[2]:
        ...     pass
        >>> env.close()
        >>> len(compat.load_results("results")["episode_rewards"])
        1
    """

    file_prefix = FILE_PREFIX
    _UNSHARED = dict.fromkeys(["video_recorder", "_camera", "_monitor_run", "_finalizer"])
    _TAKES_ANY_KIND = False
    _extension = ".mp4"
    _fps: float | None = None
    _lossless = False

    def __init__(
        self,
        env: AnyEnv,
        directory: StrPath,
        video_callable: Callable[[int], Any] | bool | None = None,
        force: bool = False,
        resume: bool = False,
        write_upon_reset: bool = False,
        uid: Any = None,
        mode: str | None = None,
    ) -> None:
        super().__init__(env)
        self.enabled, self.episode_id = False, 0
        self.video_recorder: Any = None
        self.env_semantics_autoreset = metadata_of(env).get("semantics.autoreset")
        self._start(directory, video_callable, force, resume, write_upon_reset, uid, mode)

    def _start(
        self,
        directory: StrPath,
        video_callable: Any = None,
        force: bool = False,
        resume: bool = False,
        write_upon_reset: bool = False,
        uid: Any = None,
        mode: str | None = None,
    ) -> None:
        """Subclasses of gym's Monitor extend this, to put in a ``stats_recorder`` of their own."""
        self.video_callable = _schedule(video_callable)
        self.write_upon_reset, self._uid = write_upon_reset, uid
        kind = _episode_type("training" if mode is None else mode)
        self._camera: FrameCapture | None = None
        if self.video_callable is not disable_videos:
            self._camera = self._set_up_capture()

        self.directory = made_folder(directory)
        if force:
            clear_monitor_files(self.directory)
        elif not resume and detect_training_manifests(self.directory):
            raise CompatFileExistsError(
                f"{self.directory} already holds a monitor's results. Use another folder, "
                "resume=True to add to them, or force=True to delete them."
            )
        self._open_run()
        self.stats_recorder.type = kind
        self.enabled = True

    def _set_up_capture(self) -> FrameCapture:
        capture = capture_for(self.env, type(self).__name__, required=False)
        if capture.mode == "rgb_array":
            try:
                import_av()
            except MissingExtraError as error:
                capture.mode = None
                warn(catalogue.NO_VIDEO, str(error))
        return capture

    def _open_run(self) -> None:
        monitor_run = MonitorRun(
            self.directory, self._uid, self._env_info(), self.env_semantics_autoreset
        )
        self._monitor_run, self.stats_recorder, self.videos = (
            monitor_run,
            monitor_run.stats,
            monitor_run.videos,
        )
        self.file_infix = monitor_run.run.infix
        self._monitor_id = int(self.file_infix.partition(".")[0])
        self._finalizer = at_end_of(self, monitor_run.close, order=3)

    def _start_in_this_process(self) -> None:
        if self.enabled:
            original = self.stats_recorder
            self._open_run()
            stats = self.stats_recorder
            stats.type = original.type
            if original.steps is not None and not original.done:
                stats.before_reset()
                stats.after_reset(None)
                stats.steps, stats.rewards = original.steps, original.rewards

    def _env_info(self) -> dict[str, Any]:
        env_id = getattr(getattr(self.env, "spec", None), "id", None)
        return {"gym_version": self._gym_release.version, **({"env_id": env_id} if env_id else {})}

    def _before_reset(self) -> None:
        if self.enabled:
            self._monitor_run.take_stats_from(self.stats_recorder)
            self.stats_recorder.before_reset()

    def _after_reset(self, observation: Any) -> None:
        if self.enabled:
            self.stats_recorder.after_reset(observation)
            self._begin_episode()

    def _begin_episode(self) -> None:
        self.reset_video_recorder()
        self.episode_id += 1
        self._flush()

    def _joins_episodes(self) -> bool:
        return False

    def _before_step(self, action: Any) -> None:
        if self.enabled:
            self.stats_recorder.before_step(action)

    def _after_step(self, observation: Any, reward: Any, done: bool, info: Any) -> Any:
        if self.enabled:
            self.stats_recorder.after_step(observation, reward, done, info)
            if done and self.env_semantics_autoreset:
                self._begin_episode()  # The env shows the next episode already.
            elif self.video_recorder is not None:
                self.video_recorder.capture_frame()
        return done

    def reset_video_recorder(self) -> None:
        """Finish the open video, and start the current episode's if it is to be recorded."""
        self._close_video_recorder()
        wanted = bool(self._video_enabled())
        if wanted and self._camera is None:
            self._camera = self._set_up_capture()
        mode = None if self._camera is None else self._camera.mode
        extension = ".json" if mode == "ansi" else self._extension
        self.video_recorder = recorder = VideoRecorder(
            self.env,
            self._monitor_run.run.video(f"video{self.episode_id:06}{extension}"),
            {"episode_id": self.episode_id},
            enabled=wanted and mode is not None,
            fps=self._fps,
            lossless=self._lossless,
            _camera=self._camera,
        )
        if recorder.enabled:
            self._monitor_run.begin_video(recorder.path, recorder.metadata_path)
            recorder.capture_frame()

    def _active_capture(self) -> FrameCapture | None:
        recorder = self.video_recorder
        is_open = recorder is not None and recorder.enabled and not recorder._closed
        return self._camera if is_open else None

    def _video_enabled(self) -> Any:
        return self.video_callable(self.episode_id)

    def _close_video_recorder(self) -> None:
        try:
            if self.video_recorder is not None:
                self.video_recorder.close()
        finally:
            self._monitor_run.end_video()

    def _flush(self, force: bool = False) -> None:
        if (force or self.write_upon_reset) and self._process == os.getpid():
            self._monitor_run.refresh(force=force)

    def _end(self) -> None:
        if self.enabled:
            self.enabled = False
            self._finalizer.cancel()
            try:
                self._close_video_recorder()
            finally:
                self._monitor_run.close()

    def _close_env(self, **kwargs: Any) -> None:
        if self._gym_release.monitor_closes_its_env:
            super()._close_env(**kwargs)

    def _repr_html_(self) -> str | None:
        return players_of(newest_in(self.directory, "openaigym.video.")) or None

    def set_monitor_mode(self, mode: str) -> None:
        """Mark the coming episodes as "training" or "evaluation"."""
        self._set_mode(mode)

    def _set_mode(self, mode: str) -> None:
        self.stats_recorder.type = _episode_type(mode)

    def get_total_steps(self) -> int:
        """Give the number of steps so far."""
        return self.stats_recorder.total_steps

    def get_episode_rewards(self) -> list[float]:
        """Give each finished episode's total reward."""
        return self.stats_recorder.episode_rewards

    def get_episode_lengths(self) -> list[int]:
        """Give each finished episode's number of steps."""
        return self.stats_recorder.episode_lengths


def _schedule(choice: Any) -> Callable[[int], Any]:
    if choice is None:
        return capped_cubic_video_schedule
    if callable(choice):
        return choice  # type: ignore[no-any-return]
    if choice == 0:
        return disable_videos
    raise CompatTypeError(
        f"{choice!r} does not say which episodes to record. Give None for the usual ones, "
        "False for none, or a function of the index, such as `lambda n: True` for all."
    )


def _episode_type(mode: Any) -> str:
    if mode not in tuple(_EPISODE_TYPES):
        raise CompatValueError(f'{mode!r} is no monitor mode. Use "training" or "evaluation".')
    return _EPISODE_TYPES[mode]
