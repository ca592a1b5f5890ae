"""``make``: a legacy id as a Gymnasium env."""

from __future__ import annotations

import importlib
import importlib.util
import inspect
from functools import cache
from typing import Any

from ..adapters import upgrade
from ..config import chosen_gym, gym_of_wheel, installed_gym
from ..config.choice import choose_gym
from ..errors import CompatTypeError, CompatValueError
from ..registry import EnvRegistry
from ..registry.ids import load
from ..registry.missing import last_release_with
from ..releases import Release
from .activation import install
from .stub import is_stand_in

_SPEAKS_FOR_MODERN_CALLERS = True  # Read by deprecations.emit.
_built_in = cache(EnvRegistry.of)


def make(
    id: str,
    *,
    gym: str | None = None,
    render_mode: str | None = None,
    copy: bool = False,
    seed_globals: bool = False,
    **kwargs: Any,
) -> Any:
    """Make an env that was registered with gym, and upgrade it.

    It also serves as an entry point: ``gymnasium.register("Old-v0", "compat:make", kwargs={"id":
    "old_package:Old-v0"})``.

    Args:
        id: One of gym's own ids, or ``"module:id"`` to import the module that registers it. For
            the latter the stand-in is installed, unless real gym is there.
        gym: The release to behave as, chosen as by :func:`install`. With none named, an id of
            gym's own that the chosen release lacks comes from the last release that had it.
        render_mode: As for :func:`upgrade`.
        copy: As for :func:`upgrade`.
        seed_globals: As for :func:`upgrade`.
        **kwargs: Passed on to ``gym.make``.
    """
    if not isinstance(id, str):
        raise CompatTypeError(f"make was given {id!r}. Give an id, or pass an env to upgrade.")
    source = _source_of(id, gym)
    if render_mode is not None and _is_made_with_a_mode(source.spec(id)):
        kwargs["render_mode"] = render_mode.removesuffix("_list")
    env = source.make(id, **kwargs)
    return upgrade(env, render_mode=render_mode, copy=copy, seed_globals=seed_globals)


def _source_of(id: str, gym: str | None) -> Any:
    """Give a registry of gym's own envs if one will do, or else whatever ``import gym`` gives."""
    active = installed_gym()
    is_settled = gym or active or gym_of_wheel()
    release: Release = chosen_gym(gym) if is_settled else choose_gym(None, "gym=").release
    if release != active and id in _built_in(release):
        return _built_in(release)
    is_elsewhere = gym is None and id not in _built_in(release)
    if is_elsewhere and (other := last_release_with(id)) is not None:
        return _built_in(other)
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
        install(gym)
    return importlib.import_module("gym")


class _WithoutPrefix:
    """Real gym, which before 0.12.1 did not know ``module:id``."""

    def __init__(self, gym: Any) -> None:
        self._gym = gym

    def spec(self, id: str) -> Any:
        return self._gym.spec(id.rpartition(":")[2])

    def make(self, id: str, **kwargs: Any) -> Any:
        return self._gym.make(id.rpartition(":")[2], **kwargs)


def _has_real_gym() -> bool:
    spec = importlib.util.find_spec("gym")
    folders = (spec and spec.origin and spec.submodule_search_locations) or ()
    return any(not is_stand_in(folder) for folder in folders)


def _is_made_with_a_mode(spec: Any) -> bool:
    """Say whether the env is told its render mode when it is made, as from gym 0.25."""
    creator = getattr(spec, "entry_point", None)
    creator = load(creator) if isinstance(creator, str) else creator
    # A class's own signature is that of its __new__, which for gym's envs takes anything.
    made_by: Any = creator.__init__ if isinstance(creator, type) else creator  # type: ignore[misc]
    if creator is None or "render_mode" not in inspect.signature(made_by).parameters:
        return False
    release = getattr(spec, "_gym_release", None)
    return release is None or release.envs_have_render_mode
