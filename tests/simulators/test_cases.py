"""Small legacy scripts, each of which passes on the real stack named in its first two lines."""

from pathlib import Path

import pytest

CASES = sorted((Path(__file__).parent / "cases").glob("*.py"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_case_passes_with_no_display(case, command):
    release = case.read_text().splitlines()[0].removeprefix("# gym: ")
    command("run", "--gym", release, case, DISPLAY=None, SDL_VIDEODRIVER=None)
