"""The process's own registry, as ``gym.envs.registration``."""

from __future__ import annotations

from typing import Any

from ..config import chosen_gym, installed_gym
from ..registry import EnvRegistry
from ..registry.spec import EnvSpec

_registry = EnvRegistry.without_large_families(chosen_gym(installed_gym()))
register = _registry.register
namespace, load_env_plugins = _registry.namespace, _registry.load_env_plugins


def __getattr__(name: str) -> EnvRegistry:
    if name != "registry":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _registry.completed()


# Functions, since a pickle or a copy of a bound method would take the whole registry along.
def make(id: str | EnvSpec, **kwargs: Any) -> Any:
    """Make an env, in the wrappers that the release added."""
    return _registry.make(id, **kwargs)


def spec(id: str = "", *, env_id: str = "") -> EnvSpec:
    """Give the spec of an id. gym 0.24 renamed the parameter."""
    return _registry.spec(id or env_id)


def find_highest_version(ns: str | None, name: str) -> int | None:
    """Give the newest version under which an env is registered."""
    versions = (spec.version for spec in _registry.completed().versions(ns, name))
    return max((version for version in versions if version is not None), default=None)
