"""``upgrade`` and ``downgrade``: the seam between code of different eras."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..config import chosen_gym, chosen_pettingzoo
from ..errors import CompatTypeError
from .downgraded import Downgraded
from .kinds import kind_of_env
from .layers import layers_of, name_of
from .upgraded import Upgraded

__all__ = ["downgrade", "upgrade"]


def upgrade(
    env: Any,
    *,
    render_mode: str | None = None,
    copy: bool = False,
    seed_globals: bool = False,
    agents: bool | int | Iterable[Any] = False,
) -> Any:
    """Give an env of any era today's API: single, vector, AEC or parallel, as it was.

    The env's conventions are read from the env itself, so gym need not be installed. The original
    is the result's ``legacy_env``, and its public attributes stay readable and writable.

    Args:
        env: Anything with ``step`` and ``reset``, wrapped or not. An env that is already
            upgraded comes back as it is, unless the other arguments ask for something new.
        render_mode: What ``render()`` gives. The default is the env's own ``render_mode``.
        copy: Copy each observation and info, for an env that reuses its buffers.
        seed_globals: Have ``reset(seed=)`` seed ``random`` and ``np.random`` too, for an env
            that draws from them.
        agents: Make a parallel env of a gym env that takes and gives a list or a dict, with an
            item for each agent. Give their names, their number, or True to read them off the env.

    Raises:
        CompatError: ``env`` is not an env, or cannot draw in ``render_mode``.
    """
    kind = kind_of_env(env, "upgrade")
    if agents is not False and kind != "single":
        raise CompatTypeError(
            f"agents= is for gym envs, and {name_of(env)} is a {kind} env. Leave it out."
        )
    if kind == "vector":
        from .vectors import upgrade_vector

        return upgrade_vector(env, render_mode, copy, seed_globals)
    if kind != "single" or agents is not False:
        from .agents import upgrade_agents  # It imports PettingZoo, if that is installed.

        return upgrade_agents(env, kind, render_mode, copy, seed_globals, agents)
    adapter = _adapter_within(env)
    if adapter is not None:
        if adapter._serves(render_mode, copy, seed_globals):
            return env
        if adapter is env:
            return adapter._with(render_mode, copy, seed_globals)
    return Upgraded(env, render_mode, copy, seed_globals)


def downgrade(
    env: Any,
    gym: str | None = None,
    *,
    pettingzoo: str | None = None,
    modern: Iterable[str] = (),
) -> Any:
    """Give one of today's envs the API that callers of a gym or PettingZoo release expect.

    This restores conventions, not numbers: a seed gives the episode that Gymnasium gives for it.

    Args:
        env: A single, vector, AEC or parallel env, wrapped or not.
        gym: The release that the caller was written for. The default is the active release,
            or else "0.21".
        pettingzoo: The same for an AEC or parallel env, whose spaces alone follow ``gym``. The
            default is the active release, or else "1.18".
        modern: The conventions that the caller has already moved, out of "step", "reset",
            "seed", "render" and "metadata".

    Raises:
        CompatError: ``env`` is not an env, or a release or convention is unknown.
    """
    kind = kind_of_env(env, "downgrade")
    release, zoo = None if gym is None else chosen_gym(gym), chosen_pettingzoo(pettingzoo)
    if kind == "vector":
        from .vectors import downgrade_vector

        return downgrade_vector(env, release, modern)
    if kind != "single":
        from .agents import downgrade_agents

        return downgrade_agents(env, kind, zoo, release, modern)
    if isinstance(env, Downgraded):
        env = env._given
    return Downgraded(env, release, modern)


def _adapter_within(env: Any) -> Upgraded | None:
    """Find an upgraded env under nothing but Gymnasium's own wrappers."""
    for layer in layers_of(env):
        if isinstance(layer, Upgraded):
            return layer
        module = type(layer).__module__
        if not module.startswith("gymnasium."):
            break
    return None
