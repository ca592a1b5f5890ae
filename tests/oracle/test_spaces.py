import copy
import json
import pickle

import gym
import gymnasium
import numpy as np
import pytest
from hypothesis import assume, given
from recipes import build, recipes, seeds
from recorded_spaces import FILE, record_real_gym
from same import assert_same, numbers

from compat import seeding, spaces
from compat.config import chosen_gym
from compat.spaces.space import shared_generator


def outcome(function, *args):
    """Give the result in a list, or nothing: what failed on a release may work here."""
    try:
        return [function(*args)]
    except Exception:
        return []


def seed_both(ours, theirs, seed):
    if hasattr(gym.spaces, "prng"):
        gym.spaces.prng.seed(seed)
        shared_generator.seed(seed)
    else:
        assert_same(ours.seed(seed), theirs.seed(seed), "seed()")


def assert_same_samples(ours, theirs, seed, *arguments):
    seed_both(ours, theirs, seed)
    for _ in range(8):
        assert_same(ours.sample(*arguments), theirs.sample(*arguments), "sample")


def real_space(recipe):
    made = outcome(build, recipe, gym.spaces)
    assume(made and outcome(made[0].sample))
    return made[0]


@given(recipes, seeds)
def test_samples_and_seeds(recipe, seed):
    theirs = real_space(recipe)
    assert_same_samples(build(recipe, spaces), theirs, seed)


@pytest.mark.skipif(hasattr(gym.spaces, "prng"), reason="this release's spaces had no seed()")
@given(recipes, seeds)
def test_seed_space_gives_a_gymnasium_space_the_old_samples(recipe, seed):
    theirs = real_space(recipe)
    made = outcome(spaces.to_gymnasium, theirs)
    assume(made)
    theirs.seed(seed)
    expected = [numbers(theirs.sample()) for _ in range(4)]
    seeding.seed_space(made[0], seed)
    for space in (copy.deepcopy(made[0]), made[0]):
        assert [numbers(space.sample()) for _ in range(4)] == expected


@given(recipes)
def test_attributes_and_repr(recipe):
    ours, theirs = build(recipe, spaces), real_space(recipe)
    for name in ("n", "nvec", "low", "high", "bounded_below", "bounded_above", "shape", "dtype"):
        if hasattr(theirs, name):
            assert_same(getattr(ours, name), getattr(theirs, name), name)
    if hasattr(theirs, "spaces"):
        assert type(ours.spaces) is type(theirs.spaces)
    if "object at" not in repr(theirs):
        assert repr(ours) == repr(theirs)


@given(recipes, seeds)
def test_json(recipe, seed):
    ours, theirs = build(recipe, spaces), real_space(recipe)
    seed_both(ours, theirs, seed)
    samples = [theirs.sample() for _ in range(2)]
    as_json = theirs.to_jsonable(samples)
    assert_same(ours.to_jsonable(samples), as_json)
    assert numbers(ours.from_jsonable(as_json)) == numbers(theirs.from_jsonable(as_json))


ODD_SPACES = {
    "crossed bounds": lambda s: s.Box(1, 0, (2,), np.float32),
    "nan": lambda s: s.Box(np.nan, 1, (2,), np.float32),
    "300 as uint8": lambda s: s.Box(0, 300, (2,), np.uint8),
    "-1 as uint8": lambda s: s.Box(-1, 9, (2,), np.uint8),
    "1e308 as float32": lambda s: s.Box(-1e308, 1e308, (2,), np.float32),
    "endless uint8": lambda s: s.Box(0, np.inf, (2,), np.uint8),
    "endless int32": lambda s: s.Box(-np.inf, np.inf, (2,), np.int32),
    "half endless int64": lambda s: s.Box(np.zeros(2), np.array([3, np.inf]), dtype=np.int64),
    "image": lambda s: s.Box(0, 255, (2, 2), np.uint8),
    "image with no dtype": lambda s: s.Box(0, 255, (2, 2)),
    "no dtype": lambda s: s.Box(np.array([-0.1, 0]), np.array([0.1, 3])),
    "bool": lambda s: s.Box(0, 1, (4,), bool),
    "array and number": lambda s: s.Box(0, np.array([1.0, 2.0])),
    "no axes": lambda s: s.Box(-5, 1, (), np.float32),
    "two numbers": lambda s: s.Box(0, 1),
    "float n": lambda s: s.Discrete(3.0),
    "numpy n": lambda s: s.Discrete(np.int32(3)),
    "no choices": lambda s: s.Discrete(0),
    "start": lambda s: s.Discrete(3, start=-1),
    "no bits": lambda s: s.MultiBinary(0),
    "grid of choices": lambda s: s.MultiDiscrete([[2, 3], [4, 5]]),
    "narrow choices": lambda s: s.MultiDiscrete([2, 3], dtype=np.int8),
    "many choices": lambda s: s.MultiDiscrete([300, 1000]),
    "mixed keys": lambda s: s.Dict({"b": s.Discrete(2), 1: s.Discrete(9)}),
    "text": lambda s: s.Text(5, charset="zebra"),
    "default text": lambda s: s.Text(5),
    "sequence": lambda s: s.Sequence(s.Discrete(9)),
    "graph": lambda s: s.Graph(s.Box(0, 1, (2,)), s.Discrete(3)),
    "bare graph": lambda s: s.Graph(s.Discrete(3), None),
}
if chosen_gym(gym.__version__).multi_binary_checks_shape:  # Earlier, its shape was ([2, 3],).
    ODD_SPACES["grid of bits"] = lambda s: s.MultiBinary([2, 3])
