"""The traits under which each of gym's ids gives the env that it names."""

from __future__ import annotations

import re

ID_PATTERN = r"(?:\w+/)?[A-Z][\w-]*-v\d+"
_LEFT_IN_020 = """
    NChain Copy RepeatCopy ReversedAddition3? DuplicatedInput Reverse KellyCoinflip(Generalized)?
    Roulette GuessingGame HotterColder
"""
_TRAITS = {
    "Pendulum-v0": "!pendulum_v1",
    "Pendulum-v1": "pendulum_v1",
    "Blackjack-v0": "!blackjack_v1",
    "Blackjack-v1": "blackjack_v1",
    "FrozenLake(8x8)?-v0": "!lake_v1",
    "FrozenLake(8x8)?-v1": "lake_v1",
    "Taxi-v2": "!taxi_v3",
    "Taxi-v3": "taxi_v3",
    "BipedalWalker(Hardcore)?-v2": "!walker_v3",
    "BipedalWalker(Hardcore)?-v3": "walker_v3",
    "CarRacing-v0": "!racing_v1",
    r"CarRacing\w*-v1": "racing_v1 !racing_v2",
    "CarRacing-v2": "racing_v2",
    r"(CubeCrash\w*|MemorizeDigits)-v0": "has_pixel_test_envs",
    "ALE/.*-v5": "!atari_is_built_in",
    f"({'|'.join(_LEFT_IN_020.split())})-v0": "has_nchain",
}


def traits_for_id(id: str) -> str:
    """Spell the traits as ``Evidence`` does. An id that every release has needs none."""
    name = id.partition("-")[0][:4]  # This spares compiling most of the patterns.
    return next((t for ids, t in _TRAITS.items() if name in ids and re.fullmatch(ids, id)), "")
