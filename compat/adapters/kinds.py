"""Tell what kind of env an object is, by its shape."""

from __future__ import annotations

from typing import Any, Literal

from ..errors import CompatTypeError
from .layers import defines, is_env, layers_of, name_of, owner_of

EnvKind = Literal["single", "vector", "AEC", "parallel"]


def kind_of_env(env: Any, receiver: str) -> EnvKind:
    """Give an env's kind, or tell the caller of ``receiver`` why it is no env."""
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
    layers = layers_of(env)

    def has(*names: str) -> bool:
        return any(owner_of(layers[:1], name) is not None for name in names)

    if has("agent_iter"):
        return "AEC"
    # gym's wrappers for single envs were put around vector envs too.
    if _is_vector(layers[0]) or _is_vector(layers[-1]):
        return "vector"
    space = getattr(env, "action_space", None)
    if (space is None or callable(space)) and (
        has("possible_agents", "observation_spaces", "num_agents")
    ):
        return "parallel"
    return "single"


def _is_vector(layer: Any) -> bool:
    if defines(layer, "env_num") and defines(layer, "workers"):  # Tianshou's
        return True
    has_sign = defines(layer, "single_action_space") or defines(layer, "step_wait")
    return has_sign and hasattr(layer, "num_envs")


def check_single_env(env: Any, receiver: str) -> None:
    """Refuse anything but one env with one step at a time."""
    kind = kind_of_env(env, receiver)
    if kind != "single":
        raise CompatTypeError(
            f"{receiver} takes a single env, and {name_of(env)} is a "
            f"{'vector' if kind == 'vector' else 'PettingZoo'} env. Use compat.record."
        )
