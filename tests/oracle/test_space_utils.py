import gym
import numpy as np
import pytest
from flattening_cases import USES, run
from hypothesis import assume, given
from recipes import build, recipes, seeds
from recorded_wrappers import real_results, record_real_gym, recorded
from same import assert_same
from toy_envs import Library, draw
from wrapper_cases import plain

from compat import spaces
from compat.spaces import utils

RESULTS = real_results("flattening")


def test_the_recorded_results_are_this_releases():
    assert recorded()[gym.__version__]["flattening"] == record_real_gym("flattening")
    assert bool(RESULTS) == hasattr(gym.spaces, "flatten")


if RESULTS:

    @pytest.mark.parametrize("name", RESULTS)
    def test_unusual_samples(name):
        assert_same(run(name, Library.ours(gym.__version__)), RESULTS[name])

    @given(recipes, seeds)
    def test_any_space(recipe, seed):
        assume(str(2**40) not in str(recipe))  # Too many choices for a one-hot array.
        try:
            theirs = build(recipe, gym.spaces)
        except (AssertionError, ValueError, TypeError):
            assume(False)
        ours, sample = build(recipe, spaces), draw(theirs, np.random.RandomState(seed))
        for name, use in USES.items():
            if hasattr(gym.spaces.utils, name):
                expected = plain(use(gym.spaces.utils, theirs, sample))
                assert_same(plain(use(utils, ours, sample)), expected, name)

    @pytest.mark.parametrize("name", [name for name in USES if hasattr(gym.spaces.utils, name)])
    def test_an_unknown_space(name):
        for module, space in ((utils, spaces.Space()), (gym.spaces.utils, gym.Space())):
            with pytest.raises(NotImplementedError):
                USES[name](module, space, 0)
