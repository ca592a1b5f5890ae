"""The episodes of each game within a vector env, whenever that resets them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

import numpy as np

from ...conventions.batches import row_of
from ...conventions.events import EpisodeTotals, Listener, Step, without_frames
from ...conventions.stack import name_of
from ...deprecations import catalogue, warn
from ..single.episodes import Episodes, Fields
from .autoreset import RESET_MASK
from .driver import VectorDriver
from .results import Batch, LostObservation, read_step
from .stack import DISABLED, NEXT_STEP, SAME_STEP


class VectorEpisodes(Episodes):
    """An episode that the env began by itself is told of at its first step, so none is empty."""

    def __init__(self, env: Any, frame_per: str = "turn") -> None:
        super().__init__(env)
        self.source = VectorDriver(env)
        self.games, self.game_count = self.source.games, len(self.source.games)
        self._all_totals: dict[int, EpisodeTotals] = {}  # Of the games that are within an episode.
        self._finished_rows: set[int] = set()
        self._being_reset: list[int] = []
        self._to_be_reset: list[int] = []  # By the env, in its next step.
        self._begun: list[int] = []

    def before_reset(self, listener: Listener, options: Any) -> None:
        """Announce a reset, of all games or of those in its mask."""
        mask = options.get(RESET_MASK) if isinstance(options, Mapping) else None
        self._being_reset = [
            index for index, game in enumerate(self.games) if mask is None or mask[game.rows[0]]
        ]
        for index in self._being_reset:
            listener._on_leave(index)

    def after_reset(self, listener: Listener, observation: Any) -> None:
        """Tell of the episodes that a reset began."""
        reset = set(self._being_reset)
        self._begun = [index for index in self._begun if index not in reset]
        self._to_be_reset = [index for index in self._to_be_reset if index not in reset]
        self._begin(listener, self._being_reset, observation)

    def before_step(self, listener: Listener) -> None:
        """Tell of episodes that the env began by itself, now that they are to have a step."""
        begun, self._begun = self._begun, []
        for index in begun:
            listener._on_leave(index)
        self._begin(listener, begun, None)
        if capture := listener._active_capture():
            capture.before_step()

    def step(self, listener: Listener, action: Any, call: Callable[[], Any]) -> Any:
        """Make the call that steps the env, tell of it, and give its result."""
        mode = self.source.autoreset
        with _one_moment(listener, before_resets=mode == SAME_STEP):
            result = call()
            batch = result if isinstance(result, Batch) else read_step(result, self.env)
            self._begun, self._to_be_reset = self._to_be_reset, []
            for index in sorted(self._all_totals):
                step = self._step_of(index, batch)
                if step.done:
                    del self._all_totals[index]
                    if mode in (SAME_STEP, NEXT_STEP):
                        (self._begun if mode == SAME_STEP else self._to_be_reset).append(index)
                with without_frames(listener, step.done and self._hides_last_frame(listener)):
                    listener._on_step(index, step)
        return result

    def play(self, listener: Listener, seed: int | None, new_actor: Callable[[], Any]) -> None:
        """Step all games until the listener has enough. The env may be of any release."""
        source, act = self.source, new_actor()
        observations = self._reset(listener, seed, None)
        starts, ended = np.ones(source.count, bool), np.zeros(source.count, bool)
        while not listener._has_enough():
            self.before_step(listener)
            self._actions = actions = act(observations, starts)
            batch = self.step(listener, actions, partial(source.step, actions, recover=True))
            observations, ended_before, ended = batch[0], ended, batch.terminated | batch.truncated
            starts = ended_before if source.autoreset == NEXT_STEP else ended
            if source.autoreset == DISABLED and ended.any():
                observations = self._reset(listener, None, {RESET_MASK: ended})

    def _reset(self, listener: Listener, seed: int | None, options: Any) -> Any:
        self.before_reset(listener, options)
        observations, _ = self.source.reset(seed, options)
        self.after_reset(listener, observations)
        return observations

    def whole(self, game: int, step: Step) -> Step:
        """Add a game's action and what it led to, though the game may have been reset since."""
        source, batch = self.source, step.observation

        def observation(row: int) -> Any:
            if source.autoreset == SAME_STEP and game in self._begun:
                return batch.last_observations.get(row, LostObservation())
            return row_of(source.observation_space, batch.observations, row)

        action = partial(row_of, None if source.takes_rows else source.action_space, self._actions)
        return step._replace(
            observation=self.by_agent(game, observation), action=self.by_agent(game, action)
        )

    def outline(self) -> Fields:
        """Add when the env resets its games."""
        mode = self.env.metadata.get("autoreset_mode")
        return {**super().outline(), **({"autoreset_mode": mode} if mode else {})}

    def is_over(self, latest: Fields) -> bool:
        """Say whether a game has ended that the env will not reset by itself."""
        return self.source.autoreset == DISABLED and super().is_over(latest)

    def _begin(self, listener: Listener, indices: list[int], observation: Any) -> None:
        with _one_moment(listener):
            for index in indices:
                self._all_totals[index] = EpisodeTotals()
                self._finished_rows.difference_update(self.games[index].rows)
                listener._on_begin(index, observation)

    def _step_of(self, index: int, batch: Batch) -> Step:
        """Count a game's step. Its observation is the whole batch, as few listeners need it."""
        game, totals, finished = self.games[index], self._all_totals[index], self._finished_rows
        reward = self.by_agent(index, batch.rewards.__getitem__)
        if game.agents is not None:
            playing = (agent for agent, row in zip(game.agents, game.rows) if row not in finished)
            totals.add_by_agent(reward, playing)
        elif isinstance(reward, Mapping):
            totals.add_by_agent(reward, reward)
        else:
            totals.add(reward)
        finished.update(row for row in game.rows if batch.terminated[row] or batch.truncated[row])
        done = finished.issuperset(game.rows)
        flags = (done and bool(np.any(one[game.rows])) for one in batch[2:4])
        info = self.by_agent(index, batch.infos.__getitem__)
        return Step(batch, None, reward, next(flags), next(flags), info, totals)

    def by_agent(self, index: int, value_of: Callable[[int], Any]) -> Any:
        """Give the value of a game's row or, if it has agents, a dict of their rows' values."""
        game = self.games[index]
        if game.agents is None:
            return value_of(game.rows[0])
        return {agent: value_of(row) for agent, row in zip(game.agents, game.rows)}

    def _hides_last_frame(self, listener: Listener) -> bool:
        capture = listener._active_capture()
        if self.source.autoreset != SAME_STEP or capture is None:
            return False
        if not capture.sees_last_frames:
            warn(
                catalogue.FRAME_SKIPPED,
                f"It was an episode's last, which {name_of(self.env)} resets out of reach. To have "
                "it, record each env within the function that makes it.",
            )
        return not capture.sees_last_frames


def _one_moment(listener: Listener, *, before_resets: bool = False) -> AbstractContextManager[Any]:
    capture = listener._active_capture()
    if capture is not None:
        return capture.one_moment(before_resets=before_resets)  # type: ignore[no-any-return]
    return nullcontext()
