"""Look through a vector env's wrappers, to the way it resets and the games within it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import gymnasium

from ...conventions.infos import GYMNASIUM_RESETS_IN_SAME_STEP
from ...conventions.metadata import metadata_of
from ...conventions.stack import defines, is_env, stored

# The values of Gymnasium's AutoresetMode.
NEXT_STEP, SAME_STEP, DISABLED = "NextStep", "SameStep", "Disabled"


class Game(NamedTuple):
    """One env within a vector env. It has one row of each batch, or one for each of ``agents``."""

    env: Any  # None if it is out of reach, as in a worker.
    rows: range
    agents: Sequence[Any] | None = None


def vector_layers(env: Any) -> list[Any]:
    """List a vector env's wrappers and adapters from the outside in, and last what they hold."""
    layers = [env]
    while True:
        held = (stored(layers[-1], name) for name in ("env", "venv", "_inner"))
        inner = next((one for one in held if is_env(one) and hasattr(one, "num_envs")), None)
        if inner is None or any(inner is layer for layer in layers):
            return layers
        layers.append(inner)


def down_to_adapter(layers: Sequence[Any]) -> list[Any]:
    """Give the layers whose conventions a caller meets: an adapter hides those beneath it."""
    last = next((n for n, one in enumerate(layers) if stored(one, "_inner") is not None), None)
    return list(layers if last is None else layers[: last + 1])


def games_in(env: Any) -> list[Game]:
    """List the envs that a vector env steps."""
    base = vector_layers(env)[-1]
    count = base.num_envs
    if is_env(parallel := stored(base, "par_env")):
        return [Game(parallel, range(count), list(parallel.possible_agents))]
    members = stored(base, "envs") or stored(base, "vec_envs") or [stored(base, "gym_env")]
    games: list[Game] = []
    if isinstance(members, (list, tuple)) and all(map(is_env, members)):
        for member in members:
            start = games[-1].rows.stop if games else 0
            is_vector = defines(member, "num_envs") and defines(member, "step_wait")
            for game in games_in(member) if is_vector else [Game(member, range(1))]:
                rows = range(start + game.rows.start, start + game.rows.stop)
                games.append(game._replace(rows=rows))
    if games and games[-1].rows.stop == count:
        return games
    return [Game(None, range(row, row + 1)) for row in range(count)]


def shows_batched_spaces(env: Any) -> bool:
    """Say whether ``observation_space`` is a batch's, as in gym, and not one env's."""
    single = getattr(env, "single_observation_space", None)
    return single is not None and single is not env.observation_space


def autoreset_of(layers: Sequence[Any]) -> str:
    """Say when a vector env resets the envs whose episodes have ended."""
    base = down_to_adapter(layers)[-1]
    # The attribute comes first: Gymnasium has written the key into metadata that envs share.
    mode = stored(base, "autoreset_mode")
    if mode is None and _is_gymnasiums(base) and not GYMNASIUM_RESETS_IN_SAME_STEP:
        mode = metadata_of(base).get("autoreset_mode", NEXT_STEP)
    return SAME_STEP if mode is None else str(getattr(mode, "value", mode))


def is_of_installed_gymnasium(layers: Sequence[Any]) -> bool:
    """Say whether a vector env follows the installed Gymnasium, and says how it resets."""
    outer = down_to_adapter(layers)
    says = hasattr(gymnasium.vector, "AutoresetMode") == ("autoreset_mode" in metadata_of(outer[0]))
    return (says or GYMNASIUM_RESETS_IN_SAME_STEP) and all(map(_is_gymnasiums, outer))


def _is_gymnasiums(layer: Any) -> bool:
    return isinstance(layer, gymnasium.vector.VectorEnv) and shows_batched_spaces(layer)


def can_be_intercepted(games: Sequence[Game]) -> bool:
    """Say whether every game is in this process, and takes attributes."""
    return all(game.env is not None and hasattr(game.env, "__dict__") for game in games)
