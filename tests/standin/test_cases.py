"""Small legacy scripts, each of which passes on the real release named on its first line."""

import shutil
import sys
from pathlib import Path

import pytest

DRIVER = None if sys.platform == "linux" else "dummy"  # Other systems would open a window.
CASES = sorted((Path(__file__).parent / "cases").glob("*.py"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_case_passes_with_no_gym_and_no_display(case, command):
    source = case.read_text()
    if "ffprobe" in source and not shutil.which("ffprobe"):
        pytest.skip("needs ffprobe")
    release = source.splitlines()[0].removeprefix("# gym: ")
    done = command("run", "--gym", release, case, DISPLAY=None, SDL_VIDEODRIVER=DRIVER)
    assert f"standing in for gym {release}," in done.stderr
    assert "GYM9" not in done.stderr
