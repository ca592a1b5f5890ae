"""gym's Tuple and Dict, and how each release seeded their children."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import gymnasium
import numpy as np

from ..errors import CompatTypeError, SpaceError
from .space import Space, given


class Tuple(Space, gymnasium.spaces.Tuple):  # type: ignore[type-arg]
    """One sample from each of several spaces."""

    spaces: Any

    def __init__(self, spaces: Iterable[Any], seed: Any = None) -> None:
        keep = self._gym_release.tuple_keeps_its_argument and hasattr(spaces, "__len__")
        self.spaces = spaces if keep else tuple(spaces)
        _check_children(self.spaces)
        Space.__init__(self, None, None, seed)

    def seed(self, seed: Any = None) -> Any:
        """Seed the children from one int, or from a list with a seed for each."""
        if isinstance(seed, (list, tuple)) and not self._gym_release.spaces_take_raw_seeds:
            if len(seed) < len(self.spaces):
                raise SpaceError(f"{self} was given {len(seed)} seeds. Give one for each space.")
            return _seed_each(self.spaces, seed)
        return _seed_children(self, self.spaces, seed)

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        """Draw from each child in turn."""
        if mask is None and probability is None:
            return tuple(space.sample() for space in self.spaces)
        return super().sample(**given(mask=mask, probability=probability))

    def contains(self, x: Any) -> bool:
        """Say whether each part of ``x`` is in its space."""
        is_array = (
            self._gym_release.tuple_contains_arrays and isinstance(x, np.ndarray) and x.ndim > 0
        )
        return (
            (is_array or isinstance(x, (tuple, list)))
            and len(x) == len(self.spaces)
            and all(space.contains(part) for space, part in zip(self.spaces, x))
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, gymnasium.spaces.Tuple) and list(self.spaces) == list(other.spaces)


class Dict(Space, gymnasium.spaces.Dict):
    """One sample for each key. Keys are sorted unless they come as pairs or an ``OrderedDict``."""

    spaces: Any
    sort_keys = False  # Gymnasium's helpers read this when they rebuild a Dict.

    def __init__(self, spaces: Any = None, seed: Any = None, **spaces_kwargs: Any) -> None:
        release = self._gym_release
        if hasattr(seed, "sample"):  # Before seed= existed, it could be a key like any other.
            spaces_kwargs["seed"], seed = seed, None
        if spaces is None and release.dict_sorts_keywords:
            spaces, spaces_kwargs = spaces_kwargs, {}
        if isinstance(spaces, gymnasium.spaces.Dict):
            spaces = OrderedDict(spaces.spaces)
        if spaces is not None and not isinstance(spaces, Iterable):
            raise SpaceError(f"Dict was given {spaces}. Give a dict of spaces, or keywords.")
        is_ordered = isinstance(spaces, OrderedDict) and not release.dict_sorts_ordered_dicts
        if isinstance(spaces, Mapping) and not is_ordered:
            with suppress(TypeError):  # Keys of mixed types stay as given.
                spaces = [(key, spaces[key]) for key in sorted(spaces)]
        self.spaces = spaces if is_ordered else OrderedDict(spaces or ())
        if repeated := [key for key in spaces_kwargs if key in self.spaces]:
            raise SpaceError(f"Dict was given the keys {repeated} twice. Give each key once.")
        self.spaces.update(spaces_kwargs)
        _check_children(self.spaces.values())
        Space.__init__(self, None, None, seed)

    def seed(self, seed: Any = None) -> Any:
        """Seed the children from one int, or from a dict with a seed for each."""
        if isinstance(seed, Mapping):
            if seed.keys() != self.spaces.keys():
                raise SpaceError(f"{self} was given seeds for {list(seed)}. Give one for each key.")
            return _seed_each([self.spaces[key] for key in seed], seed.values())
        return _seed_children(self, list(self.spaces.values()), seed)

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        """Draw from each child in turn, into an ``OrderedDict``."""
        return OrderedDict(super().sample(**given(mask=mask, probability=probability)))

    def contains(self, x: Any) -> bool:
        """Say whether ``x`` has just these keys, each with a value in its space."""
        return (
            isinstance(x, dict)
            and x.keys() == self.spaces.keys()
            and all(space.contains(x[key]) for key, space in self.spaces.items())
        )

    def from_jsonable(self, sample_n: Any) -> Any:
        """Turn a dict of lists into a list of samples."""
        kind = OrderedDict if self._gym_release.dict_reads_json_in_order else dict
        return [kind(sample) for sample in super().from_jsonable(sample_n)]

    def __setitem__(self, key: Any, space: Any) -> None:
        _check_children([space])
        self.spaces[key] = space

    def __repr__(self) -> str:
        show = repr if self._gym_release.dict_repr_quotes_keys else str
        colon = ": " if self._gym_release.dict_repr_is_spaced else ":"
        return f"Dict({', '.join(f'{show(key)}{colon}{space}' for key, space in self.items())})"


def _check_children(children: Iterable[Any]) -> None:
    for child in children:
        if isinstance(child, (str, int, float)):
            raise SpaceError(f"{child!r} is not a space. A Tuple or Dict holds only spaces.")


def _seed_each(children: Iterable[Any], seeds: Iterable[Any]) -> list[int]:
    return [used for child, seed in zip(children, seeds) for used in as_list(child.seed(seed))]


def as_list(seeds: Any) -> list[Any]:
    """Put what any release's ``seed`` returned into a list."""
    if seeds is None:
        return []
    return list(seeds) if isinstance(seeds, (list, tuple)) else [seeds]


def _seed_children(parent: Space, children: Any, seed: Any) -> list[int] | None:
    release, count = parent._gym_release, len(children)
    if release.children_share_one_seed:
        _seed_each(children, [seed] * count)
        return None
    if seed is None:
        return _seed_each(children, [None] * count)
    if not isinstance(seed, int):
        raise CompatTypeError(
            f"{parent} was given the {type(seed).__name__} {seed!r} as a seed. "
            "Give a Python int, or a seed for each of its spaces."
        )
    used: list[int] = Space.seed(parent, seed)
    if release.child_seeds_are_31_bit:
        drawn = parent.np_random.integers(2**31 - 1, size=count)
    elif release.hashed_seeding:
        drawn = parent.np_random.randint(0, 2**63 - 1, size=count, dtype=np.int64)
    else:
        drawn = parent.np_random.choice(2**63 - 1, size=count, replace=False)
    for child, child_seed in zip(children, drawn.tolist()):
        reported = as_list(child.seed(child_seed))
        used += reported if release.seed_lists_every_descendant else reported[:1]
    return used
