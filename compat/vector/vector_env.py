"""gym's ``VectorEnv`` and ``VectorEnvWrapper``, as the active release had them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..adapters.vector import DowngradedVector
from ..conventions.flags import join_flags
from ..conventions.infos import add_info, blank_column, merged
from ..conventions.seed import seed_for_each, value_for_each
from ..core import Env, PerRelease
from ..errors import ArgumentError, CompatRuntimeError
from ..spaces import Tuple
from .arguments import enough_actions
from .batched_spaces import batch_space_by_space, iterate


class VectorEnv(Env):
    """The base of envs that step several copies at once, and reset each as its episode ends."""

    def __init__(
        self, num_envs: int, observation_space: Any, action_space: Any, new_step_api: bool = False
    ) -> None:
        release = self._gym_release
        self.num_envs = num_envs
        if release.vector_envs_describe_themselves:
            self.is_vector_env = True
        self.observation_space = batch_space_by_space(observation_space, n=num_envs)
        if release.vector_actions_are_batched:
            self.action_space = batch_space_by_space(action_space, n=num_envs)
        else:
            self.action_space = Tuple((action_space,) * num_envs)
        self.closed = False
        self.viewer: Any = None
        self.single_observation_space = observation_space
        self.single_action_space = action_space
        if release.wrappers_convert_steps:
            self.new_step_api = new_step_api

    def _reset_bare(self) -> Any:
        self.reset_async()
        return self.reset_wait()

    def _reset_maybe_with_info(
        self, *, seed: Any = None, return_info: bool = False, options: Any = None
    ) -> Any:
        self.reset_async(seed=seed, return_info=return_info, options=options)
        return self.reset_wait(seed=seed, return_info=return_info, options=options)

    def _reset_with_info(self, *, seed: Any = None, options: Any = None) -> Any:
        self.reset_async(seed=seed, options=options)
        return self.reset_wait(seed=seed, options=options)

    def _seed_by_seeds(self, seeds: Any = None) -> Any:
        return self._seed_envs(seeds)

    def _seed_by_seed(self, seed: Any = None) -> Any:
        return self._seed_envs(seed)

    reset: Any = PerRelease(
        _reset_with_info, hashed_seeding=_reset_bare, bare_reset=_reset_maybe_with_info
    )
    seed: Any = PerRelease(hashed_seeding=_seed_by_seeds, seed_method=_seed_by_seed)

    def _seed_envs(self, seed: Any) -> Any:
        return None

    def reset_async(self, *args: Any, **kwargs: Any) -> Any:
        """Start a reset."""

    def reset_wait(self, *args: Any, **kwargs: Any) -> Any:
        """Give the result of the reset that was started."""
        raise NotImplementedError(f"{type(self).__name__} must define reset_wait() or reset().")

    def step(self, actions: Any) -> Any:
        """Step every env, and give the results as batches."""
        self.step_async(actions)
        return self.step_wait()

    def step_async(self, actions: Any) -> Any:
        """Start a step."""

    def step_wait(self, *args: Any, **kwargs: Any) -> Any:
        """Give the result of the step that was started."""
        raise NotImplementedError(f"{type(self).__name__} must define step_wait() or step().")

    def call(self, name: str, *args: Any, **kwargs: Any) -> Any:
        """Call a method of every env, or read an attribute, and give the results."""
        self.call_async(name, *args, **kwargs)
        return self.call_wait()

    def call_async(self, name: str, *args: Any, **kwargs: Any) -> Any:
        """Start a call."""

    def call_wait(self, *args: Any, **kwargs: Any) -> Any:
        """Give the results of the call that was started."""
        raise NotImplementedError(f"{type(self).__name__} must define call_wait() or call().")

    def get_attr(self, name: str) -> Any:
        """Read an attribute of every env. As in gym, one that can be called is called."""
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> Any:
        """Set an attribute of every env, to one value or to the items of a list or tuple."""
        raise NotImplementedError(f"{type(self).__name__} must define set_attr().")

    def close(self, *args: Any, **kwargs: Any) -> Any:
        """Close the viewer and the envs, once. The arguments go to ``close_extras``."""
        if not self.closed:
            if self.viewer is not None:
                self.viewer.close()
            self.close_extras(*args, **kwargs)
            self.closed = True

    def close_extras(self, *args: Any, **kwargs: Any) -> Any:
        """Release what a subclass holds."""

    def __del__(self) -> None:
        if not getattr(self, "closed", True):
            self.close()

    def __repr__(self) -> str:
        name = "" if self.spec is None else f"{self.spec.id}, "
        return f"{type(self).__name__}({name}{self.num_envs})"

    def _actions_of(self, actions: Any) -> list[Any]:
        if self._gym_release.vector_actions_are_batched:
            actions = iterate(self.action_space, actions)
        return enough_actions(actions, self.num_envs)

    def _values_of(self, values: Any) -> Sequence[Any]:
        return value_for_each(values, self.num_envs)

    def _reset_keywords(self, seed: Any, return_info: bool, options: Any) -> list[dict[str, Any]]:
        """Give each env's arguments. Defaults are left out, for envs that take none."""
        shared: dict[str, Any] = {} if options is None else {"options": options}
        if return_info:
            shared["return_info"] = True
        seeds = seed_for_each(seed, self.num_envs)
        return [shared if one is None else {"seed": one, **shared} for one in seeds]

    def _require_same(self, kind: str, verdicts: Sequence[Any]) -> None:
        if differing := [index for index, same in enumerate(verdicts) if not same]:
            raise CompatRuntimeError(
                f"The {kind} space of the envs {differing} is not equal to "
                f"{getattr(self, f'single_{kind}_space')}. Give all envs equal {kind} spaces; "
                "a space class of your own needs an __eq__."
            )

    def _batch_infos(self, infos: Any) -> Any:
        return merged(infos, self._add_info) if self._gym_release.vector_infos_are_dicts else infos

    def _add_info(self, infos: dict[Any, Any], info: Any, env_num: int) -> dict[Any, Any]:
        """Enter one env's info: ``infos[key]`` has the values, and ``infos["_key"]`` says whose."""
        return add_info(infos, info, env_num, self._init_info_arrays)

    def _init_info_arrays(self, dtype: type) -> tuple[Any, Any]:
        return blank_column(dtype, self.num_envs)

    def _step_result(self, observations: Any, rewards: Any, ends: Sequence[Any], infos: Any) -> Any:
        """Put a step together from one array of flags or two, in the form that the caller asked."""
        infos, release = self._batch_infos(infos), self._gym_release
        if not release.wrappers_convert_steps or self.new_step_api:
            return (observations, rewards, *ends, infos)
        terminated, truncated = ends
        return observations, rewards, join_flags(terminated, truncated, infos, release), infos


