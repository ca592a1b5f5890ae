"""Look through a stack of wrappers, whichever libraries they come from."""

from __future__ import annotations

from collections.abc import Sequence
from types import MemberDescriptorType, MethodType
from typing import Any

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
    """Say whether an env is of one of this library's classes, whose ways the user cannot mend."""
    return type(env).__module__.partition(".")[0] == __name__.partition(".")[0]


def name_of(env: Any) -> str:
    """Name an env for a message, by the class within its wrappers."""
    base = layers_of(env)[-1]
    adapted = stored(base, "_inner")
    return name_of(adapted) if is_env(adapted) else type(base).__name__
