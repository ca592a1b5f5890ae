"""Whichever way pygame comes to start, SIGTERM still ends the process."""

import signal
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows delivers no SIGTERM")
UNSET = {"SDL_NO_SIGNAL_HANDLERS": None}  # Earlier tests have set it in this process.

STARTS = {
    "the stand-in": """
compat.install("0.26")
import gym
gym.make("FrozenLake-v1", render_mode="human").reset()
""",
    "a recorder": """
import gymnasium
compat.EpisodeFrames(gymnasium.make("FrozenLake-v1")).reset()
""",
}


def test_after_a_window_has_opened(command):
    command(
        "run", "--gym", "0.21", Path(__file__).parent / "cases/sigterm_after_render.py", **UNSET
    )


@pytest.mark.parametrize("start", STARTS)
def test_after_gymnasium_has_drawn_for_us(start, python):
    # Some releases of Gymnasium start the display for any frame, and others only for a window.
    end = "import pygame; pygame.display.init(); os.kill(os.getpid(), signal.SIGTERM)"
    done = python(f"import os, signal, compat{STARTS[start]}{end}", check=False, **UNSET)
    assert done.returncode == -signal.SIGTERM, done.stderr
