"""Turn whatever an env drew into RGB bytes."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...deprecations import catalogue, warn


class FrameReader:
    """Reads the frames of one video. Floats run from 0 to 1, until a frame shows otherwise."""

    def __init__(self) -> None:
        self._float_scale = 255.0

    def read(self, frame: Any) -> Any:
        """Give a new uint8 array of shape (height, width, 3), or warn and give None."""
        try:
            pixels = np.asarray(frame)
        except (TypeError, ValueError, RuntimeError):
            pixels = np.asarray(None)
        if pixels.ndim == 2:
            pixels = pixels[..., None]
        is_picture = pixels.ndim == 3 and pixels.shape[2] <= 4 and pixels.size > 0
        if not is_picture or pixels.dtype.kind not in "biuf":
            warn_of_skipping(frame)
            return None
        pixels = pixels[..., :3] if pixels.shape[2] >= 3 else pixels[..., [0, 0, 0]]
        if pixels.dtype.kind == "b":
            pixels = pixels * 255
        elif pixels.dtype.kind == "f":
            pixels = np.nan_to_num(pixels.astype(np.float32), posinf=1.0, neginf=0.0)
            if pixels.max() >= 2:  # Not 1, which resampling overshoots.
                self._float_scale = 1.0
            pixels = np.rint(pixels * self._float_scale)
        if pixels.dtype != np.uint8:
            pixels = pixels.astype(np.float32).clip(0, 255)
        return np.array(pixels, np.uint8, order="C")


def warn_of_skipping(frame: Any) -> None:
    """Say what was given in place of a frame."""
    shape = f" of shape {tuple(frame.shape)}" if hasattr(frame, "shape") else ""
    found = "None" if frame is None else f"a {type(frame).__name__}{shape}"
    warn(catalogue.FRAME_SKIPPED, f"It was {found}.")
