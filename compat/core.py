"""gym's ``Env`` and ``Wrapper``, as the release that was active when the object was made had them.

Neither is a ``gymnasium.Env``, so that no modern library takes a four-value env for its own.
"""

from __future__ import annotations

import inspect
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

from . import seeding
from .config import chosen_gym
from .errors import CompatAttributeError, CompatValueError
from .releases import Release
from .spaces import Dict

if TYPE_CHECKING:
    from typing_extensions import Self


class PerRelease:
    """An attribute that differed between releases: the first whose trait holds, else ``otherwise``.

    Separate functions, unlike one with branches, have the signatures that adapters look for.
    """

    def __init__(self, otherwise: Any = None, **by_trait: Any) -> None:
        self._otherwise, self._by_trait = otherwise, by_trait

    def __set_name__(self, owner: type, name: str) -> None:
        self._owner: Any = owner
        self._name = name
        name_as(name, self._otherwise, *self._by_trait.values())

    def __get__(self, env: Any, owner: type | None = None) -> Any:
        release = chosen_gym() if env is None else env._gym_release
        held = (value for trait, value in self._by_trait.items() if getattr(release, trait))
        value = next(held, self._otherwise)
        if value is None:
            why = (
                f"Envs had no {self._name} in gym {release.version}. If the code was written for "
                "another release, name that with --gym."
            )
            return _from_a_mixin(self._owner, owner if env is None else env, self._name, why)
        return value.__get__(env, owner) if hasattr(value, "__get__") else value


def name_as(name: str, *methods: Any) -> None:
    """Have Python's error for a wrong argument name the method that the user called."""
    for method in map(inspect.unwrap, filter(inspect.isfunction, methods)):
        method.__qualname__ = f"{method.__qualname__.rpartition('.')[0]}.{name}"


def _from_a_mixin(owner: Any, env: Any, name: str, why_not: str) -> Any:
    """Give what a later base has under a name that the release left free."""
    cls = env if isinstance(env, type) else type(env)
    later = cls.__mro__[cls.__mro__.index(owner) + 1 :]
    if any(name in vars(base) for base in later if Env not in base.__mro__):
        return getattr(super(owner, env), name)
    raise CompatAttributeError(why_not)


_NONE: Any = staticmethod(cast(Any, None))  # To PerRelease, a bare None means "no such attribute".


class _ActiveRelease:
    """Serves where ``__new__`` did not run: on a class, and in the oldest pickles."""

    def __get__(self, env: Any, owner: type | None = None) -> Release:
        return chosen_gym()


