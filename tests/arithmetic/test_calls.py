"""Each line of calls.txt gives what it gives on NumPy 1.23.5."""

from pathlib import Path

import pytest

VALUES = """
f, d, u = np.float32(0.7), np.float64(0.3), np.uint8(200)
A, U, I = np.array([0.7, 0.1, 0.35], "f4"), np.array([200, 3, 9], "u1"), np.array([3, 1, 2])
O, Z, M = np.array([0.7], "f4"), np.array(0.7, "f4"), np.array([[1, 2], [3, 5.1]], "f4")
R, G = [O, 1.0], [[1, 2], [3]]
"""


@pytest.mark.parametrize("line", Path(__file__).with_name("calls.txt").read_text().splitlines())
def test_a_call_gives_what_numpy_1_gave(line, both):
    ours, old = both(VALUES + (line if ";result=" in line else f"result = {line}"))
    assert ours == old
