"""What old callers expect of a downgraded env, whichever kind it is."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from types import ModuleType
from typing import Any

import gymnasium

from ..errors import CompatAttributeError, CompatError, CompatValueError
from ..releases import PettingZooRelease, Release, gym_release
from .layers import name_of

# Each convention, and the trait of the releases that had it in its old form.
CONVENTIONS = {
    "step": "four_value_step",
    "reset": "bare_reset",
    "seed": "seed_method",
    "render": "render_mode_per_call",
    "metadata": "dotted_metadata_keys",
}
NOT_THE_OLD_NUMBERS = (
    "downgrade restores conventions, not numbers: this seed gives Gymnasium's episode. "
    "For the old release's own, use `gym-compat run`."
)


def old_conventions(release: Release | PettingZooRelease, modern: Any) -> frozenset[str]:
    """Give the conventions that a release had in their old form, less those in ``modern``."""
    is_many = isinstance(modern, Iterable) and not isinstance(modern, str)
    moved = set(modern) if is_many else {modern}
    if unknown := moved - CONVENTIONS.keys():
        raise CompatValueError(
            f"modern= was given {', '.join(sorted(map(repr, unknown)))}. "
            f"Choose from {', '.join(CONVENTIONS)}."
        )
    left = CONVENTIONS.keys() - moved
    return frozenset(name for name in left if getattr(release, CONVENTIONS[name]))


def _seed_method(adapter: Any) -> Any:
    """The adapter's ``seed``, which is there only for callers whose release had one."""
    if "seed" not in adapter._old:
        raise CompatAttributeError(f"{name_of(adapter)} has no seed() here. Use reset(seed=n).")
    return adapter._seed


seed_while_old = property(_seed_method)


def real_spaces(release: Release | None) -> ModuleType | None:
    """Give real gym's spaces if the caller has imported it, as its wrappers accept no others."""
    spaces = sys.modules.get("gym.spaces")
    if spaces is None or issubclass(getattr(spaces, "Box", gymnasium.Space), gymnasium.Space):
        return None
    try:
        imported = gym_release(sys.modules["gym"].__version__)
    except (CompatError, AttributeError):
        return None
    usable = release in (None, imported) and not imported.multi_discrete_takes_ranges
    return spaces if usable else None
