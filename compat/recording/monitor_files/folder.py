"""A Monitor folder: gym's file names, and how runs share it."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from dataclasses import dataclass

from ..files import failure, is_live, remove_unless_read

FILE_PREFIX = "openaigym"
MANIFEST_PREFIX = f"{FILE_PREFIX}.manifest"
_OWN_FILE = re.compile(
    rf"{FILE_PREFIX}\.(?:manifest\.(.+)\.manifest\.json|episode_batch\.(.+)\.stats\.json"
    r"|journal\.(.+)\.jsonl|video\.(.+)\.video\d{6,}(?:-\d+)?\.(?:mp4|mkv|gif|json|meta\.json))"
)


@dataclass(frozen=True)
class Run:
    """The files of one monitor, which share an infix such as ``0.1234``."""

    folder: str
    infix: str

    def _path(self, kind: str, ending: str) -> str:
        return os.path.join(self.folder, f"{FILE_PREFIX}.{kind}.{self.infix}.{ending}")

    @property
    def manifest(self) -> str:
        """The path of gym's manifest."""
        return self._path("manifest", "manifest.json")

    @property
    def stats(self) -> str:
        """The path of gym's statistics."""
        return self._path("episode_batch", "stats.json")

    @property
    def journal(self) -> str:
        """The path of our journal."""
        return self._path("journal", "jsonl")

    @property
    def records(self) -> tuple[str, str, str]:
        """The paths of all its files but the videos'."""
        return self.journal, self.manifest, self.stats

    def video(self, ending: str) -> str:
        """Give the path of a video's file, from an ending such as ``video000008.mp4``."""
        return self._path("video", ending)


def files_by_run(folder: str) -> dict[Run, list[str]]:
    """Group the paths of the monitors' own files."""
    runs: dict[Run, list[str]] = {}
    for name in sorted(os.listdir(folder)):
        if match := _OWN_FILE.fullmatch(name):
            run = Run(folder, next(filter(None, match.groups())))
            runs.setdefault(run, []).append(os.path.join(folder, name))
    return runs


def detect_training_manifests(training_dir: str, files: list[str] | None = None) -> list[str]:
    """List the manifests in a folder."""
    names = sorted(os.listdir(training_dir)) if files is None else files
    return [os.path.join(training_dir, n) for n in names if n.startswith(f"{MANIFEST_PREFIX}.")]


def detect_monitor_files(training_dir: str) -> list[str]:
    """List the files that monitors wrote in a folder."""
    return [path for paths in files_by_run(training_dir).values() for path in paths]


def clear_monitor_files(training_dir: str) -> None:
    """Delete the files that monitors wrote, but for those of one that is still running."""
    for run, paths in files_by_run(training_dir).items():
        if is_live(run.journal):
            continue
        for path in (run.manifest, run.journal):  # Without these, the run is not among the results.
            try:
                with suppress(FileNotFoundError):  # Another process may be clearing too.
                    os.unlink(path)
            except OSError as error:
                raise failure(error, path) from error
        for path in paths:
            remove_unless_read(path)
