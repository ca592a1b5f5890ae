"""Follow each game within a vector env, whenever that resets them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np

from ...adapters.layers import name_of
from ...adapters.vectors.batches import Batch, LostObservation, read_step
from ...adapters.vectors.restarts import RESET_MASK
from ...adapters.vectors.rows import row_of
from ...adapters.vectors.source import Source
from ...adapters.vectors.stack import NEXT_STEP, SAME_STEP
from ...deprecations import catalogue, warn
from ..tally import Tally
from ..vector_camera import VectorCamera
from .base import Follower, Listener, Step, unfilmed


class VectorFollower(Follower):
    """An episode that the env began by itself is told of at its first step, so none is empty."""

    def __init__(self, env: Any) -> None:
        super().__init__(env)
        self.source = Source(env)
        self.games = self.source.games
        self._tallies: dict[int, Tally] = {}  # Of the games that are within an episode.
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
        if isinstance(camera := listener._rolling_camera(), VectorCamera):
            camera.before_step()

    def step(self, listener: Listener, action: Any, call: Callable[[], Any]) -> Any:
        """Make the call that steps the env, tell of it, and give its result."""
        mode = self.source.autoreset
        with _one_moment(listener, before_resets=mode == SAME_STEP):
            result = call()
            batch = result if isinstance(result, Batch) else read_step(result, self.env)
            self._begun, self._to_be_reset = self._to_be_reset, []
            for index in sorted(self._tallies):
                step = self._step_of(index, batch)
                if step.done:
                    del self._tallies[index]
                    if mode in (SAME_STEP, NEXT_STEP):
                        (self._begun if mode == SAME_STEP else self._to_be_reset).append(index)
                with unfilmed(listener, step.done and self._hides_last_frame(listener)):
                    listener._on_step(index, step)
        return result

    def observation_after(self, index: int, batch: Batch) -> Any:
        """Give what a game's step led to, though the game may have been reset since."""

        def observation(row: int) -> Any:
            if self.source.autoreset == SAME_STEP and index in self._begun:
                return batch.last_observations.get(row, LostObservation())
            return row_of(self.source.observation_space, batch.observations, row)

        return self.by_agent(index, observation)

    def _begin(self, listener: Listener, indices: list[int], observation: Any) -> None:
        with _one_moment(listener):
            for index in indices:
                self._tallies[index] = Tally()
                self._finished_rows.difference_update(self.games[index].rows)
                listener._on_begin(index, observation)

    def _step_of(self, index: int, batch: Batch) -> Step:
        """Count a game's step. Its observation is the whole batch, as few listeners need it."""
        game, tally, finished = self.games[index], self._tallies[index], self._finished_rows
        reward = self.by_agent(index, batch.rewards.__getitem__)
        if game.agents is not None:
            playing = (agent for agent, row in zip(game.agents, game.rows) if row not in finished)
            tally.add_by_agent(reward, playing)
        elif isinstance(reward, Mapping):
            tally.add_by_agent(reward, reward)
        else:
            tally.add(reward)
        finished.update(row for row in game.rows if batch.terminated[row] or batch.truncated[row])
        done = finished.issuperset(game.rows)
        flags = (done and bool(np.any(one[game.rows])) for one in batch[2:4])
        info = self.by_agent(index, batch.infos.__getitem__)
        return Step(batch, None, reward, next(flags), next(flags), info, tally)

    def by_agent(self, index: int, value_of: Callable[[int], Any]) -> Any:
        """Give the value of a game's row or, if it has agents, a dict of their rows' values."""
        game = self.games[index]
        if game.agents is None:
            return value_of(game.rows[0])
        return {agent: value_of(row) for agent, row in zip(game.agents, game.rows)}

    def _hides_last_frame(self, listener: Listener) -> bool:
        camera = listener._rolling_camera()
        if self.source.autoreset != SAME_STEP or not isinstance(camera, VectorCamera):
            return False
        if not camera.sees_last_frames:
            warn(
                catalogue.FRAME_SKIPPED,
                f"It was an episode's last, which {name_of(self.env)} resets out of reach. To have "
                "it, record each env within the function that makes it.",
            )
        return not camera.sees_last_frames


def _one_moment(listener: Listener, *, before_resets: bool = False) -> AbstractContextManager[Any]:
    camera = listener._rolling_camera()
    if isinstance(camera, VectorCamera):
        return camera.one_moment(before_resets=before_resets)
    return nullcontext()
