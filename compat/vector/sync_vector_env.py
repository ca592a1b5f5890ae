"""gym's ``SyncVectorEnv``."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..conventions.seed import seed_for_each
from ..gym_errors import NoAsyncCallError
from .arguments import checked_factories
from .arrays import concatenate_by_space, copy_of, create_empty_array_by_space
from .autoreset import step_and_reset
from .vector_env import VectorEnv


class SyncVectorEnv(VectorEnv):
    """Steps the envs that ``env_fns`` make one after another, in this process.

    Without ``copy``, each call gives the same array of observations, written anew.
    """

    def __init__(
        self,
        env_fns: Any,
        observation_space: Any = None,
        action_space: Any = None,
        copy: bool = True,
        new_step_api: bool = False,
    ) -> None:
        self.env_fns = checked_factories(env_fns)
        self.envs = [env_fn() for env_fn in self.env_fns]
        self.copy = copy
        first, count, release = self.envs[0], len(self.envs), self._gym_release
        if release.vector_envs_describe_themselves:
            self.metadata = first.metadata
        super().__init__(
            num_envs=count,
            observation_space=observation_space or first.observation_space,
            action_space=action_space or first.action_space,
            **({"new_step_api": new_step_api} if release.wrappers_convert_steps else {}),
        )
        if release.vector_actions_are_batched:
            self._check_spaces()
        else:
            self._check_observation_spaces()
        self.observations = create_empty_array_by_space(self.single_observation_space, n=count)
        self._rewards = np.zeros(count)
        # Subclasses that bring their own step_wait know these by their release's names.
        self._dones, self._terminateds, self._truncateds = (np.zeros(count, bool) for _ in range(3))
        self._actions: Any = None

    def _seed_envs(self, seed: Any) -> None:
        for env, one in zip(self.envs, seed_for_each(seed, self.num_envs)):
            env.seed(one)

    def reset_wait(self, seed: Any = None, return_info: bool = False, options: Any = None) -> Any:
        """Reset every env."""
        keywords = self._reset_keywords(seed, return_info, options)
        self._dones[:] = self._terminateds[:] = self._truncateds[:] = False
        results = [env.reset(**own) for env, own in zip(self.envs, keywords)]
        if self._gym_release.bare_reset and not return_info:
            return self._batch_observations(results)
        observations, infos = zip(*results)
        return self._batch_observations(observations), self._batch_infos(list(infos))

    def step_async(self, actions: Any) -> None:
        """Keep the actions for ``step_wait``."""
        self._actions = self._actions_of(actions)

    def step_wait(self) -> Any:
        """Step every env, and reset those whose episode ends."""
        if self._actions is None:
            raise NoAsyncCallError("step_wait() has no actions. Call step_async() first.", "step")
        release = self._gym_release
        steps = [step_and_reset(env, one, release) for env, one in zip(self.envs, self._actions)]
        observations, rewards, *ends, infos = zip(*steps)
        flags = (self._dones,) if len(ends) == 1 else (self._terminateds, self._truncateds)
        return self._step_result(
            self._batch_observations(observations),
            _filled(self._rewards, rewards),
            list(map(_filled, flags, ends)),
            list(infos),
        )

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Call a method of every env, or read an attribute, and give the results."""
        found = (getattr(env, name) for env in self.envs)
        return tuple(one(*args, **kwargs) if callable(one) else one for one in found)

    def set_attr(self, name: str, values: Any) -> None:
        """Set an attribute of every env, to one value or to the items of a list or tuple."""
        for env, value in zip(self.envs, self._values_of(values)):
            setattr(env, name, value)

    def close_extras(self, **kwargs: Any) -> None:
        """Close every env."""
        for env in self.envs:
            env.close()

    def _batch_observations(self, observations: Any) -> Any:
        space = self.single_observation_space
        self.observations = concatenate_by_space(space, observations, self.observations)
        return copy_of(self.observations) if self.copy else self.observations

    def _check_observation_spaces(self) -> bool:
        space = self.single_observation_space
        self._require_same("observation", [env.observation_space == space for env in self.envs])
        return True

    def _check_spaces(self) -> bool:
        self._check_observation_spaces()
        space = self.single_action_space
        self._require_same("action", [env.action_space == space for env in self.envs])
        return True


def _filled(array: Any, values: tuple[Any, ...]) -> Any:
    """Fill an array and give a copy. Old NumPy took an array of one number for that number."""
    if np.ndarray in map(type, values):
        values = tuple(np.asarray(value).item() for value in values)
    array[:] = values
    return array.copy()
