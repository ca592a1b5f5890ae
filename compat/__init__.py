"""Run code written for OpenAI Gym on today's Gymnasium and NumPy.

The names in ``__all__`` are the public interface. Each loads on first use, so importing this
package costs next to nothing and changes nothing.
"""

from __future__ import annotations

import importlib
import sys

TYPE_CHECKING = False  # Spares the import of typing.
if TYPE_CHECKING:
    from . import seeding, testing, vector
    from .adapters import downgrade, upgrade
    from .errors import CompatError, DifferenceWarning, GymDeprecationWarning
    from .recording.episode_frames import EpisodeFrames
    from .recording.evaluation import evaluate
    from .recording.keyboard import play
    from .recording.monitor import Monitor
    from .recording.plots import PlayPlot, plot_results
    from .recording.record import record
    from .recording.record_video import RecordVideo
    from .recording.results import load_results
    from .recording.video_recorder import VideoRecorder
    from .recording.writer import VideoWriter
    from .standin import install
    from .standin.loading import load
    from .standin.making import make

__version__ = "0.1.0"

__all__ = [
    "CompatError",
    "DifferenceWarning",
    "EpisodeFrames",
    "GymDeprecationWarning",
    "Monitor",
    "PlayPlot",
    "RecordVideo",
    "VideoRecorder",
    "VideoWriter",
    "downgrade",
    "evaluate",
    "install",
    "load",
    "load_results",
    "make",
    "play",
    "plot_results",
    "record",
    "seeding",
    "testing",
    "upgrade",
    "vector",
]

_HOMES = {
    "CompatError": "errors",
    "DifferenceWarning": "errors",
    "GymDeprecationWarning": "errors",
    "_restore_v1": "pickling",
    "downgrade": "adapters",
    "seeding": "seeding",
    "testing": "testing",
    "upgrade": "adapters",
    "vector": "vector",
    "install": "standin",
    "load": "standin.loading",
    "make": "standin.making",
    "EpisodeFrames": "recording.episode_frames",
    "Monitor": "recording.monitor",
    "PlayPlot": "recording.plots",
    "RecordVideo": "recording.record_video",
    "VideoRecorder": "recording.video_recorder",
    "VideoWriter": "recording.writer",
    "evaluate": "recording.evaluation",
    "load_results": "recording.results",
    "play": "recording.keyboard",
    "plot_results": "recording.plots",
    "record": "recording.record",
}

if not TYPE_CHECKING:  # Hidden from type checkers, which would accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = importlib.import_module(f".{_HOMES[name]}", __name__)
        value = globals()[name] = home if name == _HOMES[name] else getattr(home, name)
        return value


def __dir__() -> list[str]:
    return sorted({*__all__, "__version__"})


# Whichever of the two names is imported first holds the modules, and the other points at them.
if __name__ == "compat" and hasattr(sys.modules.get("gymcompat"), "__path__"):
    importlib.import_module("gymcompat.aliasing").add_name(__name__)
