"""``evaluate``: run a policy for some episodes."""

from __future__ import annotations

import html
import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from tqdm import tqdm

from ..adapters import Episodes, episodes_of, upgrade
from ..conventions.events import EpisodeTotals, Listener, Step, check_frame_per
from ..conventions.stack import kind_of_env, layers_of
from ..errors import CompatTypeError, CompatValueError
from ..pickling import StablePickle
from . import inline
from .capture import FrameCapture, frame_capture_of
from .events import autoreset_layer
from .files import made_folder
from .policies import actor_for_agents, actor_for_episode, check_policy
from .video.encoders import TextEncoder
from .video.png import PngFolder
from .video.writer import VideoWriter, check_video_settings

if TYPE_CHECKING:
    from ..protocols import AnyEnv, FramePer, StrPath, VideoFormat


class StepRecord(NamedTuple):
    """One step, as a callback gets it. ``observation`` and ``frame`` are from after the action.

    With several agents, the flags are the whole game's, and the rest are dicts by agent.
    """

    episode: int
    step: int
    observation: Any
    action: Any
    reward: Any
    terminated: bool
    truncated: bool
    info: dict[str, Any]
    frame: Any


@dataclass
class Evaluation(StablePickle):
    """Each episode's total reward and length and, if asked for, its frames and its file.

    With several agents, ``agent_returns`` and ``agent_lengths`` have a dict for each episode.
    """

    returns: list[float] = field(default_factory=list)
    lengths: list[int] = field(default_factory=list)
    frames: list[list[Any]] = field(default_factory=list, repr=False)
    paths: list[str] = field(default_factory=list)
    agent_returns: list[dict[Any, float]] = field(default_factory=list, repr=False)
    agent_lengths: list[dict[Any, int]] = field(default_factory=list, repr=False)

    def _repr_html_(self) -> str:
        players = inline.players_of(self.paths) or inline.players_of_frames(self.frames)
        return f"<pre>{html.escape(repr(self))}</pre>{players}"


def evaluate(
    policy: Any,
    env: AnyEnv,
    episodes: int = 10,
    *,
    frames: bool = False,
    folder: StrPath | None = None,
    callbacks: Iterable[Callable[[StepRecord], Any]] = (),
    seed: int | None = None,
    format: VideoFormat | Literal["png"] = "mp4",
    fps: float | None = None,
    deterministic: bool = True,
    frame_per: FramePer = "turn",
    tiled: bool = True,
) -> Evaluation:
    """Play whole episodes, with a progress bar on a terminal. It needs no display.

    Args:
        policy: A function from an observation to an action, or an object with ``predict``. In a
            vector env it gets the batch. PettingZoo's agents share it, or have one each in a dict.
        env: A single, vector, AEC or parallel env of any release. It is left open.
        episodes: How many to play. A vector env's envs take equal shares, so that short episodes
            are not favoured.
        frames: Keep each episode's frames in the result: one for the reset and one for each step.
        folder: Write each episode there, as ``episode-<n>``.
        callbacks: Functions that get a ``StepRecord`` after each step. Its ``frame`` is None
            unless ``frames`` or ``folder`` is given.
        seed: The seed of the first reset.
        format: What goes into ``folder``: "mp4", "mkv", "gif", or "png" for folders of pictures.
        fps: A video's frames a second, in place of the env's own rate.
        deterministic: Passed to a ``predict`` that takes it.
        frame_per: In an AEC env, "turn", or "cycle" for a frame once every agent has moved.
        tiled: In a vector env, whether a frame shows all its envs, or only the episode's own.

    Examples:
        >>> result = compat.evaluate(lambda observation: 0, compat.make("MountainCar-v0"), 2)
        >>> result.returns
        [-200.0, -200.0]
    """
    kind = kind_of_env(env, "evaluate")
    check_policy(policy, by_agent=(has_agents := kind in ("AEC", "parallel")))
    check_frame_per(frame_per)
    listeners: list[Any] = [callbacks] if callable(callbacks) else list(callbacks)
    if not all(map(callable, listeners)):
        raise CompatTypeError("evaluate's callbacks must be functions of one step's record.")
    if not hasattr(episodes, "__index__") or episodes < 0:
        raise CompatValueError(f"evaluate cannot play {episodes!r} episodes. Give a whole number.")
    if autoreset_layer(env) is env:
        env = layers_of(env)[1]
    capture = (
        frame_capture_of(env, tiled=tiled).required() if frames or folder is not None else None
    )
    open_file = None if folder is None or capture is None else _opener(folder, format, fps, capture)

    player = episodes_of(env if kind == "vector" else upgrade(env), kind, frame_per)
    new_actor = partial(
        actor_for_agents if has_agents else actor_for_episode, policy, deterministic
    )
    with tqdm(total=episodes, desc="Evaluating", unit="episode", disable=None) as progress:
        collector = _EpisodeCollector(
            player, episodes, capture, frames, open_file, listeners, progress.update
        )
        with collector.open_files:
            if episodes:
                player.play(collector, seed, new_actor)
    return collector.result()


