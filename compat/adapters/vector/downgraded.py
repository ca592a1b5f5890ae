"""A vector env of any release, as the callers of a gym release expect it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any

import gymnasium
from gymnasium.vector.utils import batch_space

from ...config import chosen_gym
from ...conventions.batches import batch_of
from ...conventions.flags import join_flags
from ...conventions.infos import (
    FINAL_INFO,
    FINAL_OBSERVATION,
    TERMINAL_OBSERVATION,
    add_info,
    blank_column,
    merged,
)
from ...conventions.step import TRUNCATED, to_four_values
from ...core import Env
from ...deprecations import catalogue, warn, watches_lines
from ...releases import Release
from ...seeding import create_seed
from ...spaces import to_gym, to_gymnasium
from ..downgrading import NOT_THE_OLD_NUMBERS, Downgrading, old_conventions, real_spaces
from .autoreset import check_can_restart, restart_ended
from .base import VectorAdapter
from .results import Batch, LostObservation
from .stack import SAME_STEP


class DowngradedVector(VectorAdapter, Downgrading, Env):  # type: ignore[misc]
    """What ``compat.downgrade`` gives for a vector env. It resets as episodes end."""

    autoreset_mode: Any = None

    def __init__(self, env: Any, release: Release | None, modern: Iterable[str]) -> None:
        super().__init__(env)
        self._given, self._gym_release = env, chosen_gym(release)
        self._old = old_conventions(self._gym_release, modern)
        check_can_restart(self._source)
        self.autoreset_mode = SAME_STEP
        self._convert_spaces(
            partial(to_gym, release=self._gym_release, real_classes=real_spaces(release))
        )
        self.metadata = self._old_metadata()

    def _convert_spaces(self, as_gyms: Any) -> None:
        source, count = self._source, self.num_envs
        observations = to_gymnasium(source.observation_space)
        actions = to_gymnasium(source.action_space)
        self.observation_space = self.single_observation_space = as_gyms(observations)
        self.action_space = self.single_action_space = as_gyms(actions)
        if not source.is_batched:  # Its callers never saw a batch's spaces, whatever the release.
            return
        self.observation_space = as_gyms(batch_space(observations, count))
        if self._gym_release.vector_actions_are_batched:
            self.action_space = as_gyms(batch_space(actions, count))
        else:
            self.action_space = as_gyms(gymnasium.spaces.Tuple([actions] * count))
            self.action_space.spaces = (self.single_action_space,) * count

    def reset(self, *, seed: Any = None, return_info: bool = False, options: Any = None) -> Any:
        """Reset every env, and give the observations alone unless ``reset`` is modern."""
        is_bare = self._is_bare_reset(return_info)
        observations, infos = self._source.reset(self._next_seed if seed is None else seed, options)
        self._next_seed = None
        return observations if is_bare else (observations, self._laid_out(infos))

    def step(self, actions: Any) -> Any:
        """Step every env, and reset those whose episode ends."""
        source, release = self._source, self._gym_release
        if not self._stepped or watches_lines():
            if "step" in self._old:
                warn(catalogue.FOUR_VALUE_STEP, about_caller=True)
            if source.is_batched:
                warn(catalogue.VECTOR_CONVENTIONS, about_caller=True)
            self._stepped = True
        key = self._key_of_last_observation()
        batch = restart_ended(source, source.step(self._as_taken(actions), recover=key is not None))
        observations, rewards, terminated, truncated = batch[:4]
        is_old = "step" in self._old
        is_joined_late = release.vector_steps_in_five_values and source.is_batched
        infos = list(batch.infos)
        had_key = source.is_batched or source.gave_four_values  # SuperSuit never set one.
        for row in batch.ended:
            if is_old and had_key and not is_joined_late:
                step = None, None, terminated[row], truncated[row], infos[row]
                infos[row] = to_four_values(step, release)[3]
            elif is_old and release.truncation_key_at_every_end:
                infos[row].pop(TRUNCATED, None)  # It is given for all envs at once, below.
            infos[row] = self._info_at_end(batch, row, infos[row], key)
        laid_out = self._laid_out(infos)
        if not is_old:
            return observations, rewards, terminated, truncated, laid_out
        if is_joined_late:
            join_flags(terminated, truncated, laid_out, release)
        return observations, rewards, terminated | truncated, laid_out

    def _as_taken(self, actions: Any) -> Any:
        source = self._source
        if not source.is_batched:
            return actions
        if self._gym_release.vector_actions_are_batched:
            return source.as_taken(actions)
        return actions if source.takes_rows else batch_of(source.action_space, list(actions))

    def _key_of_last_observation(self) -> str | None:
        if self._gym_release.vector_keeps_terminal_observation or not self._source.is_batched:
            return TERMINAL_OBSERVATION
        return FINAL_OBSERVATION if self._gym_release.vector_steps_in_five_values else None

    def _info_at_end(self, batch: Batch, row: int, info: Any, key: str | None) -> Any:
        if key is None:
            return info
        last = {key: batch.last_observations.get(row, LostObservation())}
        if self._gym_release.bare_reset or not self._source.is_batched:
            return {**info, **last}
        kept = {FINAL_INFO: info} if self._gym_release.vector_keeps_final_info else {}
        return {**batch.reset_infos.get(row, {}), **last, **kept}

    def _laid_out(self, infos: list[Any]) -> Any:
        if not (self._gym_release.vector_infos_are_dicts and self._source.is_batched):
            return infos
        return merged(infos, partial(add_info, blank=partial(blank_column, count=self.num_envs)))

    def _seed(self, seed: Any = None, *, seeds: Any = None) -> None:
        """``seed(n)``, or ``seed([...])`` with one for each env, seeds the next reset only."""
        warn(catalogue.SEED_METHOD, NOT_THE_OLD_NUMBERS, about_caller=True)
        given = seeds if seed is None else seed
        self._next_seed = self._source.checked(create_seed(max_bytes=3) if given is None else given)

    def _frame_in(self, mode: str, **keywords: Any) -> Any:
        if mode != "human":
            self._env_renderer.check_can_switch_to(mode)
        return self._env_renderer.draw(mode)

    @property
    def render_mode(self) -> Any:
        """The mode that the envs were made with."""
        return self._env_renderer.own_mode

    @property
    def spec(self) -> Any:
        """The env's spec."""
        return getattr(self._given, "spec", None)
