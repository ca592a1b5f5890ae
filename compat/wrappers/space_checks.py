"""The checkers' rules for spaces, and for the observations in them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium import spaces

from ..spaces.kinds import children_of
from ..spaces.utils import release_of
from .advice import advise
from .guards import CheckFailed, require


def check_space(space: Any, space_type: str, check_box_space_fn: Callable[[Any], None]) -> None:
    """Check that a space and those within it are spaces, and are not empty."""
    require(
        isinstance(space, spaces.Space),
        f"The {space_type} space is of type {type(space).__name__}. Use a class from gym.spaces.",
    )
    sizes: Any = 1
    if isinstance(space, spaces.Box):
        check_box_space_fn(space)
    elif isinstance(space, spaces.Discrete):
        sizes = space.n
    elif isinstance(space, spaces.MultiDiscrete):
        require(
            space.shape == space.nvec.shape,
            f"The {space_type} space's shape is {space.shape}. Give it the shape of its nvec.",
        )
        sizes = space.nvec
    elif isinstance(space, spaces.MultiBinary):
        sizes = space.shape
    elif isinstance(space, (spaces.Tuple, spaces.Dict)):
        sizes = len(space.spaces)
    require(
        np.all(np.greater(sizes, 0)),
        f"The {space_type} space has an empty {type(space).__name__}. Give it a size of 1 or more.",
    )
    for child in children_of(space):
        check_space(child, space_type, check_box_space_fn)


def check_observation_space(space: Any) -> None:
    """Check an observation space."""
    check_space(space, "observation", check_observation_box)


def check_action_space(space: Any) -> None:
    """Check an action space."""
    check_space(space, "action", check_action_box)


def check_observation_box(box: Any) -> None:
    """Check a Box's bounds, and that it is a vector or an image."""
    if len(box.shape) == 3:
        if box.dtype != np.uint8:
            advise(f"Observations look like images, but are {box.dtype}. Most agents expect uint8.")
        if np.any(box.low != 0) or np.any(box.high != 255):
            advise("Observations look like images. Most agents expect the bounds 0 and 255.")
    elif len(box.shape) != 1:
        advise(f"Observations have the shape {box.shape}. Most agents expect a vector or an image.")
    _check_bounds(box, "observation")


def check_action_box(box: Any) -> None:
    """Check a Box's bounds."""
    _check_bounds(box, "action")
    if release_of(box).checker_is_strict:
        low, high = np.abs(box.low), np.abs(box.high)
        if np.any((low != high) | (high > 1)):
            advise_to_normalize()


def advise_to_normalize() -> None:
    """Recommend the usual bounds for actions."""
    advise("The action space is lopsided or wide. Most agents do best between -1 and 1.")


def advise_on_infinite_bounds(box: Any, role: str) -> None:
    """Warn of each side on which a Box is unbounded."""
    for side, is_infinite in (("lower", box.low == -np.inf), ("upper", box.high == np.inf)):
        if np.any(is_infinite):
            advise(f"The {role} space has an infinite {side} bound. Give a finite one if you can.")


def _check_bounds(box: Any, role: str) -> None:
    require(
        box.low.shape == box.high.shape == box.shape,
        f"The {role} space has the shape {box.shape}, and bounds of the shapes {box.low.shape} "
        f"and {box.high.shape}. Make them agree.",
    )
    strict = release_of(box).checker_is_strict
    if strict:
        advise_on_infinite_bounds(box, role)
    if np.any(box.low == box.high):
        advise(f"The {role} space has a cell whose bounds are equal. Widen it, or drop the cell.")
    if np.any(box.low > box.high):
        complain(strict, f"The {role} space has a lower bound above its upper one. Swap them.")


def complain(strict: bool, message: str) -> None:
    """Report a fault that gym refused up to 0.24, and only warned of afterwards."""
    if strict:
        raise CheckFailed(message)
    advise(message)


def check_obs(obs: Any, observation_space: Any, method_name: str) -> None:
    """Check that an observation has the type that its space calls for, and lies within it."""
    space, subject = observation_space, f"The observation from {method_name}()"
    strict = release_of(space).checker_is_strict

    def has_type(*types: type) -> bool:
        if not isinstance(obs, types):
            found, wanted = type(obs).__name__, types[0].__name__
            complain(strict, f"{subject} is of type {found}. Return the type {wanted}.")
        return isinstance(obs, types)

    if isinstance(space, spaces.Discrete):
        has_type(int, *(() if strict else (np.int64,)))
    elif isinstance(space, spaces.Box) and not strict:
        if space.shape != () and has_type(np.ndarray) and obs.dtype != space.dtype:
            advise(f"{subject} has the dtype {obs.dtype}. Cast it to the space's {space.dtype}.")
    elif isinstance(space, (spaces.Box, spaces.MultiBinary, spaces.MultiDiscrete)):
        has_type(np.ndarray)
    elif isinstance(space, spaces.Tuple):
        has_type(tuple)
        require(
            hasattr(obs, "__len__") and len(obs) == len(space.spaces),
            f"{subject} does not have {len(space.spaces)} parts. Return one for each space.",
        )
        for part, child in zip(obs, space.spaces):
            check_obs(part, child, method_name)
    elif isinstance(space, spaces.Dict):
        require(
            isinstance(obs, dict) and obs.keys() == space.spaces.keys(),
            f"{subject} does not match its space. Return a dict of just {list(space.spaces)}.",
        )
        for key, child in space.spaces.items():
            check_obs(obs[key], child, method_name)
    try:
        inside = bool(space.contains(obs))
    except Exception as error:  # A user's space may not implement contains().
        complain(strict, f"{subject} could not be tested: contains() raised {error!r}.")
    else:
        if not inside:
            complain(strict, f"{subject} is outside the observation space. Make the two agree.")
