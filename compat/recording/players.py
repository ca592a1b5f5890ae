"""Play each kind of env with a policy, while a follower tells a listener what happens."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ..adapters import upgrade
from ..adapters.kinds import EnvKind
from ..adapters.vectors.restarts import RESET_MASK
from ..adapters.vectors.rows import row_of
from ..adapters.vectors.stack import DISABLED, NEXT_STEP
from .followers import Listener, Step, VectorFollower, follower_of
from .policies import actor_for_agents, actor_for_episode


def player_of(env: Any, kind: EnvKind, policy: Any, deterministic: bool, frame_per: str) -> Player:
    """Give the player for an env of a kind."""
    if kind == "vector":
        return _VectorPlayer(env, kind, policy, deterministic, frame_per)
    cls = {"single": Player, "parallel": _ParallelPlayer, "AEC": _AECPlayer}[kind]
    return cls(upgrade(env), kind, policy, deterministic, frame_per)


class Player:
    """Plays a single env that has today's API."""

    games = 1

    def __init__(
        self, env: Any, kind: EnvKind, policy: Any, deterministic: bool, frame_per: str
    ) -> None:
        self._env, self._follower = env, follower_of(env, kind, frame_per)
        self._policy = policy, deterministic

    def play(self, listener: Listener, seed: int | None, is_enough: Callable[[], bool]) -> None:
        """Play whole episodes until there are enough. The seed is the first reset's."""
        while not is_enough():
            first, seed = self._env.reset(seed=seed), None
            self._follower.after_reset(listener, None)
            self._play_episode(listener, first)

    def whole(self, game: int, step: Step) -> Step:
        """Fill in the parts of a step that followers leave out for being costly."""
        return step

    def _play_episode(self, listener: Listener, first: Any) -> None:
        act, observation, flags = actor_for_episode(*self._policy), first[0], [False]
        while not any(flags):
            observation, _, *flags, _ = self._step(listener, act(observation))

    def _step(self, listener: Listener, action: Any) -> Any:
        return self._follower.step(listener, action, partial(self._env.step, action))


class _ParallelPlayer(Player):
    def _play_episode(self, listener: Listener, first: Any) -> None:
        act, observations = actor_for_agents(*self._policy), first[0]
        while self._env.agents:
            actions = {agent: act(agent, observations[agent]) for agent in self._env.agents}
            observations = self._step(listener, actions)[0]


class _AECPlayer(Player):
    def whole(self, game: int, step: Step) -> Step:
        return step._replace(observation={agent: self._env.observe(agent) for agent in step.action})

    def _play_episode(self, listener: Listener, first: Any) -> None:
        act = actor_for_agents(*self._policy)
        for agent in self._env.agent_iter():
            observation, _, terminated, truncated, _ = self._env.last()
            self._step(listener, None if terminated or truncated else act(agent, observation))


class _VectorPlayer(Player):
    _follower: VectorFollower
    _actions: Any = None

    @property
    def games(self) -> int:  # type: ignore[override]
        return len(self._follower.games)

    def play(self, listener: Listener, seed: int | None, is_enough: Callable[[], bool]) -> None:
        follower, source = self._follower, self._follower.source
        act = actor_for_episode(*self._policy)
        observations = self._reset(listener, seed, None)
        starts, ended = np.ones(source.count, bool), np.zeros(source.count, bool)
        while not is_enough():
            follower.before_step(listener)
            self._actions = actions = act(observations, starts)
            batch = follower.step(listener, actions, partial(source.step, actions, recover=True))
            observations, ended_before, ended = batch[0], ended, batch.terminated | batch.truncated
            starts = ended_before if source.autoreset == NEXT_STEP else ended
            if source.autoreset == DISABLED and ended.any():
                observations = self._reset(listener, None, {RESET_MASK: ended})

    def whole(self, game: int, step: Step) -> Step:
        follower, source = self._follower, self._follower.source
        space = None if source.takes_rows else source.action_space
        return step._replace(
            observation=follower.observation_after(game, step.observation),
            action=follower.by_agent(game, partial(row_of, space, self._actions)),
        )

    def _reset(self, listener: Listener, seed: int | None, options: Any) -> Any:
        self._follower.before_reset(listener, options)
        observations, _ = self._follower.source.reset(seed, options)
        self._follower.after_reset(listener, observations)
        return observations
