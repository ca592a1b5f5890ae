"""The arguments that the module ``random`` took up to Python 3.10, with the same draws."""

from __future__ import annotations

import random
from collections.abc import Set
from functools import partial
from typing import Any

import numpy as np

from ...deprecations import catalogue, warn
from ..hooks import switched_off
from .builtin_rules import Arguments, Options


def _instead(function: Any, args: Any, kwargs: Options, advice: str) -> Any:
    if catalogue.PYTHON_REMOVAL.code in switched_off:
        return None
    warn(catalogue.PYTHON_REMOVAL, f"Give random.{function.__name__} {advice}.")
    return partial(function, *args, **kwargs)


def _bounds(function: Any, args: Arguments, kwargs: Options) -> Any:
    whole = [isinstance(x, (float, np.floating)) and float(x).is_integer() for x in args]
    if not any(whole):
        return None
    integers = [int(x) if is_whole else x for x, is_whole in zip(args, whole)]
    return _instead(function, integers, kwargs, "integers, and not floats")


def _seed(function: Any, args: Arguments, kwargs: Options) -> Any:
    if not args or isinstance(args[0], float) or not isinstance(args[0], (np.number, tuple)):
        return None
    seed = hash(args[0]) % 2**64
    return _instead(function, (seed, *args[1:]), kwargs, "a seed of Python's own type int")


def _sample(function: Any, args: Arguments, kwargs: Options) -> Any:
    if not args or not isinstance(args[0], Set):
        return None
    return _instead(function, (tuple(args[0]), *args[1:]), kwargs, "a tuple, and not a set")


RULES = {
    random.randint: _bounds,
    random.randrange: _bounds,
    random.sample: _sample,
    random.seed: _seed,
}
