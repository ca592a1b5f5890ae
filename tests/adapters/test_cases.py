"""Small scripts that once showed a fault. The first line of each names its gym, or "none"."""

import sys
from pathlib import Path

import gymnasium
import pytest
from packaging.version import Version

CASES = sorted((Path(__file__).parent / "cases").glob("*.py"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_case_passes(case, command, process):
    release = case.read_text().splitlines()[0].removeprefix("# gym: ")
    if release != "none":
        command("run", "--gym", release, case)
    elif Version(gymnasium.__version__) >= Version("1.2"):
        process(sys.executable, case)
    else:
        pytest.skip("it needs the vector envs of Gymnasium 1.2, which can be copied")
