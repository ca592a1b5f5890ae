"""The ids that Gymnasium has with gym's rules. Every other id is left to ``compat.make``."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from ..registry.missing import releases_with
from ..releases import DEFAULT_GYM


class Twin(NamedTuple):
    """Gymnasium's env for one of gym's ids."""

    ids: tuple[str, ...]  # Gymnasium's names for these rules, oldest first.
    attributes: str  # What both have, with the same meaning.
    is_text: bool = False  # gym printed it, where Gymnasium opens a window.
    keywords: tuple[str, ...] = ()
    difference: str = ""
    has_other_bounds: bool = False
    has_int_rewards: bool = False  # Where gym's were floats.
    has_other_info: bool = False

    def installed_id(self) -> str | None:
        """Give the name that the installed Gymnasium knows."""
        import gymnasium  # Only fix needs it, and it is slow to import.

        return next((id for id in self.ids if id in gymnasium.registry), None)


def _cart_pole(id: str) -> Twin:
    return Twin(
        (id,),
        "state force_mag gravity length masscart masspole polemass_length tau total_mass "
        "theta_threshold_radians x_threshold kinematics_integrator",
        difference="about one seed in 100 differs in the last bit",
        has_other_bounds=True,
    )


def _lake(id: str) -> Twin:
    return Twin(
        (id,),
        "desc lastaction ncol nrow s",  # Not P, whose rewards and chances differ.
        is_text=True,
        keywords=("desc", "map_name", "is_slippery"),
        has_int_rewards=True,
        has_other_info=True,
    )


TWINS = {
    **{id: _cart_pole(id) for id in ("CartPole-v0", "CartPole-v1")},
    **{
        f"FrozenLake{size}-v{version}": _lake(f"FrozenLake{size}-v1")
        for size in ("", "8x8")
        for version in (0, 1)
    },
    "Acrobot-v1": Twin(("Acrobot-v1",), "state dt book_or_nips torque_noise_max"),
    "MountainCar-v0": Twin(
        ("MountainCar-v0",),
        "state force gravity goal_position goal_velocity high low max_position max_speed "
        "min_position",
        keywords=("goal_velocity",),
    ),
    "Taxi-v3": Twin(
        ("Taxi-v3", "Taxi-v4"),
        "P decode desc encode lastaction locs s",
        is_text=True,
        has_other_info=True,
    ),
    "CliffWalking-v0": Twin(
        ("CliffWalking-v0", "CliffWalking-v1"),
        "P lastaction nA nS s shape start_state_index",
        is_text=True,
    ),
}


def is_gyms_own(id: str) -> bool:
    """Say whether any release of gym had an id."""
    return bool(releases_with(id))


@cache
def _simulator_ids() -> dict[str, str]:
    from ..envs.families import simulator_ids

    return {spec.id: spec.entry_point for spec in simulator_ids(DEFAULT_GYM)}


def is_built_in(id: str) -> bool:
    """Say whether an id was gym's own, with or without a simulator."""
    return is_gyms_own(id) or id in _simulator_ids()


def gymnasiums_id(id: str) -> str | None:
    """Give the nearest version that Gymnasium can make, with the module that registers it."""
    import gymnasium

    if "atari" in _simulator_ids().get(id, "").lower():
        return f"ale_py:{id}"
    name, version = re.split(r"-v(?=\d+$)", id) if is_built_in(id) else (id, "0")
    for later in (f"{name}-v{number}" for number in range(int(version), 10)):
        if isinstance(getattr(gymnasium.registry.get(later), "entry_point", None), str):
            return later
    return None
