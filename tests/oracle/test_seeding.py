import copy
import pickle

import gym
import numpy as np
import pytest
from gym.utils import seeding as real
from hypothesis import given
from hypothesis import strategies as st
from same import assert_same

from compat import seeding

big_seeds = st.one_of(st.integers(0, 50), st.integers(0, 2**130))
sizes = st.integers(1, 70)
real_class = getattr(real, "RandomNumberGenerator", np.random.Generator)


@given(big_seeds)
def test_np_random(seed):
    (ours, our_seed), (theirs, their_seed) = seeding.np_random(seed), real.np_random(seed)
    assert (type(ours).__name__, our_seed) == (type(theirs).__name__, their_seed)
    assert_same(ours.uniform(size=5), theirs.uniform(size=5))
    assert_same(ours.normal(size=5), theirs.normal(size=5))


@pytest.mark.parametrize("seed", [-1, 1.0, "1", np.int64(1)])
def test_both_refuse_the_same_seeds(seed):
    with pytest.raises(gym.error.Error):
        real.np_random(seed)
    with pytest.raises((TypeError, ValueError), match="seed"):
        seeding.np_random(seed)


if hasattr(real, "create_seed"):

    @given(st.one_of(st.integers(), st.booleans(), st.text()), sizes)
    def test_create_seed_and_hash_seed(seed, size):
        assert_same(seeding.create_seed(seed, size), real.create_seed(seed, size))
        assert_same(seeding.hash_seed(seed, size), real.hash_seed(seed, size))

    @given(st.binary(), big_seeds)
    def test_private_helpers(data, number):
        assert seeding._bigint_from_bytes(data) == real._bigint_from_bytes(data)
        assert seeding._int_list_from_bigint(number) == real._int_list_from_bigint(number)


if real_class is not np.random.Generator:
    calls = st.one_of(
        st.tuples(
            st.sampled_from(["rand", "randn", "random_sample"]),
            st.lists(st.integers(1, 3), max_size=2),
        ),
        st.tuples(
            st.sampled_from(["randint", "random_integers"]),
            st.sampled_from([(5,), (2, 9), (0, 9, 3), (0, 9, (2, 2), np.uint8)]),
        ),
        st.tuples(st.just("seed"), st.tuples(big_seeds)),
        st.just(("get_state", ())),
    )

    @given(big_seeds, st.lists(calls, max_size=8))
    def test_the_generators_old_methods(seed, script):
        ours, theirs = seeding.np_random(seed)[0], real.np_random(seed)[0]
        for method, arguments in script:
            assert_same(getattr(ours, method)(*arguments), getattr(theirs, method)(*arguments))
            ours = copy.deepcopy(pickle.loads(pickle.dumps(ours)))
        theirs.rand(3)
        ours.set_state(theirs.get_state())
        assert ours.random() == theirs.random()
