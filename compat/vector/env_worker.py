"""The worker of gym's ``AsyncVectorEnv``."""

from __future__ import annotations

from typing import Any

from ..config import chosen_gym
from .autoreset import step_and_reset
from .serving import serve
from .shared_memory import write_to_shared_memory_by_space


class _Commands:
    """One env, with a method for each command of gym's protocol."""

    def __init__(self, env: Any, index: int, shared_memory: Any) -> None:
        self._env, self._index, self._shared_memory = env, index, shared_memory
        self._space, self._gym_release = env.observation_space, chosen_gym()

    def reset(self, keywords: dict[str, Any] | None) -> Any:
        keywords = keywords or {}
        result = self._env.reset(**keywords)
        if self._gym_release.bare_reset and not keywords.get("return_info"):
            return self._hand_over(result)
        observation, info = result
        return self._hand_over(observation), info

    def step(self, action: Any) -> Any:
        observation, *rest = step_and_reset(self._env, action, self._gym_release)
        return (self._hand_over(observation), *rest)

    def seed(self, seed: Any) -> None:
        self._env.seed(seed)

    def close(self) -> None:
        self._env.close()

    def _call(self, call: tuple[str, Any, Any]) -> Any:
        name, args, kwargs = call
        found = getattr(self._env, name)
        return found(*args, **kwargs) if callable(found) else found

    def _setattr(self, assignment: tuple[str, Any]) -> None:
        setattr(self._env, *assignment)

    def _check_observation_space(self, space: Any) -> Any:
        return space == self._space

    def _check_spaces(self, spaces: tuple[Any, Any]) -> Any:
        return spaces[0] == self._space, spaces[1] == self._env.action_space

    def _hand_over(self, observation: Any) -> Any:
        if self._shared_memory is None:
            return observation
        write_to_shared_memory_by_space(self._space, self._index, observation, self._shared_memory)
        return None


def _worker(
    index: int, env_fn: Any, pipe: Any, parent_pipe: Any, shared_memory: Any, error_queue: Any
) -> None:
    serve(lambda: _Commands(env_fn(), index, shared_memory), index, pipe, parent_pipe, error_queue)


_worker_shared_memory = _worker
