"""gym's seeding helpers and random streams, bit for bit."""

from __future__ import annotations

import hashlib
import os
import sys
from typing import TYPE_CHECKING, Any

import numpy as np

from .config import chosen_gym
from .deprecations import catalogue, is_library, warn
from .errors import CompatTypeError, CompatValueError
from .pickling import reduce_to, stored_name
from .releases import Release

if TYPE_CHECKING:
    import gymnasium

__all__ = ["RandomNumberGenerator", "create_seed", "hash_seed", "np_random", "seed_space"]


def np_random(seed: int | None = None, *, gym: str | Release | None = None) -> tuple[Any, int]:
    """Make the generator that a gym release made for ``seed``; return it and the seed used.

    That is a ``RandomState`` up to 0.21, a ``RandomNumberGenerator`` from 0.22 to 0.25, and
    a plain ``Generator`` in 0.26. With no seed, one is drawn from the operating system.

    Examples:
        >>> generator, seed = compat.seeding.np_random(7, gym="0.21")
        >>> type(generator).__name__, seed
        ('RandomState', 7)
    """
    release = chosen_gym(gym)
    if seed is not None:
        _check_seed(seed, "np_random")
    if release.hashed_seeding:
        seed = create_seed(seed)
        return np.random.RandomState(_int_list_from_bigint(hash_seed(seed))), seed
    sequence = np.random.SeedSequence(seed)
    kind = RandomNumberGenerator if release.generator_has_old_methods else np.random.Generator
    entropy: Any = sequence.entropy
    return kind(np.random.PCG64(sequence)), entropy


def seed_space(space: gymnasium.Space[Any], seed: int | None, *, gym: str | None = None) -> None:
    """Seed one of Gymnasium's spaces, so that it gives the samples that a gym release's gave.

    Examples:
        >>> space = gymnasium.spaces.Discrete(1000)
        >>> compat.seeding.seed_space(space, 0, gym="0.21")
        >>> int(space.sample())
        676
    """
    from .spaces import to_gym
    from .spaces.streams import for_gymnasium, innermost_spaces, set_generator

    old = to_gym(space, chosen_gym(gym))
    old.seed(seed)
    for leaf, old_leaf in zip(innermost_spaces(space), innermost_spaces(old)):
        if leaf is not old_leaf:
            set_generator(leaf, for_gymnasium(old_leaf.np_random))


def create_seed(a: int | str | None = None, max_bytes: int = 8) -> int:
    """Turn an int or a string into a seed of at most ``max_bytes`` bytes; None draws one.

    As in gym, strings that begin with the same ``max_bytes`` bytes give the same seed.
    """
    if a is None:
        return _bigint_from_bytes(os.urandom(max_bytes))
    if isinstance(a, str):
        text = a.encode()
        return _bigint_from_bytes((text + hashlib.sha512(text).digest())[:max_bytes])
    if isinstance(a, int):
        return a % (1 << 8 * max_bytes)
    raise CompatTypeError(
        f"create_seed takes an int, a str or None, not the {type(a).__name__} {a!r}. "
        "Convert it with int() or str()."
    )


def hash_seed(seed: object = None, max_bytes: int = 8) -> int:
    """Scramble a seed into ``max_bytes`` bytes, so that neighbouring seeds are unrelated."""
    if seed is None:
        seed = create_seed(max_bytes=max_bytes)
    return _bigint_from_bytes(hashlib.sha512(str(seed).encode()).digest()[:max_bytes])


def _bigint_from_bytes(bt: bytes) -> int:
    return int.from_bytes(bt, "little")


def _int_list_from_bigint(bigint: int) -> list[int]:
    """Split a number into 32-bit words, lowest first."""
    _check_seed(bigint, "_int_list_from_bigint")
    return [bigint >> shift & 0xFFFFFFFF for shift in range(0, bigint.bit_length() or 1, 32)]


def _check_seed(seed: object, receiver: str) -> None:
    if not isinstance(seed, int):
        raise CompatTypeError(
            f"{receiver} was given the {type(seed).__name__} {seed!r} as a seed. "
            "Give a Python int, zero or more."
        )
    if seed < 0:
        raise CompatValueError(
            f"{receiver} was given the negative seed {seed}. Give a Python int, zero or more."
        )


