"""The episodes of a single env, as the recorders, ``evaluate`` and the lockstep test see them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...conventions.events import Listener, Step
from ...conventions.step import count_values, is_all_done

STEP_FIELDS = ("observation", "reward", "terminated", "truncated", "info")
# What a reset or a step gave, by name.
Fields = dict[str, Any]


class Episodes:
    """Turns an env's calls into events. It keeps no listener, so a dropped recorder ends at once.

    The methods from ``play`` on make the calls themselves, and need today's API.
    """

    game_count = 1

    def __init__(self, env: Any, frame_per: str = "turn") -> None:
        self.env, self.frame_per = env, frame_per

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

    def play(self, listener: Listener, seed: int | None, new_actor: Callable[[], Any]) -> None:
        """Play whole episodes until the listener has enough. The seed is the first reset's."""
        while not listener._has_enough():
            first, seed = self.env.reset(seed=seed), None
            self.after_reset(listener, None)
            self._play_episode(listener, first, new_actor())

    def _play_episode(self, listener: Listener, first: Any, act: Any) -> None:
        observation, flags = first[0], [False]
        while not any(flags):
            observation, _, *flags, _ = self._take(listener, act(observation))

    def _take(self, listener: Listener, action: Any) -> Any:
        return self.step(listener, action, partial(self.env.step, action))

    def whole(self, game: int, step: Step) -> Step:
        """Fill in the parts of a played step that events leave out for being costly."""
        return step

    def outline(self) -> Fields:
        """Give what can be compared before an episode."""
        return {name: self.spaces(name) for name in ("observation_space", "action_space")}

    def spaces(self, name: str) -> Any:
        """Give the space of this name, or one for each agent."""
        return getattr(self.env, name, None)

    def reset_fields(self, **seed: int) -> Fields:
        """Reset the env."""
        return dict(zip(("observation", "info"), self.env.reset(**seed)))

    def step_fields(self, action: Any) -> Fields:
        """Step the env."""
        return dict(zip(STEP_FIELDS, self.env.step(action)))

    def is_over(self, latest: Fields) -> bool:
        """Say whether the env needs a reset."""
        return bool(np.any(latest["terminated"]) or np.any(latest["truncated"]))

    def next_action(self, latest: Fields, policy: Any, sample: Callable[..., Any]) -> Any:
        """Ask the policy, or else ``sample(agent, space, observation, info)``."""
        if policy is not None:
            return policy(self.env, latest["observation"])
        return self._sampled(latest, sample)

    def _sampled(self, latest: Fields, sample: Callable[..., Any]) -> Any:
        return sample(None, self.env.action_space, latest["observation"], latest["info"])
