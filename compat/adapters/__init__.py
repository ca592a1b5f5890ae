"""``upgrade`` and ``downgrade``, over one package for each kind of env.

Other rooms import this package and those three, and none of the modules within them.
"""

from __future__ import annotations

import importlib
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from ..config import chosen_gym, chosen_pettingzoo
from ..conventions.stack import EnvKind, kind_of_env, name_of
from ..errors import CompatTypeError
from .base import derived
from .downgrading import Downgrading
from .single import Episodes

if TYPE_CHECKING:
    import gymnasium
    from typing_extensions import Unpack

    from ..protocols import (
        AnyEnv,
        AnyMultiAgentEnv,
        AnyVectorEnv,
        Conventions,
        LegacyEnv,
        UpgradedEnv,
        UpgradedVectorEnv,
        UpgradeOptions,
    )

__all__ = ["Episodes", "derived", "downgrade", "episodes_of", "upgrade"]

_O = TypeVar("_O")
_A = TypeVar("_A")
# For each kind of env: its package, which loads at first use, and the classes there.
_KINDS = {
    "single": ("single", "Upgraded", "Downgraded", "Episodes"),
    "vector": ("vector", "UpgradedVector", "DowngradedVector", "VectorEpisodes"),
    "AEC": ("multiagent", "UpgradedAEC", "DowngradedAEC", "AECEpisodes"),
    "parallel": ("multiagent", "UpgradedParallel", "DowngradedParallel", "ParallelEpisodes"),
}


def _classes_for(kind: EnvKind) -> list[Any]:
    package, *names = _KINDS[kind]
    return [getattr(importlib.import_module(f".{package}", __name__), name) for name in names]


def episodes_of(env: Any, kind: EnvKind, frame_per: str = "turn") -> Episodes:
    """Give the object that follows or plays an env's episodes."""
    return _classes_for(kind)[2](env, frame_per)  # type: ignore[no-any-return]


@overload
def upgrade(  # type: ignore[overload-overlap]
    env: AnyVectorEnv, **options: Unpack[UpgradeOptions]
) -> UpgradedVectorEnv: ...
@overload
def upgrade(env: AnyMultiAgentEnv, **options: Unpack[UpgradeOptions]) -> Any: ...
@overload
def upgrade(env: AnyEnv, **options: Unpack[UpgradeOptions]) -> UpgradedEnv: ...
@overload
def upgrade(
    env: AnyEnv, *, agents: bool | int | Iterable[Hashable], **options: Unpack[UpgradeOptions]
) -> Any: ...
def upgrade(
    env: Any,
    *,
    render_mode: str | None = None,
    copy: bool = False,
    seed_globals: bool = False,
    agents: bool | int | Iterable[Hashable] = False,
) -> Any:
    """Give an old single, vector, AEC or parallel env today's API. Its kind stays the same.

    The env's conventions are read from the env itself, so gym need not be installed. The original
    is the result's ``legacy_env``, and its public attributes stay readable and writable.

    Args:
        env: Anything with ``step`` and ``reset``, wrapped or not. An env that is already
            upgraded comes back as it is, unless the other arguments ask for something new.
        render_mode: What ``render()`` gives. The default is the env's own ``render_mode``.
        copy: Copy each observation and info, for an env that reuses its buffers.
        seed_globals: Have ``reset(seed=)`` seed ``random`` and ``np.random`` too, for an env
            that samples from them.
        agents: Make a parallel env of a gym env that takes and gives a list or a dict, with an
            item for each agent. Give their names, their number, or True to read them off the env.

    Raises:
        CompatError: ``env`` is not an env, or cannot render in ``render_mode``.

    Examples:
        >>> class Corridor:
        ...     def reset(self):
        ...         return 0
        ...     def step(self, action):
        ...         return 1, 0.5, True, {}
        >>> env = compat.upgrade(Corridor())
        >>> env.reset(), env.step(0)
        ((0, {}), (1, 0.5, True, False, {}))
    """
    kind, options = kind_of_env(env, "upgrade"), (render_mode, copy, seed_globals)
    if agents is not False:
        if kind != "single":
            raise CompatTypeError(
                f"agents= is for gym envs, and {name_of(env)} is a {kind} env. Leave it out."
            )
        from .multiagent import UpgradedTeam

        return UpgradedTeam(env, *options, agents)
    return _classes_for(kind)[0]._of(env, *options)


@overload
def downgrade(env: AnyEnv, gym: Literal["0.26", "0.26.0", "0.26.1", "0.26.2"]) -> Any: ...
@overload
def downgrade(env: gymnasium.Env[_O, _A], gym: str | None = ...) -> LegacyEnv[_O, _A]: ...
@overload
def downgrade(
    env: AnyVectorEnv | AnyMultiAgentEnv, gym: str | None = ..., *, pettingzoo: str | None = ...
) -> Any: ...
@overload
def downgrade(env: AnyEnv, gym: str | None = ...) -> LegacyEnv[Any, Any]: ...
@overload
def downgrade(
    env: AnyEnv, gym: str | None = ..., *, pettingzoo: str | None = ..., modern: Conventions
) -> Any: ...
def downgrade(
    env: Any, gym: str | None = None, *, pettingzoo: str | None = None, modern: Iterable[str] = ()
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

    Examples:
        >>> env = compat.downgrade(gymnasium.make("FrozenLake-v1"), gym="0.21")
        >>> env.seed(7), env.reset()
        ([7], 0)
        >>> observation, reward, done, info = env.step(0)
    """
    kind = kind_of_env(env, "downgrade")
    release, games_release = None if gym is None else chosen_gym(gym), chosen_pettingzoo(pettingzoo)
    releases = (games_release, release) if kind in ("AEC", "parallel") else (release,)
    given = env._given if issubclass(type(env), Downgrading) else env
    return _classes_for(kind)[1](given, *releases, modern)
