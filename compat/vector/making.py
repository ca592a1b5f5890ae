"""``gym.vector.make``."""

from __future__ import annotations

import importlib
from collections.abc import Iterable
from functools import partial
from numbers import Integral
from typing import Any

from ..config import chosen_gym
from ..errors import ArgumentError, CompatTypeError
from .async_vector_env import AsyncVectorEnv
from .sync_vector_env import SyncVectorEnv


class _NotWrappers(CompatTypeError, NotImplementedError):
    """gym refused bad wrappers with ``NotImplementedError``."""


def make(
    id: str,
    num_envs: int = 1,
    asynchronous: bool = True,
    wrappers: Any = None,
    disable_env_checker: bool | None = None,
    **kwargs: Any,
) -> Any:
    """Make a vector env of ``num_envs`` copies of a registered env, each within ``wrappers``."""
    if not isinstance(num_envs, Integral) or num_envs < 1:
        raise ArgumentError(f"num_envs is {num_envs!r}. Give a whole number, one or more.")
    release, layers, settings = chosen_gym(), _listed(wrappers), {}
    if release.wrappers_convert_steps:
        settings["new_step_api"] = kwargs.get("new_step_api", False)
        kwargs["new_step_api"] = True

    def factory(index: int) -> Any:
        unchecked = disable_env_checker
        if release.vector_make_checks_first_env:
            unchecked = index > 0 or unchecked
        elif release.vector_make_checks_later_envs:
            unchecked = index == 0 and not unchecked
        own = kwargs if unchecked is None else {**kwargs, "disable_env_checker": unchecked}
        return partial(_make_one, id, layers, own)

    if num_envs == 1 and release.vector_of_one_is_plain:
        return factory(0)()
    kind = AsyncVectorEnv if asynchronous else SyncVectorEnv
    return kind([factory(index) for index in range(num_envs)], **settings)


def _listed(wrappers: Any) -> list[Any]:
    if wrappers is None:
        return []
    is_many = isinstance(wrappers, Iterable) and not callable(wrappers)
    listed = list(wrappers) if is_many else [wrappers]
    if not all(map(callable, listed)):
        raise _NotWrappers(f"wrappers is {wrappers!r}. Give a wrapper class, or a list of them.")
    return listed


def _make_one(id: str, wrappers: list[Any], kwargs: dict[str, Any]) -> Any:
    # The registry is that of whichever process this runs in.
    env = importlib.import_module("gym").make(id, **kwargs)
    for wrapper in wrappers:
        env = wrapper(env)
    return env
