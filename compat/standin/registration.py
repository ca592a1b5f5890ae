"""The process's own registry, as ``gym.envs.registration``."""

from __future__ import annotations

from ..config import chosen_gym, installed_gym
from ..registry import EnvRegistry

registry = EnvRegistry.of(chosen_gym(installed_gym()))
register, make, spec = registry.register, registry.make, registry.spec
namespace, load_env_plugins = registry.namespace, registry.load_env_plugins
