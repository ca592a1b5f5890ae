"""``EnvSpec``: what the registry knows of one id."""

from __future__ import annotations

import copy
from typing import Any

from ..config import chosen_gym
from ..errors import CompatValueError
from ..pickling import StablePickle
from .ids import load, parse_env_id

_LIMIT_TAG = "wrapper_config.TimeLimit.max_episode_steps"


def _another_name_for(name: str) -> Any:
    return property(lambda spec: getattr(spec, name), lambda spec, new: setattr(spec, name, new))


class EnvSpec(StablePickle):
    """Takes the keywords, and has the attributes, of every release's spec."""

    _difference = ""  # Why this id gives another env than it once did.

    def __init__(
        self,
        id: str,
        entry_point: Any = None,
        *,
        reward_threshold: float | None = None,
        nondeterministic: bool = False,
        max_episode_steps: int | None = None,
        kwargs: dict[str, Any] | None = None,
        order_enforce: bool = True,
        autoreset: bool = False,
        disable_env_checker: bool = False,
        new_step_api: bool = False,
        apply_api_compatibility: bool = False,
        tags: dict[str, Any] | None = None,
        trials: int = 100,
        local_only: bool = False,
        max_episode_seconds: float | None = None,
        timestep_limit: int | None = None,
    ) -> None:
        self._gym_release = chosen_gym()
        self.namespace, self.name, self.version = parse_env_id(id)
        self.id, self.entry_point = id, entry_point
        self.kwargs = {} if kwargs is None else kwargs
        self.reward_threshold, self.nondeterministic = reward_threshold, nondeterministic
        self.order_enforce, self.autoreset = order_enforce, autoreset
        self.disable_env_checker, self.new_step_api = disable_env_checker, new_step_api
        self.apply_api_compatibility = apply_api_compatibility
        self.trials, self._local_only = trials, local_only
        self.max_episode_seconds = max_episode_seconds
        self.tags = dict(tags or {})
        if not self._gym_release.limit_tag_is_ignored:
            max_episode_steps = self.tags.get(_LIMIT_TAG) or max_episode_steps
        self.tags[_LIMIT_TAG] = max_episode_steps
        self.max_episode_steps = max_episode_steps if timestep_limit is None else timestep_limit

    _kwargs = _another_name_for("kwargs")
    _entry_point = _another_name_for("entry_point")
    _env_name = _another_name_for("name")
    timestep_limit = _another_name_for("max_episode_steps")

    def make(self, **kwargs: Any) -> Any:
        """Make the env. Up to gym 0.20 that is without the wrappers that ``gym.make`` adds."""
        from .making import bare_env, wrapped_env

        return (
            wrapped_env(self, kwargs)
            if self._gym_release.specs_add_wrappers
            else bare_env(self, kwargs)
        )

    def _creator(self) -> Any:
        """Give the class or function that makes the env."""
        if self.entry_point is None:
            raise CompatValueError(
                f"{self.id} was registered with no entry point, which marks it as deprecated. "
                "Use a later version of it."
            )
        return self.entry_point if callable(self.entry_point) else load(self.entry_point)

    def _as_made_with(self, kwargs: dict[str, Any]) -> EnvSpec:
        """Give the spec that a new env carries."""
        if not self._gym_release.envs_get_a_spec_of_their_own:
            return self
        spec = copy.copy(self)
        spec.kwargs, spec.tags = kwargs, dict(self.tags)
        return spec

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Real gym's pickles have fewer attributes, under their release's names.
        self.__init__(state.get("id") or state["name"])  # type: ignore[misc]
        for name, value in state.items():
            setattr(self, name, value)

    def __repr__(self) -> str:
        return f"EnvSpec({self.id})"
