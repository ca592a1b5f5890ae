"""``upgrade`` and ``downgrade``: the seam between code of different eras."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..config import chosen_gym
from ..releases import parse_version
from .downgraded import Downgraded
from .kinds import check_single_env
from .layers import layers_of
from .upgraded import Upgraded

__all__ = ["downgrade", "upgrade"]


def upgrade(
    env: Any, *, render_mode: str | None = None, copy: bool = False, seed_globals: bool = False
) -> Any:
    """Give an env of any era today's API, as a ``gymnasium.Env``.

    The env's conventions are read from the env itself, so gym need not be installed. The original
    is the result's ``legacy_env``, and its public attributes stay readable and writable.

    Args:
        env: Anything with ``step`` and ``reset``, wrapped or not. An env that is already
            upgraded comes back as it is, unless the other arguments ask for something new.
        render_mode: What ``render()`` gives. The default is the env's own ``render_mode``.
        copy: Copy each observation and info, for an env that reuses its buffers.
        seed_globals: Have ``reset(seed=)`` seed ``random`` and ``np.random`` too, for an env
            that draws from them.

    Raises:
        CompatError: ``env`` is not an env, or cannot draw in ``render_mode``.
    """
    check_single_env(env, "upgrade")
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
    """Give a Gymnasium env the API that callers of a gym release expect.

    This restores conventions, not numbers: a seed gives the episode that Gymnasium gives for it.

    Args:
        env: A Gymnasium env, wrapped or not.
        gym: The release that the caller was written for. The default is the active release,
            or else "0.21".
        pettingzoo: The same for PettingZoo. It has no bearing on a single-agent env.
        modern: The conventions that the caller has already moved, out of "step", "reset",
            "seed", "render" and "metadata".

    Raises:
        CompatError: ``env`` is not an env, or a release or convention is unknown.
    """
    check_single_env(env, "downgrade")
    if pettingzoo is not None:
        parse_version(pettingzoo, "PettingZoo")
    if isinstance(env, Downgraded):
        env = env._given
    return Downgraded(env, None if gym is None else chosen_gym(gym), modern)


def _adapter_within(env: Any) -> Upgraded | None:
    """Find an upgraded env under nothing but Gymnasium's own wrappers."""
    for layer in layers_of(env):
        if isinstance(layer, Upgraded):
            return layer
        module = type(layer).__module__
        if not module.startswith("gymnasium."):
            break
    return None
