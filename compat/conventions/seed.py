"""The seed convention: ``seed(n)`` against ``reset(seed=n)``."""

from __future__ import annotations

import inspect
import operator
import random
from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import ExitStack, contextmanager
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np

from ..errors import ArgumentError, CompatTypeError, CompatValueError
from .reset import ResetStyle
from .signatures import Method, methods_named
from .stack import intercepting, is_library_class, name_of

_HAND_SEEDS_ON = ("Wrapper", "BaseWrapper", "OldWrapper", "RecordingWrapper", "VectorEnvWrapper")


def checked_seed(seed: Any, env: Any) -> int:
    """Give a seed as a Python int, which is all that gym and Gymnasium take."""
    remedy = "Give a whole number, zero or more, or None."
    try:
        number = operator.index(seed)
    except TypeError:
        raise CompatTypeError(
            f"{name_of(env)} was given the {type(seed).__name__} {seed!r} as a seed. {remedy}"
        ) from None
    if number < 0:
        raise CompatValueError(f"{name_of(env)} was given the negative seed {number}. {remedy}")
    return int(number)


class SeedStyle:
    """Which of the two ways reach a generator in one env. A mixed stack may need both."""

    def __init__(self, layers: Sequence[Any], reset: ResetStyle) -> None:
        self._layers, self._methods = layers, methods_named(layers, "seed")
        self.working = [one for one in self._methods if _seeds(one, one.layer is layers[-1])]
        self.method_reaches_base = any(method.layer is layers[-1] for method in self.working)
        if reset.reaches_directly("seed"):
            # The user's own seed() may serve a generator that reset(seed=) knows nothing of.
            self.by_reset, self.by_method = True, any(one.definition for one in self.working)
        else:
            self.by_method = bool(self.working)
            self.by_reset = not self.method_reaches_base and bool(reset.taker_of("seed"))

    def call_method(self, seed: int | None) -> Any:
        """Call ``seed`` from the outside in, as far as the first that is the user's own."""
        results: dict[int, Any] = {}

        def note(layer: Any, method: Any, *args: Any, **kwargs: Any) -> Any:
            # A wrapper may hand the seed on to one of today's envs, which has no such method.
            results[id(layer)] = method(*args, **kwargs) if callable(method) else [seed]
            return results[id(layer)]

        with ExitStack() as stack:
            for layer in self._layers[1:]:
                if hasattr(layer, "__dict__") and not isinstance(
                    inspect.getattr_static(layer, "seed", None), (property, int)
                ):
                    stack.enter_context(intercepting(layer, "seed", partial(note, layer)))
            for method in self._methods:
                if id(method.layer) not in results:
                    result = method.call(seed)
                if method.definition is not None:
                    break
        return result


def _seeds(method: Method, is_base: bool) -> bool:
    """Say whether a ``seed`` does more than nothing, or than hand its argument on."""
    if method.definition is not None or not method.parameters:
        return bool(method.parameters)
    if method.is_inherited_default:  # gym.Env's own began to seed when its reset did.
        if not (is_base and is_library_class(method.owner, "Env")):
            return False
        default_reset = vars(method.owner)["reset"].__get__(method.layer, method.owner)
        return "return_info" in inspect.signature(default_reset).parameters
    return is_base or not is_library_class(method.owner, *_HAND_SEEDS_ON)


def seed_global_generators(seed: int) -> None:
    """Seed both, as ``random.seed(seed)`` and ``np.random.seed(seed)`` do."""
    random.seed(seed)
    np.random.seed(seed % 2**32)


class GlobalDraws:
    """Watches an env for samples from a global generator that its seed did not restart."""

    def __init__(self, seed: int) -> None:
        fresh: dict[str, Any] = {
            "random": random.Random(seed),
            "np.random": np.random.RandomState(seed % 2**32),
        }
        # A generator that the env gave this seed is in one of these blocks of words.
        self._blocks = {
            name: {_state_of(one)[0], (one.random(), _state_of(one)[0])[1]}
            for name, one in fresh.items()
        }
        self.drawn_from: str | None = None

    @contextmanager
    def watching(self, *, is_seeding: bool = False) -> Iterator[None]:
        """Note in ``drawn_from`` whether the block took such a sample, unless it is ``seed()``."""
        before = {name: _state_of(_GLOBALS[name]) for name in self._blocks}
        yield
        for name in self._blocks.keys() & before.keys():
            after = _state_of(_GLOBALS[name])
            was_there = before[name][0] in self._blocks[name] and before[name][1] < after[1]
            is_restarted = after[0] in self._blocks[name] and not was_there
            if is_seeding:
                is_restarted = after != before[name] or (is_restarted and after[1] == _WORDS)
            if is_restarted:
                del self._blocks[name]  # The env seeds this one itself.
            elif after != before[name]:
                self.drawn_from = name


_WORDS = 624  # In a block. A generator that has just been seeded is at the end of one.
_GLOBALS = {"random": random, "np.random": np.random}


def _state_of(generator: Any) -> tuple[Any, int]:
    """Give a Mersenne Twister's block of words, and its position there."""
    if hasattr(generator, "getstate"):
        *words, position = generator.getstate()[1]
        return tuple(words), position
    state = generator.get_state(legacy=False)["state"]
    return tuple(state.get("key", ())), state.get("pos", state.get("state"))


def seed_for_each(seed: Any, count: int) -> list[Any]:
    """Give each env its seed. One number ``s`` stands for ``s, s + 1, ...``."""
    remedy = "Give one whole number, or a list with a seed for each env."
    if seed is None:
        return [None] * count
    if isinstance(seed, Integral):
        return [int(seed) + index for index in range(count)]
    if isinstance(seed, str) or not (isinstance(seed, Sized) and isinstance(seed, Iterable)):
        raise CompatTypeError(f"The seed is the {type(seed).__name__} {seed!r}. {remedy}")
    if len(seed) != count:
        raise ArgumentError(f"{count} envs were given {len(seed)} seeds. {remedy}")
    return [int(one) if isinstance(one, Integral) else one for one in seed]


def value_for_each(values: Any, count: int) -> Sequence[Any]:
    """Give each env its value for ``set_attr``."""
    if not isinstance(values, (list, tuple)):
        return [values] * count
    if len(values) != count:
        raise CompatValueError(
            f"{count} envs were given {len(values)} values. Give a list or tuple with "
            "one for each env, or a single value of another type."
        )
    return values