class _Inner:
    """The wrapped env's attribute, which ``Env``'s default would otherwise hide."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, wrapper: Any, owner: type | None = None) -> Any:
        return None if wrapper is None else getattr(wrapper.env, self._name)


class VectorEnvWrapper(VectorEnv):
    """Hands each call on to the vector env ``env``. Subclasses override those that they change."""

    env: Any = None
    observation_space: Any = _Inner()
    action_space: Any = _Inner()

    def __init__(self, env: Any) -> None:
        if not isinstance(env, (VectorEnv, DowngradedVector)):
            raise ArgumentError(
                f"{type(self).__name__} wraps a gym.vector.VectorEnv, and was given an object of "
                f"type {type(env).__name__}. For other envs, use gym.Wrapper."
            )
        self.env = env

    if not TYPE_CHECKING:  # Hidden, so that type checkers still catch a misspelt attribute.

        def __getattr__(self, name):
            if name.startswith("_"):
                return object.__getattribute__(self, name)
            return getattr(self.env, name)

    def _seed_envs(self, seed: Any) -> Any:
        return self.env.seed(seed)

    def reset_async(self, *args: Any, **kwargs: Any) -> Any:
        """Start a reset of the env within."""
        return self.env.reset_async(*args, **kwargs)

    def reset_wait(self, *args: Any, **kwargs: Any) -> Any:
        """Give the result of its reset."""
        return self.env.reset_wait(*args, **kwargs)

    def step_async(self, actions: Any) -> Any:
        """Start a step of the env within."""
        return self.env.step_async(actions)

    def step_wait(self, *args: Any, **kwargs: Any) -> Any:
        """Give the result of its step."""
        return self.env.step_wait(*args, **kwargs)

    def call(self, name: str, *args: Any, **kwargs: Any) -> Any:
        """Call a method of every env within."""
        return self.env.call(name, *args, **kwargs)

    def set_attr(self, name: str, values: Any) -> Any:
        """Set an attribute of every env within."""
        return self.env.set_attr(name, values)

    def close(self, *args: Any, **kwargs: Any) -> Any:
        """Close the env within."""
        return self.env.close(*args, **kwargs)

    def close_extras(self, *args: Any, **kwargs: Any) -> Any:
        """Release what the env within holds."""
        return self.env.close_extras(*args, **kwargs)

    @property
    def unwrapped(self) -> Any:
        """The vector env within all wrappers."""
        return self.env.unwrapped

    def __del__(self) -> None:
        """Leave the env within open: it may be in use, and closes itself when it is not."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__}, {self.env}>"