@dataclass
class _Episode:
    number: int
    totals: EpisodeTotals = field(default_factory=EpisodeTotals)
    frames: list[Any] = field(default_factory=list)
    sinks: list[Callable[[Any], Any]] = field(default_factory=list)
    path: str | None = None
    close: Callable[[], Any] | None = None


@dataclass
class _EpisodeCollector(Listener):
    """Keeps the episodes that count. Of ``n`` games, game ``g`` plays ``g, g + n, ...``."""

    player: Episodes
    wanted: int
    capture: FrameCapture | None
    keeps_frames: bool
    open_file: Callable[[int], Any] | None
    callbacks: list[Callable[[StepRecord], Any]]
    note_progress: Callable[[], Any]

    def __post_init__(self) -> None:
        self.open_files = ExitStack()
        self.finished: list[_Episode] = []
        self._playing: dict[int, _Episode] = {}
        self._next_numbers = list(range(self.player.game_count))

    def result(self) -> Evaluation:
        """Give the finished episodes, in the order of their numbers."""
        episodes = sorted(self.finished, key=lambda episode: episode.number)
        all_totals = [episode.totals for episode in episodes]
        with_agents = all_totals if any(totals.agent_rewards for totals in all_totals) else []
        return Evaluation(
            [totals.reward for totals in all_totals],
            [totals.length for totals in all_totals],
            [episode.frames for episode in episodes if self.keeps_frames],
            [episode.path for episode in episodes if episode.path is not None],
            [totals.agent_rewards for totals in with_agents],
            [totals.agent_lengths for totals in with_agents],
        )

    def _active_capture(self) -> FrameCapture | None:
        return self.capture

    def _has_enough(self) -> bool:
        return len(self.finished) >= self.wanted

    def _on_begin(self, game: int, observation: Any) -> None:
        number = self._next_numbers[game]
        self._next_numbers[game] += self.player.game_count
        if number >= self.wanted:
            return
        episode = self._playing[game] = _Episode(number)
        if self.keeps_frames:
            episode.sinks.append(episode.frames.append)
        if self.open_file is not None:
            episode.path, write, close = self.open_file(number)
            episode.close = self.open_files.callback(close)
            episode.sinks.append(write)
        self._capture_frame(game)

    def _on_step(self, game: int, step: Step) -> None:
        if (episode := self._playing.get(game)) is None:
            return
        if step.totals is None:
            episode.totals.add(step.reward)
        else:
            episode.totals = step.totals
        frame = self._capture_frame(game)
        if self.callbacks:
            place, whole = (
                (episode.number, episode.totals.length - 1),
                self.player.whole(game, step),
            )
            for callback in self.callbacks:
                callback(StepRecord._make((*place, *whole[:6], frame)))
        if step.done:
            self.finished.append(self._playing.pop(game))
            if episode.close is not None:
                episode.close()
            self.note_progress()

    def _capture_frame(self, game: int) -> Any:
        frame = None if self.capture is None else self.capture.still(game)
        if frame is not None:
            for sink in self._playing[game].sinks:
                sink(frame)
        return frame


def _opener(
    folder: Any, format: str, fps: float | None, capture: FrameCapture
) -> Callable[[int], Any]:
    rate = capture.fps if fps is None else fps
    if capture.mode != "ansi" and format != "png":
        check_video_settings(f".{format}", rate, False)
    folder = made_folder(folder)

    def open_file(episode: int) -> Any:
        stem = os.path.join(folder, f"episode-{episode}")
        if capture.mode == "ansi":
            text = TextEncoder(f"{stem}.json", rate)
            return text.output_path, text.capture_frame, text.close
        file = PngFolder(stem) if format == "png" else VideoWriter(f"{stem}.{format}", rate)
        return file.path, file.write, file.close

    return open_file
