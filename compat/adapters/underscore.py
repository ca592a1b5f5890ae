"""Envs from before gym 0.9.6, which implemented ``_step``, ``_reset`` and so on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..deprecations import catalogue, warn
from .methods import Method, methods_named


def connect_underscore_methods(layers: Sequence[Any]) -> None:
    """Point each missing public method at its underscored one, on the instance, as gym's make did.

    A layer with a ``step`` of its own is left alone: its ``_step`` is just a helper.
    """
    for layer in layers:
        hooks = methods_named([layer], "_step")
        if not hooks or not _stands_in(layer, "step", hooks[0]):
            continue
        if hooks[0].definition is not None:
            warn(catalogue.UNDERSCORE_METHODS, at=hooks[0].definition)
        for name in ("step", "reset", "seed", "render", "close"):
            hooks = methods_named([layer], f"_{name}")
            if hooks and _stands_in(layer, name, hooks[0]):
                setattr(layer, name, hooks[0].call)


def close_viewer(layers: Sequence[Any]) -> None:
    """Shut the window of such an env, which only ``_render(close=True)`` does."""
    for render in methods_named(layers, "render"):
        if getattr(render.call, "__name__", "") == "_render" and "close" in render.parameters:
            render.call(close=True, **({"mode": "human"} if "mode" in render.parameters else {}))


def _stands_in(layer: Any, name: str, hook: Method) -> bool:
    public = methods_named([layer], name)
    if not public or public[0].call == hook.call:
        return True
    method = public[0]
    if method.definition is None and method.only_calls_underscored:
        return True
    # gym 0.9's own render and close do more than call the hook, and do call it.
    return method.is_placeholder and not method.mentions(hook.name)
