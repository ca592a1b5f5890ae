"""For a proof of ``--to gymnasium``, put Gymnasium's built-in envs under the old code too."""

from __future__ import annotations

import importlib
from functools import partial
from typing import Any

import gymnasium

from ...adapters.single import Downgraded
from ...errors import CompatAttributeError
from ...registry import EnvSpec
from ...wrappers.record_episode_statistics import RecordEpisodeStatistics
from ..gym_ids import gymnasiums_id, is_built_in


class _BuiltIn(Downgraded):
    """One of Gymnasium's envs, in the place of gym's innermost."""

    spec: Any = None

    @property
    def unwrapped(self) -> Any:
        return self

    @property
    def env(self) -> Any:
        raise CompatAttributeError("An env with no wrapper has no attribute 'env'.")

    def render(self, mode: str | None = None, close: bool = False, **keywords: Any) -> Any:
        if mode not in (None, "human") or "ansi" not in self.metadata["render_modes"]:
            return super().render(mode, close, **keywords)
        return print(super().render("ansi"), end="")


def substitute() -> None:
    """Change what gym's ids make, and sum an episode's rewards as Gymnasium does."""
    creator, start_afresh = EnvSpec._creator, RecordEpisodeStatistics._start_afresh

    def creator_of(spec: EnvSpec) -> Any:
        successor = gymnasiums_id(spec.id) if is_built_in(spec.id) else None
        return partial(_made, spec, successor) if successor else creator(spec)

    def in_float64(wrapper: RecordEpisodeStatistics) -> None:
        start_afresh(wrapper)
        if wrapper._gym_release.statistics_are_arrays:
            wrapper.episode_returns = wrapper.episode_returns.astype(float)

    EnvSpec._creator = creator_of  # type: ignore[method-assign,assignment]
    RecordEpisodeStatistics._start_afresh = in_float64  # type: ignore[method-assign,assignment]


def _made(spec: EnvSpec, successor: str, **kwargs: Any) -> _BuiltIn:
    module, _, id = successor.rpartition(":")
    if module:
        importlib.import_module(module)
    own = {name: v for name, v in kwargs.items() if spec.kwargs.get(name, spec) is not v}
    return _BuiltIn(gymnasium.make(id, **own).unwrapped, spec._gym_release, ())
