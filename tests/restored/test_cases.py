"""Small legacy scripts, each of which passes on NumPy 1.23 and the release on its first line."""

from pathlib import Path

import numpy as np
import pytest

pytestmark = pytest.mark.skipif(np.__version__ < "2", reason="nothing is rewritten on NumPy 1")
CASES = sorted((Path(__file__).parent / "cases").glob("*.py"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_case_passes(case, command):
    command("run", "--gym", case.read_text().splitlines()[0].removeprefix("# gym: "), case)
