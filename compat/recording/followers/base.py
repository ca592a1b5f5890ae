"""The events of a recording, and how a single env's calls become them."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple

from ...adapters.steps import count_values, is_all_done
from ..camera import Camera
from ..tally import Tally


class Step(NamedTuple):
    """One step of one game. With several agents, all but the flags are dicts by agent."""

    observation: Any
    action: Any
    reward: Any
    terminated: bool
    truncated: bool
    info: Any
    tally: Tally | None = None  # Of the episode so far, unless the env is a single one.

    @property
    def done(self) -> bool:
        """Whether the episode is over."""
        return self.terminated or self.truncated


class Listener:
    """Hears of each game's episodes. Only a vector env has other games than number 0."""

    def _on_leave(self, game: int) -> None:
        """The game's episode, finished or not, is about to give way to another."""

    def _on_begin(self, game: int, observation: Any) -> None:
        """The game shows its episode's first frame."""

    def _on_step(self, game: int, step: Step) -> None:
        """The game has taken a step, and the camera shows what came of it."""

    def _rolling_camera(self) -> Camera | None:
        """Give the camera, if the coming events may be filmed."""
        return None


class Follower:
    """Follows a single env. It keeps no listener, so that a dropped recorder ends at once."""

    def __init__(self, env: Any) -> None:
        self.env = env

    def before_reset(self, listener: Listener, options: Any) -> None:
        """Announce a reset."""
        listener._on_leave(0)

    def after_reset(self, listener: Listener, observation: Any) -> None:
        """Tell of the episodes that a reset began."""
        listener._on_begin(0, observation)

    def before_step(self, listener: Listener) -> None:
        """Tell of episodes that the env began by itself, now that they are to have a step."""

    def step(self, listener: Listener, action: Any, call: Callable[[], Any]) -> Any:
        """Make the call that steps the env, tell of it, and give its result."""
        result = call()
        count_values(result, self.env)
        observation, reward, terminated, *truncated, info = result
        flags = is_all_done(terminated), any(map(is_all_done, truncated))
        listener._on_step(0, Step(observation, action, reward, *flags, info))
        return result


def unfilmed(listener: Listener, condition: bool) -> AbstractContextManager[Any]:
    """Have the events within the block take no frame, if ``condition`` holds."""
    camera = listener._rolling_camera() if condition else None
    return nullcontext() if camera is None else camera.paused()
