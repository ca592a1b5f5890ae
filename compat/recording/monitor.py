"""``Monitor``: gym's recorder of statistics and videos."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any

from ..adapters.metadata import metadata_of
from ..deprecations import catalogue, warn
from ..errors import CompatFileExistsError, CompatTypeError, CompatValueError, MissingExtraError
from .camera import Camera
from .encoding import import_av
from .events import RecordingWrapper, capped_cubic_video_schedule
from .files import made_folder
from .folder import FILE_PREFIX, clear_monitor_files, detect_training_manifests
from .ledger import Ledger
from .lifetime import at_end_of
from .video_recorder import VideoRecorder, camera_for

_EPISODE_TYPES = {"training": "t", "evaluation": "e"}


def disable_videos(episode_id: int) -> bool:
    """Pick no episode."""
    return False


class Monitor(RecordingWrapper):
    """Records each episode's length and reward, and videos of some, in gym's files.

    Args:
        env: A single env of any era. Its results are handed on in the same shape.
        directory: Where to write. It is made if need be.
        video_callable: Given an episode's index, says whether to film it. None films episodes
            0, 1, 8, 27 and so on, and False films none.
        force: First delete the files of earlier monitors, but for those still running.
        resume: Add to the files of earlier monitors. Episodes still count from 0.
        write_upon_reset: Keep gym's statistics file fresh during the run.
            :func:`load_results` sees every finished episode without that.
        uid: What to put in the files' names in place of the process id.
        mode: "training" or "evaluation".

    Raises:
        CompatError: The folder holds results, and neither ``force`` nor ``resume`` is set.
    """

    file_prefix = FILE_PREFIX
    _UNSHARED = dict.fromkeys(["video_recorder", "_camera", "_ledger", "_finalizer"])
    _TAKES_ANY_KIND = False
    _extension = ".mp4"
    _fps: float | None = None
    _lossless = False

    def __init__(
        self,
        env: Any,
        directory: Any,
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
        self.video_callable = _schedule(video_callable)
        self.write_upon_reset, self._uid = write_upon_reset, uid
        self.env_semantics_autoreset = metadata_of(env).get("semantics.autoreset")
        kind = _episode_type("training" if mode is None else mode)
        self._camera: Camera | None = None
        if self.video_callable is not disable_videos:
            self._camera = self._set_up_camera()

        self.directory = made_folder(directory)
        if force:
            clear_monitor_files(self.directory)
        elif not resume and detect_training_manifests(self.directory):
            raise CompatFileExistsError(
                f"{self.directory} already holds a monitor's results. Use another folder, "
                "resume=True to add to them, or force=True to delete them."
            )
        self._open_ledger()
        self.stats_recorder.type = kind
        self.enabled = True

    def _set_up_camera(self) -> Camera:
        camera = camera_for(self.env, type(self).__name__, required=False)
        if camera.mode == "rgb_array":
            try:
                import_av()
            except MissingExtraError as error:
                camera.mode = None
                warn(catalogue.NO_VIDEO, str(error))
        return camera

    def _open_ledger(self) -> None:
        ledger = Ledger(self.directory, self._uid, self._env_info(), self.env_semantics_autoreset)
        self._ledger, self.stats_recorder, self.videos = ledger, ledger.stats, ledger.videos
        self.file_infix = ledger.run.infix
        self._finalizer = at_end_of(self, ledger.close, order=3)

    def _move_in(self) -> None:
        if self.enabled:
            original = self.stats_recorder
            self._open_ledger()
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
        """Finish the open video, and start the current episode's if it is to be filmed."""
        self._close_video_recorder()
        wanted = bool(self._video_enabled())
        if wanted and self._camera is None:
            self._camera = self._set_up_camera()
        mode = None if self._camera is None else self._camera.mode
        extension = ".json" if mode == "ansi" else self._extension
        self.video_recorder = recorder = VideoRecorder(
            self.env,
            self._ledger.run.video(f"video{self.episode_id:06}{extension}"),
            {"episode_id": self.episode_id},
            enabled=wanted and mode is not None,
            fps=self._fps,
            lossless=self._lossless,
            _camera=self._camera,
        )
        if recorder.enabled:
            self._ledger.begin_video(recorder.path, recorder.metadata_path)
            recorder.capture_frame()

    def _rolling_camera(self) -> Camera | None:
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
            self._ledger.end_video()

    def _flush(self, force: bool = False) -> None:
        if (force or self.write_upon_reset) and self._process == os.getpid():
            self._ledger.refresh(force=force)

    def _end(self) -> None:
        if self.enabled:
            self.enabled = False
            self._finalizer.cancel()
            try:
                self._close_video_recorder()
            finally:
                self._ledger.close()

    def _close_env(self, **kwargs: Any) -> None:
        if self._gym_release.monitor_closes_its_env:
            super()._close_env(**kwargs)

    def set_monitor_mode(self, mode: str) -> None:
        """Mark the coming episodes as "training" or "evaluation"."""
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
        f"{choice!r} does not say which episodes to film. Give None for the usual ones, False for "
        "none, or a function of the index, such as `lambda n: True` for all."
    )


def _episode_type(mode: Any) -> str:
    if mode not in tuple(_EPISODE_TYPES):
        raise CompatValueError(f'{mode!r} is no monitor mode. Use "training" or "evaluation".')
    return _EPISODE_TYPES[mode]
