"""Encode RGB frames into one file through PyAV, so that the file plays after every frame."""

from __future__ import annotations

import ctypes
import sys
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

from ...errors import import_extra
from ..files import SafeFile
from .palettes import Palettes

FORMATS = {".mp4": "mp4", ".mkv": "matroska", ".gif": "gif"}
_GIF_TICKS = 100  # A GIF counts time in hundredths of a second.
# Looking ahead nearly halves the file, but a kill loses those frames. B-frames would gain little
# more, and would leave gaps at the end of a killed video.
_X264 = {"preset": "veryfast", "x264-params": "rc-lookahead=7:bframes=0:force-cfr=1"}
_QUALITY = "21"


def import_av() -> Any:
    """Import PyAV, or say how to install it."""
    if sys.platform == "linux" and "av" not in sys.modules:
        # PyAV's and OpenCV's wheels bundle X libraries of the same names, and the first to load
        # serves both. Unless these use the system's libxcb, as OpenCV does, cv2.imshow hangs.
        with suppress(OSError):
            ctypes.CDLL("libxcb.so.1", ctypes.RTLD_GLOBAL)
    return import_extra("av", extra="video", purpose="Writing video")


class Encoder:
    """Opens its stream at the first frame, whose size the video keeps."""

    def __init__(self, file: SafeFile, extension: str, fps: Fraction, lossless: bool) -> None:
        self._av = import_av()
        self._file, self._extension, self._lossless = file, extension, lossless
        self._fps = min(fps, Fraction(_GIF_TICKS)) if extension == ".gif" else fps
        self._container: Any = None
        self._palettes: Palettes | None = None
        self._count = 0
        self._reformatter = self._av.video.reformatter.VideoReformatter()

    def encode(self, pixels: Any) -> None:
        """Add a frame, and put all that is ready on the disk."""
        if self._container is None:
            self._open(*pixels.shape[:2])
        if pixels.shape[:2] != self._first_size:
            pixels = self._fitted(pixels)
        missing = self._size[0] - pixels.shape[0], self._size[1] - pixels.shape[1]
        if any(missing):
            pixels = np.pad(pixels, [(0, missing[0]), (0, missing[1]), (0, 0)], mode="edge")
        if self._palettes is not None:
            frame = self._palettes.frame_of(pixels, self._count)
        else:
            frame = self._av.VideoFrame.from_numpy_buffer(pixels, format="rgb24")
        if self._pixel_format == "yuv420p":
            frame = self._reformatter.reformat(frame, format="yuv420p", **_one_thread())
        frame.pts, frame.time_base = self._count, 1 / self._fps
        self._count += 1
        self._container.mux(self._stream.encode(frame))
        self._file.commit()

    def finish(self) -> None:
        """Write the last frames and the index, and close the file."""
        if self._container is not None:
            self._container.mux(self._stream.encode())
            self._container.close()
            self._file.commit()
            if self._extension == ".mp4":
                self._file.close_rewritten(self._without_fragments)

    def abandon(self) -> None:
        """Close the container and write nothing. Older PyAV crashes if it is left to collection."""
        if self._container is not None:
            with suppress(Exception):
                self._container.close()

    def _without_fragments(self, path: str, draft: str) -> None:
        """Copy the frames to an ordinary MP4. A fragment's header is larger than most frames."""
        with (
            # Indexing the fragments first would take quadratic time.
            self._av.open(f"file:{path}", format="mp4", options={"fflags": "ignidx"}) as source,
            self._av.open(f"file:{draft}", "w", "mp4", options={"movflags": "faststart"}) as target,
        ):
            (stream,) = source.streams
            if hasattr(target, "add_stream_from_template"):
                copy = target.add_stream_from_template(stream)
            else:  # Before PyAV 14.
                copy = target.add_stream(template=stream)
            for packet in source.demux(stream):
                if packet.size:
                    packet.stream = copy
                    target.mux_one(packet)

    def _open(self, height: int, width: int) -> None:
        self._first_size = height, width
        options = {"flush_packets": "1", **_streaming_options(self._extension)}
        self._container = self._av.open(self._file, "w", FORMATS[self._extension], options=options)
        if self._extension == ".gif":
            name, self._pixel_format, settings = "gif", "pal8", {}
            self._palettes = Palettes(self._av, height, width)
        elif self._lossless:
            name, self._pixel_format, settings = "libx264rgb", "rgb24", {**_X264, "crf": "0"}
        else:
            # The conversion uses BT.601. Untagged, players would assume BT.709 for large frames.
            name, self._pixel_format = "libx264", "yuv420p"
            settings = {**_X264, "crf": _QUALITY, "colorspace": "smpte170m"}
            height, width = height + height % 2, width + width % 2
        self._size = height, width
        self._stream = self._container.add_stream(name, self._fps, options=settings)
        codec = self._stream.codec_context
        codec.height, codec.width, codec.pix_fmt = height, width, self._pixel_format
        codec.thread_count = 1  # A pool of threads hangs a forked child at exit.

    def _fitted(self, pixels: Any) -> Any:
        """Scale a frame into the first one's size, keeping its proportions, on black."""
        height, width = self._first_size
        scale = min(height / pixels.shape[0], width / pixels.shape[1])
        rows, columns = (max(1, round(side * scale)) for side in pixels.shape[:2])
        frame = self._av.VideoFrame.from_ndarray(pixels, format="rgb24")
        scaled = frame.reformat(width=columns, height=rows, **_one_thread()).to_ndarray()
        canvas = np.zeros((height, width, 3), np.uint8)
        top, left = (height - rows) // 2, (width - columns) // 2
        canvas[top : top + rows, left : left + columns] = scaled
        return canvas


def _streaming_options(extension: str) -> dict[str, str]:
    if extension == ".mkv":
        return {"cluster_size_limit": "1", "cluster_time_limit": "0"}
    if extension == ".mp4":
        return {"movflags": "empty_moov+default_base_moof+frag_every_frame"}
    return {}


@cache
def _one_thread() -> dict[str, int]:
    """Give the argument that keeps colour conversion on one thread, where PyAV would use more."""
    try:
        import_av().VideoFrame(2, 2, "rgb24").reformat(format="yuv420p", threads=1)
    except TypeError:
        return {}
    return {"threads": 1}
