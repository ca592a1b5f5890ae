"""On any NumPy, the wrappers and flattening give what real gym gave on NumPy 1.23."""

import pytest
from recorded_wrappers import SUITES, digest, recorded
from toy_envs import Library

from compat.config import using_gym

RECORDED = recorded()


@pytest.mark.parametrize(
    ("version", "suite"), [(v, suite) for v in RECORDED for suite in SUITES if RECORDED[v][suite]]
)
def test_as_on_real_gym(version, suite):
    lib, expected = Library.ours(version), RECORDED[version][suite]
    with using_gym(version):
        assert {name: digest(SUITES[suite].run(name, lib)) for name in expected} == expected
