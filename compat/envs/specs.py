"""The ids under which each release registered the envs of this package."""

from __future__ import annotations

from typing import Any

from ..releases import Release

_MODULES = {
    "CartPoleEnv": "classic_control.cartpole",
    "MountainCarEnv": "classic_control.mountain_car",
    "Continuous_MountainCarEnv": "classic_control.continuous_mountain_car",
    "PendulumEnv": "classic_control.pendulum",
    "AcrobotEnv": "classic_control.acrobot",
    "BlackjackEnv": "toy_text.blackjack",
    "FrozenLakeEnv": "toy_text.frozen_lake",
    "CliffWalkingEnv": "toy_text.cliffwalking",
    "NChainEnv": "toy_text.nchain",
    "TaxiEnv": "toy_text.taxi",
}


def builtin_specs(release: Release) -> list[tuple[str, dict[str, Any]]]:
    """List each id that ``release`` had, in its order, with the keywords for ``register``."""
    specs = []

    def add(
        id: str, name: str, limit: int | None = None, threshold: float | None = None, **kwargs: Any
    ) -> None:
        keywords = {
            "entry_point": _entry_point(name, release),
            "max_episode_steps": limit,
            "reward_threshold": threshold,
            "kwargs": kwargs or None,
        }
        specs.append((id, {key: value for key, value in keywords.items() if value is not None}))

    add("CartPole-v0", "CartPoleEnv", 200, 195.0)
    add("CartPole-v1", "CartPoleEnv", 500, 475.0)
    add("MountainCar-v0", "MountainCarEnv", 200, -110.0)
    add("MountainCarContinuous-v0", "Continuous_MountainCarEnv", 999, 90.0)
    add("Pendulum-v1" if release.pendulum_v1 else "Pendulum-v0", "PendulumEnv", 200)
    add("Acrobot-v1", "AcrobotEnv", 500, -100.0 if release.acrobot_has_threshold else None)
    if release.blackjack_v1:
        add("Blackjack-v1", "BlackjackEnv", sab=True, natural=False)
    else:
        add("Blackjack-v0", "BlackjackEnv")
    lake = "v1" if release.lake_v1 else "v0"
    small, large = (0.7, 0.85) if release.lake_has_lower_thresholds else (0.78, 0.99)
    add(f"FrozenLake-{lake}", "FrozenLakeEnv", 100, small, map_name="4x4")
    add(f"FrozenLake8x8-{lake}", "FrozenLakeEnv", 200, large, map_name="8x8")
    add("CliffWalking-v0", "CliffWalkingEnv")
    if release.has_nchain:
        add("NChain-v0", "NChainEnv", 1000)
    add("Taxi-v3" if release.taxi_v3 else "Taxi-v2", "TaxiEnv", 200, 8)
    if release.has_pixel_test_envs:
        for name in ("CubeCrash", "CubeCrashSparse", "CubeCrashScreenBecomesBlack"):
            add(f"{name}-v0", name, threshold=0.9)
        add("MemorizeDigits-v0", "MemorizeDigits", threshold=20)
    return specs


def _entry_point(name: str, release: Release) -> str:
    in_full = release.entry_points_name_modules or (
        name == "TaxiEnv" and release.taxi_entry_point_names_module
    )
    module = _MODULES.get(name, "unittest")
    return f"gym.envs.{module if in_full else module.partition('.')[0]}:{name}"
