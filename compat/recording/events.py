"""The core of every recording wrapper: an env's calls, as reset, step and end events."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import gymnasium

from ..adapters import Episodes, episodes_of
from ..conventions.events import Listener, Step
from ..conventions.stack import (
    EnvKind,
    check_single_env,
    is_env,
    is_library_class,
    kind_of_env,
    layers_of,
)
from ..core import Wrapper
from ..pickling import class_named, reduce_to, stored_name
from .wrapper_classes import library_base, wrapper_class_for

if TYPE_CHECKING:
    from typing_extensions import Self


class RecordingWrapper(Wrapper, Listener):
    """Hands results on in the shape received. It is accepted where its env was.

    The first game's events go to the methods that subclasses of gym's Monitor overrode.
    """

    env: Any = None
    # What belongs to one process. A copy, or a forked child, starts with these values instead.
    _UNSHARED: dict[str, Any] = {}  # noqa: RUF012
    _TAKES_ANY_KIND = True
    _kind: EnvKind = "single"
    _library_base: type | None = None
    _follower: Episodes | None = None
    _frame_per = "turn"
    _awaits_first_episode = True  # Until a reset, or a step in an env that was reset earlier.

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        """Take the class that suits the env, as other wrappers and trainers insist."""
        cls = vars(cls).get("_plain_kind", cls)
        envs = (one for one in (*args, *kwargs.values()) if not isinstance(one, type))
        env = next(filter(is_env, envs), None)
        kind = "single" if env is None else kind_of_env(env, cls.__name__)
        return Wrapper.__new__(wrapper_class_for(cls, kind, library_base(env, kind)))  # type: ignore[no-any-return]

    def __init__(self, env: Any) -> None:
        if self._TAKES_ANY_KIND:
            self._kind = kind_of_env(env, type(self).__name__)
        else:
            check_single_env(env, type(self).__name__)
        self.env = env
        self._process: int | None = os.getpid()
        self._episodes()  # An env that cannot be followed is refused here.

    def _on_leave(self, game: int) -> None:
        if game == 0:
            self._before_reset()

    def _on_begin(self, game: int, observation: Any) -> None:
        if game == 0:
            self._after_reset(observation)

    def _on_step(self, game: int, step: Step) -> None:
        if game == 0:
            self._after_step(step.observation, step.reward, step.done, step.info)

    def _before_reset(self) -> None:
        pass

    def _after_reset(self, observation: Any) -> None:
        pass

    def _before_step(self, action: Any) -> None:
        pass

    def _after_step(self, observation: Any, reward: Any, done: bool, info: Any) -> Any:
        pass

    def _joins_episodes(self) -> bool:
        """Say whether a step with no reset before it begins an episode. gym's recorders did not."""
        return True

    def _end(self) -> None:
        """Finish the files."""

    def _start_in_this_process(self) -> None:
        """Start files of this process's own, in a copy."""

    def reset(self, *args: Any, **kwargs: Any) -> Any:
        """Reset the env."""
        has_info = kwargs.get("return_info") or isinstance(self.env, gymnasium.Env)
        return self._follow_reset(partial(self.env.reset, *args, **kwargs), kwargs, has_info)

    def step(self, action: Any) -> Any:
        """Step the env."""
        self._prepare_step(action)
        return self._episodes().step(self, action, partial(self.env.step, action))

    def _follow_reset(self, call: Callable[[], Any], kwargs: dict[str, Any], has_info: Any) -> Any:
        self._check_process()
        episodes, self._awaits_first_episode = self._episodes(), False
        episodes.before_reset(self, kwargs.get("options"))
        result = call()
        episodes.after_reset(self, result[0] if has_info and isinstance(result, tuple) else result)
        return result

    def _prepare_step(self, action: Any) -> None:
        self._check_process()
        if self._awaits_first_episode and self._joins_episodes():
            self._follow_reset(lambda: None, {}, has_info=False)
        self._episodes().before_step(self)
        self._before_step(action)

    def _episodes(self) -> Episodes:
        if self._follower is None or self._follower.env is not self.env:
            self._follower = episodes_of(self.env, self._kind, self._frame_per)
        return self._follower

    def render(self, *args: Any, **kwargs: Any) -> Any:
        """Draw the env."""
        return self.env.render(*args, **kwargs)

    def close(self, **kwargs: Any) -> None:
        """Finish the recording, and close the env."""
        try:
            if self._process == os.getpid():
                self._end()
        finally:
            self._close_env(**kwargs)

    def _close_env(self, **kwargs: Any) -> None:
        if hasattr(self.env, "close"):
            self.env.close(**kwargs)

    def _check_process(self) -> None:
        if self._process != os.getpid():
            self._process = os.getpid()
            vars(self).update(self._UNSHARED)
            self._start_in_this_process()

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
        state = {**vars(self), **self._UNSHARED, "_process": None, "_follower": None}
        shape = () if self._kind == "single" else (self._kind, self._library_base)
        is_modern = self._kind == "single" and cls is not type(self)
        return (*reduce_to("Recorder", stored_name(cls) or cls, is_modern, *shape), state)


def blank_recorder(cls: Any, is_modern: bool, kind: EnvKind = "single", base: Any = None) -> Any:
    """Make a recorder with no state yet, from its class or that class's stored name."""
    cls = class_named(cls) if isinstance(cls, str) else cls
    return Wrapper.__new__(wrapper_class_for(cls, kind, gymnasium.Wrapper if is_modern else base))


def autoreset_layer(env: Any) -> Any:
    """Find gym's or Gymnasium's autoreset wrapper, which hides the frames where episodes meet."""
    for layer in layers_of(env)[:-1]:
        if is_library_class(type(layer), "AutoResetWrapper", "Autoreset", "AutoresetV0"):
            return layer
    return None


def capped_cubic_video_schedule(episode_id: int) -> bool:
    """Pick episodes 0, 1, 8, 27 and the other cubes up to 1,000, and then every 1,000th."""
    if episode_id >= 1000:
        return episode_id % 1000 == 0
    return bool(round(episode_id ** (1 / 3)) ** 3 == episode_id)
