"""What a ``VideoRecorder`` hands its frames to: gym's image and text encoders."""

from __future__ import annotations

import math
import os
from typing import Any

from ...conventions.render import as_modern_frame
from ..files import SafeFile, as_json, claim, local_path
from .encoding import import_av
from .frames import warn_of_skipping
from .writer import VideoWriter, check_fps, check_video_settings

_SECONDS_A_FRAME = 0.5
_CLEAR_SCREEN = "\x1b[2J\x1b[1;1H"


def _file_at(target: Any) -> SafeFile:
    if isinstance(target, SafeFile):
        return target
    stem, extension = os.path.splitext(local_path(target))
    return claim(stem, [extension])[0]


class ImageEncoder:
    """Writes pictures. Another output rate repeats or drops frames and keeps the duration."""

    def __init__(
        self,
        output_path: Any,
        frame_shape: Any,
        frames_per_sec: float,
        output_frames_per_sec: float | None = None,
        *,
        lossless: bool = False,
    ) -> None:
        rate = output_frames_per_sec or frames_per_sec
        path = getattr(output_path, "path", output_path)
        check_video_settings(os.path.splitext(path)[1], rate, lossless)
        check_fps(frames_per_sec)
        self._writer = VideoWriter._into(_file_at(output_path), rate, lossless)
        self.output_path, self.frame_shape = self._writer.path, frame_shape
        self.frames_per_sec, self.output_frames_per_sec = frames_per_sec, rate
        self._captured = self._due = 0

    @property
    def version_info(self) -> dict[str, Any]:
        """What encoded the file."""
        return {"backend": "PyAV", "version": import_av().__version__}

    @property
    def frames_written(self) -> int:
        """How many frames the file has."""
        return self._writer.frames_written

    def capture_frame(self, frame: Any) -> None:
        """Add a picture."""
        self._captured += 1
        due = math.ceil(self._captured * self.output_frames_per_sec / self.frames_per_sec - 1e-9)
        repeats, self._due = due - self._due, due
        for _ in range(repeats):
            self._writer.write(frame)

    def close(self) -> None:
        """Finish the file."""
        self._writer.close()


class TextEncoder:
    """Writes an asciicast, version 1, which is whole JSON after every frame."""

    version_info: Any = property(lambda self: {"backend": "TextEncoder", "version": 1})

    def __init__(self, output_path: Any, frames_per_sec: float) -> None:
        self._file = _file_at(output_path)
        self.output_path, self.frames_per_sec = self._file.path, frames_per_sec
        self.frames_written = self._width = self._height = self._events_end = 0

    def capture_frame(self, frame: Any) -> None:
        """Add a screen of text."""
        text = as_modern_frame(frame)
        if not isinstance(text, str):
            warn_of_skipping(frame)
            return
        lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n")
        self._width = max(self._width, *(len(line.encode()) + 2 for line in lines))
        self._height = max(self._height, len(lines) + 1)
        event = [_SECONDS_A_FRAME, _CLEAR_SCREEN + "".join(f"{line}\r\n" for line in lines)]
        summary = {
            "version": 1,
            "width": self._width,
            "height": self._height,
            "duration": (self.frames_written + 1) * _SECONDS_A_FRAME,
            "command": "-",
            "title": "gym VideoRecorder episode",
            "env": {},
        }
        # The summary comes last, so that each frame overwrites just that.
        self._file.seek(self._events_end)
        self._file.write((b", " if self.frames_written else b'{"stdout": [') + as_json(event))
        events_end = self._file.tell()
        self._file.write(b"], " + as_json(summary)[1:])
        self._file.commit()
        self._events_end = events_end
        self.frames_written += 1

    def close(self) -> None:
        """Finish the file. With no frames, none is left."""
        self._file.close(delete=not self.frames_written)
