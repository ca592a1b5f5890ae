"""Look through a stack of wrappers, whichever libraries they come from, to the kind of env."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import MemberDescriptorType, MethodType
from typing import Any, Literal

from ..deprecations import is_library
from ..errors import CompatTypeError

MISSING = object()


def is_env(candidate: Any) -> bool:
    """Say whether an object can be stepped and reset."""
    return all(
        callable(getattr(candidate, name, None)) or callable(getattr(candidate, f"_{name}", None))
        for name in ("step", "reset")
    )


def layers_of(env: Any) -> list[Any]:
    """List an env's wrappers from the outside in, and last the env or adapter within them."""
    layers = [env]
    while True:
        inner = _inner_of(layers[-1])
        if not is_env(inner) or any(inner is layer for layer in layers):
            return layers
        layers.append(inner)


def _inner_of(layer: Any) -> Any:
    if not defines(layer, "num_agents") or not defines(layer, "max_num_agents"):
        return stored(layer, "env")
    # A PettingZoo game may keep its engine in ``env``, with a step and a reset of its own.
    if getattr(layer, "unwrapped", None) is layer:
        return None
    return stored(layer, "env", stored(layer, "aec_env"))


def stored(layer: Any, name: str, default: Any = None) -> Any:
    """Give what is stored on the instance itself: not forwarded, inherited or computed.

    Reading ``__dict__`` would do, but on Python 3.11 and 3.12 it slows the object for good.
    """
    inherited = _class_attribute(layer, name)
    if hasattr(inherited, "__set__") and not isinstance(inherited, MemberDescriptorType):
        return default
    try:
        value = object.__getattribute__(layer, name)
    except AttributeError:
        return default
    is_inherited = value is inherited or (
        isinstance(value, MethodType) and value.__func__ is inherited
    )
    return default if is_inherited else value


def _class_attribute(layer: Any, name: str) -> Any:
    return next((vars(cls)[name] for cls in type(layer).__mro__ if name in vars(cls)), MISSING)


def defines(layer: Any, name: str) -> bool:
    """Say whether a layer has an attribute of its own, as opposed to forwarding it."""
    return (
        _class_attribute(layer, name) is not MISSING or stored(layer, name, MISSING) is not MISSING
    )


def owner_of(layers: Sequence[Any], name: str) -> Any:
    """Give the outermost layer that has an attribute of its own by this name, or None."""
    return next((layer for layer in layers if defines(layer, name)), None)


def is_ours(env: Any) -> bool:
    """Say whether an env is of one of this library's classes, which the user cannot migrate."""
    return type(env).__module__.partition(".")[0] == __name__.partition(".")[0]


def is_library_class(cls: type, *names: str) -> bool:
    """Say whether a class is one of these, as gym, Gymnasium, PettingZoo or we define them."""
    return cls.__name__ in names and is_library(cls.__module__)


@contextmanager
def intercepting(env: Any, name: str, around: Callable[..., Any]) -> Iterator[None]:
    """Have calls of an env's method go to ``around(method, *args, **kwargs)`` within the block.

    ``method`` is None if the env has none.
    """
    own, method = stored(env, name, MISSING), getattr(env, name) if defines(env, name) else None
    object.__setattr__(env, name, lambda *args, **kwargs: around(method, *args, **kwargs))
    try:
        yield
    finally:
        if own is MISSING:
            object.__delattr__(env, name)
        else:
            object.__setattr__(env, name, own)


def name_of(env: Any) -> str:
    """Name an env for a message, by the class within its wrappers."""
    base = layers_of(env)[-1]
    adapted = stored(base, "_inner")
    return name_of(adapted) if is_env(adapted) else type(base).__name__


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
    has_sign = defines(layer, "single_action_space") or defines(layer, "step_wait")
    is_tianshous = defines(layer, "env_num") and defines(layer, "workers")
    return is_tianshous or (has_sign and hasattr(layer, "num_envs"))


def check_single_env(env: Any, receiver: str) -> None:
    """Refuse anything but one env with one step at a time."""
    kind = kind_of_env(env, receiver)
    if kind != "single":
        raise CompatTypeError(
            f"{receiver} takes a single env, and {name_of(env)} is a "
            f"{'vector' if kind == 'vector' else 'PettingZoo'} env. Use compat.record."
        )
