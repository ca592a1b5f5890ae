"""A folder of numbered PNG files. It needs no extra, so it works on any server."""

from __future__ import annotations

import os
from typing import Any

from ...display.png import as_png
from ..files import claim, freed_name, made_folder
from .frames import FrameReader


class PngFolder:
    """Writes ``000000.png`` and so on. An older folder of the name gets a numbered suffix."""

    def __init__(self, path: str) -> None:
        with freed_name(path, [""]) as free:
            self.path = made_folder(free)
        self._reader, self._count = FrameReader(), 0

    def write(self, frame: Any) -> None:
        """Add a frame."""
        if (pixels := self._reader.read(frame)) is None:
            return
        (file,) = claim(os.path.join(self.path, f"{self._count:06}"), [".png"])
        try:
            file.write(as_png(pixels))
            file.commit()
        finally:
            file.close(delete=not file.size)
        self._count += 1

    def close(self) -> None:
        """Do nothing: each file is whole already."""
