"""Pictures borrowed from Gymnasium: its env is given our state and asked to draw."""

from __future__ import annotations

import importlib
from typing import Any

import numpy as np

from ..errors import import_extra


class Painter:
    """Draws with Gymnasium's class at ``path``, such as ``"toy_text.taxi:TaxiEnv"``."""

    def __init__(self, path: str, arguments: dict[str, Any]) -> None:
        self.arguments = arguments
        self._path = path
        self._env: Any = None

    def paint(self, size: tuple[int, int], **attributes: Any) -> Any:
        """Give a frame of ``size``, as width and height, of an env with these attributes."""
        if self._env is None:
            import_extra("pygame", extra="render", purpose="Drawing this env")
            module, _, name = self._path.partition(":")
            kind = getattr(importlib.import_module(f"gymnasium.envs.{module}"), name)
            self._env = kind(render_mode="rgb_array", **self.arguments)
        for name, value in attributes.items():
            setattr(self._env, name, value)
        frame = self._env.render()
        # Gymnasium has changed the size of some pictures.
        return frame if frame.shape[1::-1] == tuple(size) else _resized(frame, *size)

    def __reduce__(self) -> tuple[Any, ...]:
        # pygame's surfaces cannot be copied, and an env that has been drawn should be.
        return type(self), (self._path, self.arguments)


def _resized(frame: Any, width: int, height: int) -> Any:
    rows = np.arange(height) * frame.shape[0] // height
    columns = np.arange(width) * frame.shape[1] // width
    return frame.take(rows, axis=0).take(columns, axis=1)
