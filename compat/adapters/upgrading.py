"""What upgraded single and multi-agent envs share: handing on seeds and options, and warning."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..deprecations import catalogue, warn
from ..deprecations.catalogue import Entry
from .base import Adapter, derived
from .global_random import GlobalDraws
from .layers import is_ours, name_of
from .methods import Method, legacy_definition
from .resets import ResetStyle
from .seeds import SeedStyle


class Upgrading(Adapter):
    """An adapter to today's API."""

    _render_mode: str | None = None
    _copy = False
    _seed_globals = False
    _stepped = False
    _seed_checked = False
    _draws: GlobalDraws | None = None

    @property
    def legacy_env(self) -> Any:
        """The env that was upgraded."""
        return self._inner

    @derived
    def _reset_style(self) -> ResetStyle:
        return ResetStyle(self._layers)

    @derived
    def _seed_style(self) -> SeedStyle:
        return SeedStyle(self._layers, self._reset_style)

    def _options_taken(self, options: Any) -> dict[str, Any]:
        """Give ``options`` as an argument to ``reset``, if the env takes it."""
        if options is not None and self._reset_style.entrance_for("options") is not None:
            return {"options": options}
        if options:
            warn(catalogue.OPTIONS_NOT_TAKEN, f"It is {name_of(self)}.")
        return {}

    def _check_seed_is_taken(self, seed: int) -> None:
        """Warn of how the env takes a seed, and the first time watch whether that is enough."""
        style = self._seed_style
        if style.by_method:
            self._warn_of(catalogue.SEED_METHOD, style.working)
        if self._seed_globals:
            return
        if not (style.by_method or style.by_reset):
            detail = f"{name_of(self)} has no seed() or reset(seed=) that uses it."
            warn(catalogue.SEED_NOT_TAKEN, detail)
        elif not self._seed_checked:
            self._draws = GlobalDraws(seed)

    def _reset_with_seed(self, seed: int, arguments: dict[str, Any]) -> tuple[Any, Any]:
        style = self._seed_style
        if style.by_method:
            style.call_method(seed)
        return self._reset_style.reset(**arguments, **({"seed": seed} if style.by_reset else {}))

    @contextmanager
    def _watching_global_draws(self) -> Iterator[None]:
        draws = self._draws
        if draws is None:
            yield
            return
        with draws.watching():
            yield
        if draws.drawn_from is not None:
            self._draws = None
            warn(catalogue.SEED_NOT_TAKEN, f"{name_of(self)} drew from `{draws.drawn_from}`.")
        self._seed_checked = True

    def _render_with_no_mode(self) -> Any:
        drawer = self._drawer
        if drawer.takes_mode or not drawer.methods or drawer.methods[0].is_placeholder:
            warn(catalogue.NO_RENDER_MODE)
            return None
        return drawer.methods[0].layer.render()

    def _warn_of(self, entry: Entry, methods: list[Method]) -> None:
        definition = legacy_definition(methods)
        if definition is not None or not is_ours(self._layers[-1]):
            warn(entry, f"It is {name_of(self)}.", at=definition)

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "_draws": None}
