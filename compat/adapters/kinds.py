"""Tell what kind of env an object is, by its shape."""

from __future__ import annotations

from typing import Any

from ..errors import CompatTypeError
from .layers import is_env, layers_of, name_of, owner_of


def check_single_env(env: Any, receiver: str) -> None:
    """Refuse anything but one env with one step at a time."""
    if isinstance(env, str):
        raise CompatTypeError(f"{receiver} was given the id {env!r}. Make the env, and pass that.")
    if isinstance(env, type):
        raise CompatTypeError(
            f"{receiver} was given the class {env.__name__}. Pass an instance: {env.__name__}()."
        )
    if not is_env(env):
        raise CompatTypeError(
            f"{receiver} was given an object of type {type(env).__name__}, which is not an env: "
            "it lacks step() or reset(). Pass the env itself."
        )
    outermost = layers_of(env)[:1]

    def has(*names: str) -> bool:
        return any(owner_of(outermost, name) is not None for name in names)

    if has("num_envs") and has("single_action_space", "step_wait"):
        raise CompatTypeError(
            f"{receiver} takes a single env, and {name_of(env)} is a vector env. "
            f"Apply {receiver} to each env before it is vectorised."
        )
    if has("agent_iter", "observation_spaces", "possible_agents") and _has_spaces_per_agent(env):
        raise CompatTypeError(
            f"{receiver} takes a single env, and {name_of(env)} is a PettingZoo env. "
            "Use it with the PettingZoo release that it was written for."
        )


def _has_spaces_per_agent(env: Any) -> bool:
    space = getattr(env, "action_space", None)
    return space is None or callable(space)
