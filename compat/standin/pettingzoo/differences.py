"""How today's games and SuperSuit's wrappers are known to differ from the old ones."""

from __future__ import annotations

from ...config import chosen_pettingzoo

OF_WRAPPERS = {
    "concat_vec_envs": "gives its envs other seeds",
    "resize": "scales pictures by another method, so their pixels differ",
    "sticky_actions": "repeats actions at other steps",
}
_OF_GAMES = {
    "chess": "lets the other side move first, and has more ways to end in a draw",
    "connect_four": "passes the turn after the last move, so the loser is told first",
    "cooperative_pong": "bounces the ball otherwise, and ends at other times",
    "knights_archers_zombies": "was rewritten, and has another observation",
    "leduc_holdem": "has no num_players, and gives other results for the same seed",
}
_MPE = "mirrors continuous actions, and a push moves a particle one step later"
# These gave the same episodes as the old release did, the second group only with today's seeding.
_SAME = ("rps_v2", "texas_holdem_v4", "tictactoe_v3")
_SAME_BUT_FOR_SEEDS = ("multiwalker_v9", "pistonball_v6", "pursuit_v4", "simple_crypto_v2")


def difference_of(name: str, todays: str) -> str:
    """Say how the module ``todays`` differs from the old ``name``, or give "" if it does not."""
    release, module = chosen_pettingzoo(), name.rpartition(".")[2]
    game = module.rpartition("_v")[0]
    if module in _SAME or (name == todays and not release.bare_reset):
        return ""
    if module in _SAME_BUT_FOR_SEEDS:
        how = "" if release.reset_takes_seed else "gives other episodes for the same seed"
    elif module == "texas_holdem_no_limit_v6":
        how = "runs on a later RLCard, with other rules" if release.spaces_come_from_gym else ""
    elif name.startswith("pettingzoo.mpe") and not release.mpe_v3:
        how = _MPE
    else:
        how = _OF_GAMES.get(game, "has not been compared with the old one" if game else "")
    return how and f"`{name}` gives today's `{todays}`, which {how}."
