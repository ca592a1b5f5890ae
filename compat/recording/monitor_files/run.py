"""All that one Monitor keeps on disk but its videos: journal, statistics and manifest."""

from __future__ import annotations

import errno
import itertools
import os
from contextlib import suppress
from typing import Any

from ...errors import RecordingError
from ..files import name_part, names_held, replace_json
from .folder import Run
from .journal import Journal
from .renaming import make_way_for
from .stats import StatsRecorder

_monitor_numbers = itertools.count()
# gym's files hold every episode. Past this many, they are rewritten only after a tenth more.
_ALWAYS_REFRESHED = 100


class MonitorRun:
    """Claims a run's name in a folder, and writes its files."""

    def __init__(self, folder: str, uid: Any, env_info: dict[str, Any], autoreset: Any) -> None:
        self._env_info = env_info
        for number in _monitor_numbers:
            self.run = Run(folder, f"{number}.{name_part(uid or os.getpid())}")
            with names_held(self.run.journal), suppress(FileExistsError):
                if make_way_for(self.run):
                    self._journal = Journal(self.run.journal, env_info)
                    break
        prefix = os.path.basename(self.run.stats).removesuffix(".stats.json")
        env_id = env_info.get("env_id", "(unknown)")
        self.take_stats_from(StatsRecorder(folder, prefix, autoreset, env_id))
        self.videos: list[tuple[str, str]] = []
        self.open_video: tuple[str, str] | None = None
        self._refreshed_at = 0

    def take_stats_from(self, stats: StatsRecorder) -> None:
        """Write this recorder's episodes from now on."""
        self.stats, stats._journal = stats, self._journal

    def begin_video(self, path: str, metadata_path: str) -> None:
        """Note a video as it starts, so that a killed run's last one is found too."""
        self.open_video = path, metadata_path
        self._journal.add(video=path.removeprefix(self.run.video("")))

    def end_video(self) -> None:
        """List the video that has just been closed, unless it came to nothing."""
        if self.open_video is not None and os.path.exists(self.open_video[0]):
            self.videos.append(self.open_video)
        self.open_video = None

    def refresh(self, *, force: bool) -> None:
        """Rewrite gym's two files, if forced or when due: each episode then costs the same."""
        count = len(self.stats.episode_types)
        if force or count <= _ALWAYS_REFRESHED or count >= self._refreshed_at * 1.1:
            try:
                self._write_gyms_files()
                self._refreshed_at = count
            except RecordingError as error:
                # On Windows a reader may bar all writing. The next reset tries again.
                if force or error.errno != errno.EACCES:
                    raise

    def _write_gyms_files(self) -> None:
        self.stats.flush()
        manifest = {
            "stats": os.path.basename(self.stats.path),
            "videos": [list(map(os.path.basename, pair)) for pair in self.videos],
            "env_info": self._env_info,
        }
        replace_json(self.run.manifest, manifest)

    def close(self) -> None:
        """Write everything, unless the folder has been deleted, and end the run."""
        try:
            self.end_video()
            if os.path.isdir(self.run.folder):
                self.stats.close()
                self.refresh(force=True)
        finally:
            self.stats.closed, self.stats._journal = True, None
            self._journal.close()
