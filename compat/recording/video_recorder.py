"""``VideoRecorder``: one video of an env, a frame at each call."""

from __future__ import annotations

import os
import tempfile
from typing import TYPE_CHECKING, Any

import gymnasium

from ..conventions.stack import kind_of_env
from ..deprecations import catalogue, warn
from ..errors import CompatValueError
from .capture import FrameCapture, frame_capture_of
from .files import SafeFile, as_json, claim, local_path, remove_unless_read
from .inline import players_of
from .lifetime import at_end_of
from .video.encoders import ImageEncoder, TextEncoder
from .video.writer import check_video_settings

if TYPE_CHECKING:
    from ..protocols import StrPath

META = ".meta.json"


class VideoRecorder:
    """Records an env of any release into one file, with gym's ``.meta.json`` beside it.

    Args:
        env: The env. One that draws only text is recorded as an asciicast, in a ``.json`` file.
        path: The video's path. With neither this nor ``base_path``, it is a temporary file.
        metadata: What to store in the meta file.
        enabled: If false, the recorder does nothing.
        base_path: The video's path without its extension.
        fps: Frames a second, in place of the env's own rate.
        lossless: As for ``VideoWriter``.
    """

    def __init__(
        self,
        env: Any,
        path: StrPath | None = None,
        metadata: dict[str, Any] | None = None,
        enabled: bool = True,
        base_path: StrPath | None = None,
        *,
        fps: float | None = None,
        lossless: bool = False,
        _camera: FrameCapture | None = None,
    ) -> None:
        self.env, self.enabled, self.metadata = env, enabled, dict(metadata or {})
        self.path: Any = None
        self.metadata_path: Any = None
        self.encoder: Any = None
        self.last_frame: Any = None
        self.ansi_mode = self.broken = self._closed = self._attempted = False
        self._process = os.getpid()
        if not enabled:
            return
        if path is not None and base_path is not None:
            raise CompatValueError("VideoRecorder was given both path and base_path. Give one.")
        self._camera = _camera or capture_for(env, "VideoRecorder")
        if self._camera.mode is None:
            self.enabled = False
            return
        self.ansi_mode = self._camera.mode == "ansi"
        self.frames_per_sec = self._camera.fps if fps is None else fps
        self.output_frames_per_sec = self._camera.output_fps if fps is None else fps
        self._open(*self._names(path, base_path, lossless), lossless)

    def _names(self, path: Any, base_path: Any, lossless: bool) -> tuple[str, str]:
        extension = ".json" if self.ansi_mode else ".mp4"
        if path is not None:
            base_path, extension = os.path.splitext(local_path(path))
        if not self.ansi_mode:
            check_video_settings(extension, self.output_frames_per_sec, lossless)
        elif extension != ".json":
            raise CompatValueError(
                f"The env draws only text, which cannot go into {path}. End the path in .json."
            )
        if base_path is None:
            descriptor, temporary = tempfile.mkstemp(extension)
            os.close(descriptor)
            base_path = temporary.removesuffix(extension)
        return local_path(base_path), extension

    def _open(self, stem: str, extension: str, lossless: bool) -> None:
        file, self._meta_file = claim(stem, [extension, META])
        self.path, self.metadata_path = file.path, self._meta_file.path
        if self.ansi_mode:
            self.encoder = TextEncoder(file, self.frames_per_sec)
            self.metadata["content_type"] = "video/vnd.openai.ansivid"
        else:
            rates = self.frames_per_sec, self.output_frames_per_sec
            self.encoder = ImageEncoder(file, None, *rates, lossless=lossless)
            self.metadata["content_type"] = _CONTENT_TYPES[extension.lower()]
        self.metadata["encoder_version"] = self.encoder.version_info
        parts = self.encoder, self._meta_file, self.metadata
        self._finalizer = at_end_of(self, lambda: _finish(*parts), order=1)
        self.write_metadata()

    @property
    def functional(self) -> bool:
        """Whether frames are being recorded, or were."""
        return bool(self.enabled and not self.broken)

    @property
    def empty(self) -> bool:
        """Whether no frame has been recorded."""
        return self.encoder is None or not self.encoder.frames_written

    def capture_frame(self) -> None:
        """Draw the env, and add the frame. A bad or missing one warns and is skipped."""
        if not self.functional:
            return
        if self._closed or self._process != os.getpid():
            warn(catalogue.FRAME_SKIPPED, "Its video is closed, or belongs to another process.")
            return
        frame = self._camera.capture()
        if frame is None and self._camera.may_skip:
            return
        self._attempted = True
        (self._encode_ansi_frame if self.ansi_mode else self._encode_image_frame)(frame)
        if frame is not None:
            self.last_frame = frame

    def _encode_image_frame(self, frame: Any) -> None:
        """Old code calls this to repeat a frame, or to add one that it drew itself."""
        self.encoder.capture_frame(frame)

    _encode_ansi_frame = _encode_image_frame

    def write_metadata(self) -> None:
        """Write ``metadata`` to the meta file."""
        if not self._closed and self._process == os.getpid():
            _write_meta(self._meta_file, self.metadata)

    def close(self) -> None:
        """Finish the video. With no frames, only the meta file remains. The env stays open."""
        if self.encoder is None or self._closed or self._process != os.getpid():
            return
        self._closed = True
        if self.empty and self._attempted:
            self.broken = self.metadata["broken"] = True
        self._finalizer.cancel()
        _finish(self.encoder, self._meta_file, self.metadata)

    def _discard(self) -> None:
        """Close, and delete both files."""
        self.close()
        if self.encoder is not None and self._process == os.getpid():
            for path in (self.path, self.metadata_path):
                remove_unless_read(path)
        self.enabled = False

    def _repr_html_(self) -> str | None:
        return players_of([self.path] if self.enabled else []) or None

    def __enter__(self) -> VideoRecorder:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


_CONTENT_TYPES = {".mp4": "video/mp4", ".mkv": "video/x-matroska", ".gif": "image/gif"}


def capture_for(env: Any, receiver: str, *, required: bool = True) -> FrameCapture:
    """Set up a capture. An old env that cannot be recorded only warns, since it ran on in gym."""
    if isinstance(env, type) or not hasattr(env, "render"):  # Anything that draws will do.
        kind_of_env(env, receiver)
    capture = frame_capture_of(env)
    if capture.mode is None:
        if required and isinstance(env, gymnasium.Env):
            capture.required()
        warn(catalogue.NO_VIDEO, capture.why_not)
    return capture


def _write_meta(file: SafeFile, metadata: dict[str, Any]) -> None:
    file.seek(0)
    file.write(as_json(metadata).ljust(file.size))
    file.commit()


def _finish(encoder: Any, meta_file: SafeFile, metadata: dict[str, Any]) -> None:
    try:
        encoder.close()
        if not encoder.frames_written:
            metadata.pop("encoder_version", None)
            metadata["empty"] = True
        _write_meta(meta_file, metadata)
    finally:
        meta_file.close()
