"""gym's Atari envs: their ids and import paths. No module here imports ale-py until it is used."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...releases import Release
from ..ids import Id

_GAMES = """
    adventure air_raid alien amidar assault asterix asteroids atlantis bank_heist battle_zone
    beam_rider berzerk bowling boxing breakout carnival centipede chopper_command crazy_climber
    defender demon_attack double_dunk elevator_action enduro fishing_derby freeway frostbite gopher
    gravitar hero ice_hockey jamesbond journey_escape kangaroo krull kung_fu_master
    montezuma_revenge ms_pacman name_this_game phoenix pitfall pong pooyan private_eye qbert
    riverraid road_runner robotank seaquest skiing solaris space_invaders star_gunner tennis
    time_pilot tutankham up_n_down venture video_pinball wizard_of_wor yars_revenge zaxxon
"""
_GAMES_OF_V5_ALONE = """
    atlantis2 backgammon basic_math blackjack casino crossbow darkchambers donkey_kong earthworld
    entombed et flag_capture frogger galaxian hangman haunted_house human_cannonball kaboom
    keystone_kapers king_kong klax koolaid laser_gates lost_luggage mario_bros miniature_golf mr_do
    othello pacman pitfall2 sir_lancelot space_war superman surround tetris tic_tac_toe_3d trondead
    turmoil video_checkers video_chess video_cube word_zapper
"""
_MOST_FRAMES = 108_000
_ENTRY_POINT = "gym.envs.atari:AtariEnv"

PATHS = {
    f"gym.envs.atari{module}": ("envs.atari.atari_env:AtariEnv ACTION_MEANING to_ram",)
    for module in ("", ".atari_env", ".environment")
}
REFUSED: dict[str, str] = {}


def ids(release: Release) -> Iterator[Id]:
    """Give each game's ids, for pictures and for memory."""
    from ...config.simulators import chosen_ale_py  # A child process needs none of the project.

    ale_py, is_built_in = chosen_ale_py(release), release.atari_is_built_in
    is_cut = ale_py.episodes_are_cut_by_frames and not is_built_in
    note = f"{release} had no -v5 games, so this one runs as on atari-py. Use --gym 0.21."

    def spec(id: str, limit: int, **kwargs: Any) -> Id:
        kwargs = {"game": game, "obs_type": obs_type, **kwargs}
        if is_cut:
            kwargs["max_num_frames_per_episode"] = _MOST_FRAMES
        # That game starts with some of its memory uninitialised.
        is_random = is_built_in and name == "ElevatorAction-ram"
        difference = note if is_built_in and id.endswith("v5") else ""
        return Id(id, _ENTRY_POINT, None if is_cut else limit, None, kwargs, is_random, difference)

    old_games, v5_skip = _GAMES.split(), 5 if ale_py.v5_has_all_actions else 4
    # atari-py's ids left these to the env's defaults, and ale-py's spelt them out.
    usual: dict[str, Any] = {"repeat_action_probability": 0.0, "full_action_space": False}
    random_skip = {} if is_built_in else {"frameskip": (2, 5)}
    plain = {} if is_built_in else usual
    sticky = {**plain, "repeat_action_probability": 0.25}
    v5 = {**sticky, "full_action_space": ale_py.v5_has_all_actions, "frameskip": v5_skip}
    for game in (*old_games, *_GAMES_OF_V5_ALONE.split()):
        for obs_type in ("image" if is_built_in else "rgb", "ram"):
            name = game.title().replace("_", "") + ("-ram" if obs_type == "ram" else "")
            yield spec(f"ALE/{name}-v5", _MOST_FRAMES // v5_skip, **v5)
            skip = 3 if game == "space_invaders" else 4  # At 4, its lasers blink out of sight.
            for version, more in (("v0", sticky), ("v4", plain)) if game in old_games else ():
                limit = 10_000 if version == "v0" else 100_000
                yield spec(f"{name}-{version}", limit, **more, **random_skip)
                yield spec(f"{name}Deterministic-{version}", 100_000, **more, frameskip=skip)
                yield spec(f"{name}NoFrameskip-{version}", skip * 100_000, **more, frameskip=1)
