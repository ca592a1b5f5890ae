"""Marks for the tests that only some systems can run."""

import multiprocessing
import os
import sys

import pytest

needs_fork = pytest.mark.skipif(
    "fork" not in multiprocessing.get_all_start_methods(), reason="Windows has no fork"
)
forks_by_default = pytest.mark.skipif(
    sys.platform != "linux", reason="a spawned worker cannot import this test's code"
)
can_lack_a_display = pytest.mark.skipif(
    sys.platform != "linux", reason="other systems always have a display"
)
needs_uv = pytest.mark.skipif(
    sys.platform == "win32" and "WINEPREFIX" in os.environ,
    reason="uv needs bcryptprimitives.dll, which wine 8 lacks",
)
