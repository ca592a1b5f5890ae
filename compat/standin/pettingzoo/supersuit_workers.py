"""End SuperSuit's workers with the script, which would otherwise wait for them for ever."""

from __future__ import annotations

import multiprocessing
from types import SimpleNamespace
from typing import Any

from ...vector.ending import at_exit, end_by_force, end_with_parent


class _Worker(multiprocessing.Process):
    def start(self) -> None:
        super().start()
        at_exit(_end_all)

    def run(self) -> None:
        end_with_parent()
        super().run()


def _end_all() -> None:
    end_by_force([one for one in multiprocessing.active_children() if isinstance(one, _Worker)])


def change(multiproc_vec: Any) -> None:
    """Give the module that starts the workers our kind of process."""
    multiproc_vec.mp = SimpleNamespace(**{**vars(multiprocessing), "Process": _Worker})
