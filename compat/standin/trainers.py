"""Let today's trainers reach old envs: by id through Gymnasium, and by object without Shimmy."""

from __future__ import annotations

import importlib.util
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ..restored.hooks import after_import

if TYPE_CHECKING:
    from ..registry import EnvSpec

# These packages register ids with Gymnasium as they are imported, and must have the first say.
_OWNERS = {"gym.envs.atari:": "ale_py", "gym.envs.robotics:": "gymnasium_robotics"}
_imported: set[str] = set()


def offer_old_envs() -> None:
    """Act once Gymnasium, or Stable-Baselines3, has been imported."""
    for package in ("gymnasium", *_OWNERS.values()):
        after_import(package, _offer_every_id)
    after_import("stable_baselines3", _offer_shimmy)


class EntryPoint:
    """Makes one old env. It holds the spec, so a worker need not have registered the id."""

    def __init__(self, spec: EnvSpec) -> None:
        self.spec = spec

    def __call__(self, **kwargs: Any) -> Any:
        """Make the env, with today's API."""
        from .making import make_for_gymnasium

        return make_for_gymnasium(self.spec, **kwargs)

    def __deepcopy__(self, memo: object) -> EntryPoint:
        return self  # Gymnasium's wrappers copy their spec, and ours may hold a live object.


def _offer_every_id(package: ModuleType) -> None:
    from ..config import using_gym
    from ..envs.specs import builtin_specs
    from ..registry import EnvSpec
    from ..releases import last_gym_releases
    from .registration import _registry

    _imported.add(package.__name__)
    # The ids that a registry leaves for later are all those that wait for their owners here.
    registry = _registry if package.__name__ == "gymnasium" else _registry.completed()
    if _offer not in registry._listeners:
        registry._listeners.append(_offer)
    for spec in list(registry.values()):
        _offer(spec)
    # Each retired id comes from the last release that had it, as for compat.make.
    known = set(registry)
    for release in reversed(last_gym_releases()):
        for id, keywords in builtin_specs(release):
            if id not in known:
                known.add(id)
                with using_gym(release):
                    _offer(EnvSpec(id, **keywords))


def _offer(spec: EnvSpec) -> None:
    """Add an id to Gymnasium's table. Its ``register`` would search the whole table each time."""
    from gymnasium.envs.registration import EnvSpec, registry

    owner = next((p for start, p in _OWNERS.items() if str(spec.entry_point).startswith(start)), "")
    is_taken = spec.id in registry and not isinstance(registry[spec.id].entry_point, EntryPoint)
    if not is_taken and (not owner or owner in _imported):
        registry[spec.id] = EnvSpec(
            spec.id,
            EntryPoint(spec),
            reward_threshold=spec.reward_threshold,
            nondeterministic=spec.nondeterministic,
            max_episode_steps=spec.max_episode_steps,
            disable_env_checker=True,  # It would warn of what the env's author cannot have known.
        )


def _offer_shimmy(trainer: ModuleType) -> None:
    """Stable-Baselines3 hands each of gym's envs to one of these two classes of Shimmy's."""
    if importlib.util.find_spec("shimmy") is None:
        shimmy = importlib.util.module_from_spec(ModuleSpec("shimmy", None))
        vars(shimmy).update(GymV21CompatibilityV0=_upgraded, GymV26CompatibilityV0=_upgraded)
        sys.modules["shimmy"] = shimmy


def _upgraded(*, env: Any) -> Any:
    from ..adapters import upgrade

    return upgrade(env)
