"""The types of the public functions: what an env of each kind has, and the choices of arguments."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any, Literal, Protocol, TypedDict, TypeVar, Union

import gymnasium

Observation_co = TypeVar("Observation_co", covariant=True)
Action_contra = TypeVar("Action_contra", contravariant=True)
StrPath = Union[str, "os.PathLike[str]"]
Convention = Literal["step", "reset", "seed", "render", "metadata"]
Conventions = Union[Convention, Iterable[Convention]]
FramePer = Literal["turn", "cycle"]
VideoFormat = Literal["mp4", "mkv", "gif"]


class _Steps(Protocol):
    @property
    def step(self) -> object: ...
    @property
    def reset(self) -> object: ...


class _StepsByHook(Protocol):
    @property
    def _step(self) -> object: ...


# An env of any kind and release.
AnyEnv = Union[_Steps, _StepsByHook]


class AnyVectorEnv(_Steps, Protocol):
    """A vector env of any release."""

    @property
    def num_envs(self) -> int:
        """How many envs it steps."""


class AnyMultiAgentEnv(_Steps, Protocol):
    """An AEC or parallel env of any release."""

    @property
    def possible_agents(self) -> Iterable[object]:
        """The agents' names."""


class UpgradeOptions(TypedDict, total=False):
    """The keywords that ``upgrade`` takes for every kind of env."""

    render_mode: str | None
    copy: bool
    seed_globals: bool


class UpgradedEnv(gymnasium.Env[Any, Any]):
    """What ``upgrade`` and ``make`` give for a single env, as a type checker sees it."""

    legacy_env: Any
    # So that it does not pass for an env of another kind.
    num_envs: None
    possible_agents: None

    def __getattr__(self, name: str) -> Any:
        """The old env's own attributes can be read too."""


class UpgradedVectorEnv(gymnasium.vector.VectorEnv):
    """What ``upgrade`` gives for a vector env, as a type checker sees it."""

    legacy_env: Any


class LegacyEnv(Protocol[Observation_co, Action_contra]):
    """A single env with the API that gym had up to 0.25."""

    observation_space: Any
    action_space: Any
    metadata: dict[str, Any]
    unwrapped: Any
    np_random: Any
    spec: Any

    def step(self, action: Action_contra) -> tuple[Observation_co, float, bool, dict[str, Any]]:
        """Give ``obs, reward, done, info``."""
        ...

    def reset(self, *, seed: int | None = None, options: Any = None) -> Observation_co:
        """Give the first observation."""
        ...

    def seed(self, seed: int | None = None) -> list[int]:
        """Seed the env."""
        ...

    def render(self, mode: str = "human") -> Any:
        """Render in a mode."""

    def close(self) -> None:
        """Close the env."""


class _GymsResults(TypedDict):
    manifests: list[str]
    env_info: dict[str, Any]
    data_sources: list[int]
    timestamps: list[float]
    episode_lengths: list[int]
    episode_rewards: list[float]
    episode_types: list[Any] | None
    initial_reset_timestamps: list[Any]
    initial_reset_timestamp: float
    videos: list[Any]


class Results(_GymsResults, total=False):
    """What ``load_results`` gives. The last two keys are there for an env with several agents."""

    agent_rewards: list[dict[str, float]]
    agent_lengths: list[dict[str, int]]
