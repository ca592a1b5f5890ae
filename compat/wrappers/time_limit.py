"""gym's TimeLimit."""

from __future__ import annotations

from time import time
from typing import TYPE_CHECKING, Any

from ..core import PerRelease
from .guards import not_reset_yet
from .old_calls import WarningWrapper, note_reset
from .step_conversion import TRUNCATED, convert


class TimeLimit(WarningWrapper):
    """Ends an episode after a number of steps or seconds.

    Up to gym 0.12.1 the seconds were the second argument and the steps the third.
    """

    _max_episode_steps: Any = None
    _max_episode_seconds: Any = None
    _elapsed_steps: Any = None
    _episode_started_at: Any = None
    _only_counts: bool  # Set once a step needs no check, warning, clock or conversion.

    def __init__(
        self,
        env: Any,
        max_episode_steps: int | None = None,
        new_step_api: bool = False,
        *,
        max_episode_seconds: float | None = None,
    ) -> None:
        super().__init__(env, new_step_api)
        if self._gym_release.time_limit_counts_seconds:
            self._elapsed_steps = 0
        elif (spec := getattr(env, "spec", None)) is not None:
            if max_episode_steps is None:
                max_episode_steps = spec.max_episode_steps
            spec.max_episode_steps = max_episode_steps
        self._max_episode_steps = max_episode_steps
        self._max_episode_seconds = max_episode_seconds

    if not TYPE_CHECKING:
        _init_steps_first = __init__

        def _init_seconds_first(
            self, env, max_episode_seconds=None, max_episode_steps=None, **rest
        ):
            self._init_steps_first(
                env, max_episode_steps, max_episode_seconds=max_episode_seconds, **rest
            )

        __init__ = PerRelease(_init_steps_first, time_limit_counts_seconds=_init_seconds_first)

    def reset(self, **kwargs: Any) -> Any:
        """Start counting afresh, and reset the env within."""
        note_reset(self, kwargs)
        self._elapsed_steps = 0
        self._episode_started_at = time()
        return self.env.reset(**kwargs)

    def step(self, action: Any) -> Any:
        """Step the env within, and end the episode if the limit is reached."""
        own = self.__dict__  # Attributes are slower to read on a class that has __getattr__.
        if "_only_counts" not in own:
            return self._note_step(self._checked_step(action))
        step = own["env"].step(action)
        own["_elapsed_steps"] = elapsed = own["_elapsed_steps"] + 1
        limit = own["_max_episode_steps"]
        return step if limit is None or elapsed < limit else self._cut_short(step)

    def _checked_step(self, action: Any) -> Any:
        release = self._gym_release
        timed = release.time_limit_counts_seconds
        if (self._episode_started_at if timed else self._elapsed_steps) is None:
            raise not_reset_yet("step")
        step = self.env.step(action)
        self._elapsed_steps += 1
        past_limit = self._past_limit()
        if not release.wrappers_convert_steps:
            is_plain = self._max_episode_seconds is None and type(step) is tuple
            # A subclass may have properties in place of the attributes that step reads directly.
            if is_plain and self._has_stepped and type(self) is TimeLimit:
                self._only_counts = True
            return self._cut_short(step) if past_limit else tuple(step)
        five_values = self.new_step_api
        goes_on = len(step) == 4 and step[2] is False and not past_limit
        if goes_on and not five_values and TRUNCATED not in step[3]:
            return tuple(step)  # Converting there and back would change nothing.
        step = tuple(convert(step, True, release))
        return convert(self._cut_short(step) if past_limit else step, five_values, release)

    def _seconds_so_far(self) -> Any:
        return time() - self._episode_started_at

    _elapsed_seconds: Any = PerRelease(time_limit_counts_seconds=property(_seconds_so_far))

    def _past_limit(self) -> bool:
        steps, seconds = self._max_episode_steps, self._max_episode_seconds
        if steps is not None and self._elapsed_steps >= steps:
            return True
        return seconds is not None and self._seconds_so_far() >= seconds

    def _cut_short(self, step: Any) -> Any:
        release = self._gym_release
        if len(step) == 5:
            observation, reward, terminated, truncated, info = step
            # gym 0.25.2 tested identity, so a NumPy false let an episode of four values run on.
            picky = release.time_limit_needs_plain_false and self.new_step_api is not True
            if not picky or terminated is False:
                truncated = True
            return observation, reward, terminated, truncated, info
        observation, reward, done, info = step
        if release.truncation_key:
            info[TRUNCATED] = not done
        elif self.metadata.get("semantics.autoreset"):
            self.reset()
        return observation, reward, True, info
