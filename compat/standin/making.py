"""``make``: a legacy id as a Gymnasium env."""

from __future__ import annotations

import importlib
import importlib.util
import inspect
from collections.abc import Collection
from contextlib import nullcontext, suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from ..adapters import upgrade
from ..config import chosen_gym, gym_of_wheel, installed_gym, using_gym
from ..config.choice import choose
from ..config.project import Project
from ..conventions.stack import is_library_class, layers_of
from ..deprecations import calls_for_modern_code
from ..errors import CompatTypeError, CompatValueError
from ..registry import EnvRegistry, EnvSpec
from ..registry.ids import load
from ..registry.making import wrapped_env
from ..registry.missing import releases_with
from ..releases import Release
from ..wrappers.time_limit import TimeLimit
from .activation import install
from .stub import is_stand_in

if TYPE_CHECKING:
    from ..protocols import UpgradedEnv

_built_in = cache(EnvRegistry.of)


@calls_for_modern_code
def make(
    id: str,
    *,
    gym: str | None = None,
    render_mode: str | None = None,
    copy: bool = False,
    seed_globals: bool = False,
    max_episode_steps: int | None = None,
    **kwargs: Any,
) -> UpgradedEnv:
    """Make an env that was registered with gym, and upgrade it.

    It also serves as an entry point: ``gymnasium.register("Old-v0", "compat:make", kwargs={"id":
    "old_package:Old-v0"})``.

    Args:
        id: One of gym's own ids, or ``"module:id"`` to import the module that registers it. For
            the latter the stand-in is installed, unless real gym is there.
        gym: The release to behave as, chosen as by ``install``. With none named, an id of
            gym's own that the chosen release lacks comes from the last release that had it.
        render_mode: As for ``upgrade``.
        copy: As for ``upgrade``.
        seed_globals: As for ``upgrade``.
        max_episode_steps: A time limit in place of the id's own, under any release; -1 for none.
        **kwargs: Passed on to ``gym.make``.

    Examples:
        >>> env = compat.make("Taxi-v2", gym="0.10", max_episode_steps=1)
        >>> observation, info = env.reset(seed=0)
        >>> env.step(0)[1:4]
        (-1, False, True)
    """
    if not isinstance(id, str):
        raise CompatTypeError(f"make was given {id!r}. Give an id, or pass an env to upgrade.")
    source = _source_of(id, gym)
    if render_mode is not None and _is_made_with_a_mode(source.spec(id)):
        kwargs["render_mode"] = render_mode.removesuffix("_list")
    if max_episode_steps is None:
        env = source.make(id, **kwargs)
    else:
        env = _make_with_limit(source, id, max_episode_steps, kwargs)
    return upgrade(env, render_mode=render_mode, copy=copy, seed_globals=seed_globals)  # type: ignore[no-any-return]


def _make_with_limit(source: Any, id: str, limit: int, kwargs: dict[str, Any]) -> Any:
    if not hasattr(limit, "__index__") or (limit < 1 and limit != -1):
        raise CompatValueError(
            f"max_episode_steps is {limit!r}. Give 1 or more, or -1 for no limit."
        )
    if "max_episode_steps" in _parameters_of(source.spec(id)):  # The env's own argument.
        return source.make(id, max_episode_steps=limit, **kwargs)
    env = source.make(id, **kwargs)
    if limit == -1:
        return _without_limit(env)
    for layer in layers_of(env):
        if is_library_class(type(layer), "TimeLimit"):
            layer._max_episode_steps = limit
            return env
    with using_gym(getattr(env, "_gym_release", None) or chosen_gym(source.version)):
        return TimeLimit(env, max_episode_steps=limit)


def _without_limit(env: Any) -> Any:
    layers = layers_of(env)
    for outer, layer in zip([None, *layers], layers):
        if is_library_class(type(layer), "TimeLimit"):
            if outer is None:
                return layer.env
            outer.env = layer.env
            break
    return env


@calls_for_modern_code
def make_for_gymnasium(spec: EnvSpec, render_mode: str | None = None, **kwargs: Any) -> UpgradedEnv:
    """Make a spec's env for ``gymnasium.make``, which adds the time limit itself."""
    if render_mode is not None and _is_made_with_a_mode(spec):
        kwargs["render_mode"] = render_mode.removesuffix("_list")
    env: Any = upgrade(_without_limit(wrapped_env(spec, kwargs)))
    # Trainers ask every env for pictures, which they may never draw.
    with suppress(CompatValueError) if render_mode == "rgb_array" else nullcontext():
        env.render_mode = render_mode or env.render_mode
    return env  # type: ignore[no-any-return]


def _source_of(id: str, gym: str | None) -> Any:
    """Give a registry of gym's own envs if one will do, or else whatever ``import gym`` gives."""
    active = installed_gym()
    is_settled = gym or active or gym_of_wheel()
    release: Release = chosen_gym(gym) if is_settled else choose(Project(), spelling="{}=").gym
    if release != active and id in _built_in(release):
        return _built_in(release)
    is_elsewhere = gym is None and id not in _built_in(release)
    if is_elsewhere and (having := releases_with(id)):
        return _built_in(having[-1])
    if active is None and _has_real_gym():
        real = importlib.import_module("gym")
        if gym is not None and chosen_gym(real.__version__) != release:
            raise CompatValueError(
                f"{id} would be made by the gym that is installed, {real.__version__}, and not by "
                f"{release}. Call compat.install({gym!r}) first, or leave out gym=."
            )
        if ":" in id:
            importlib.import_module(id.partition(":")[0])
        return _WithoutPrefix(real)
    if gym is not None or importlib.util.find_spec("gym") is None:
        install(release.version)
    return importlib.import_module("gym")


class _WithoutPrefix:
    """Real gym, which before 0.12.1 did not know ``module:id``."""

    def __init__(self, gym: Any) -> None:
        self._gym, self.version = gym, gym.__version__

    def spec(self, id: str) -> Any:
        return self._gym.spec(id.rpartition(":")[2])

    def make(self, id: str, **kwargs: Any) -> Any:
        return self._gym.make(id.rpartition(":")[2], **kwargs)


def _has_real_gym() -> bool:
    spec = importlib.util.find_spec("gym")
    folders = (spec and spec.origin and spec.submodule_search_locations) or ()
    return any(not is_stand_in(folder) for folder in folders)


def _parameters_of(spec: Any) -> Collection[str]:
    creator = getattr(spec, "entry_point", None)
    creator = load(creator) if isinstance(creator, str) else creator
    # A class's own signature is that of its __new__, which for gym's envs takes anything.
    made_by: Any = creator.__init__ if isinstance(creator, type) else creator  # type: ignore[misc]
    return () if creator is None else inspect.signature(made_by).parameters


def _is_made_with_a_mode(spec: Any) -> bool:
    """Say whether the env is told its render mode when it is made, as from gym 0.25."""
    release = getattr(spec, "_gym_release", None)
    return "render_mode" in _parameters_of(spec) and (not release or release.envs_have_render_mode)
