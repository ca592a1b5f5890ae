"""Give each frame of a GIF its own 256 colours, which needs no second pass over the video."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import numpy as np

_COLOURS = 256


class Palettes:
    """Turns the RGB frames of one video into frames with a palette."""

    def __init__(self, av: Any, height: int, width: int) -> None:
        self._av, self._graph = av, _reducing_filter(av, height, width)
        self._first: bytes | None = None
        self._last_had_first = True

    def frame_of(self, pixels: Any, number: int) -> Any:
        """Give a frame with these very pixels or, past 256 colours, with the nearest."""
        indices, palette = _exact(pixels) or self._reduced(pixels, number)
        self._first = self._first or palette.tobytes()
        has_first = palette.tobytes() == self._first
        if has_first and not self._last_had_first:
            # With the first palette, FFmpeg stores only the indices that changed, though the last
            # frame's meant other colours. A GIF does not keep this alpha, so the change is unseen.
            palette[0, 0] -= 1
        self._last_had_first = has_first
        return self._av.VideoFrame.from_ndarray((indices, palette), format="pal8")

    def _reduced(self, pixels: Any, number: int) -> tuple[Any, Any]:
        frame = self._av.VideoFrame.from_numpy_buffer(pixels, format="rgb24")
        frame.pts = number
        self._graph.push(frame)
        indices, palette = self._graph.pull().to_ndarray()
        return indices, palette.copy()


def _exact(pixels: Any) -> tuple[Any, Any] | None:
    """Give indices and an ARGB palette, if the colours fit. FFmpeg's own would round them."""
    red, green, blue = pixels.reshape(-1, 3).T.astype(np.uint32)
    packed = red << 16 | green << 8 | blue
    starts = np.flatnonzero(np.append(True, packed[1:] != packed[:-1]))  # Runs sort faster.
    colours, runs = np.unique(packed[starts], return_inverse=True)
    if len(colours) > _COLOURS:
        return None
    indices = np.repeat(runs.astype(np.uint8), np.diff(starts, append=len(packed)))
    palette = np.resize(colours | 0xFF000000, _COLOURS).astype(">u4")
    return indices.reshape(pixels.shape[:2]), palette.view(np.uint8).reshape(_COLOURS, 4)


def _reducing_filter(av: Any, height: int, width: int) -> Any:
    graph = av.filter.Graph()
    if hasattr(graph, "threads"):
        graph.threads = 1
    source = graph.add_buffer(width=width, height=height, format="rgb24", time_base=Fraction(1))
    split, sink = graph.add("split"), graph.add("buffersink")
    choose = graph.add("palettegen", "stats_mode=single:reserve_transparent=0")
    apply = graph.add("paletteuse", "new=1:dither=none")
    source.link_to(split)
    split.link_to(apply, 0, 0)
    split.link_to(choose, 1, 0)
    choose.link_to(apply, 0, 1)
    apply.link_to(sink)
    graph.configure()
    return graph
