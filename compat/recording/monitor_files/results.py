"""``load_results``: read a Monitor folder, be it ours, gym's, or that of a killed run."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from ...errors import CompatError, CompatValueError
from ..files import is_live, local_path
from ..video_recorder import META
from .folder import Run, files_by_run
from .journal import read_journal
from .reading import read_json

if TYPE_CHECKING:
    from ...protocols import Results


class _Episode(NamedTuple):
    timestamp: float
    length: int
    reward: float
    type: str | None
    agent_rewards: dict[str, float]
    agent_lengths: dict[str, int]


@dataclass
class _Results:
    env_info: dict[str, Any]
    started: float | None = None
    episodes: list[_Episode] = field(default_factory=list)
    videos: list[tuple[str, str]] = field(default_factory=list)


def load_results(
    training_dir: str | os.PathLike[str],
) -> Results | Any:  # None is rare, and need not be checked for.
    """Give the episodes of every run in a folder, in order of time, or None if it has no runs.

    The keys are gym's: ``episode_rewards``, ``episode_lengths``, ``episode_types``, ``timestamps``
    and ``data_sources`` have an item for each episode; the others are ``videos``, ``manifests``,
    ``env_info``, ``initial_reset_timestamps`` and ``initial_reset_timestamp``.
    If the env had agents, ``agent_rewards`` and ``agent_lengths`` have a dict for each episode.

    Raises:
        CompatError: A file is damaged, or the runs are of different envs.
    """
    if not os.path.isdir(local_path(training_dir)):
        return None
    folder = os.fsdecode(training_dir)
    found = {run: read_run(run) for run in files_by_run(folder)}
    runs = [results for results in found.values() if results is not None]
    if not runs:
        return None
    results = {
        "manifests": [run.manifest for run in found if os.path.exists(run.manifest)],
        "env_info": collapse_env_infos([run.env_info for run in runs], folder),
        "videos": [pair for run in runs for pair in run.videos],
    }
    return cast("Results", {**results, **_merged(runs)})


def collapse_env_infos(env_infos: list[dict[str, Any]], training_dir: str) -> dict[str, Any]:
    """Give the first of several runs' descriptions, if all are of one env."""
    if len(ids := {str(info.get("env_id")) for info in env_infos}) > 1:
        raise CompatValueError(
            f"{training_dir} holds results of different envs: {', '.join(sorted(ids))}. "
            "Give each env a folder of its own."
        )
    return env_infos[0]


def merge_stats_files(stats_files: Iterable[str]) -> tuple[Any, ...]:
    """Give the episodes of several statistics files in order of time, as gym's seven values."""
    return tuple(_merged([_Results({}, *_from_stats(path)) for path in stats_files]).values())[:7]


def _merged(runs: list[_Results]) -> dict[str, Any]:
    rows = [(episode, source) for source, run in enumerate(runs) for episode in run.episodes]
    rows.sort(key=lambda row: row[0].timestamp)
    types = [episode.type for episode, _ in rows]
    starts = [run.started for run in runs if run.episodes]
    by_agent = {
        name: [getattr(episode, name) for episode, _ in rows]
        for name in ("agent_rewards", "agent_lengths")
    }
    return {
        "data_sources": [source for _, source in rows],
        "initial_reset_timestamps": starts,
        "timestamps": [episode.timestamp for episode, _ in rows],
        "episode_lengths": [episode.length for episode, _ in rows],
        "episode_rewards": [episode.reward for episode, _ in rows],
        "episode_types": types if any(types) else None,
        "initial_reset_timestamp": min((s for s in starts if s is not None), default=0),
        **(by_agent if any(by_agent["agent_rewards"]) else {}),
    }


def read_run(run: Run) -> _Results | None:
    """Read gym's files and the journal, and trust whichever has more episodes."""
    journal = _from_journal(run) if os.path.exists(run.journal) else None
    # A live run's other files say nothing more, and on Windows they may be half written.
    if not os.path.exists(run.manifest) or is_live(run.journal):
        return journal
    results = _from_manifest(run)
    if journal is not None:
        if len(journal.episodes) > len(results.episodes):
            results.started, results.episodes = journal.started, journal.episodes
        results.videos = list(dict.fromkeys([*results.videos, *journal.videos]))
    return results


def _from_manifest(run: Run) -> _Results:
    def beside(name: str) -> str:
        return os.path.join(run.folder, os.path.basename(name))

    with _naming(run.manifest):
        manifest = read_json(run.manifest)
        stats_path = beside(manifest["stats"])
        videos = [(beside(video), beside(meta)) for video, meta in manifest["videos"]]
        env_info = dict(manifest["env_info"])
    return _Results(env_info, *_from_stats(stats_path), videos)


def _from_stats(path: str) -> tuple[float | None, list[_Episode]]:
    with _naming(path):
        stats = read_json(path)
        columns = [stats[key] for key in ("timestamps", "episode_lengths", "episode_rewards")]
        if len({len(column) for column in columns}) > 1:
            raise ValueError("its lists differ in length")
        types = [*stats.get("episode_types", []), *[None] * len(columns[0])]
        agents: list[Any] = [*stats.get("agents", []), *[{}] * len(columns[0])]
        return _start(stats), [_episode(*row) for row in zip(*columns, types, agents)]


def _from_journal(run: Run) -> _Results | None:
    with _naming(run.journal):
        entries = read_journal(run.journal)
        if not entries:
            return None
        results = _Results(dict(entries[0]["env_info"]))
        for entry in entries[1:]:
            if "video" in entry:
                path = run.video(os.path.basename(entry["video"]))
                pair = path, os.path.splitext(path)[0] + META
                if (
                    os.path.exists(path)
                    and os.path.getsize(path)
                    and pair not in results.videos[-1:]
                ):
                    results.videos.append(pair)
            elif "initial_reset_timestamp" in entry:
                results.started = _start(entry)
            else:
                values = [entry[key] for key in ("timestamp", "length", "reward", "type")]
                results.episodes.append(_episode(*[*values, entry.get("agents", {})]))
        return results


def _start(record: Any) -> float | None:
    timestamp = record["initial_reset_timestamp"]
    return None if timestamp is None else float(timestamp)


def _episode(timestamp: Any, length: Any, reward: Any, kind: Any, agents: Any) -> _Episode:
    rewards = {name: float(one["reward"]) for name, one in agents.items()}
    lengths = {name: int(one["length"]) for name, one in agents.items()}
    return _Episode(float(timestamp), int(length), float(reward), kind, rewards, lengths)


@contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except CompatError:
        raise
    except (OSError, ValueError, KeyError, TypeError, AttributeError, OverflowError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise CompatValueError(
            f"{path} is damaged or missing: {cause}. Restore it, or move it out of the folder "
            "with the manifest of the same run; either a journal or gym's two files will do."
        ) from error
