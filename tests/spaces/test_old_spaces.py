"""What must hold on every NumPy. tests/oracle compares these classes with the real releases."""

import copy
import json
import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from hypothesis import given
from recipes import build, recipes, seeds
from recorded_spaces import record
from same import assert_same

import compat
from compat import spaces
from compat.config import using_gym
from compat.spaces.space import shared_generator

RECORDED = json.loads((Path(__file__).parent / "recorded.json").read_text())


@pytest.mark.parametrize("gym", RECORDED)
def test_samples_equal_those_recorded_on_real_gym(gym):
    with using_gym(gym):
        assert record(spaces, shared_generator if gym == "0.10.11" else None) == RECORDED[gym]


@given(recipes, seeds)
def test_a_space_keeps_its_release_and_stream_when_copied(recipe, seed):
    with using_gym("0.23"):
        space, reference = build(recipe, spaces), build(recipe, spaces)
    space.seed(seed)
    for twin in (pickle.loads(pickle.dumps(space)), copy.deepcopy(space)):
        reference.seed(seed)
        assert twin == space
        assert_same(twin.sample(), reference.sample())
        assert_same((twin.seed(1), twin.sample()), (reference.seed(1), reference.sample()))


@given(recipes)
def test_modern_isinstance_tests_pass(recipe):
    space = build(recipe, spaces)
    assert isinstance(space, getattr(gymnasium.spaces, type(space).__name__))
    if (size := gymnasium.spaces.flatdim(space)) < 10_000:
        assert gymnasium.spaces.flatten(space, space.sample()).size == size


class Bounds(spaces.Box):
    def __init__(self):
        self.low, self.high = np.zeros(2), np.ones(2)


def test_a_subclass_that_skips_init():
    space = pickle.loads(pickle.dumps(Bounds()))
    assert (type(space), space.shape, space.is_bounded()) == (Bounds, (2,), True)
    assert space.sample().shape == (2,)


def test_shape_and_generator_can_be_assigned():
    space = spaces.Box(0, 1, (4,))
    space.shape, space.np_random = (2, 2), np.random.RandomState(1)
    assert space.shape == (2, 2)
    assert_same(space.sample(), np.random.RandomState(1).uniform(size=4).astype(np.float32))


def test_ranges_before_0_9_6():
    with using_gym("0.9.4"):
        space = spaces.MultiDiscrete([[1, 3], [-1, 0]])
    samples = {tuple(space.sample()) for _ in range(200)}
    assert samples == {(a, b) for a in (1, 2, 3) for b in (-1, 0)}
    assert (space.shape, [3, -1] in space, [0, 0] in space) == (2, True, False)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: spaces.Box(np.zeros(2), np.ones(3)), r"low of shape \(2,\), high of shape \(3,\)"),
        (lambda: spaces.Discrete(-1), "n=-1"),
        (lambda: spaces.MultiDiscrete([2, -2]), "number of choices"),
        (lambda: spaces.Dict({"a": Bounds()}, a=Bounds()), r"\['a'\] twice"),
        (lambda: spaces.Tuple([Bounds()]).seed([]), "0 seeds"),
    ],
)
def test_bad_arguments_raise_what_old_code_catches(make, words):
    with pytest.raises(AssertionError, match=words) as raised:
        make()
    assert isinstance(raised.value, compat.CompatError)
