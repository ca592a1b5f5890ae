"""Many frames as one picture."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from ..errors import CompatValueError


def tile_images(images: Iterable[Any]) -> np.ndarray[Any, Any]:
    """Lay frames out row by row in a grid of ``ceil(sqrt(n))`` rows, as baselines did.

    Spare cells are zero. The dtype and the number of channels are kept.

    Raises:
        CompatError: The frames are none, or not all of one shape (height, width, channels).
    """
    frames = [np.asarray(image) for image in images]
    shapes = list(dict.fromkeys(frame.shape for frame in frames))
    if len(shapes) != 1 or len(shapes[0]) != 3:
        found = f"frames of the shapes {shapes}" if frames else "no frames"
        raise CompatValueError(
            f"tile_images was given {found}. Give frames of one shape (height, width, channels)."
        )
    height, width, channels = shapes[0]
    rows = math.ceil(math.sqrt(len(frames)))
    columns = math.ceil(len(frames) / rows)
    dtype = np.result_type(*{frame.dtype for frame in frames})
    grid = np.zeros((rows, height, columns, width, channels), dtype)
    for index, frame in enumerate(frames):
        grid[index // columns, :, index % columns] = frame
    return grid.reshape(rows * height, columns * width, channels)
