"""Envs from before gym 0.9.6, which implemented ``_step``, ``_reset`` and so on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..deprecations import catalogue, warn
from .signatures import Method, methods_named
from .stack import stored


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
        if render.call == getattr(render.layer, "_render", None) and "close" in render.parameters:
            render.call(close=True, **({"mode": "human"} if "mode" in render.parameters else {}))


def _stands_in(layer: Any, name: str, hook: Method) -> bool:
    public = methods_named([layer], name)
    if not public or public[0].call == hook.call:
        return True
    # Up to gym 0.9.5, render and close did more than call the hook, and did call it.
    calls_hook = name in ("render", "close") and _calls_hooks(layer, public[0])
    return public[0].is_inherited_default and not calls_hook


def _calls_hooks(layer: Any, method: Method) -> bool:
    release = stored(layer, "_gym_release")
    return release.public_methods_call_hooks if release else "_step" in vars(method.owner)
