"""What upgraded single and multi-agent envs share: handing on seeds and options, and warning."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..conventions.metadata import metadata_of, relies_on_old_keys, with_new_keys
from ..conventions.render import as_modern_frame
from ..conventions.reset import ResetStyle
from ..conventions.seed import GlobalDraws, SeedStyle
from ..conventions.signatures import Method, legacy_definition
from ..conventions.stack import is_ours, name_of
from ..conventions.underscore import connect_underscore_methods
from ..deprecations import calls_for_modern_code, catalogue, warn
from ..deprecations.catalogue import Entry
from .base import Adapter, derived


@calls_for_modern_code
class Upgrading(Adapter):
    """An adapter to today's API."""

    metadata: Any = None
    _render_mode: str | None = None
    _stepped = False
    _seed_checked = False
    _draws: GlobalDraws | None = None

    def __init__(self, env: Any, render_mode: str | None, copy: bool, seed_globals: bool) -> None:
        super().__init__(env)
        self._copy, self._seed_globals = bool(copy), bool(seed_globals)
        connect_underscore_methods(self._layers)
        self.metadata = with_new_keys(metadata_of(env))
        if relies_on_old_keys(metadata_of(env)):
            self._warn_of(catalogue.DOTTED_METADATA, self._env_renderer.methods)
        own_mode = self._env_renderer.own_mode
        self.render_mode = (
            own_mode and own_mode.removeprefix("single_") if render_mode is None else render_mode
        )

    @property
    def render_mode(self) -> str | None:
        """What ``render()`` gives."""
        return self._render_mode

    @render_mode.setter
    def render_mode(self, mode: str | None) -> None:
        if mode is not None:
            renderer = self._env_renderer
            renderer.check(mode.removesuffix("_list") if isinstance(mode, str) else mode)
            if renderer.gives_lists:
                self._warn_of(catalogue.RENDER_LISTS, renderer.methods)
            elif renderer.takes_mode:
                self._warn_of(catalogue.RENDER_MODE_PER_CALL, renderer.methods)
        self._render_mode, self._careful = mode, True

    def render(self) -> Any:
        """Give what ``render_mode`` calls for."""
        mode, renderer = self._render_mode, self._env_renderer
        if mode is not None:
            frame = as_modern_frame(renderer.draw(mode))
            return None if mode == "human" else frame
        if renderer.takes_mode or not renderer.can_render:
            return warn(catalogue.NO_RENDER_MODE)
        return renderer.render_as_made()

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
        if options is not None and self._reset_style.taker_of("options") is not None:
            return {"options": options}
        if options:
            warn(catalogue.OPTIONS_NOT_TAKEN, f"The env is {name_of(self)}.")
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
            with self._watching_global_draws(is_seeding=True):
                style.call_method(seed)
        with self._watching_global_draws():
            return self._reset_style.reset(**arguments, **{"seed": seed} if style.by_reset else {})

    @contextmanager
    def _watching_global_draws(self, *, is_seeding: bool = False) -> Iterator[None]:
        draws = self._draws
        if draws is None:
            yield
            return
        with draws.watching(is_seeding=is_seeding):
            yield
        if draws.drawn_from is not None:
            self._draws = None
            warn(catalogue.SEED_NOT_TAKEN, f"{name_of(self)} sampled from `{draws.drawn_from}`.")
        self._seed_checked = True

    def _warn_of(self, entry: Entry, methods: list[Method]) -> None:
        definition = legacy_definition(methods)
        if definition is not None or not is_ours(self._layers[-1]):
            warn(entry, f"The env is {name_of(self)}.", at=definition)

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "_draws": None}
