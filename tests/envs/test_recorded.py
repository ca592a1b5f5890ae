import json

import pytest
from env_play import CASES
from recorded_envs import FILE, digest

from compat.config import using_gym

ROWS = json.loads(FILE.read_text())


@pytest.mark.parametrize(
    ("label", "releases", "expected"), ROWS, ids=[f"{row[0]} {row[1][0]}" for row in ROWS]
)
def test_episodes_are_real_gyms(label, releases, expected):
    exact, doubles, sines = expected
    for release in {releases[0], releases[-1]}:
        with using_gym(release):
            assert digest("compat", CASES[label]) == [
                exact,
                pytest.approx(doubles, rel=1e-12),
                pytest.approx(sines, rel=1e-6),
            ], release


def test_every_case_has_been_recorded():
    assert {row[0] for row in ROWS} == set(CASES)
