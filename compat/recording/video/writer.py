"""``VideoWriter``: frames in, a playable file out."""

from __future__ import annotations

import math
import os
from fractions import Fraction
from typing import Any

from ...deprecations import catalogue, warn
from ...errors import CompatValueError
from ..files import SafeFile, claim, local_path
from ..lifetime import at_end_of
from .background import BackgroundEncoder
from .encoding import FORMATS, Encoder, import_av
from .frames import FrameReader


class VideoWriter:
    """Streams frames to a video file, which stays playable even if the process is killed.

    Args:
        path: Where to write. Its extension picks the format: ``.mp4``, ``.mkv`` or ``.gif``.
            An older file of that name is kept, with a numbered suffix. If it is still in use,
            the new one gets the suffix, and the attribute ``path`` says so.
        fps: Frames a second.
        lossless: Keep every pixel exactly, in RGB H.264, which browsers do not play.

    Raises:
        CompatError: An argument is wrong, the file cannot be written, or PyAV is missing.

    Examples:
        >>> import numpy as np
        >>> with compat.VideoWriter("grey.mp4", fps=10) as video:
        ...     video.write(np.full((48, 64, 3), 128, np.uint8))
    """

    def __init__(
        self, path: str | os.PathLike[str], fps: float = 30, *, lossless: bool = False
    ) -> None:
        stem, extension = os.path.splitext(local_path(path))
        check_video_settings(extension, fps, lossless)
        self._start(*claim(stem, [extension]), fps=fps, lossless=lossless)

    @classmethod
    def _into(cls, file: SafeFile, fps: float, lossless: bool) -> VideoWriter:
        """Write to a file that is claimed already."""
        writer = cls.__new__(cls)
        writer._start(file, fps=fps, lossless=lossless)
        return writer

    def _start(self, file: SafeFile, *, fps: float, lossless: bool) -> None:
        self.path, self.fps = file.path, fps
        self.frames_written = 0
        self._reader = FrameReader()
        self._shape: tuple[int, ...] | None = None
        self._closed = False
        extension = os.path.splitext(file.path)[1].lower()
        rate = Fraction(float(fps)).limit_denominator(1001)
        self._background = BackgroundEncoder(Encoder(file, extension, rate, lossless), file)
        self._finalizer = at_end_of(self, self._background.finish, order=2)

    def write(self, frame: Any) -> None:
        """Add a grey, RGB or RGBA frame of any number type. Anything else warns and is skipped.

        The frame is copied, so its buffer may be reused. One of another size than the first is
        scaled to fit.
        """
        if self._closed:
            raise CompatValueError(f"{self.path} is closed. Make a new writer for more frames.")
        if self._background.is_inherited:
            warn(catalogue.FRAME_SKIPPED, "Its video belongs to the parent of this forked process.")
            return
        pixels = self._reader.read(frame)
        if pixels is None:
            return
        self._shape = self._shape or pixels.shape
        if pixels.shape != self._shape:
            warn(catalogue.FRAME_RESIZED)
        self._background.put(pixels)
        self.frames_written += 1

    def close(self) -> None:
        """Finish the file. With no frames, none is left. Closing again does nothing."""
        self._closed = True
        self._background.finish()
        self._finalizer.cancel()

    def _repr_html_(self) -> str | None:
        from ..inline import players_of

        return players_of([self.path]) or None

    def __enter__(self) -> VideoWriter:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def check_video_settings(extension: str, fps: Any, lossless: bool) -> None:
    """Refuse what no video could be written with, before any file is touched."""
    check_format(extension, fps, lossless)
    import_av()


def check_format(extension: str, fps: Any, lossless: bool) -> None:
    """Refuse settings that make no sense, whether or not PyAV is there."""
    if extension.lower() not in FORMATS:
        raise CompatValueError(
            f"A video's name cannot end in {extension!r}. Use one of {', '.join(FORMATS)}."
        )
    if lossless and extension.lower() == ".gif":
        raise CompatValueError("A GIF has 256 colours, so it cannot be lossless. Use .mp4 or .mkv.")
    check_fps(fps)


def check_fps(fps: Any) -> None:
    """Refuse what is no frame rate."""
    try:
        usable = math.isfinite(fps) and fps >= 0.001
    except TypeError:
        usable = False
    if not usable:
        raise CompatValueError(
            f"{fps!r} is not a frame rate. Give a number above zero, such as 30."
        )
