"""gym's dotted names, and what takes the place of each. A name that is not here has no equal."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..releases import Release

_REGISTRY_HOMES = ("gym", "gym.envs", "gym.envs.registration")
MAKE = tuple(f"{home}.make" for home in _REGISTRY_HOMES)
REGISTER = tuple(f"{home}.register" for home in _REGISTRY_HOMES)
SEEDERS = ("gym.utils.seeding.np_random",)
VIEWER = "gym.envs.classic_control.rendering"

_BASES = "Env Wrapper ActionWrapper ObservationWrapper RewardWrapper"
_SPACES = "Box Dict Discrete MultiBinary MultiDiscrete Space Tuple Text Graph Sequence"
_FLATTENING = "flatdim flatten flatten_space unflatten"
# Each module with the names that Gymnasium has in the same place and with the same meaning.
_SAME = {
    "gym": f"{_BASES} Space make register",
    "gym.core": f"{_BASES} ActType ObsType RenderFrame",
    "gym.envs": "make register",
    "gym.envs.registration": "make register",
    "gym.error": "Error DependencyNotInstalled InvalidAction ResetNeeded UnsupportedMode",
    "gym.logger": "warn error WARN ERROR",
    "gym.spaces": f"{_SPACES} {_FLATTENING}",
    "gym.spaces.utils": _FLATTENING,
    **{
        f"gym.spaces.{re.sub(r'(?<=.)([A-Z])', lambda m: '_' + m[1], name).lower()}": name
        for name in _SPACES.split()
    },
    "gym.utils": "colorize EzPickle",
    "gym.utils.ezpickle": "EzPickle",
    "gym.utils.seeding": "np_random",
    "gym.wrappers": "",
}
_RECORDERS = ("Monitor", "RecordVideo", "VideoRecorder", "load_results")
SEEDING_HELPERS = ("create_seed", "hash_seed")


class Wrapper(NamedTuple):
    """One of gym's wrappers, as Gymnasium has it."""

    name: str
    renamed: dict[str, str] = {}  # noqa: RUF012
    positions: int = 2  # How many arguments mean the same by position.
    keywords: tuple[str, ...] = ()
    difference: str = ""
    refusal: str = ""  # A difference that no program which has a use for it would survive.
    unbounds_actions: bool = False


_ROUNDING = "can round differently"
_WRAPPERS = {
    "ClipAction": Wrapper("ClipAction", unbounds_actions=True),
    "FilterObservation": Wrapper("FilterObservation", keywords=("filter_keys",)),
    "FlattenObservation": Wrapper("FlattenObservation"),
    "FrameStack": Wrapper(
        "FrameStackObservation",
        {"num_stack": "stack_size"},
        difference="gives arrays, which take more memory in a replay buffer than LazyFrames",
    ),
    "GrayScaleObservation": Wrapper(
        "GrayscaleObservation", keywords=("keep_dim",), difference=_ROUNDING
    ),
    "NormalizeObservation": Wrapper(
        "NormalizeObservation", keywords=("epsilon",), difference="gives float32"
    ),
    "NormalizeReward": Wrapper(
        "NormalizeReward",
        positions=3,
        keywords=("gamma", "epsilon"),
        difference="keeps its running return across a time limit",
    ),
    "RecordEpisodeStatistics": Wrapper(
        "RecordEpisodeStatistics",
        keywords=("deque_size",),
        refusal="gives numbers of other types, and starts its counts anew at other times",
    ),
    "RescaleAction": Wrapper(
        "RescaleAction",
        {"a": "min_action", "b": "max_action"},
        positions=3,
        keywords=("min_action", "max_action"),
        difference=_ROUNDING,
    ),
    "TimeLimit": Wrapper("TimeLimit", keywords=("max_episode_steps",)),
    "TransformObservation": Wrapper("TransformObservation", {"f": "func"}),
    "TransformReward": Wrapper("TransformReward", {"f": "func"}),
    "Monitor": Wrapper("Monitor"),
    "RecordVideo": Wrapper("RecordVideo"),
}


def wrapper_named(dotted: str) -> Wrapper | None:
    """Give the wrapper that a name stands for, in whichever of gym's modules."""
    return _WRAPPERS.get(dotted.rpartition(".")[2]) if dotted.startswith("gym.wrappers.") else None


def is_recorder(dotted: str) -> bool:
    """Say whether a name is one of the recorders that ``compat`` has."""
    is_at_home = dotted.startswith(("gym.wrappers.", "gym.monitoring."))
    return is_at_home and dotted.rpartition(".")[2] in _RECORDERS


def successor(dotted: str, release: Release) -> str | None:
    """Give the dotted name to use in place of one of gym's."""
    module, _, name = dotted.rpartition(".")
    if is_recorder(dotted):
        return f"compat.{name}"
    if wrapper := wrapper_named(dotted):
        return f"gymnasium.wrappers.{wrapper.name}"
    # Gymnasium's np_random gives the stream of gym 0.22 and later.
    if release.hashed_seeding and dotted in ("gym.utils.seeding", *SEEDERS):
        return dotted.replace("gym.utils", "compat")
    if module == "gym.utils.seeding" and name in SEEDING_HELPERS:
        return f"compat.seeding.{name}"
    if dotted in ("gym.GoalEnv", "gym.core.GoalEnv"):
        return "gymnasium.Env"
    if dotted in _SAME or name in _SAME.get(module, "").split():
        return "gymnasium" + dotted.removeprefix("gym")
    if module.rpartition(".")[2][:1].isupper():  # A class's own attribute.
        owner = successor(module, release)
        return owner and f"{owner}.{name}"
    return None
