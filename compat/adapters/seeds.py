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
        self._entrances, self.working = _seed_methods(layers)
        self.method_reaches_base = any(method.layer is layers[-1] for method in self.working)
        taker = reset.taker_of("seed")
        if taker is None:
            self.by_method = bool(self.working)
            self.by_reset = not self.method_reaches_base and bool(reset.entrance_for("seed"))
        else:
            # The user's own seed() may serve a generator that reset(seed=) knows nothing of.
            self.by_reset = True
            self.by_method = not taker.calls("seed") and any(
                method.definition is not None for method in self.working
            )

    def call_method(self, seed: int | None) -> Any:
        """Call ``seed``, and give what the innermost one that was called returns."""
        return [method.layer.seed(seed) for method in self._entrances][-1]


def _seed_methods(layers: Sequence[Any]) -> tuple[list[Method], list[Method]]:
    """Give the ``seed`` methods to call, and those that then do something."""
    entrances: list[Method] = []
    working: list[Method] = []
    is_called = False
    for method in methods_named(layers, "seed"):
        if not is_called:
            entrances.append(method)
        is_base = method.layer is layers[-1]
        if method.takes_an_argument and (is_base or not method.only_forwards):
            working.append(method)
        is_called = (
            not is_base
            and method.calls("seed")
            and any(map(method.calls, ("env", "aec_env", "super", "unwrapped")))
        )
        # gym.Env's own seed() knows nothing of an env held within, so that one is called too.
        if not is_called and not method.is_placeholder:
            break
    if is_called and method.calls("env"):
        return [], []  # It would call a seed() that the env within does not have.
    return entrances, working
