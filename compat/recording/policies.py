"""Ask a policy for actions, whether it is a function or a trainer's model."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..errors import CompatTypeError, CompatValueError


def check_policy(policy: Any, *, by_agent: bool = False) -> None:
    """Refuse what cannot give actions. An env with agents may have a dict of policies."""
    if isinstance(policy, Mapping) and by_agent:
        for one in policy.values():
            check_policy(one)
    elif not callable(getattr(policy, "predict", policy)):
        raise CompatTypeError(
            f"An object of type {type(policy).__name__} is not a policy. Give a function from an "
            "observation to an action, or an object with predict()."
        )


def actor_for_episode(policy: Any, deterministic: bool) -> Callable[..., Any]:
    """Give a function from observation to action, which carries a recurrent model's state.

    For a batch of observations, the function also takes the rows where an episode starts.
    """
    predict = getattr(policy, "predict", None)
    if predict is None:
        return lambda observation, starts=None: policy(observation)
    try:
        parameters = set(inspect.signature(predict).parameters)
    except ValueError:
        parameters = set()
    state, is_first = None, True

    def act(observation: Any, starts: Any = None) -> Any:
        nonlocal state, is_first
        offered = {
            "deterministic": deterministic,
            "state": state,
            "episode_start": np.array([is_first]) if starts is None else starts,
        }
        result = predict(observation, **{k: v for k, v in offered.items() if k in parameters})
        is_first = False
        # Stable-Baselines gives (action, state). Any other pair is the action of a Tuple space.
        is_pair = isinstance(result, tuple) and len(result) == 2
        if is_pair and ("state" in parameters or result[1] is None):
            result, state = result
        return result

    return act


def actor_for_agents(policy: Any, deterministic: bool) -> Callable[[Any, Any], Any]:
    """Give a function from an agent and its observation to its action, for one episode."""
    actors: dict[Any, Callable[..., Any]] = {}

    def act(agent: Any, observation: Any) -> Any:
        if agent not in actors:
            if isinstance(policy, Mapping) and agent not in policy:
                raise CompatValueError(
                    f"There is no policy for the agent {agent!r}. Add one to the dict, or give "
                    "one policy for all agents."
                )
            own = policy[agent] if isinstance(policy, Mapping) else policy
            actors[agent] = actor_for_episode(own, deterministic)
        return actors[agent](observation)

    return act