class Env:
    """The base of old envs. It also serves subclasses that never call ``__init__``."""

    metadata: Any = PerRelease({"render_modes": []}, dotted_metadata_keys={"render.modes": []})
    reward_range: Any = (-float("inf"), float("inf"))
    spec: Any = None
    action_space: Any = PerRelease(spaces_default_to_none=_NONE)
    observation_space: Any = PerRelease(spaces_default_to_none=_NONE)
    _gym_release = cast(Release, _ActiveRelease())
    _np_random: Any = None

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        """Note the active release, here because ``__init__`` may be skipped."""
        make = super().__new__
        env = make(cls) if make is object.__new__ else make(cls, *args, **kwargs)
        object.__setattr__(env, "_gym_release", chosen_gym())
        return env

    def __class_getitem__(cls, types: Any) -> Any:
        return cls

    def __dir__(self) -> Iterable[str]:
        def is_there(name: str) -> bool:
            is_late = name == "np_random" and not self._gym_release.reset_takes_seed
            varies = isinstance(inspect.getattr_static(type(self), name, None), PerRelease)
            return not (is_late or varies) or hasattr(self, name)

        return list(filter(is_there, super().__dir__()))

    def _not_implemented(self, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError(
            "gym.Env leaves this method to its subclasses. If the env calls "
            "super().reset(seed=...), it was written for gym 0.22 or later: choose such a release."
        )

    def _step_by_hook(self: Any, action: Any) -> Any:
        return self._step(action)

    def _reset_by_hook(self: Any, **kwargs: Any) -> Any:
        return self._reset(**kwargs)

    def _seed_by_hook(self: Any, seed: Any = None) -> Any:
        return self._seed(seed) if hasattr(self, "_seed") else []

    def _render_by_hook(self: Any, mode: str = "human", close: bool = False) -> Any:
        return self._render(mode=mode, close=close) if hasattr(self, "_render") else None

    def _close_by_hook(self: Any) -> None:
        self.render(close=True)
        if hasattr(self, "_close"):
            self._close()

    def _reset_generator(
        self, *, seed: int | None = None, return_info: bool = False, options: Any = None
    ) -> Any:
        if seed is not None:
            self._np_random, _ = seeding.np_random(seed, gym=self._gym_release)

    def _seed_generator(self, seed: int | None = None) -> Any:
        generator, seed = seeding.np_random(seed, gym=self._gym_release)
        setattr(
            self, "_np_random" if self._gym_release.reset_takes_seed else "np_random", generator
        )
        return [seed]

    def _keep_generator(self, generator: Any) -> None:
        # Where the release had it, since old __getstate__ and __deepcopy__ methods look there.
        if self._gym_release.reset_takes_seed:
            self._np_random = generator
        else:
            self.__dict__["np_random"] = generator

    def _ignore_seed(self, seed: int | None = None) -> Any:
        return None

    def _do_nothing(self) -> None:
        return None

    step: Any = PerRelease(_not_implemented, public_methods_call_hooks=_step_by_hook)
    reset: Any = PerRelease(
        _not_implemented,
        public_methods_call_hooks=_reset_by_hook,
        reset_takes_seed=_reset_generator,
    )
    seed: Any = PerRelease(
        public_methods_call_hooks=_seed_by_hook,
        hashed_seeding=_ignore_seed,
        seed_method=_seed_generator,
    )
    render: Any = PerRelease(_not_implemented, public_methods_call_hooks=_render_by_hook)
    close: Any = PerRelease(_do_nothing, public_methods_call_hooks=_close_by_hook)
    render_mode: Any = PerRelease(envs_have_render_mode=_NONE)

    @property
    def np_random(self) -> Any:
        """The env's generator. From gym 0.22 it is made at first use."""
        if self._gym_release.reset_takes_seed:
            if self._np_random is None:
                self._seed_generator()
            return self._np_random
        if "np_random" in self.__dict__:
            return self.__dict__["np_random"]
        why = f"{type(self).__name__} has no np_random yet. Call its seed() first."
        return _from_a_mixin(Env, self, "np_random", why)

    @np_random.setter
    def np_random(self, generator: Any) -> None:
        self._keep_generator(generator)

    @np_random.deleter
    def np_random(self) -> None:
        self.__dict__.pop("np_random", None)

    @property
    def unwrapped(self) -> Any:
        """The env within all wrappers."""
        return self

    def __str__(self) -> str:
        name = type(self).__name__
        return f"<{name} instance>" if self.spec is None else f"<{name}<{self.spec.id}>>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class GoalEnv(Env):
    """An env whose observation holds a goal, and whose reward can be computed for any other."""

    def reset(self, **kwargs: Any) -> Any:
        """Check that the observation space has the three keys."""
        space = self.observation_space
        keys = space.spaces if isinstance(space, Dict) else ()
        if missing := [
            k for k in ("observation", "achieved_goal", "desired_goal") if k not in keys
        ]:
            raise CompatValueError(
                f"{type(self).__name__} is a GoalEnv, whose observation space must be a Dict. "
                f"Give it the keys {missing}."
            )
        self._reset_generator(**kwargs)

    def compute_reward(self, achieved_goal: Any, desired_goal: Any, info: Any) -> Any:
        """Give the reward for reaching one goal when another was wanted."""
        raise NotImplementedError


class _Followed:
    """The wrapped env's attribute, until the wrapper is given one of its own."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def _key(self, wrapper: Any) -> str:
        """Name it as the release did, so that the other name is free for a subclass."""
        is_plain = self._name == "spec" or wrapper._gym_release.wrappers_copy_spaces
        return self._name if is_plain else f"_{self._name}"

    def __get__(self, wrapper: Any, owner: type | None = None) -> Any:
        if wrapper is None:
            is_property = self._name.endswith("_space") and not chosen_gym().wrappers_copy_spaces
            return property(self.__get__, self.__set__) if is_property else getattr(Env, self._name)
        own = wrapper.__dict__.get(self._key(wrapper))
        return getattr(wrapper.env, self._name, None) if own is None else own

    def __set__(self, wrapper: Any, value: Any) -> None:
        wrapper.__dict__[self._key(wrapper)] = value


class Wrapper(Env):
    """Hands each call on to ``env``. Subclasses override the ones that they change."""

    env: Any
    action_space: Any = _Followed()
    observation_space: Any = _Followed()
    reward_range: Any = _Followed()
    metadata: Any = _Followed()
    spec: Any = _Followed()

    def __init__(self, env: Any, new_step_api: bool = False) -> None:
        self.env = env
        if self._gym_release.wrappers_convert_steps:
            self.new_step_api = new_step_api
        if self._gym_release.wrappers_copy_spaces:
            metadata = getattr(env, "metadata", None)
            if self._gym_release.public_methods_call_hooks:
                metadata = {**(metadata or {}), **(self.metadata or {})}
            self.metadata = metadata
            for name in ("action_space", "observation_space", "reward_range"):
                setattr(self, name, getattr(env, name, None))
        else:  # What a subclass set before this call was lost.
            self._action_space = self._observation_space = None
            self._reward_range = self._metadata = None

    if not TYPE_CHECKING:  # Hidden, so that type checkers still catch a misspelt attribute.

        def __getattr__(self, name):
            if name == "env":  # Wrapper.__init__ has not run.
                return None
            if name.startswith("_") or not self._gym_release.wrappers_forward_attributes:
                return object.__getattribute__(self, name)
            return getattr(self.env, name)

    @classmethod
    def class_name(cls) -> str:
        """Give the wrapper's class name."""
        return cls.__name__

    def _hook(self, name: str) -> Any:
        """Give the subclass's underscored method, in the releases that looked for one."""
        return getattr(self, f"_{name}", None) if self._gym_release.wrappers_call_hooks else None

    def step(self, action: Any) -> Any:
        """Step the env within."""
        if self._gym_release.wrappers_convert_steps:
            return convert_step(self.env.step(action), self.new_step_api, self._gym_release)
        if self._gym_release.wrappers_call_hooks and hasattr(self, "_step"):
            return self._step(action)
        return self.env.step(action)

    def reset(self, **kwargs: Any) -> Any:
        """Reset the env within."""
        if self._gym_release.wrappers_call_hooks and hasattr(self, "_reset"):
            return self._reset(**kwargs)
        return self.env.reset(**kwargs)

    def _reset_within(self, **kwargs: Any) -> Any:
        return self.env.reset(**kwargs)

    def _seed_within(self, seed: Any = None) -> Any:
        return self.env.seed(seed)

    def _render_in_mode(self, mode: str = "human", **kwargs: Any) -> Any:
        return self.env.render(mode, **kwargs)

    def _render_within(self, *args: Any, **kwargs: Any) -> Any:
        return self.env.render(*args, **kwargs)

    def _close_within(self) -> Any:
        return self.env.close()

    def _seed_by_hook(self, seed: Any = None) -> Any:
        return (self._hook("seed") or self.env.seed)(seed)

    def _render_by_hook(self, mode: str = "human", close: bool = False) -> Any:
        return (self._hook("render") or self.env.render)(mode, close)

    def _close_by_hook(self) -> Any:
        return (self._hook("close") or self.env.close)()

    def _compute_reward_within(self, achieved_goal: Any, desired_goal: Any, info: Any) -> Any:
        return self.env.compute_reward(achieved_goal, desired_goal, info)

    seed: Any = PerRelease(public_methods_call_hooks=_seed_by_hook, seed_method=_seed_within)
    render: Any = PerRelease(
        _render_within,
        public_methods_call_hooks=_render_by_hook,
        wrappers_default_to_human=_render_in_mode,
    )
    close: Any = PerRelease(_close_within, public_methods_call_hooks=_close_by_hook)
    compute_reward: Any = PerRelease(goal_envs=_compute_reward_within)
    render_mode: Any = PerRelease(envs_have_render_mode=property(lambda self: self.env.render_mode))

    @property
    def np_random(self) -> Any:
        """The generator of the env within; in gym 0.22 and 0.23, one of the wrapper's own."""
        if self._gym_release.wrappers_share_generator:
            return self.env.np_random
        return super().np_random

    @np_random.setter
    def np_random(self, generator: Any) -> None:
        if self._gym_release.wrappers_share_generator:
            self.env.np_random = generator
        else:
            self._keep_generator(generator)

    @property
    def unwrapped(self) -> Any:
        """The env within all wrappers."""
        return getattr(self.env, "unwrapped", self.env)

    def __str__(self) -> str:
        return f"<{type(self).__name__}{self.env}>"

    def __repr__(self) -> str:
        return str(self)

    def _transform(self, name: str, value: Any) -> Any:
        if (hook := self._hook(name)) is None:
            hint = f" Only gym 0.12.1 and older called its _{name}(), so try --gym 0.12.1."
            raise NotImplementedError(
                f"{type(self).__name__} must define {name}()."
                + (hint if hasattr(type(self), f"_{name}") else "")
            )
        return hook(value)


class ObservationWrapper(Wrapper):
    """Passes each observation through ``observation``."""

    def reset(self, **kwargs: Any) -> Any:
        """Reset the env within."""
        result = self.env.reset(**kwargs)
        if kwargs.get("return_info") or not self._gym_release.bare_reset:
            return self.observation(result[0]), result[1]
        return self.observation(result)

    def step(self, action: Any) -> Any:
        """Step the env within."""
        observation, *rest = self.env.step(action)
        return (self.observation(observation), *rest)

    def observation(self, observation: Any) -> Any:
        """Give the changed observation."""
        return self._transform("observation", observation)


class RewardWrapper(Wrapper):
    """Passes each reward through ``reward``."""

    reset: Any = PerRelease(Wrapper._reset_within, public_methods_call_hooks=Wrapper.reset)

    def step(self, action: Any) -> Any:
        """Step the env within."""
        observation, reward, *rest = self.env.step(action)
        return (observation, self.reward(reward), *rest)

    def reward(self, reward: Any) -> Any:
        """Give the changed reward."""
        return self._transform("reward", reward)


class ActionWrapper(Wrapper):
    """Passes each action through ``action``."""

    reset: Any = PerRelease(Wrapper._reset_within, public_methods_call_hooks=Wrapper.reset)

    def step(self, action: Any) -> Any:
        """Step the env within."""
        return self.env.step(self.action(action))

    def action(self, action: Any) -> Any:
        """Give the changed action."""
        return self._transform("action", action)

    def reverse_action(self, action: Any) -> Any:
        """Undo ``action``."""
        return self._transform("reverse_action", action)


def convert_step(step: Any, five_values: bool, release: Release) -> Any:
    """Give a step in four or five values, as gym 0.25's wrappers did: ``info`` changes in place."""
    key = "TimeLimit.truncated"
    if (len(step) == 5) == bool(five_values):
        return step
    if five_values:
        observation, reward, done, info = step
        if release.truncation_key_at_every_end:
            truncated = info.pop(key, False)
            return observation, reward, done and not truncated, done and truncated, info
        if key not in info:
            return observation, reward, done, False, info
        return observation, reward, not info[key], True, info
    observation, reward, terminated, truncated, info = step
    if release.truncation_key_at_every_end:
        if terminated or truncated:
            info[key] = truncated and not terminated
    elif truncated:
        info[key] = not terminated or info.get(key, False)
    return observation, reward, terminated or truncated, info
