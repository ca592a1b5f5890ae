"""PettingZoo's AEC wrappers as they were up to 1.22."""

from __future__ import annotations

import contextlib
import io
from collections.abc import Iterator
from typing import Any

import numpy as np
from pettingzoo.utils import wrappers
from pettingzoo.utils.env_logger import EnvLogger

from ...config import chosen_pettingzoo
from ...conventions.metadata import NEW_KEYS
from ...deprecations import muted
from .bases import BaseWrapper, dones_of, flag_names, remove_finished_agent, select_finished_agent


class _Unseen(BaseWrapper):
    """A wrapper that leaves the env's name as it is."""

    def _action_space_now(self) -> Any:
        with muted():
            return self.action_space(self.agent_selection)

    def _is_last_turn(self, action: Any) -> bool:
        return action is None and bool(dones_of(self)[self.agent_selection])

    def __str__(self) -> str:
        return str(self.env)


class AssertOutOfBoundsWrapper(_Unseen, wrappers.AssertOutOfBoundsWrapper):  # type: ignore[misc]
    """Refuses an action outside the agent's space."""

    def step(self, action: Any) -> None:
        """Take the turn of ``agent_selection``."""
        space = self._action_space_now()
        assert self._is_last_turn(action) or space.contains(action), f"{action!r} is not in {space}"
        super().step(action)


class ClipOutOfBoundsWrapper(_Unseen, wrappers.ClipOutOfBoundsWrapper):  # type: ignore[misc]
    """Clips an action to the agent's Box."""

    def step(self, action: Any) -> None:
        """Take the turn of ``agent_selection``."""
        space = self._action_space_now()
        if not self._is_last_turn(action) and not space.contains(action):
            assert np.shape(action) == space.shape, f"The action must have the shape {space.shape}."
            if np.isnan(action).any():
                EnvLogger.error_nan_action()
            EnvLogger.warn_action_out_of_bound(action, space, "clipping to space")
            action = np.clip(action, space.low, space.high)
        super().step(action)


class CaptureStdoutWrapper(_Unseen, wrappers.CaptureStdoutWrapper):  # type: ignore[misc]
    """Adds the mode "ansi", which gives what "human" prints."""

    def __init__(self, env: Any) -> None:
        super().__init__(env)
        self.metadata = dict(self.metadata.items())
        for key in self.metadata.keys() & {"render.modes", NEW_KEYS["render.modes"]}:
            self.metadata[key] = list(dict.fromkeys([*self.metadata[key], "ansi"]))
        if not chosen_pettingzoo().render_mode_per_call:
            self.render_mode = "ansi"

    def render(self, *args: Any, **kwargs: Any) -> Any:
        """Draw the env, or give its text."""
        if chosen_pettingzoo().render_mode_per_call and "ansi" not in (*args, *kwargs.values()):
            return super().render(*args, **kwargs)
        with contextlib.redirect_stdout(io.StringIO()) as text:
            super().render()
        return text.getvalue()


class OrderEnforcingWrapper(_Unseen, wrappers.OrderEnforcingWrapper):  # type: ignore[misc]
    """Refuses calls before the first reset, and ignores steps after the end."""

    _has_reset = False
    _has_updated = False

    def reset(self, *args: Any, **kwargs: Any) -> None:
        """Reset the env."""
        self._has_reset = self._has_updated = True
        super().reset(*args, **kwargs)

    def step(self, action: Any) -> None:
        """Take the turn of ``agent_selection``."""
        if not self._has_reset:
            EnvLogger.error_step_before_reset()
        self._has_updated = True
        if self.agents:
            super().step(action)
        else:
            EnvLogger.warn_step_after_terminated_truncated()

    def observe(self, agent: Any) -> Any:
        """Give what an agent sees."""
        if not self._has_reset:
            EnvLogger.error_observe_before_reset()
        return super().observe(agent)

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[Any]:
        """Give the agent whose turn it is, until none is left."""
        return wrappers.OrderEnforcingWrapper.agent_iter(self, max_iter)  # type: ignore[no-any-return]


class TerminateIllegalWrapper(_Unseen, wrappers.TerminateIllegalWrapper):  # type: ignore[misc]
    """Ends the game at a move that the action mask forbids, with a penalty for the mover."""

    _prev_obs: Any = None
    _terminated = False

    def __init__(self, env: Any, illegal_reward: float) -> None:
        super().__init__(env)
        self._illegal_value = illegal_reward

    def reset(self, *args: Any, **kwargs: Any) -> None:
        """Reset the env."""
        self._terminated, self._prev_obs = False, None
        super().reset(*args, **kwargs)

    def observe(self, agent: Any) -> Any:
        """Give what an agent sees."""
        observation = super().observe(agent)
        if agent == self.agent_selection:
            self._prev_obs = observation
        return observation

    def step(self, action: Any) -> None:
        """Take the turn of ``agent_selection``."""
        mover = self.agent_selection
        seen = self.observe(mover) if self._prev_obs is None else self._prev_obs
        self._prev_obs = None
        assert "action_mask" in seen, "TerminateIllegalWrapper needs an action_mask to observe."
        is_over = dones_of(self)[mover]
        if is_over and self._terminated:
            remove_finished_agent(self, action)
        elif is_over or seen["action_mask"][action]:
            super().step(action)
        else:
            self._end_game(mover)

    def _end_game(self, mover: Any) -> None:
        EnvLogger.warn_on_illegal_move()
        everyone = list(dones_of(self))
        for name in flag_names():
            setattr(self, name, dict.fromkeys(everyone, True))
        self.rewards = {**dict.fromkeys(everyone, 0), mover: float(self._illegal_value)}
        self._cumulative_rewards[mover] = 0
        self._accumulate_rewards()
        select_finished_agent(self)
        self._terminated = True
