"""A picture under a notebook's cell, which takes the place of a window."""

from __future__ import annotations

import base64
import os
import sys
import time
from typing import Any

import numpy as np

from .png import as_png

_PAUSE = 0.25  # Seconds between updates. More of them would slow the cell and the browser.


def kernel_shell() -> Any:
    """Give IPython's shell, if this process is a notebook's kernel."""
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    return shell if hasattr(shell, "kernel") else None


class InlinePicture:
    """Each cell that renders gets one picture, which ends on that cell's last frame."""

    def __init__(self, shell: Any) -> None:
        self._publisher = shell.display_pub
        self._id = ""
        self._unshown: Any = None
        self._shown_at = 0.0
        shell.events.register("post_execute", self._end_cell)

    def show(self, pixels: Any) -> None:
        """Show an RGB frame now, or keep it if the last one was shown a moment ago."""
        self._unshown = np.array(pixels, np.uint8)
        if not self._id or time.monotonic() - self._shown_at >= _PAUSE:
            self._publish()

    def _publish(self) -> None:
        is_update, self._id = bool(self._id), self._id or os.urandom(16).hex()
        data = {"image/png": base64.b64encode(as_png(self._unshown)).decode()}
        self._publisher.publish(data, transient={"display_id": self._id}, update=is_update)
        self._unshown, self._shown_at = None, time.monotonic()

    def _end_cell(self) -> None:
        if self._unshown is not None:
            self._publish()
        self._id = ""