ODD_HERE = [name for name, make in ODD_SPACES.items() if outcome(make, gym.spaces)]


@pytest.mark.parametrize("name", ODD_HERE)
def test_whatever_the_release_let_through(name):
    ours, theirs = ODD_SPACES[name](spaces), ODD_SPACES[name](gym.spaces)
    for attribute in ("n", "low", "high", "nvec", "shape", "dtype", "min_length"):
        if hasattr(theirs, attribute):
            assert_same(getattr(ours, attribute), getattr(theirs, attribute), attribute)
    if outcome(theirs.sample):
        assert_same_samples(ours, theirs, 3)
        assert ours.contains(sample := theirs.sample()) == bool(theirs.contains(sample))
    modern = spaces.to_gymnasium(theirs)
    assert isinstance(modern, getattr(gymnasium.spaces, type(theirs).__name__))
    assert type(spaces.to_gym(modern, chosen_gym(), gym.spaces)) is type(theirs)
    if "graph" in name:
        assert modern.contains(theirs.sample())


CANDIDATES = [
    *(1, -1, 5, True, 1.0, np.int8(1), np.uint8(1), np.uint64(1), np.bool_(1), np.array(1)),
    *([0, 1], (0, 1), [0.5, 1], [0, 9], [-1, 0], [0, 1, 1], [[0, 1]], None, "a"),
    *(np.array([0, 1], dtype) for dtype in ("float32", "float64", "int64", "uint8", "bool")),
    *(np.array([1]), np.array([-1, 0]), {"a": 1}, {"a": 1, "b": 1}, {"a": 3}),
]


@pytest.mark.parametrize(
    "recipe",
    [
        ("Box", (0, 1, (2,), "float32")),
        ("Box", (0, 1, (2,), "uint8")),
        ("Discrete", (3,)),
        ("MultiBinary", (2,)),
        ("MultiDiscrete", ([2, 3],)),
        ("Tuple", [("Discrete", (2,)), ("Discrete", (2,))]),
        ("Dict", {"a": ("Discrete", (2,))}),
    ],
    ids=str,
)
def test_contains(recipe):
    ours, theirs = build(recipe, spaces), build(recipe, gym.spaces)
    answers = [(x, bool(a)) for x in CANDIDATES for a in outcome(theirs.contains, x)]
    assert {answer for _, answer in answers} == {True, False}
    assert [(x, ours.contains(x)) for x, _ in answers] == answers


MASK = np.array([1, 0, 1], np.int8)
MASKED = {
    "Discrete": (lambda s: s.Discrete(3, start=2), MASK),
    "MultiBinary": (lambda s: s.MultiBinary(3), MASK),
    "MultiBinary with 2": (lambda s: s.MultiBinary(3), MASK + 1),
    "MultiDiscrete": (lambda s: s.MultiDiscrete([3, 3]), (MASK, MASK)),
    "Tuple": (lambda s: s.Tuple([s.Discrete(3)]), (MASK,)),
    "Dict": (lambda s: s.Dict(a=s.Discrete(3)), {"a": MASK}),
    "Text": (lambda s: s.Text(5, charset="xyz"), (3, MASK)),
    "Sequence": (lambda s: s.Sequence(s.Discrete(3)), (np.array([1, 4]), MASK)),
    "Graph": (lambda s: s.Graph(s.Discrete(3), s.Discrete(3)), ((MASK,) * 10, MASK)),
}
MASKED_HERE = [n for n, (m, mask) in MASKED.items() if outcome(lambda: m(gym.spaces).sample(mask))]  # noqa: B023

