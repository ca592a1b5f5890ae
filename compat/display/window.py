"""A window that shows RGB frames, and lets the run go on where there is no display."""

from __future__ import annotations

import importlib.util
import os
from functools import cache
from typing import Any

import numpy as np

from ..deprecations import catalogue, warn
from ..errors import import_extra
from .inline import InlinePicture, kernel_shell

_INVISIBLE_DRIVERS = ("dummy", "offscreen")


class Window:
    """Opens at the first frame. pygame has one window a process, so all instances share it."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._pygame: Any = None
        self._clock: Any = None
        self._dismissed = False

    def show(self, frame: Any, fps: float | None = None) -> bool:
        """Show a frame, at most ``fps`` a second. Give False once the user has shut the window."""
        if self._dismissed:
            return False
        pixels = np.atleast_3d(frame)
        pixels = pixels[..., :3] if pixels.shape[2] >= 3 else pixels[..., [0, 0, 0]]
        if (inline := inline_picture()) is not None:
            inline.show(pixels)
            return True
        pygame = import_extra("pygame", extra="render", purpose="Showing a window")
        if not has_display(pygame):
            warn(catalogue.NO_DISPLAY)
            return True
        picture = pygame.surfarray.make_surface(pixels.swapaxes(0, 1))
        # Looked up each time, because closing any pygame env shuts the window.
        screen = pygame.display.get_surface()
        if screen is None or screen.get_size() != picture.get_size():
            screen = pygame.display.set_mode(picture.get_size())
            pygame.display.set_caption(self._title)
        if self._pygame is None:
            self._pygame, self._clock = pygame, pygame.time.Clock()
        screen.blit(picture, (0, 0))
        pygame.display.flip()
        if pygame.event.get(pygame.QUIT):
            self.close()
            self._dismissed = True
        elif fps and pygame.display.get_driver() not in _INVISIBLE_DRIVERS:
            self._clock.tick(fps)
        return not self._dismissed

    def close(self) -> None:
        """Shut the window, if this object has drawn in it. A later frame opens it again."""
        if self._pygame is not None:
            self._pygame.display.quit()
        self._pygame, self._dismissed = None, False


def keep_sigterm() -> None:
    """Call this before pygame may start. SDL would turn SIGTERM into an event that nobody reads."""
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")


def start_display(pygame: Any) -> None:
    """Start pygame's display."""
    keep_sigterm()
    pygame.display.init()


def has_display(pygame: Any) -> bool:
    """Start pygame's display, and say whether anyone could see it."""
    try:
        start_display(pygame)
    except pygame.error:
        return False
    driver = pygame.display.get_driver()
    # SDL falls back on an invisible driver by itself. It counts only if the user asked for it.
    return driver not in _INVISIBLE_DRIVERS or driver == os.environ.get("SDL_VIDEODRIVER")


def inline_picture() -> InlinePicture | None:
    """Give the picture that takes a window's place, in a notebook's kernel with no display."""
    return None if (shell := kernel_shell()) is None else _picture_in(shell)


@cache
def _picture_in(shell: Any) -> InlinePicture | None:
    if importlib.util.find_spec("pygame") is not None:
        import pygame

        if has_display(pygame) and pygame.display.get_driver() not in _INVISIBLE_DRIVERS:
            return None
    return InlinePicture(shell)
