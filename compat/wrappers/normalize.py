"""gym's NormalizeObservation and NormalizeReward, and their running statistics."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..core import Wrapper
from .arithmetic import add, divide, multiply, subtract
from .guards import require
from .step_conversion import inner_step, outer_step


def update_mean_var_count_from_moments(
    mean: Any, var: Any, count: Any, batch_mean: Any, batch_var: Any, batch_count: Any
) -> tuple[Any, Any, Any]:
    """Merge the moments of two samples, by the pairwise formula of Chan, Golub and LeVeque."""
    # The order of these operations decides the last bit.
    total = add(count, batch_count)
    shift = subtract(batch_mean, mean)
    within = add(multiply(var, count), multiply(batch_var, batch_count))
    between = divide(multiply(multiply(np.square(shift), count), batch_count), total)
    merged_mean = add(mean, divide(multiply(shift, batch_count), total))
    return merged_mean, divide(add(within, between), total), total


class RunningMeanStd:
    """The ``mean``, ``var`` and ``count`` of all values seen. ``epsilon`` is the first count."""

    def __init__(self, epsilon: float = 1e-4, shape: Any = ()) -> None:
        self.mean: Any = np.zeros(shape)
        self.var: Any = np.ones(shape)
        self.count = epsilon

    def update(self, x: Any) -> None:
        """Take in a batch of values, along the first axis."""
        self.update_from_moments(np.mean(x, axis=0), np.var(x, axis=0), len(x))

    def update_from_moments(self, batch_mean: Any, batch_var: Any, batch_count: Any) -> None:
        """Take in a batch, given by its moments."""
        self.mean, self.var, self.count = update_mean_var_count_from_moments(
            self.mean, self.var, self.count, batch_mean, batch_var, batch_count
        )


class NormalizeObservation(Wrapper):
    """Centres and scales observations by their running mean and variance."""

    def __init__(self, env: Any, epsilon: float = 1e-8, new_step_api: bool = False) -> None:
        super().__init__(env, new_step_api)
        self.num_envs = getattr(env, "num_envs", 1)
        self.is_vector_env = getattr(env, "is_vector_env", False)
        space = env.single_observation_space if self.is_vector_env else env.observation_space
        require(
            space.shape is not None,
            f"NormalizeObservation needs arrays, and the observation space is {space!r}. "
            "Put FlattenObservation within it.",
        )
        self.obs_rms = RunningMeanStd(shape=space.shape)
        self.epsilon = epsilon

    def reset(self, **kwargs: Any) -> Any:
        """Reset the env within."""
        result = self.env.reset(**kwargs)
        if kwargs.get("return_info") or not self._gym_release.bare_reset:
            return self._normalized(result[0]), result[1]
        return self._normalized(result)

    def step(self, action: Any) -> Any:
        """Step the env within."""
        observation, *rest = inner_step(self, action, self.is_vector_env)
        return outer_step(self, (self._normalized(observation), *rest), self.is_vector_env)

    def normalize(self, obs: Any) -> Any:
        """Take a batch of observations into the statistics, and give it normalized."""
        self.obs_rms.update(obs)
        spread = np.sqrt(add(self.obs_rms.var, self.epsilon))
        return divide(subtract(obs, self.obs_rms.mean), spread)

    def _normalized(self, observation: Any) -> Any:
        if self.is_vector_env:
            return self.normalize(observation)
        return self.normalize(np.array([observation]))[0]


class NormalizeReward(Wrapper):
    """Scales rewards by the running deviation of the discounted return."""

    def __init__(
        self, env: Any, gamma: float = 0.99, epsilon: float = 1e-8, new_step_api: bool = False
    ) -> None:
        super().__init__(env, new_step_api)
        self.num_envs = getattr(env, "num_envs", 1)
        self.is_vector_env = getattr(env, "is_vector_env", False)
        self.return_rms = RunningMeanStd()
        self.returns: Any = np.zeros(self.num_envs)
        self.gamma, self.epsilon = gamma, epsilon

    def step(self, action: Any) -> Any:
        """Step the env within."""
        is_vector = self.is_vector_env
        observation, reward, *ends, info = inner_step(self, action, is_vector)
        rewards = reward if is_vector else np.array([reward])
        self.returns = self.returns * self.gamma + rewards
        rewards = self.normalize(rewards)
        self.returns[ends[0] if len(ends) == 1 else np.logical_or(*ends)] = 0
        step = observation, rewards if is_vector else rewards[0], *ends, info
        return outer_step(self, step, is_vector)

    def normalize(self, rews: Any) -> Any:
        """Take the current returns into the statistics, and give a batch of rewards scaled."""
        self.return_rms.update(self.returns)
        return divide(rews, np.sqrt(add(self.return_rms.var, self.epsilon)))
