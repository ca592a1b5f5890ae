"""A vector env of any release, as a ``gymnasium.vector.VectorEnv``."""

from __future__ import annotations

from copy import deepcopy
from typing import Any, TypeVar

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space

from ...conventions.infos import (
    FINAL_INFO,
    GYMNASIUM_RESETS_IN_SAME_STEP,
    LAST_OBSERVATION_KEY,
    merged,
)
from ...conventions.metadata import metadata_of, with_new_keys
from ...conventions.seed import seed_for_each, seed_global_generators
from ...conventions.stack import name_of
from ...deprecations import calls_for_modern_code, catalogue, warn
from ...deprecations.catalogue import Entry
from ...errors import CompatTypeError, CompatValueError
from ...spaces import to_gymnasium
from .base import VectorAdapter
from .results import Batch, LostObservation
from .stack import (
    SAME_STEP,
    is_of_installed_gymnasium,
    vector_layers,
)

_T = TypeVar("_T")
_AUTORESET_MODE: Any = getattr(gymnasium.vector, "AutoresetMode", None)


@calls_for_modern_code
class UpgradedVector(VectorAdapter, gymnasium.vector.VectorEnv):
    """What ``compat.upgrade`` gives for a vector env. It resets when that env does."""

    autoreset_mode: Any = None
    render_mode: str | None = None
    viewer: Any = None
    _warned_of: tuple[str, ...] = ()

    def __init__(self, env: Any, render_mode: str | None, copy: bool, seed_globals: bool) -> None:
        super().__init__(env)
        source = self._source
        self._copy, self._seed_globals = bool(copy), bool(seed_globals)
        self.autoreset_mode = self._declared(source.autoreset)
        self.metadata = {**with_new_keys(metadata_of(env)), "autoreset_mode": self.autoreset_mode}
        self.single_observation_space = to_gymnasium(source.observation_space)
        self.single_action_space = to_gymnasium(source.action_space)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        if render_mode is not None:
            renderer = self._env_renderer
            renderer.check(render_mode)
            if render_mode != "human":
                renderer.check_can_switch_to(render_mode)
            self.metadata.update(
                with_new_keys(renderer.metadata), autoreset_mode=self.autoreset_mode
            )
            if renderer.takes_mode:
                self._warn_of(catalogue.RENDER_MODE_PER_CALL)
        self.render_mode = render_mode or self._env_renderer.own_mode

    @classmethod
    def _of(cls, env: Any, render_mode: str | None, copy: bool, seed_globals: bool) -> Any:
        """Upgrade a vector env, unless it follows the installed Gymnasium and nothing is asked."""
        if type(env) is cls:
            wanted = env._options_adding(render_mode, copy, seed_globals)
            return env if wanted is None else cls(env._inner, *wanted)
        is_served = render_mode in (None, getattr(env, "render_mode", None)) and not (
            copy or seed_globals
        )
        if is_served and is_of_installed_gymnasium(vector_layers(env)):
            return env
        return cls(env, render_mode, copy, seed_globals)

    @property
    def legacy_env(self) -> Any:
        """The env that was upgraded."""
        return self._inner

    def reset(self, *, seed: Any = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        """Seed the envs in whichever way they take a seed, reset them, and give ``obs, infos``."""
        source = self._source
        if seed is not None:
            first = seed_for_each(source.checked(seed), self.num_envs)[0]
            if first is not None:
                self._np_random, self._np_random_seed = gymnasium.utils.seeding.np_random(first)
                if self._seed_globals:
                    seed_global_generators(first)
        observations, infos = source.reset(seed, options)
        if source.was_seeded_by_method:
            self._warn_of(catalogue.SEED_METHOD)
        if source.has_bare_reset:
            self._warn_of(catalogue.BARE_RESET)
        return self._hand_over((observations, merged(infos, self._add_info)))

    def step(self, actions: Any) -> Any:
        """Step the envs, and give ``obs, rewards, terminations, truncations, infos``."""
        source = self._source
        batch = source.step(source.as_taken(actions), recover=True)
        self._check(batch)
        infos = list(batch.infos)
        if source.autoreset == SAME_STEP:
            for row in batch.ended:
                infos[row] = self._info_at_end(batch, row)
        return self._hand_over((*batch[:4], merged(infos, self._add_info)))

    def render(self) -> Any:
        """Give a tuple with each env's frame in ``render_mode``."""
        if self.render_mode is None:
            return warn(catalogue.NO_RENDER_MODE)
        if self.render_mode == "human":
            self._env_renderer.draw("human")
            return None
        return tuple(self._env_renderer.frames(self.render_mode))

    def _declared(self, mode: str) -> Any:
        if _AUTORESET_MODE is not None:
            return _AUTORESET_MODE(mode)
        if (mode == SAME_STEP) != GYMNASIUM_RESETS_IN_SAME_STEP:
            raise CompatValueError(
                f"{name_of(self)} resets its envs at another time than the vector envs of "
                f"Gymnasium {gymnasium.__version__}, whose callers would lose or invent a "
                "transition in each episode. Install Gymnasium 1.1 or later, which has both "
                "ways, or upgrade each env and put those in a vector env of Gymnasium's."
            )
        return mode

    def _check(self, batch: Batch) -> None:
        if getattr(batch.rewards, "dtype", None) == np.dtype(object):
            raise CompatTypeError(
                f"The envs within {name_of(self)} give a reward for each agent, which Gymnasium's "
                "vector envs have no place for. Upgrade each env, or give every agent a row with "
                "SuperSuit's pettingzoo_env_to_vec_env_v1."
            )
        if self._source.gave_four_values:
            self._warn_of(catalogue.FOUR_VALUE_STEP)
        if self._source.gave_old_infos:
            self._warn_of(catalogue.VECTOR_CONVENTIONS)

    def _info_at_end(self, batch: Batch, row: int) -> dict[str, Any]:
        last = batch.last_observations.get(row, LostObservation())
        return {
            LAST_OBSERVATION_KEY: last,
            FINAL_INFO: batch.infos[row],
            **batch.reset_infos.get(row, {}),
        }

    def _hand_over(self, result: _T) -> _T:
        if self.render_mode == "human" and self._env_renderer.own_mode != "human":
            self._env_renderer.draw("human")
        return deepcopy(result) if self._copy else result

    def _warn_of(self, entry: Entry) -> None:
        if entry.code not in self._warned_of:
            warn(entry, f"The env is {name_of(self)}.")
            self._warned_of += (entry.code,)
