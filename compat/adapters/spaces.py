"""An adapter's spaces: converted once, and again whenever the env replaces its own."""

from __future__ import annotations

import operator
from typing import Any

from ..config import chosen_gym
from ..conventions.stack import name_of
from ..errors import CompatAttributeError
from ..spaces import Space
from ..spaces.kinds import is_standard, real_gym_class
from ..spaces.streams import (
    for_gym,
    for_gymnasium,
    generator_of,
    generators_within,
    innermost_spaces,
    set_generator,
)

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
        known, converted, _ = adapter._mirrors.get(name, (None, None, None))
        if source is not known:
            fresh = adapter._convert_space(source)
            # Some envs build an equal space at each reset, which must not undo the user's seed.
            is_same = type(fresh) is type(converted) and is_standard(source) and fresh == converted
            mirror(
                adapter,
                name,
                source,
                converted if is_same and generator_of(source) is None else fresh,
            )
        return adapter._mirrors[name][1]

    def __set__(self, adapter: Any, space: Any) -> None:
        adapter._assigned_spaces[self._name] = space


def mirror(adapter: Any, name: str, source: Any, converted: Any) -> None:
    """Pair a space with its conversion, noting the generators so that a reseeding shows."""
    adapter._mirrors[name] = source, converted, generators_within(converted)


def hand_down_seeds(adapter: Any) -> None:
    """Let the env's spaces draw from the streams that the user has seeded on the adapter's.

    They were one object before, and wrappers that take random actions rely on that.
    """
    for name, (source, converted, before) in adapter._mirrors.items():
        if converted is source or not is_standard(source):
            continue
        now = generators_within(converted)
        if all(map(operator.is_, before, now)):
            continue
        for leaf, generator in zip(innermost_spaces(source), now):
            if is_standard(leaf):
                is_modern = real_gym_class(leaf) is None and not isinstance(leaf, Space)
                shared = for_gymnasium(generator) if is_modern else for_gym(generator, chosen_gym())
                set_generator(leaf, shared)
        adapter._mirrors[name] = source, converted, now
