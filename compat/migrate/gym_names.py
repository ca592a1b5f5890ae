"""gym's dotted names, and what takes the place of each. A name that is not here has no equal."""

from __future__ import annotations

import pkgutil
import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .settings import Settings

_REGISTRY_HOMES = ("gym", "gym.envs", "gym.envs.registration")
MAKE = tuple(f"{home}.make" for home in _REGISTRY_HOMES)
REGISTER = tuple(f"{home}.register" for home in _REGISTRY_HOMES)
SEEDERS = ("gym.utils.seeding.np_random",)
VECTOR_MAKERS = tuple(
    f"gym.vector.{name}"
    for name in [
        "make",
        "SyncVectorEnv",
        "AsyncVectorEnv",
        "sync_vector_env.SyncVectorEnv",
        "async_vector_env.AsyncVectorEnv",
    ]
)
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
# What moves only with a target.
_FOR_A_TARGET = {
    "gym.vector.make": "gymnasium.make_vec",
    **{f"{home}.spec": "gymnasium.spec" for home in _REGISTRY_HOMES},
    **{
        f"{home}.registry{old}": f"gymnasium.registry{new}"
        for home in _REGISTRY_HOMES[1:]
        for old, new in [("", ""), (".env_specs", ""), (".all", ".values")]
    },
}
_OF_THE_REGISTRY = re.compile(r"(gym\.envs(?:\.registration)?\.registry(?:\.env_specs)?)\.(\w+)")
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
        {"deque_size": "buffer_length"},
        difference="sums a return in float64, and gives each episode's own duration as `t`",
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


def successor(dotted: str, settings: Settings) -> str | None:
    """Give the dotted name to use in place of one of gym's."""
    module, _, name = dotted.rpartition(".")
    if is_recorder(dotted) and settings.is_for_gymnasium:
        return "gymnasium.wrappers.RecordVideo" if name == "RecordVideo" else None
    if is_recorder(dotted):
        return f"compat.{name}"
    if wrapper := wrapper_named(dotted):
        return f"gymnasium.wrappers.{wrapper.name}"
    # Gymnasium's np_random gives the stream of gym 0.22 and later.
    if settings.keeps_old_streams and dotted in ("gym.utils.seeding", *SEEDERS):
        return dotted.replace("gym.utils", "compat")
    if module == "gym.utils.seeding" and name in SEEDING_HELPERS:
        return None if settings.is_for_gymnasium else f"compat.seeding.{name}"
    if dotted in ("gym.GoalEnv", "gym.core.GoalEnv"):
        return "gymnasium.Env"
    if dotted in _SAME or name in _SAME.get(module, "").split():
        return "gymnasium" + dotted.removeprefix("gym")
    if module.rpartition(".")[2][:1].isupper():  # A class's own attribute.
        owner = successor(module, settings)
        return owner and f"{owner}.{name}"
    return _successor_for_target(dotted, settings) if settings.target else None


def _successor_for_target(dotted: str, settings: Settings) -> str | None:
    if dotted in _FOR_A_TARGET:
        return _FOR_A_TARGET[dotted]
    if (method := _OF_THE_REGISTRY.fullmatch(dotted)) and hasattr(dict, method[2]):
        return f"{_FOR_A_TARGET[method[1]]}.{method[2]}"
    if dotted.startswith("gym.envs."):
        may_be_the_same = not settings.keeps_old_streams
    else:  # That two things share a name is enough only where a proof follows.
        may_be_the_same = dotted in (*VECTOR_MAKERS, "gym.vector") or bool(settings.observed)
    twin = "gymnasium" + dotted.removeprefix("gym")
    return twin if may_be_the_same and _exists(twin) else None


@cache
def _exists(dotted: str) -> bool:
    import gymnasium

    try:
        pkgutil.resolve_name(dotted)
    except (ImportError, AttributeError, gymnasium.error.Error):
        return False
    return True
