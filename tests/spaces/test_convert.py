import copy
import pickle
from collections import OrderedDict

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces as modern
from gymnasium.vector.utils import batch_space
from hypothesis import given
from legacy import Coin
from recipes import build, recipes, seeds
from same import assert_same, numbers

import compat
from compat import spaces
from compat.config import chosen_gym, using_gym
from compat.spaces import to_gym, to_gymnasium


@given(recipes, seeds)
def test_an_old_stream_goes_on_in_gymnasiums_classes(recipe, seed):
    old = build(recipe, spaces)
    old.seed(seed)
    old.sample()
    new = to_gymnasium(old)
    assert not isinstance(new, spaces.Space)
    for _ in range(3):
        assert numbers(new.sample()) == numbers(old.sample())
    assert batch_space(new, 2).sample() in batch_space(new, 2)


def test_key_order_survives_gymnasiums_helpers():
    old = spaces.Dict(OrderedDict(z=spaces.Discrete(2), a=spaces.Box(5, 6, (1,))))
    new = to_gymnasium(spaces.Tuple([old]))[0]
    assert list(new) == list(to_gym(new, chosen_gym("0.10.5"))) == ["z", "a"]
    assert modern.flatten(new, {"a": np.float32([5]), "z": 1}).tolist() == [0, 1, 5]


@pytest.mark.parametrize("dtype", [np.int8, np.uint32, np.int64])
def test_multi_discrete_keeps_its_dtype_and_can_be_indexed(dtype):
    old = spaces.MultiDiscrete([[50, 60], [70, 80]], dtype, seed=1)
    new = to_gymnasium(old)
    assert new.dtype == new.nvec.dtype == new.sample().dtype == dtype
    assert (new[0][1].n, new[0][1].sample() in range(60)) == (60, True)


GYMNASIUM_SPACES = [
    modern.Discrete(3, start=-1),
    modern.MultiDiscrete([3, 4], np.int16, start=[-1, 5]),
    modern.MultiBinary((2, 3)),
    modern.Box(-np.inf, np.inf, (2,), np.int32),
    modern.Box(0, 1, (2,), bool),
    modern.Text(4, min_length=2, charset="zebra"),
    modern.Sequence(modern.Discrete(3)),
    modern.Sequence(modern.Box(0, 1, (2,)), stack=True),
    modern.Graph(modern.Box(0, 1, (2,)), modern.Discrete(3)),
    modern.Graph(modern.Discrete(3), None),
    *([modern.OneOf([modern.Discrete(2), modern.Text(2)])] if hasattr(modern, "OneOf") else []),
]


@pytest.mark.parametrize("gym", ["0.10", "0.21", "0.26"])
@pytest.mark.parametrize("space", GYMNASIUM_SPACES, ids=repr)
def test_every_space_of_gymnasium_goes_down_and_up(space, gym):
    own = modern.Dict(only=copy.deepcopy(space))
    own.seed(1)
    old = pickle.loads(pickle.dumps(to_gym(own, chosen_gym(gym))))
    new = to_gymnasium(old)
    assert new == own
    sample = own.sample()
    assert numbers(new.sample()) == numbers(sample)
    assert old.contains(sample)
    if gym != "0.10":  # Its Box did not sample bools or endless integers well.
        assert old.contains(old.sample())


@pytest.mark.parametrize(
    "old",
    [
        spaces.Box(1, 0, (2,)),
        spaces.Box(np.nan, 1, (2,)),
        spaces.Discrete(0),
        spaces.Discrete(3.0),
        spaces.MultiBinary(0),
    ],
    ids=repr,
)
def test_what_gymnasium_would_refuse_to_make(old):
    new = to_gymnasium(old)
    assert (repr(to_gym(new, chosen_gym())), new.shape) == (repr(old), old.shape)


def test_a_box_from_before_0_20_still_holds_float64():
    with using_gym("0.19"):
        lenient = to_gymnasium(spaces.Box(0, 1, (1,)))
    strict = to_gymnasium(spaces.Box(0, 1, (1,)))
    assert lenient == strict
    assert [np.array([0.5]) in box for box in (lenient, strict)] == [True, False]
    assert np.array([1.5]) not in lenient


def test_ranges_become_a_start():
    with using_gym("0.9.4"):
        new = to_gymnasium(spaces.MultiDiscrete([[1, 3], [0, 1]]))
    assert new == modern.MultiDiscrete([3, 2], start=[1, 0])


def test_plain_lists_and_dicts_of_spaces():
    new = to_gymnasium([spaces.Discrete(2), {"a": spaces.Discrete(3)}])
    assert new == modern.Tuple([modern.Discrete(2), modern.Dict(a=modern.Discrete(3))])


def test_what_is_no_space():
    with pytest.raises(compat.CompatError, match="The int 4 is not a space"):
        to_gymnasium(4)


def test_a_users_own_class():
    old, own = spaces.Tuple([Coin()]), Coin()
    new = pickle.loads(pickle.dumps(to_gymnasium(old)))
    assert isinstance(new[0], gymnasium.Space)
    assert new == to_gymnasium(old)
    new[0].seed(4), own.seed(4)
    assert [new.sample()[0] for _ in range(20)] == [own.sample() for _ in range(20)]
    assert (("heads",) in new, ("edge",) in new, new[0].sides) == (True, False, own.sides)
    assert to_gym(to_gymnasium(old), chosen_gym())[0] is old[0]
    new[0].sides.append("edge")
    assert new != to_gymnasium(old)


def test_a_users_subclass_that_skips_init():
    class Legal(spaces.Discrete):
        def __init__(self, moves):
            self.n, self.moves = 9, moves

        def sample(self):
            return self.moves[-1]

    old = Legal([2, 5])
    new = to_gymnasium(old)
    assert isinstance(new, modern.Discrete)
    old.moves.pop()
    assert_same(new.sample(), 2)
    assert batch_space(new, 2) == modern.MultiDiscrete([9, 9])


def test_a_users_gymnasium_space_is_left_alone():
    class Mine(modern.Discrete):
        pass

    space = Mine(2)
    assert to_gym(space, chosen_gym()) is to_gymnasium(space) is space


def test_a_shape_that_was_assigned():
    old = spaces.Box(-1, 1, (4,))
    old.shape = (2, 3)
    assert to_gymnasium(old) == modern.Box(-1, 1, (2, 3))


def test_a_users_list_of_spaces():
    class PerAgent(list):
        def sample(self):
            return [space.sample() for space in self]

    new = to_gymnasium(PerAgent([spaces.Discrete(1000), spaces.Discrete(3)]))
    assert (len(new), new[1], [5, 2] in new, [5, 3] in new) == (2, modern.Discrete(3), True, False)
    assert modern.flatten(new, [0, 1]).size == 1003
    assert (new.seed(1), new.sample()) == (new.seed(1), new.sample())
