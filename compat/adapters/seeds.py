"""The seed convention: ``seed(n)`` against ``reset(seed=n)``."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

from ..errors import CompatTypeError, CompatValueError
from .layers import name_of
from .methods import Method, methods_named
from .resets import ResetStyle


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
        self._methods = methods_named(layers, "seed")
        self.working = _working(self._methods, layers)
        self.by_method = bool(self.working)
        self.by_reset = reset.entrance_for("seed") is not None

        depth = {id(layer): index for index, layer in enumerate(layers)}
        taker = reset.taker_of("seed")
        if taker is not None:
            # seed() is still needed by a wrapper further out that has a generator of its own.
            self.by_method = any(depth[id(m.layer)] < depth[id(taker.layer)] for m in self.working)
        elif self.by_method and self.working[-1].layer is layers[-1]:
            self.by_reset = False

    def call_method(self, seed: int | None) -> Any:
        """Call the outermost ``seed``, and give what it returns."""
        return self._methods[0].layer.seed(seed)


def _working(methods: Sequence[Method], layers: Sequence[Any]) -> list[Method]:
    """Keep the ``seed`` methods that do something: gym's base class ignored its argument."""
    if not methods:
        return []
    last = methods[-1]
    if last.layer is not layers[-1] and last.mentions("env") and last.mentions("seed"):
        return []  # It would call a seed() that the env within does not have.
    return [
        method
        for method in methods
        if method.takes_an_argument and (method.layer is layers[-1] or not method.only_forwards)
    ]
