"""Class attributes that are worked out for each release: constructors and metadata."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ..config import chosen_gym
from ..core import name_as
from ..errors import CompatTypeError
from ..releases import Release

_Init = TypeVar("_Init", bound=Callable[..., None])
_MODE = inspect.Parameter("render_mode", inspect.Parameter.POSITIONAL_OR_KEYWORD, default=None)


class Built:
    """An attribute that ``build`` makes once for each release."""

    def __init__(self, build: Callable[[Release], Any]) -> None:
        self._build = build
        self._values: dict[str, Any] = {}

    def __get__(self, env: Any, owner: type | None = None) -> Any:
        release = chosen_gym() if env is None else env._gym_release
        try:
            value = self._values[release.version]
        except KeyError:
            value = self._values[release.version] = self._build(release)
        return value.__get__(env, owner) if callable(value) else value


def resets(bare: Any, with_optional_info: Any, with_info: Any) -> Any:
    """Choose among a reset's three forms. ``PerRelease`` would choose anew at every episode."""
    name_as("reset", bare, with_optional_info, with_info)
    return Built(
        lambda r: (
            with_info if not r.bare_reset else with_optional_info if r.reset_takes_seed else bare
        )
    )


def constructor(**trait_of: str) -> Callable[[_Init], _Init]:
    """Give an ``__init__`` the parameters of each release.

    A parameter named here exists only where its trait holds. From gym 0.25 ``render_mode`` comes
    before all others.
    """

    def decorate(init: Any) -> Any:
        return Built(functools.partial(_constructor_in, init, trait_of))

    return decorate


def _constructor_in(init: Any, trait_of: dict[str, str], release: Release) -> Any:
    own, *parameters = inspect.signature(init).parameters.values()
    kept = [p for p in parameters if p.name not in trait_of or getattr(release, trait_of[p.name])]
    if release.envs_have_render_mode:
        kept.insert(0, _MODE)
    signature = inspect.Signature([own, *kept])

    def construct(self: Any, *args: Any, **kwargs: Any) -> None:
        try:
            given = signature.bind(self, *args, **kwargs).arguments
        except TypeError as error:
            raise CompatTypeError(
                f"{init.__qualname__}() {error}. In gym {release.version} its parameters are "
                f"{[p.name for p in kept]}: use those, or choose the release that had yours."
            ) from None
        if release.envs_have_render_mode:
            self._adopt_render_mode(given.pop("render_mode", None))
        init(**given)

    wrapper: Any = functools.update_wrapper(construct, init)
    del wrapper.__wrapped__
    wrapper.__signature__ = signature
    return wrapper


def metadata_in(
    release: Release, modes: Sequence[str], fps: int, *, dotted_fps: bool = False
) -> dict[str, Any]:
    """Spell an env's metadata as ``release`` did. Under the dotted keys only some gave a rate."""
    if release.dotted_metadata_keys:
        rate = {"video.frames_per_second": fps} if dotted_fps else {}
        return {"render.modes": list(modes), **rate}
    return {"render_modes": list(modes), "render_fps": fps}


def picture_modes(release: Release) -> list[str]:
    """List the modes that give arrays."""
    return ["rgb_array", "single_rgb_array"] if release.render_mode_gives_lists else ["rgb_array"]
