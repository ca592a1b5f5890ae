"""Ask a policy for actions, whether it is a function or a trainer's model."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from ..errors import CompatTypeError


def check_policy(policy: Any) -> None:
    """Refuse what cannot give actions."""
    if not callable(getattr(policy, "predict", policy)):
        raise CompatTypeError(
            f"An object of type {type(policy).__name__} is not a policy. Give a function from an "
            "observation to an action, or an object with predict()."
        )


def actor_for_episode(policy: Any, deterministic: bool) -> Callable[[Any], Any]:
    """Give a function from observation to action, which carries a recurrent model's state."""
    predict = getattr(policy, "predict", None)
    if predict is None:
        return policy  # type: ignore[no-any-return]
    try:
        parameters = set(inspect.signature(predict).parameters)
    except ValueError:
        parameters = set()
    state, is_first = None, True

    def act(observation: Any) -> Any:
        nonlocal state, is_first
        offered = {
            "deterministic": deterministic,
            "state": state,
            "episode_start": np.array([is_first]),
        }
        result = predict(observation, **{k: v for k, v in offered.items() if k in parameters})
        is_first = False
        # Stable-Baselines gives (action, state). Any other pair is the action of a Tuple space.
        is_pair = isinstance(result, tuple) and len(result) == 2
        if is_pair and ("state" in parameters or result[1] is None):
            result, state = result
        return result

    return act
