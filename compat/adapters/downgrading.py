"""What old callers expect of a downgraded env, whichever kind it is."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from types import ModuleType
from typing import Any

import gymnasium

from ..conventions.metadata import OldMetadata, metadata_of, with_new_keys
from ..conventions.render import EnvRenderer
from ..conventions.stack import name_of
from ..deprecations import catalogue, warn
from ..errors import CompatAttributeError, CompatError, CompatTypeError, CompatValueError
from ..releases import PettingZooRelease, Release, gym_release
from .base import Adapter, derived
from .upgrading import Upgrading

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


class Downgrading(Adapter):
    """An adapter to the API of a release. ``_old`` names the conventions in their old form."""

    metadata: Any = None
    _given: Any = None
    _asked_for: Release | None = None
    _old: frozenset[str] = frozenset()
    _next_seed: Any = None
    _stepped = False

    @property
    def seed(self) -> Any:
        """Seed the env. It is there only for callers whose release had it."""
        if "seed" not in self._old:
            raise CompatAttributeError(f"{name_of(self)} has no seed() here. Use reset(seed=n).")
        return self._seed

    def _seed(self, seed: Any = None) -> Any:
        raise NotImplementedError

    def _is_bare_reset(self, return_info: bool) -> bool:
        """Say whether ``reset`` is to give no ``info``, and warn of either old form."""
        is_bare = "reset" in self._old and not return_info
        if is_bare or return_info:
            warn(catalogue.BARE_RESET if is_bare else catalogue.RETURN_INFO, about_caller=True)
        return is_bare

    def render(self, mode: str | None = None, close: bool = False, **keywords: Any) -> Any:
        """Render in the mode of this call, "human" by default, unless ``render`` is modern."""
        if "render" not in self._old:
            if mode is not None or close or keywords:
                raise CompatTypeError(
                    f"{name_of(self)}.render() takes no arguments here. Make the env with "
                    "render_mode=, or downgrade it to gym 0.25 or PettingZoo 1.21 or earlier, "
                    'without modern="render".'
                )
            return self._inner.render()
        warn(catalogue.RENDER_MODE_PER_CALL, about_caller=True)
        renderer, mode = self._env_renderer, "human" if mode is None else mode
        if close:
            return renderer.close()
        renderer.check(mode)
        if keywords and not (isinstance(renderer, EnvRenderer) and renderer.takes_mode):
            raise CompatTypeError(
                f"{name_of(self)}.render() was given {', '.join(keywords)}, which Gymnasium's "
                "does not take. Pass such settings when the env is made."
            )
        return self._frame_in(mode, **keywords)

    def _frame_in(self, mode: str, **keywords: Any) -> Any:
        return self._env_renderer.draw(mode, **keywords)

    @derived
    def _env_renderer(self) -> EnvRenderer:
        inner = self._inner
        return inner._env_renderer if isinstance(inner, Upgrading) else EnvRenderer(self._layers)

    def _old_metadata(self, *added_modes: str) -> dict[str, Any]:
        """Give the env's metadata, with the modes that an env which gives pictures gains here."""
        metadata = with_new_keys(metadata_of(self._inner))
        metadata.pop("autoreset_mode", None)
        modes = metadata["render_modes"]
        if "render" in self._old and "rgb_array" in modes:
            modes.extend(mode for mode in added_modes if mode not in modes)
        return OldMetadata.of(metadata) if "metadata" in self._old else metadata

    @property
    def unwrapped(self) -> Any:
        """The innermost env, with its own API."""
        return getattr(self._given, "unwrapped", self._given)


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
