"""An adapter's spaces: converted once, and again whenever the env replaces its own."""

from __future__ import annotations

from typing import Any

from ..errors import CompatAttributeError
from ..spaces.streams import generator_of
from .layers import name_of

SPACE_NAMES = ("observation_space", "action_space")


class MirroredSpace:
    """The converted form of the adapted env's space of the same name, until one is assigned."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, adapter: Any, owner: type) -> Any:
        if adapter is None:
            return self
        name = self._name
        if name in adapter._assigned_spaces:
            return adapter._assigned_spaces[name]
        source = getattr(adapter._inner, name, None)
        if source is None:
            raise CompatAttributeError(
                f"{name_of(adapter)} has no {name}. Set one on the env, or on its adapter."
            )
        known, converted = adapter._mirrors.get(name, (None, None))
        if source is not known:
            fresh = adapter._convert_space(source)
            # Some envs build an equal space at each reset, which must not undo the user's seed.
            if converted is None or generator_of(source) is not None or fresh != converted:
                converted = fresh
            adapter._mirrors[name] = source, converted
        return converted

    def __set__(self, adapter: Any, space: Any) -> None:
        adapter._assigned_spaces[self._name] = space
