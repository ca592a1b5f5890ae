"""The core of every recording wrapper: an env's calls, as reset, step and end events."""

from __future__ import annotations

import os
from functools import cache
from typing import Any

import gymnasium

from ..adapters.kinds import check_single_env
from ..adapters.layers import layers_of
from ..adapters.steps import count_values, is_all_done
from ..core import Wrapper
from ..deprecations import is_library
from ..pickling import class_named, reduce_to, stored_name


class RecordingWrapper(Wrapper):
    """Hands results on in the shape received. Over a Gymnasium env it is a ``gymnasium.Wrapper``.

    The events have the names of the methods that subclasses of gym's Monitor overrode.
    """

    # What belongs to one process. A copy, or a forked child, starts with these values instead.
    _UNSHARED: dict[str, Any] = {}  # noqa: RUF012

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        """Become a ``gymnasium.Wrapper`` too over its envs, as other wrappers there insist."""
        is_modern = any(isinstance(given, gymnasium.Env) for given in (*args, *kwargs.values()))
        return blank_recorder(cls, is_modern)

    def __init__(self, env: Any) -> None:
        check_single_env(env, type(self).__name__)
        self.env = env
        self._process: int | None = os.getpid()

    def _before_reset(self) -> None:
        pass

    def _after_reset(self, observation: Any) -> None:
        pass

    def _before_step(self, action: Any) -> None:
        pass

    def _after_step(self, observation: Any, reward: Any, done: bool, info: Any) -> Any:
        pass

    def _end(self) -> None:
        """Finish the files."""

    def _move_in(self) -> None:
        """Start files of this process's own, in a copy."""

    def reset(self, *args: Any, **kwargs: Any) -> Any:
        """Reset the env."""
        self._check_process()
        self._before_reset()
        result = self.env.reset(*args, **kwargs)
        has_info = kwargs.get("return_info") or isinstance(self.env, gymnasium.Env)
        self._after_reset(result[0] if has_info and isinstance(result, tuple) else result)
        return result

    def step(self, action: Any) -> Any:
        """Step the env."""
        self._check_process()
        self._before_step(action)
        result = self.env.step(action)
        count_values(result, self.env)
        observation, reward, *flags, info = result
        self._after_step(observation, reward, any(map(is_all_done, flags)), info)
        return result

    def render(self, *args: Any, **kwargs: Any) -> Any:
        """Draw the env."""
        return self.env.render(*args, **kwargs)

    def close(self) -> None:
        """Finish the recording, and close the env."""
        try:
            if self._process == os.getpid():
                self._end()
        finally:
            self._close_env()

    def _close_env(self) -> None:
        if hasattr(self.env, "close"):
            self.env.close()

    def _check_process(self) -> None:
        if self._process != os.getpid():
            self._process = os.getpid()
            vars(self).update(self._UNSHARED)
            self._move_in()

    # Whatever the release, these are the env's.
    @property
    def seed(self) -> Any:
        """Seed the env, if it has a ``seed``."""
        return self.env.seed and self._seed_within

    @property
    def render_mode(self) -> Any:
        """The env's render mode."""
        return self.env.render_mode

    @property
    def np_random(self) -> Any:
        """The env's generator."""
        return self.env.np_random

    @np_random.setter
    def np_random(self, generator: Any) -> None:
        self.env.np_random = generator

    def __reduce_ex__(self, protocol: Any) -> Any:
        cls = vars(type(self)).get("_plain_kind", type(self))
        state = {**vars(self), **self._UNSHARED, "_process": None}
        return (*reduce_to("Recorder", stored_name(cls) or cls, cls is not type(self)), state)


def blank_recorder(cls: Any, is_modern: bool) -> Any:
    """Make a recorder with no state yet, from its class or that class's stored name."""
    cls = class_named(cls) if isinstance(cls, str) else cls
    return Wrapper.__new__(_gymnasium_kind(cls) if is_modern else cls)


@cache
def _gymnasium_kind(cls: Any) -> Any:
    if issubclass(cls, gymnasium.Env):
        return cls
    members = {"_plain_kind": cls, "__module__": cls.__module__, "__doc__": cls.__doc__}
    return type(cls)(cls.__name__, (cls, gymnasium.Wrapper), members)


def autoreset_layer(env: Any) -> Any:
    """Find gym's or Gymnasium's autoreset wrapper, which hides the frames where episodes meet."""
    for layer in layers_of(env)[:-1]:
        if is_library(type(layer).__module__) and "autoreset" in type(layer).__name__.lower():
            return layer
    return None


def capped_cubic_video_schedule(episode_id: int) -> bool:
    """Pick episodes 0, 1, 8, 27 and the other cubes up to 1,000, and then every 1,000th."""
    if episode_id >= 1000:
        return episode_id % 1000 == 0
    return bool(round(episode_id ** (1 / 3)) ** 3 == episode_id)
