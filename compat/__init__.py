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
    from .recording.evaluation import Evaluation, StepRecord, evaluate
    from .recording.monitor import Monitor
    from .recording.monitor_files.results import load_results
    from .recording.plots import PlayPlot, plot_results
    from .recording.record import record
    from .recording.record_video import RecordVideo
    from .recording.video.writer import VideoWriter
    from .recording.video_recorder import VideoRecorder
    from .standin import install
    from .standin.loading import load
    from .standin.making import make
    from .standin.utils.play import play

__version__ = "0.1.0"

__all__ = [
    "CompatError",
    "DifferenceWarning",
    "EpisodeFrames",
    "Evaluation",
    "GymDeprecationWarning",
    "Monitor",
    "PlayPlot",
    "RecordVideo",
    "StepRecord",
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
    "load_ipython_extension": "standin.activation",
    "load": "standin.loading",
    "make": "standin.making",
    "EpisodeFrames": "recording.episode_frames",
    "Monitor": "recording.monitor",
    "PlayPlot": "recording.plots",
    "RecordVideo": "recording.record_video",
    "VideoRecorder": "recording.video_recorder",
    "VideoWriter": "recording.video.writer",
    "Evaluation": "recording.evaluation",
    "StepRecord": "recording.evaluation",
    "evaluate": "recording.evaluation",
    "load_results": "recording.monitor_files.results",
    "play": "standin.utils.play",
    "plot_results": "recording.plots",
    "record": "recording.record",
}

if not TYPE_CHECKING:  # Hidden from type checkers, which would accept any misspelt name.
    # Python asks for __path__ before it loads the first submodule. See aliasing.py.
    _folders = globals().pop("__path__")

    def __getattr__(name: str) -> object:
        if name == "__path__":
            globals()[name] = _folders
            _take_second_name()
            sys.meta_path.insert(0, importlib.import_module("gymcompat.aliasing").OtherNames())
            return _folders
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        _take_second_name()
        home = importlib.import_module(f"gymcompat.{_HOMES[name]}")
        value = globals()[name] = home if name == _HOMES[name] else getattr(home, name)
        return value


def _take_second_name() -> None:
    sys.modules.setdefault("gymcompat", sys.modules[__name__])


def __dir__() -> list[str]:
    return sorted({*__all__, "__version__"})


# Whichever of the two names is imported first is the package, and the other points at it.
if __name__ == "compat" and getattr(sys.modules.get("gymcompat"), "__version__", None):
    sys.modules[__name__] = sys.modules["gymcompat"]
