"""Warn of the old conventions in a user's env, at the methods that follow them."""

from __future__ import annotations

from typing import Any

from ..conventions.metadata import metadata_of, relies_on_old_keys
from ..conventions.signatures import legacy_definition, methods_named
from ..conventions.stack import layers_of, name_of
from ..deprecations import catalogue, warn
from ..releases import Release

_checked: set[tuple[type, Release]] = set()


def warn_of_definitions(env: Any, release: Release) -> None:
    """Look at each class once, since vector envs and tests make thousands of envs."""
    layers = layers_of(env)
    key = type(layers[-1]), release
    if key in _checked:
        return
    found = {name: methods_named(layers, name) for name in ("step", "reset", "seed", "render")}

    def takes(name: str, parameter: str) -> bool:
        return any(m.definition and parameter in m.parameters for m in found[name])

    uses = [
        # A gym 0.25 env may give either form, which only a call would show.
        (catalogue.FOUR_VALUE_STEP, "step", not release.envs_have_render_mode),
        (catalogue.BARE_RESET, "reset", release.bare_reset and not takes("reset", "return_info")),
        (catalogue.RETURN_INFO, "reset", takes("reset", "return_info")),
        (catalogue.SEED_METHOD, "seed", True),
        (catalogue.RENDER_MODE_PER_CALL, "render", takes("render", "mode")),
        (catalogue.DOTTED_METADATA, "render", relies_on_old_keys(metadata_of(env))),
    ]
    for entry, name, is_used in uses:
        if is_used and (definition := legacy_definition(found[name])) is not None:
            warn(entry, f"The env is {name_of(env)}.", at=definition)
    _checked.add(key)
