"""Look through a stack of wrappers, whichever libraries they come from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any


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
        # Not getattr: wrappers forward "env" too, and so would skip a layer.
        inner = getattr(layers[-1], "__dict__", {}).get("env")
        if not is_env(inner) or any(inner is layer for layer in layers):
            return layers
        layers.append(inner)


def defines(layer: Any, name: str) -> bool:
    """Say whether a layer has an attribute of its own, as opposed to forwarding it."""
    return name in getattr(layer, "__dict__", ()) or any(
        name in vars(cls) for cls in type(layer).__mro__
    )


def owner_of(layers: Sequence[Any], name: str) -> Any:
    """Give the outermost layer that has an attribute of its own by this name, or None."""
    return next((layer for layer in layers if defines(layer, name)), None)


def name_of(env: Any) -> str:
    """Name an env for a message, by the class within its wrappers."""
    base = layers_of(env)[-1]
    adapted = getattr(base, "__dict__", {}).get("_inner")
    return name_of(adapted) if is_env(adapted) else type(base).__name__
