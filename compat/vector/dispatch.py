"""How the helpers of ``gym.vector.utils`` choose by the class of a space."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any

import gymnasium

from .. import spaces
from ..config import chosen_gym
from ..errors import CompatTypeError, CompatValueError

ARRAYS = ("Box", "Discrete", "MultiDiscrete", "MultiBinary")
BaseGymSpaces = _BaseGymSpaces = tuple(getattr(spaces, kind) for kind in ARRAYS)


def handles(generic: Any, *kinds: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Register a function for these classes of space, both gym's and Gymnasium's."""

    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        for kind in kinds:
            generic.register(getattr(gymnasium.spaces, kind), function)
            if kind != "Space":  # Ours would come before Gymnasium's Box in a subclass of both.
                generic.register(getattr(spaces, kind), function)
        return function

    return register


def in_release_order(generic: Any, *old_order: str) -> Any:
    """Give a helper that takes its arguments in the order of the active release."""

    @wraps(generic)  # This brings `register` along, for users' own spaces.
    def helper(*args: Any, **kwargs: Any) -> Any:
        if chosen_gym().vector_helpers_take_space_first:
            return generic(*args, **kwargs)
        named = dict(zip(old_order, args), **kwargs)
        if "space" not in named or len(args) > len(old_order):
            raise CompatTypeError(
                f"In {chosen_gym()}, {helper.__name__} takes ({', '.join(old_order)})."
            )
        return generic(named.pop("space"), **named)

    helper.__name__ = helper.__qualname__ = generic.__name__.removesuffix("_by_space")
    return helper


def not_a_space(space: Any) -> CompatValueError:
    """Give the error for something that no helper is registered for."""
    return CompatValueError(
        f"A vector env cannot batch an object of type {type(space).__name__} as a space. "
        "Give an instance of gym.Space."
    )
