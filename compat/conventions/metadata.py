"""The metadata convention: ``render.modes`` and ``video.frames_per_second``, and their heirs."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..deprecations import catalogue, warn
from ..pickling import StablePickle

NEW_KEYS = {"render.modes": "render_modes", "video.frames_per_second": "render_fps"}


def metadata_of(env: Any) -> Mapping[str, Any]:
    """Give an env's metadata, which may be missing or None."""
    metadata = getattr(env, "metadata", None)
    return metadata if isinstance(metadata, Mapping) else {}


def with_new_keys(metadata: Mapping[str, Any]) -> dict[str, Any]:
    """Give a copy of any release's metadata with today's keys and names for modes."""
    renamed = dict(metadata.items())
    for old, new in NEW_KEYS.items():
        value = renamed.pop(old, None)
        if value is not None and not renamed.get(new):
            renamed[new] = value
    modes = renamed.get("render_modes") or []
    modes = [modes] if isinstance(modes, str) else modes
    names = (mode.removeprefix("single_") for mode in modes if isinstance(mode, str))
    renamed["render_modes"] = list(dict.fromkeys(names))
    return renamed


def relies_on_old_keys(metadata: Mapping[str, Any]) -> bool:
    """Say whether metadata says something under an old key alone."""
    given = dict(metadata.items())
    return any(given.get(old) and not given.get(new) for old, new in NEW_KEYS.items())


class OldMetadata(StablePickle, dict[str, Any]):
    """Metadata under both sets of keys, where reading an old one warns."""

    @classmethod
    def of(cls, metadata: Mapping[str, Any]) -> OldMetadata:
        """Add the old keys to today's metadata."""
        old = {old: metadata[new] for old, new in NEW_KEYS.items() if new in metadata}
        return cls({**metadata, **old})

    def __getitem__(self, key: str) -> Any:
        _warn_if_old(key)
        return super().__getitem__(key)

    def __setitem__(self, key: str, value: Any) -> None:
        super().__setitem__(key, value)
        if key in NEW_KEYS:
            super().__setitem__(NEW_KEYS[key], value)

    def get(self, key: str, default: Any = None) -> Any:
        """Read a key, as ``dict.get`` does."""
        _warn_if_old(key)
        return super().get(key, default)


def _warn_if_old(key: str) -> None:
    if key in NEW_KEYS:
        warn(catalogue.DOTTED_METADATA, about_caller=True)
