"""gym 0.26's ``save_video``: an episode's frames, already in a list, as video files."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import Any

from ..errors import CompatTypeError
from .events import capped_cubic_video_schedule
from .files import made_folder, name_part
from .video.writer import VideoWriter


def save_video(
    frames: Sequence[Any],
    video_folder: Any,
    episode_trigger: Callable[[int], Any] | None = None,
    step_trigger: Callable[[int], Any] | None = None,
    video_length: int | None = None,
    name_prefix: str = "rl-video",
    episode_index: int = 0,
    step_starting_index: int = 0,
    *,
    fps: float | None = None,
    duration: float | None = None,
) -> None:
    """Write the videos that the triggers pick, at ``fps`` or lasting ``duration`` seconds."""
    if fps is None and duration is None:
        raise CompatTypeError("save_video needs a frame rate. Give fps or duration.")
    if episode_trigger is None and step_trigger is None:
        episode_trigger = capped_cubic_video_schedule
    starts = {}
    if episode_trigger is not None and episode_trigger(episode_index):
        starts[f"episode-{episode_index}"] = 0
    for start, step in enumerate(
        range(step_starting_index, step_starting_index + len(frames) - 1), 1
    ):
        if step_trigger is not None and step_trigger(step):
            starts[f"step-{step}"] = start
    folder = made_folder(video_folder)
    for name, start in starts.items():
        clip = frames[start:][:video_length]
        path = os.path.join(folder, f"{name_part(name_prefix)}-{name}.mp4")
        with VideoWriter(path, fps or len(clip) / (duration or 1)) as video:
            for frame in clip:
                video.write(frame)
