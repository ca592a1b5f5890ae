"""HTML that plays videos in a notebook. They are embedded, so they outlive their files."""

from __future__ import annotations

import base64
import html
import importlib.util
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from .video.writer import VideoWriter

_MOST_VIDEOS, _MOST_BYTES = 3, 20_000_000
_PLAYERS = {
    ".mp4": '<video controls loop title="{}" src="data:video/mp4;base64,{}"></video>',
    ".gif": '<img alt="{}" src="data:image/gif;base64,{}">',
}


def players_of(paths: Iterable[str]) -> str:
    """Give players for the first few files that a browser can play."""
    files = (path for path in map(Path, paths) if path.suffix.lower() in _PLAYERS)
    written = [path for path in files if path.is_file() and path.stat().st_size]
    return "".join(map(_player, written[:_MOST_VIDEOS]))


def players_of_frames(episodes: Sequence[Sequence[Any]]) -> str:
    """Encode the first few episodes, if their frames are pictures and PyAV is installed."""
    if importlib.util.find_spec("av") is None:
        return ""
    paths = []
    with tempfile.TemporaryDirectory() as folder:
        for number, frames in enumerate(episodes[:_MOST_VIDEOS]):
            with VideoWriter(Path(folder, f"episode-{number}.mp4")) as video:
                for frame in (frame for frame in frames if not isinstance(frame, str)):
                    video.write(frame)
            paths.append(video.path)
        return players_of(paths)


def newest_in(folder: str, prefix: str) -> list[str]:
    """List a recorder's files, from the newest."""
    files = [path for path in Path(folder).glob("*") if path.name.startswith(prefix)]
    return [str(path) for path in sorted(files, key=lambda path: -path.stat().st_mtime_ns)]


def _player(path: Path) -> str:
    if path.stat().st_size > _MOST_BYTES:
        return f"<p>{html.escape(str(path))} is too large to be shown in a notebook.</p>"
    data = base64.b64encode(path.read_bytes()).decode()
    return _PLAYERS[path.suffix.lower()].format(html.escape(path.name), data)
