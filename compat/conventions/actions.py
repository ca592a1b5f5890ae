"""Actions: gym's Discrete gave Python ints, where Gymnasium's gives NumPy's."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..spaces.kinds import children_of, kind_of


def wants_python_ints(space: Any) -> bool:
    """Say whether an old action space has a Discrete in it."""
    return kind_of(space) == "Discrete" or any(map(wants_python_ints, _parts(space)))


def with_python_ints(space: Any, action: Any) -> Any:
    """Give ``action`` with a Python int for each Discrete, since old envs test for ``int``."""
    if isinstance(action, (np.integer, np.ndarray)):
        is_integer = action.shape == () and action.dtype.kind in "iu"
        return int(action) if is_integer and kind_of(space) == "Discrete" else action
    parts = _parts(space)
    if type(action) in (tuple, list) and len(action) == len(parts):
        return type(action)(map(with_python_ints, parts, action))
    if isinstance(action, dict) and kind_of(space) == "Dict":
        action = action.copy()
        for key in action.keys() & space.spaces.keys():
            action[key] = with_python_ints(space.spaces[key], action[key])
    return action


def _parts(space: Any) -> list[Any]:
    return list(space) if isinstance(space, (list, tuple)) else children_of(space)
