"""Move a finished run out of the way of a new one of the same name."""

from __future__ import annotations

import itertools
import os
from contextlib import suppress

from ...errors import CompatValueError
from ..files import is_live, rename_all, replace_json
from .folder import Run
from .reading import read_json
from .results import read_run


def make_way_for(run: Run) -> bool:
    """Give an older run of this name a numbered suffix, and say whether the name is now free.

    The folder is not listed, since a program may make a Monitor in it for each episode.
    """
    if not _exists(run):
        return True
    if is_live(run.journal):
        return False
    try:
        results = read_run(run)
    except CompatValueError:  # load_results names the damaged file.
        return False
    candidates = (Run(run.folder, f"{run.infix}-{number}") for number in itertools.count(1))
    moved = next(itertools.filterfalse(_exists, candidates))

    def renamed(name: str) -> str:
        return name.replace(f".{run.infix}.", f".{moved.infix}.", 1)

    videos = [path for pair in results.videos for path in pair] if results else []
    names = {path: renamed(os.path.basename(path)) for path in (*run.records, *videos)}
    if not rename_all({path: os.path.join(run.folder, name) for path, name in names.items()}):
        return False
    with suppress(FileNotFoundError):  # A killed run has none.
        manifest = read_json(moved.manifest)
        manifest["stats"] = renamed(manifest["stats"])
        manifest["videos"] = [list(map(renamed, pair)) for pair in manifest["videos"]]
        replace_json(moved.manifest, manifest)
    return True


def _exists(run: Run) -> bool:
    return any(map(os.path.lexists, run.records))
