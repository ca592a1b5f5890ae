"""The ids of the borrowed envs. Every version is offered under every release."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

_Spec = tuple[str, dict[str, Any]]

# Name: versions, class, step limit, reward threshold, arguments.
_BOX2D: dict[str, tuple[Any, ...]] = {
    "LunarLander": ((2,), "LunarLander", 1000, 200, {}),
    "LunarLanderContinuous": ((2,), "LunarLanderContinuous", 1000, 200, {}),
    "BipedalWalker": ((2, 3), "BipedalWalker", 1600, 300, {}),
    "BipedalWalkerHardcore": ((2, 3), "BipedalWalkerHardcore", 2000, 300, {}),
    "CarRacing": ((0, 1, 2), "CarRacing", 1000, 900, {}),
    "CarRacingDiscrete": ((1,), "CarRacing", 1000, 900, {"continuous": False}),
    "CarRacingDomainRandomize": ((1,), "CarRacing", 1000, 900, {"domain_randomize": True}),
    "CarRacingDomainRandomizeDiscrete": (
        (1,),
        "CarRacing",
        1000,
        900,
        {"domain_randomize": True, "continuous": False},
    ),
}
# Name: versions, step limit, reward threshold.
_MUJOCO = {
    "Reacher": ((1, 2, 4), 50, -3.75),
    "Pusher": ((0, 2, 4), 100, 0.0),
    "InvertedPendulum": ((1, 2, 4), 1000, 950.0),
    "InvertedDoublePendulum": ((1, 2, 4), 1000, 9100.0),
    "HalfCheetah": ((1, 2, 3, 4), 1000, 4800.0),
    "Hopper": ((1, 2, 3, 4), 1000, 3800.0),
    "Swimmer": ((1, 2, 3, 4), 1000, 360.0),
    "Walker2d": ((1, 2, 3, 4), 1000, None),
    "Ant": ((1, 2, 3, 4), 1000, 6000.0),
    "Humanoid": ((1, 2, 3, 4), 1000, None),
    "HumanoidStandup": ((1, 2, 4), 1000, None),
}
_GAMES = """
    adventure air_raid alien amidar assault asterix asteroids atlantis bank_heist battle_zone
    beam_rider berzerk bowling boxing breakout carnival centipede chopper_command crazy_climber
    defender demon_attack double_dunk elevator_action enduro fishing_derby freeway frostbite gopher
    gravitar hero ice_hockey jamesbond journey_escape kangaroo krull kung_fu_master
    montezuma_revenge ms_pacman name_this_game phoenix pitfall pong pooyan private_eye qbert
    riverraid road_runner robotank seaquest skiing solaris space_invaders star_gunner tennis
    time_pilot tutankham up_n_down venture video_pinball wizard_of_wor yars_revenge zaxxon
"""


def borrowed_specs() -> Iterator[_Spec]:
    """Give each id with the keywords for ``register``."""
    for name, (versions, cls, limit, threshold, kwargs) in _BOX2D.items():
        for version in versions:
            yield _spec(f"{name}-v{version}", f"box2d:{cls}", limit, threshold, kwargs)
    for name, (versions, limit, threshold) in _MUJOCO.items():
        for version in versions:
            kwargs = {"use_contact_forces": False} if (name, version) == ("Ant", 4) else {}
            yield _spec(f"{name}-v{version}", f"mujoco:{name}Env", limit, threshold, kwargs)
    for game in _GAMES.split():
        for obs_type in ("image", "ram"):
            yield from _atari_specs(game, obs_type)


def _atari_specs(game: str, obs_type: str) -> Iterator[_Spec]:
    name = game.title().replace("_", "") + ("-ram" if obs_type == "ram" else "")
    skip = 3 if game == "space_invaders" else 4  # At 4, its lasers blink out of sight.
    sticky = {"repeat_action_probability": 0.25}
    variants: list[tuple[str, int, dict[str, Any]]] = [
        (f"{name}-v0", 10_000, sticky),
        (f"{name}-v4", 100_000, {}),
        (f"{name}Deterministic-v0", 100_000, {"frameskip": skip, **sticky}),
        (f"{name}Deterministic-v4", 100_000, {"frameskip": skip}),
        (f"{name}NoFrameskip-v0", skip * 100_000, {"frameskip": 1, **sticky}),
        (f"{name}NoFrameskip-v4", skip * 100_000, {"frameskip": 1}),
        (f"ALE/{name}-v5", 27_000, {"frameskip": 4, **sticky}),
    ]
    for id, limit, kwargs in variants:
        kwargs = {"game": game, "obs_type": obs_type, **kwargs}
        _, keywords = _spec(id, "atari:AtariEnv", limit, None, kwargs)
        # That game starts with some of its memory uninitialised.
        yield id, {**keywords, "nondeterministic": name == "ElevatorAction-ram"}


def _spec(id: str, where: str, limit: int, threshold: Any, kwargs: dict[str, Any]) -> _Spec:
    keywords = {"max_episode_steps": limit, "reward_threshold": threshold, "kwargs": dict(kwargs)}
    return id, {"entry_point": f"gym.envs.{where}", **keywords}