if MASKED_HERE:

    @pytest.mark.parametrize("name", MASKED_HERE)
    def test_masks(name):
        make, mask = MASKED[name]
        assert_same_samples(make(spaces), make(gym.spaces), 5, mask)


if hasattr(gym.spaces.MultiDiscrete, "__getitem__"):

    @pytest.mark.parametrize("index", [0, slice(1, None)])
    def test_indexing_hands_on_the_stream(index):
        ours, theirs = spaces.MultiDiscrete([50, 60, 70]), gym.spaces.MultiDiscrete([50, 60, 70])
        seed_both(ours, theirs, 1)
        assert_same(ours[index].sample(), theirs[index].sample())

    def test_a_seed_for_each_child():
        ours, theirs = (s.Tuple([s.Discrete(99), s.Discrete(99)]) for s in (spaces, gym.spaces))
        assert_same_samples(ours, theirs, [4, 5])
        ours, theirs = (s.Dict(a=s.Discrete(99), b=s.Discrete(99)) for s in (spaces, gym.spaces))
        assert_same_samples(ours, theirs, {"a": 4, "b": 5})


def draws_as_gymnasium_does(recipe):
    """Gymnasium's own sample() mends a few faults, and upgraded spaces are Gymnasium's."""
    kind, parts = recipe
    if kind == "Box":
        release = chosen_gym()
        mirrored = release.box_mirrors_upper_bound and np.isinf(parts[0]).any()
        truncated = not release.box_floors_signed_samples and parts[3].startswith("int")
        return not (mirrored or truncated)
    if kind == "MultiBinary":
        return chosen_gym().multi_binary_draws_int8
    if kind in ("Discrete", "MultiDiscrete"):
        return True
    return all(map(draws_as_gymnasium_does, parts.values() if isinstance(parts, dict) else parts))


@given(recipes, seeds)
def test_conversion_keeps_the_stream(recipe, seed):
    theirs = real_space(recipe)
    seed_both(build(recipe, spaces), theirs, seed)
    theirs.sample()
    modern = pickle.loads(pickle.dumps(spaces.to_gymnasium(theirs)))
    back = spaces.to_gym(modern, chosen_gym())
    real_again = spaces.to_gym(modern, chosen_gym(), gym.spaces)
    assert type(real_again) is type(theirs)
    for _ in range(4):
        expected = theirs.sample()
        assert_same(back.sample(), expected)
        if not hasattr(gym.spaces, "prng"):
            assert_same(real_again.sample(), expected)
        if draws_as_gymnasium_does(recipe):
            assert numbers(modern.sample()) == numbers(expected)


@given(recipes, seeds)
def test_gymnasiums_spaces_become_the_real_classes(recipe, seed):
    modern = build(recipe, gymnasium.spaces)
    modern.seed(seed)
    old = spaces.to_gym(modern, chosen_gym(), gym.spaces)
    assert isinstance(old, gym.Space)
    assume(outcome(copy.deepcopy(old).sample))
    assert spaces.to_gymnasium(old) == modern
    assert modern.contains(old.sample()) or not draws_as_gymnasium_does(recipe)


def test_a_users_subclass_keeps_its_behaviour():
    class Even(gym.spaces.Discrete):
        def sample(self):
            return super().sample() // 2 * 2

        def contains(self, x):
            return super().contains(int(x)) and x % 2 == 0

    old = Even(10)
    modern = spaces.to_gymnasium(old)
    assert isinstance(modern, gymnasium.spaces.Discrete)
    assert {modern.sample() for _ in range(200)} == {0, 2, 4, 6, 8}
    assert (4 in modern, 5 in modern) == (True, False)
    assert gymnasium.spaces.flatten(modern, 2).argmax() == 2
    assert gymnasium.vector.utils.batch_space(modern, 2).nvec.tolist() == [10, 10]
    assert spaces.to_gym(modern, chosen_gym()) is old


def test_the_recorded_samples_are_this_releases():
    version, samples = record_real_gym()
    assert json.loads(FILE.read_text())[version] == samples
