"""``RecordVideo``: videos of chosen episodes or steps."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import gymnasium

from ..conventions.flags import convert_vector_step
from ..core import Env, convert_step
from ..errors import ArgumentError
from .capture import FrameCapture, frame_capture_of
from .events import RecordingWrapper, capped_cubic_video_schedule
from .files import made_folder, name_part
from .inline import newest_in, players_of
from .video.writer import check_video_settings
from .video_recorder import VideoRecorder, capture_for

if TYPE_CHECKING:
    from ..protocols import AnyEnv, StrPath


class RecordVideo(RecordingWrapper):
    """Writes ``<name_prefix>-episode-<n>.mp4`` or ``<name_prefix>-step-<n>.mp4``, as gym's did.

    Args:
        env: An env of any release and kind. Its results are handed on in the same shape. A vector
            env's envs are recorded as tiles, and its episodes are the first one's.
        video_folder: Where to write. It is made if need be.
        episode_trigger: Given an episode's index, says whether to record it. With no trigger at
            all, episodes 0, 1, 8, 27 and so on are recorded.
        step_trigger: Given the count of steps so far, says whether to start a video.
        video_length: Steps in a video, which has one frame more. 0 records to the episode's end.
        name_prefix: How the files' names begin.
        new_step_api: Under the stand-in for gym 0.25, whether to give five values or four.
        fps: Frames a second, in place of the env's own rate.
        lossless: As for ``VideoWriter``.

    Examples:
        >>> env = compat.RecordVideo(compat.make("CartPole-v1"), "clips", lambda episode: True)
        >>> observation, info = env.reset(seed=0)
        >>> result = env.step(0)
        >>> env.close()
    """

    _UNSHARED = {"video_recorder": None, "recording": False, "_camera": None}  # noqa: RUF012

    def __init__(
        self,
        env: AnyEnv,
        video_folder: StrPath,
        episode_trigger: Callable[[int], Any] | None = None,
        step_trigger: Callable[[int], Any] | None = None,
        video_length: int = 0,
        name_prefix: str = "rl-video",
        new_step_api: bool = False,
        *,
        fps: float | None = None,
        lossless: bool = False,
    ) -> None:
        super().__init__(env)
        if episode_trigger is not None and step_trigger is not None:
            raise ArgumentError("RecordVideo was given both triggers. Give one.")
        if episode_trigger is None and step_trigger is None:
            episode_trigger = capped_cubic_video_schedule
        if not callable(trigger := step_trigger if episode_trigger is None else episode_trigger):
            raise ArgumentError(
                f"RecordVideo was given the trigger {trigger!r}. Give a function of an index, "
                "such as `lambda n: n % 10 == 0`."
            )
        self._camera: FrameCapture | None = capture_for(env, "RecordVideo")
        if self._camera.mode == "rgb_array":
            check_video_settings(".mp4", self._camera.fps if fps is None else fps, lossless)
        self.episode_trigger, self.step_trigger = episode_trigger, step_trigger
        self.video_folder = made_folder(video_folder)
        self.video_length, self.name_prefix = video_length, name_prefix
        self.video_recorder: Any = None
        self.recording = False
        self._between_episodes = True  # The env may have been reset before it was wrapped.
        self.is_vector_env = self._kind == "vector"
        self.step_id = self.episode_id = self.recorded_frames = 0
        self._fps, self._lossless = fps, lossless
        self.new_step_api = new_step_api

    def step(self, action: Any) -> Any:
        """Step the env."""
        step = super().step(action)
        converts = self._gym_release.wrappers_convert_steps and not isinstance(self, gymnasium.Env)
        if converts and self._kind == "single":
            return convert_step(step, self.new_step_api, self._gym_release)
        if converts and isinstance(self.env, Env) and self._kind == "vector":
            return convert_vector_step(step, self.new_step_api, self._gym_release)
        return step

    def _repr_html_(self) -> str | None:
        return players_of(newest_in(self.video_folder, name_part(self.name_prefix))) or None

    def start_video_recorder(self) -> None:
        """Start a video at the current frame, finishing any that is open."""
        self.close_video_recorder()
        self._camera = self._camera or frame_capture_of(self.env)
        count = f"episode-{self.episode_id}" if self.episode_trigger else f"step-{self.step_id}"
        self.video_recorder = VideoRecorder(
            self.env,
            base_path=os.path.join(self.video_folder, f"{name_part(self.name_prefix)}-{count}"),
            metadata={"step_id": self.step_id, "episode_id": self.episode_id},
            fps=self._fps,
            lossless=self._lossless,
            _camera=self._camera,
        )
        self.recording, self.recorded_frames = True, 1
        self.video_recorder.capture_frame()

    def close_video_recorder(self) -> None:
        """Finish the video that is open, if any."""
        was_recording, self.recording, self.recorded_frames = self.recording, False, 1
        if was_recording:
            self.video_recorder.close()

    def _joins_episodes(self) -> bool:
        return self._kind != "single"

    def _active_capture(self) -> FrameCapture | None:
        return self._camera if self.recording else None

    def _video_enabled(self) -> Any:
        if self.episode_trigger is not None:
            return self.episode_trigger(self.episode_id)
        return self.step_trigger is not None and self.step_trigger(self.step_id)

    def _after_reset(self, observation: Any) -> None:
        self._between_episodes = False
        self._capture_frame(may_start=True, done=False)

    def _after_step(self, observation: Any, reward: Any, done: bool, info: Any) -> None:
        # A step straight after an episode's end belongs to an env that resets itself.
        starts_episode, self._between_episodes = self._between_episodes, done
        if starts_episode and done:
            self._capture_frame(may_start=False, done=True)
            return
        self.step_id += 1
        self.episode_id += done
        self._capture_frame(may_start=starts_episode or self.episode_trigger is None, done=done)

    def _capture_frame(self, *, may_start: bool, done: bool) -> None:
        if self.recording:
            self.video_recorder.capture_frame()
            self.recorded_frames += 1
            if self.recorded_frames > self.video_length if self.video_length > 0 else done:
                self.close_video_recorder()
        elif may_start and self._video_enabled():
            self.start_video_recorder()

    def _end(self) -> None:
        self.close_video_recorder()
