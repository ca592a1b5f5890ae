"""Make today's PettingZoo and SuperSuit serve code that was written for an old release.

The packages stay the real ones, and their own games keep today's API inside. The era goes with the
env: old envs get old wrappers and conversions, and a game that is asked for comes downgraded.
"""

from __future__ import annotations

import sys
from types import ModuleType

from ...releases import can_stand_on_pettingzoo
from ...restored import hooks


def activate() -> None:
    """Change the packages when they are imported, or now if they have been."""
    hooks.after_import("pettingzoo", _change_pettingzoo)
    hooks.after_import("supersuit", _change_supersuit)


def watch_for_old_releases() -> None:
    """Look after a real old PettingZoo, and any release of SuperSuit, once they are imported."""
    hooks.after_import("pettingzoo", _serve_old_release)
    hooks.after_import("supersuit.vector.multiproc_vec", _end_workers_with_script)


def _end_workers_with_script(module: ModuleType) -> None:
    from . import supersuit_workers

    supersuit_workers.change(module)


def _serve_old_release(package: ModuleType) -> None:
    from . import old_release

    old_release.serve(package)


def _change_pettingzoo(package: ModuleType) -> None:
    if not can_stand_on_pettingzoo(package.__version__):
        return
    from . import games, names, patches

    names.restore()
    patches.connect()
    sys.meta_path.insert(0, games.GameFinder())


def _change_supersuit(package: ModuleType) -> None:
    if can_stand_on_pettingzoo(sys.modules["pettingzoo"].__version__):
        from . import supersuit

        supersuit.change(package)
