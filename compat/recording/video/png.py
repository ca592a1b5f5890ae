"""A folder of numbered PNG files. It needs no extra, so it works on any server."""

from __future__ import annotations

import os
import struct
import zlib
from typing import Any

import numpy as np

from ..files import claim, made_folder, move_aside
from .frames import FrameReader


class PngFolder:
    """Writes ``000000.png`` and so on. An older folder of the name gets a numbered suffix."""

    def __init__(self, path: str) -> None:
        move_aside(path, [""])
        self.path = made_folder(path)
        self._reader, self._count = FrameReader(), 0

    def write(self, frame: Any) -> None:
        """Add a frame."""
        if (pixels := self._reader.read(frame)) is None:
            return
        (file,) = claim(os.path.join(self.path, f"{self._count:06}"), [".png"])
        try:
            file.write(_png(pixels))
            file.commit()
        finally:
            file.close(delete=not file.size)
        self._count += 1

    def close(self) -> None:
        """Do nothing: each file is whole already."""


def _png(pixels: Any) -> bytes:
    height, width, _ = pixels.shape
    rows = np.pad(pixels.reshape(height, -1), [(0, 0), (1, 0)])  # Each starts with filter type 0.
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(rows.tobytes(), 3),
        b"IEND",
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
