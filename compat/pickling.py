"""Pickles that outlive this package's layout.

They name one function, ``gymcompat._restore_v1``, and a stored name from the table below. The
function and the stored names are permanent; the locations may move.
"""

from __future__ import annotations

import importlib
from typing import Any, SupportsIndex

from .errors import CompatValueError

_LOCATIONS = {
    "Release": "releases:Release",
    "PettingZooRelease": "releases:PettingZooRelease",
    "RandomNumberGenerator": "seeding:RandomNumberGenerator",
    "RandomStateRules": "seeding:RandomStateRules",
    "RandomStateStream": "spaces.streams:RandomStateStream",
    "RandomStateAndGenerator": "spaces.streams:RandomStateAndGenerator",
    "Space": "spaces.space:Space",
    "Box": "spaces.box:Box",
    "Discrete": "spaces.discrete:Discrete",
    "MultiBinary": "spaces.multi_binary:MultiBinary",
    "MultiDiscrete": "spaces.multi_discrete:MultiDiscrete",
    "Tuple": "spaces.containers:Tuple",
    "Dict": "spaces.containers:Dict",
    "Text": "spaces.text:Text",
    "Sequence": "spaces.sequence:Sequence",
    "Graph": "spaces.graph:Graph",
    "AnyDtypeBox": "spaces.gymnasium_variants:AnyDtypeBox",
    "AnyInstanceGraph": "spaces.gymnasium_variants:AnyInstanceGraph",
    "StreamMultiDiscrete": "spaces.gymnasium_variants:StreamMultiDiscrete",
    "CustomSpace": "spaces.custom:as_gymnasium_space",
    "Upgraded": "adapters.single.upgraded:Upgraded",
    "Downgraded": "adapters.single.downgraded:Downgraded",
    "UpgradedAEC": "adapters.multiagent.upgraded:UpgradedAEC",
    "UpgradedTeam": "adapters.multiagent.from_lists:UpgradedTeam",
    "UpgradedParallel": "adapters.multiagent.upgraded:UpgradedParallel",
    "DowngradedAEC": "adapters.multiagent.downgraded:DowngradedAEC",
    "DowngradedParallel": "adapters.multiagent.downgraded:DowngradedParallel",
    "UpgradedVector": "adapters.vector.upgraded:UpgradedVector",
    "DowngradedVector": "adapters.vector.downgraded:DowngradedVector",
    "LostObservation": "adapters.vector.results:LostObservation",
    "OldMetadata": "conventions.metadata:OldMetadata",
    "Remake": "adapters.single.spec:Remake",
    "EnvSpec": "registry.spec:EnvSpec",
    "Recorder": "recording.events:blank_recorder",
    "Monitor": "recording.monitor:Monitor",
    "Record": "recording.record:Record",
    "RecordVideo": "recording.record_video:RecordVideo",
    "EpisodeFrames": "recording.episode_frames:EpisodeFrames",
    "StatsRecorder": "recording.monitor_files.stats:StatsRecorder",
    "Evaluation": "recording.evaluation:Evaluation",
}
_STORED_NAMES = {f"{__package__}.{location}": name for name, location in _LOCATIONS.items()}


def stored_name(cls: type) -> str | None:
    """Give the name that pickles know one of our classes by."""
    return _STORED_NAMES.get(f"{cls.__module__}:{cls.__qualname__}")


def class_named(name: str) -> Any:
    """Give what a stored name stands for."""
    if name not in _LOCATIONS:
        raise CompatValueError(
            f"This pickle holds a {name!r}, which a later gym-compat wrote. Upgrade gym-compat."
        )
    module, _, attribute = _LOCATIONS[name].partition(":")
    return getattr(importlib.import_module(f".{module}", __package__), attribute)


def _restore_v1(name: str, *args: Any) -> Any:
    """Call what ``name`` stands for or, with no arguments, make a blank instance of it."""
    target = class_named(name)
    return target(*args) if args else target.__new__(target)


_restore_v1.__module__ = "gymcompat"


def reduce_to(name: str, *args: Any) -> tuple[Any, tuple[Any, ...]]:
    """Give the ``__reduce__`` value that restores ``name`` from ``args``."""
    return _restore_v1, (name, *args)


class StablePickle:
    """Pickles an object's state under its class's stored name. A user's subclass keeps its own."""

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        usual = object.__reduce_ex__(self, 2)
        name = stored_name(type(self))
        return usual if name is None else (*reduce_to(name), *usual[2:])