def _warn_of(method: str, replacement: str) -> None:
    # Real gym's spaces call these methods themselves, which is nothing for the user to correct.
    caller = sys._getframe(2).f_globals.get("__name__")
    if caller == __name__ or not is_library(caller):
        warn(catalogue.GENERATOR_METHOD, f"Replace `{method}` with `{replacement}`.")


class RandomNumberGenerator(np.random.Generator):
    """The generator of gym 0.22 to 0.25: NumPy's, plus ``RandomState`` methods that warn."""

    def rand(self, *size: int) -> Any:
        """Draw uniform floats; with no size, a 0-d array. Now ``random(size)``."""
        _warn_of("rand(a, b)", "random((a, b))")
        return self.random(size)

    def random_sample(self, *dims: Any, size: Any = None) -> Any:
        """Draw as ``rand`` does; the size may also be one tuple. Now ``random(size)``."""
        _warn_of("random_sample(size)", "random(size)")
        if size is None:
            size = dims[0] if len(dims) == 1 else dims
        return self.random(size)

    def randn(self, *size: int) -> Any:
        """Draw normal floats; with no size, a 0-d array. Now ``standard_normal(size)``."""
        _warn_of("randn(a, b)", "standard_normal((a, b))")
        return self.standard_normal(size)

    def randint(self, low: Any, high: Any = None, size: Any = None, dtype: Any = int) -> Any:
        """Draw integers below ``high``. Now ``integers``."""
        _warn_of("randint", "integers")
        return self.integers(low, high, size, dtype)

    def random_integers(
        self, low: Any, high: Any = None, size: Any = None, dtype: Any = int
    ) -> Any:
        """Draw integers below ``high``, which ``RandomState`` included. Now ``integers``."""
        _warn_of("random_integers", "integers")
        return self.integers(low, high, size, dtype)

    def seed(self, seed: Any = None) -> None:
        """Restart the stream in place. Now ``numpy.random.default_rng(seed)``."""
        _warn_of("seed(n)", "np_random = numpy.random.default_rng(n)")
        self.bit_generator.state = type(self.bit_generator)(seed).state

    def get_state(self) -> Any:
        """Give the stream's position, as a dict. Now ``bit_generator.state``."""
        _warn_of("get_state()", "bit_generator.state")
        return self.bit_generator.state

    def set_state(self, state: Any) -> None:
        """Go to a position from ``get_state``. Now ``bit_generator.state = state``."""
        _warn_of("set_state(state)", "bit_generator.state = state")
        self.bit_generator.state = state

    @staticmethod
    def _generator_ctor(bit_generator: Any = "MT19937", _: object = None) -> RandomNumberGenerator:
        """Start the generator that a pickle from gym 0.23 to 0.25 restores its state into.

        From NumPy 1.24 such a pickle also passes a function of NumPy's, which is not needed.
        """
        is_name = isinstance(bit_generator, str)
        return RandomNumberGenerator(
            getattr(np.random, bit_generator)() if is_name else bit_generator
        )

    def __reduce__(self) -> Any:
        name = stored_name(type(self))
        return reduce_to(name, self.bit_generator) if name else (type(self), (self.bit_generator,))


class RandomStateRules(RandomNumberGenerator):
    """Gymnasium's stream for callers from before gym 0.22, when the methods were RandomState's."""

    def rand(self, *size: int) -> Any:
        """Draw uniform floats; with no size, a Python float."""
        return _scalar_if_sizeless(super().rand(*size))

    def random_sample(self, *dims: Any, size: Any = None) -> Any:
        """Draw uniform floats; with no size, a Python float."""
        return _scalar_if_sizeless(super().random_sample(*dims, size=size))

    def randn(self, *size: int) -> Any:
        """Draw normal floats; with no size, a Python float."""
        return _scalar_if_sizeless(super().randn(*size))

    def random_integers(
        self, low: Any, high: Any = None, size: Any = None, dtype: Any = int
    ) -> Any:
        """Draw integers up to and including ``high``; given one bound, from 1."""
        _warn_of("random_integers(a, b)", "integers(a, b, endpoint=True)")
        low, high = (1, low) if high is None else (low, high)
        return self.integers(low, high, size, dtype, endpoint=True)


def _scalar_if_sizeless(drawn: Any) -> Any:
    return drawn if np.ndim(drawn) else float(drawn)
