"""Check values from real gym. tests/oracle compares with it live."""

import copy
import pickle

import numpy as np
import pytest

import compat
from compat import seeding


def test_check_values():
    assert seeding.hash_seed(0) == 1331072711323073585
    assert {seeding.hash_seed(s) for s in (42, "42", np.int64(42))} == {7611020616111278649}
    assert seeding.hash_seed(42, 3) == 8178233
    assert seeding.create_seed("a") == 1595640492828139361
    assert seeding.create_seed("abcdefgh1") == 7523094288207667809
    assert seeding.create_seed(-1) == 2**64 - 1
    assert [seeding._int_list_from_bigint(n) for n in (0, 2**32)] == [[0], [0, 1]]


@pytest.mark.parametrize(
    ("gym", "kind", "first"),
    [
        (None, np.random.RandomState, 0.3741433781083283),
        ("0.10", np.random.RandomState, 0.3741433781083283),
        ("0.22", seeding.RandomNumberGenerator, 0.7739560485559633),
        ("0.25", seeding.RandomNumberGenerator, 0.7739560485559633),
        ("0.26", np.random.Generator, 0.7739560485559633),
    ],
)
def test_np_random(gym, kind, first):
    generator, seed = seeding.np_random(42, gym=gym)
    assert (type(generator), seed, generator.uniform()) == (kind, 42, first)
    drawn, seed = seeding.np_random(gym=gym)
    assert drawn.uniform() == seeding.np_random(seed, gym=gym)[0].uniform()
    assert seeding.np_random(gym=gym)[1] != seed


@pytest.mark.parametrize(
    ("call", "builtin"),
    [
        (lambda: seeding.np_random(-1), ValueError),
        (lambda: seeding.np_random(1.0), TypeError),
        (lambda: seeding.np_random(1, gym=0.21), TypeError),
        (lambda: seeding.create_seed(b"a"), TypeError),
        (lambda: seeding._int_list_from_bigint(-1), ValueError),
    ],
)
def test_bad_input(call, builtin):
    with pytest.raises(builtin) as raised:
        call()
    assert isinstance(raised.value, compat.CompatError)


@pytest.mark.parametrize(
    ("method", "arguments", "replacement"),
    [
        ("rand", (), "random("),
        ("random_sample", (2,), "random("),
        ("randn", (2, 3), "standard_normal("),
        ("randint", (5,), "`integers`"),
        ("random_integers", (5,), "`integers`"),
        ("seed", (5,), "default_rng(n)"),
        ("get_state", (), "bit_generator.state"),
        ("set_state", (np.random.PCG64(1).state,), "bit_generator.state = "),
    ],
)
def test_old_methods_name_their_replacement(method, arguments, replacement, warned):
    getattr(seeding.np_random(1, gym="0.23")[0], method)(*arguments)
    assert replacement in str(warned.only("GYM201").message)
    assert warned.only("GYM201").filename == __file__


def test_the_types_of_the_old_methods():
    generator = seeding.np_random(1, gym="0.23")[0]
    assert type(generator.randint(5)) is int
    assert (type(generator.rand()), generator.randn().shape) == (np.ndarray, ())
    assert set(generator.random_integers(0, 2, 99)) == {0, 1}


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda rng: pickle.loads(pickle.dumps(rng))])
def test_the_generator_survives_copying(clone):
    generator = seeding.np_random(1, gym="0.23")[0]
    generator.integers(9, dtype=np.uint32)
    twin = clone(generator)
    assert type(twin) is seeding.RandomNumberGenerator
    assert twin.randint(99, size=5).tolist() == generator.randint(99, size=5).tolist()


def test_the_helpers_do_not_warn(warned):
    seeding.hash_seed(), seeding.create_seed(), seeding.np_random(1, gym="0.23")
    assert warned.codes == []
