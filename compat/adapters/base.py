"""What both adapters share: reaching the env's attributes, spaces, frames and pickling."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from ..conventions.render import EnvRenderer
from ..conventions.stack import MISSING, defines, layers_of, name_of
from ..errors import CompatAttributeError
from ..pickling import StablePickle
from .spaces import SPACE_NAMES, MirroredSpace

_T = TypeVar("_T")
# Private in name only: gym had no other way to change a time limit.
_TIME_LIMIT = ("_max_episode_steps", "_elapsed_steps")


def derived(compute: Callable[[Any], _T]) -> _T:
    """Make a property that is worked out at first use, and again in a copy."""

    def read(adapter: Adapter) -> Any:
        if compute.__name__ not in adapter._derived:
            adapter._derived[compute.__name__] = compute(adapter)
        return adapter._derived[compute.__name__]

    return cast(_T, property(read, doc=compute.__doc__))


class Adapter(StablePickle):
    """Stands for the env in ``_inner``."""

    observation_space: Any = MirroredSpace()
    action_space: Any = MirroredSpace()

    # An attribute that the class does not declare may be the env's, and is looked for there.
    # Those that step reads are slots, which Python finds fastest in a class with __getattr__.
    __slots__ = ("_careful", "_derived", "_inner", "_int_actions")
    _mirrors: Any = None
    _assigned_spaces: Any = None
    _frames: Any = None
    _copy = _seed_globals = False  # The options of ``upgrade``.
    _after_seeding = False  # Spaces are often seeded just after the env.

    def __init__(self, inner: Any) -> None:
        self._inner = inner
        self._derived: dict[str, Any] = {}
        self._careful = True  # While true, step takes the long way.
        self._int_actions = False
        self._mirrors, self._assigned_spaces, self._frames = {}, {}, []

    def _options_adding(self, render_mode: str | None, copy: bool, seed_globals: bool) -> Any:
        """Give this upgraded env's options with these added, or None if that adds nothing."""
        own = getattr(self, "render_mode", None), self._copy, self._seed_globals
        wanted = (
            own[0] if render_mode is None else render_mode,
            copy or own[1],
            seed_globals or own[2],
        )
        return None if wanted == own else wanted

    def _convert_space(self, space: Any) -> Any:
        raise NotImplementedError

    def _mirror_spaces(self) -> None:
        """Convert the spaces now, so that a bad one is reported where the adapter is made."""
        for name in SPACE_NAMES:
            getattr(self, name, None)

    @derived
    def _layers(self) -> list[Any]:
        return layers_of(self._inner)

    @derived
    def _env_renderer(self) -> EnvRenderer:
        return EnvRenderer(self._layers)

    def _keep_frame(self, frame: Any, *, first: bool) -> None:
        if first:
            self._frames = []
        self._frames.append(copy.deepcopy(frame))  # The env may draw into one buffer.

    def _take_frames(self) -> list[Any]:
        frames: list[Any] = self._frames
        self._frames = []
        return frames

    def _find(self, name: str) -> tuple[Any, Any]:
        """Give the layer that owns an attribute, and its value; or None and a marker."""
        if not name.startswith("_") or name in _TIME_LIMIT:
            for layer in self._layers:
                if defines(layer, name):
                    return layer, getattr(layer, name)
            # Last, whatever the innermost layer, or a wrapper, serves through __getattr__.
            for layer in reversed(self._layers):
                if (value := getattr(layer, name, MISSING)) is not MISSING:
                    return layer, value
        return None, MISSING

    def _reached(self, name: str, layer: Any) -> None:
        """Note that an attribute of ``layer`` is about to be used through the adapter."""

    if not TYPE_CHECKING:  # Hidden, so that type checkers still catch a misspelt attribute.

        def __getattr__(self, name):
            if defines(self, name):  # A property of ours raised, and its message is the useful one.
                return object.__getattribute__(self, name)
            if name.startswith("__") or not hasattr(self, "_inner"):
                raise AttributeError(name)
            layer, value = self._find(name)
            if layer is None:
                raise CompatAttributeError(
                    f"{name_of(self)} and its wrappers have no public attribute {name!r}."
                )
            self._reached(name, layer)
            return value

        def __setattr__(self, name, value):
            layer = None if hasattr(type(self), name) else self._find(name)[0]
            if layer is None:
                object.__setattr__(self, name, value)
            else:
                self._reached(name, layer)
                setattr(layer, name, value)

    def __dir__(self) -> list[str]:
        reachable = (name for layer in self._layers for name in dir(layer) if name[0] != "_")
        return sorted({*super().__dir__(), *reachable})

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_inner": self._inner, "_int_actions": self._int_actions}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in {**state, "_careful": True, "_derived": {}}.items():
            object.__setattr__(self, name, value)

    def close(self) -> None:
        """Close the env, and any window opened for it."""
        if "_env_renderer" in self._derived:
            self._env_renderer.close()
        if callable(close := getattr(self._inner, "close", None)):
            close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}{self._inner}>"

    def __str__(self) -> str:
        return repr(self)
