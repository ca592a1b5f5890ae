"""These tests compare with the real gym release that tox installed for the row."""

import os
import warnings

import pytest

from compat.config import using_gym

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import gym
    import gym.spaces


@pytest.fixture(autouse=True)
def _as_the_real_release():
    assert gym.__version__ == os.environ["GYM_COMPAT_ORACLE"]
    with using_gym(gym.__version__), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Old gym has much to say on a newer Python.
        yield
