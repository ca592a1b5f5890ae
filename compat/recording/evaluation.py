"""``evaluate``: run a policy for some episodes."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tqdm import trange

from ..adapters import upgrade
from ..adapters.kinds import check_single_env
from ..errors import CompatTypeError, CompatValueError
from ..pickling import StablePickle
from .camera import Camera
from .encoders import TextEncoder
from .events import autoreset_layer
from .files import made_folder
from .png import PngFolder
from .policies import actor_for_episode, check_policy
from .stats import total_reward
from .writer import VideoWriter, check_video_settings


class StepRecord(NamedTuple):
    """One step, as a callback gets it. ``observation`` and ``frame`` are from after the action."""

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
    """Each episode's total reward and length and, if asked for, its frames and its file."""

    returns: list[float] = field(default_factory=list)
    lengths: list[int] = field(default_factory=list)
    frames: list[list[Any]] = field(default_factory=list, repr=False)
    paths: list[str] = field(default_factory=list)


def evaluate(
    policy: Any,
    env: Any,
    episodes: int = 10,
    *,
    frames: bool = False,
    folder: Any = None,
    callbacks: Iterable[Callable[[StepRecord], Any]] = (),
    seed: int | None = None,
    format: str = "mp4",
    fps: float | None = None,
    deterministic: bool = True,
) -> Evaluation:
    """Play whole episodes, with a progress bar on a terminal. It needs no display.

    Args:
        policy: A function from an observation to an action, or an object with ``predict``.
        env: An env of any era. It is left open.
        episodes: How many to play.
        frames: Keep each episode's frames in the result: one for the reset and one for each step.
        folder: Write each episode there, as ``episode-<n>``.
        callbacks: Functions that get a :class:`StepRecord` after each step. Its ``frame`` is None
            unless ``frames`` or ``folder`` is given.
        seed: The seed of the first reset.
        format: What goes into ``folder``: "mp4", "mkv", "gif", or "png" for folders of pictures.
        fps: A video's frames a second, in place of the env's own rate.
        deterministic: Passed to a ``predict`` that takes it.
    """
    check_policy(policy)
    check_single_env(env, "evaluate")
    listeners = [callbacks] if callable(callbacks) else list(callbacks)
    if not all(map(callable, listeners)):
        raise CompatTypeError("evaluate's callbacks must be functions of one step's record.")
    if not hasattr(episodes, "__index__") or episodes < 0:
        raise CompatValueError(f"evaluate cannot play {episodes!r} episodes. Give a whole number.")
    if autoreset_layer(env) is env:
        env = env.env
    camera = Camera(env).required() if frames or folder is not None else None
    open_file = None if folder is None or camera is None else _opener(folder, format, fps, camera)

    modern, result = upgrade(env), Evaluation()
    for episode in trange(episodes, desc="Evaluating", unit="episode", disable=None):
        with ExitStack() as stack:
            sinks: list[Callable[[Any], Any]] = []
            if frames:
                result.frames.append([])
                sinks.append(result.frames[-1].append)
            if open_file is not None:
                path, write, close = open_file(episode)
                stack.callback(close)
                result.paths.append(path)
                sinks.append(write)
            act = actor_for_episode(policy, deterministic)
            observation, _ = modern.reset(seed=seed if episode == 0 else None)
            _film(camera, sinks)
            total, length, done = 0.0, 0, False
            while not done:
                action = act(observation)
                observation, reward, terminated, truncated, info = modern.step(action)
                outcome = reward, terminated, truncated, info, _film(camera, sinks)
                for listener in listeners:
                    listener(StepRecord(episode, length, observation, action, *outcome))
                total += total_reward(reward)
                length += 1
                done = terminated or truncated
        result.returns.append(total)
        result.lengths.append(length)
    return result


def _film(camera: Camera | None, sinks: list[Callable[[Any], Any]]) -> Any:
    frame = None if camera is None else camera.still()
    if frame is not None:
        for sink in sinks:
            sink(frame)
    return frame


def _opener(folder: Any, format: str, fps: float | None, camera: Camera) -> Callable[[int], Any]:
    rate = camera.fps if fps is None else fps
    if camera.mode != "ansi" and format != "png":
        check_video_settings(f".{format}", rate, False)
    folder = made_folder(folder)

    def open_file(episode: int) -> Any:
        stem = os.path.join(folder, f"episode-{episode}")
        if camera.mode == "ansi":
            text = TextEncoder(f"{stem}.json", rate)
            return text.output_path, text.capture_frame, text.close
        file = PngFolder(stem) if format == "png" else VideoWriter(f"{stem}.{format}", rate)
        return file.path, file.write, file.close

    return open_file
