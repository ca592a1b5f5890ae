"""The render convention: a mode at each call, against one mode fixed when the env is made."""

from __future__ import annotations

import gc
import inspect
import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import gymnasium

from ..display import Window
from ..display.window import keep_sigterm
from ..errors import CompatTypeError, CompatValueError
from .metadata import metadata_of, with_new_keys
from .signatures import Method, methods_named
from .stack import defines, intercepting, is_library_class, is_ours, layers_of, name_of, stored

_USUAL_MODES = ("human", "rgb_array", "ansi", "depth_array")
_HAND_ON = ("Wrapper", "BaseWrapper", "OldWrapper", "RecordingWrapper", "BaseParallelWrapper")
_P = inspect.Parameter


class NoFrameError(CompatValueError):
    """An env gave no frame in a mode that it was not made with."""


class EnvRenderer:
    """Draws one frame in any mode that an env has, whichever convention the env follows."""

    def __init__(self, layers: Sequence[Any]) -> None:
        self._layers = layers = _past_modern_adapter(layers)
        self._env, self._base = layers[0], layers[-1]
        # The libraries' plain wrappers are passed over: gym's hand a mode to envs that take none.
        self.methods = [
            method
            for method in methods_named(layers, "render")
            if method.layer is self._base
            or method.definition
            or not is_library_class(method.owner, *_HAND_ON)
        ]
        # The innermost real method decides. Wrappers that differ from it are made to fit.
        real = [method for method in self.methods if not method.is_inherited_default]
        self._mode_parameter = (
            _mode_parameter_of((real or self.methods)[-1]) if self.methods else None
        )
        self.can_render, self._tried_modes = bool(real), {"human", "rgb_array", "ansi"}
        # What the constructor built, render() would not build again.
        own = self.own_mode if self._mode_parameter is None else None
        self._built_early = set(_held_in_mode(self._base, own, set())) if own else set()
        self._base_is_upgraded = defines(self._base, "legacy_env")
        self._window = Window(name_of(self._env))
        self._renderers: dict[tuple[str, str | None], Any] = {}

    @property
    def takes_mode(self) -> bool:
        """Whether ``render`` is told its mode at each call."""
        return self._mode_parameter is not None

    @property
    def own_mode(self) -> str | None:
        """The mode that the env was made with, if it follows one."""
        mode = getattr(self._env, "render_mode", None)
        if not isinstance(mode, str):
            return None
        # An env that takes its mode at each call may have an unrelated attribute of this name.
        return mode if not self.takes_mode or self._is_made_with(mode) else None

    @property
    def draws_by_itself(self) -> bool:
        """Whether the env follows its own mode during ``step``, as from gym 0.25."""
        return not self.takes_mode or self._has_renderer

    @property
    def _has_renderer(self) -> bool:
        return hasattr(stored(self._base, "renderer"), "get_renders")

    @property
    def gives_lists(self) -> bool:
        """Whether the env's own mode gives every frame since the last call, as in gym 0.25."""
        mode = self.own_mode or "human"
        return self._has_renderer and mode != "human" and not mode.startswith("single_")

    @property
    def metadata(self) -> Mapping[str, Any]:
        """The env's metadata, from beneath any wrappers that declare no render mode."""
        every = [metadata_of(layer) for layer in self._layers]
        return next((one for one in every if with_new_keys(one)["render_modes"]), every[0])

    def modes(self) -> list[str]:
        """List the modes that the env declares."""
        modes: list[str] = with_new_keys(self.metadata)["render_modes"]
        return modes

    def check(self, mode: Any) -> None:
        """Refuse a mode that the env cannot render."""
        name, declared = name_of(self._env), self.modes()
        if not isinstance(mode, str):
            raise CompatTypeError(
                f"{name} was given the {type(mode).__name__} {mode!r} as a render mode. "
                'Give a string, such as "rgb_array".'
            )
        if not self.can_render:
            raise CompatValueError(
                f"{name} cannot render in the mode {mode!r}: it has no render(). "
                "Give it one, or do without rendering."
            )
        known = declared or _USUAL_MODES
        if mode in known or mode == self.own_mode or (mode == "human" and "rgb_array" in declared):
            return
        if not (self.takes_mode and any(method.definition for method in self.methods)):
            raise self._undeclared(mode)
        # Old envs often render in more modes than they declare. The usual ones show at first use.
        if mode not in self._tried_modes and self._outcome(mode) == self._outcome("no such mode"):
            raise self._undeclared(mode)
        self._tried_modes.add(mode)

    def _outcome(self, mode: str) -> object:
        try:
            frame = self._call(mode, {})
        except Exception as error:  # It may only need a reset. If not, a frame raises this again.
            return type(error)
        return type(frame), getattr(frame, "shape", None)

    def render_as_made(self) -> Any:
        """Render an env that takes no mode, whatever its own is."""
        return self._call(self.own_mode or "human", {})

    def _undeclared(self, mode: str) -> CompatValueError:
        return NoFrameError(
            f"{name_of(self._env)} has no render mode {mode!r}; it declares {self.modes()}. "
            "Choose one of those or, if it can render this one, add it to the env's "
            'metadata["render_modes"].'
        )

    def check_can_switch_to(self, mode: str) -> None:
        """Refuse an env that is fixed in another mode, as far as that shows without drawing."""
        if not self.takes_mode and (self.own_mode or "").removesuffix("_list") != mode:
            with self._mode_set_to(mode):
                pass

    def draw(self, mode: str, **keywords: Any) -> Any:
        """Draw the env as it is now."""
        if mode == "human" and self._needs_window():
            fps = with_new_keys(self.metadata).get("render_fps")
            return self._window.show(self.draw("rgb_array", **keywords), fps)
        own_mode = self.own_mode
        if (
            own_mode is not None
            and own_mode.removeprefix("single_") == mode
            and not self.gives_lists
        ):
            return self._call(own_mode, keywords)
        if self.takes_mode and own_mode is None:
            frame = self._call(mode, keywords)
            if frame is None and mode != "human" and mode not in (self.modes() or [mode]):
                raise self._undeclared(mode)
            return frame
        # With no mode of its own, an env that takes one at each call falls back on the argument.
        with self._mode_set_to(None if self.takes_mode else mode):
            frame = self._call(mode, keywords)
        if frame is None and mode != "human" and not self.takes_mode:
            raise NoFrameError(
                f"{name_of(self._env)} gave no frame in the mode {mode!r}. Reset it first or, if "
                f"it cannot change mode once made, make it with render_mode={mode!r}."
            )
        return frame

    def close(self) -> None:
        """Shut the window that "human" frames were shown in."""
        self._window.close()

    def _call(self, mode: str, keywords: dict[str, Any]) -> Any:
        keep_sigterm()
        methods = self.methods
        if not self.takes_mode:
            # A wrapper with a mode of its own, such as RenderCollection, would not draw this one.
            follows = (
                n
                for n, one in enumerate(methods)
                if getattr(one.layer, "render_mode", None) in (mode, None)
            )
            methods = methods[next(follows, 0) :]
        parameters = list(map(_mode_parameter_of, methods))
        with ExitStack() as stack:
            if len({parameter is None for parameter in parameters}) > 1:
                for method, parameter in zip(methods[1:], parameters[1:]):
                    fit = partial(_call_render, parameter, mode)
                    stack.enter_context(intercepting(method.layer, "render", fit))
            return _call_render(parameters[0], mode, methods[0].layer.render, **keywords)

    def _is_made_with(self, mode: str) -> bool:
        """Say whether an env that takes a mode at each call also has its own, as in gym 0.25."""
        is_mode = mode.removeprefix("single_").removesuffix("_list") in (
            *self.modes(),
            *_USUAL_MODES,
        )
        constructors = methods_named([self._base], "__init__")
        constructors += constructors[0].overridden()
        return self._has_renderer or (
            is_mode and any("render_mode" in one.parameters for one in constructors)
        )

    def _follows_attribute(self) -> bool:
        return defines(self._base, "render_mode")

    def _needs_window(self) -> bool:
        modes = self.modes()
        if "rgb_array" not in modes or self.own_mode == "human":
            return False
        if "human" not in modes:
            return True
        # pygame envs pick a window or a hidden surface at their first frame, and keep it.
        return not self.takes_mode and self._follows_attribute() and not self._base_is_upgraded

    @contextmanager
    def _mode_set_to(self, mode: str | None) -> Iterator[None]:
        base = self._base
        if not self._follows_attribute():
            yield
            return
        before = getattr(base, "render_mode", None)
        try:
            base.render_mode = mode
        except AttributeError as error:
            raise CompatValueError(
                f"{name_of(base)} cannot change its render mode from {before!r} once made. "
                f"Make it with render_mode={mode!r}."
            ) from error
        try:
            with self._renderers_set_aside(before, mode):
                yield
        finally:
            base.render_mode = before

    @contextmanager
    def _renderers_set_aside(self, own: Any, mode: str | None) -> Iterator[None]:
        """Keep a renderer for each mode, where an env builds one at need and fixes its ``mode``."""
        base = self._base
        if own is None or mode is None or own == mode or not hasattr(base, "__dict__"):
            yield
            return
        aside = _held_in_mode(base, own, self._built_early)
        kept = {name: one for (name, of), one in self._renderers.items() if of == mode}
        vars(base).update(dict.fromkeys(aside), **kept)
        try:
            yield
        finally:
            built = _held_in_mode(base, mode, self._built_early)
            self._renderers.update({(name, mode): one for name, one in built.items()})
            vars(base).update(dict.fromkeys(built), **aside)


def as_modern_frame(frame: Any) -> Any:
    """Give text as a string; the oldest envs returned the buffer that they wrote it to."""
    return frame.getvalue() if isinstance(frame, io.StringIO) else frame


def _held_in_mode(env: Any, mode: str, left_out: set[str]) -> dict[str, Any]:
    """Give the renderers that an env holds, and has fixed in a mode."""
    # Reading __dict__ slows an env's every step, so first see whether it could hold one.
    if not any(isinstance(one, dict) or _has_mode(one, mode) for one in gc.get_referents(env)):
        return {}
    return {
        name: held
        for name, held in getattr(env, "__dict__", {}).items()
        if _has_mode(held, mode) and name not in left_out
    }


def _has_mode(renderer: Any, mode: str) -> bool:
    return isinstance(fixed := stored(renderer, "mode"), str) and fixed == mode


def _past_modern_adapter(layers: Sequence[Any]) -> Sequence[Any]:
    """Go through a downgraded env whose ``render`` is modern: it has a ``mode`` only to refuse."""
    *wrappers, base = layers
    is_downgraded = is_ours(base) and stored(base, "_given") is not None
    if not is_downgraded or "render" in base._old:
        return layers
    return [*wrappers, *_past_modern_adapter(layers_of(base._inner))]


def _mode_parameter_of(method: Method) -> inspect.Parameter | None:
    for one in (method, *method.overridden()):
        if "mode" in one.parameters:
            return one.parameters["mode"]
        first = next(iter(one.parameters.values()), None)
        if first is not None and first.kind in (_P.POSITIONAL_ONLY, _P.POSITIONAL_OR_KEYWORD):
            is_mode = "mode" in first.name or first.default in (first.empty, *_USUAL_MODES)
            return first if is_mode else None
        if not one.passes_keywords:
            return None
    # It has only **kwargs. An env of today's has its mode as an attribute.
    is_modern = (
        isinstance(method.layer, gymnasium.Env) or stored(method.layer, "render_mode", 0) != 0
    )
    return None if is_modern else _P("mode", _P.KEYWORD_ONLY)


def _call_render(parameter: Any, usual: str, render: Any, /, *args: Any, **keywords: Any) -> Any:
    """Call ``render`` with a mode if it takes one, and with none if it does not."""
    mode = args[0] if args else keywords.pop(parameter.name if parameter else "mode", usual)
    if parameter is None:
        return render(**keywords)
    if parameter.kind == _P.POSITIONAL_ONLY or args[1:]:
        return render(mode, *args[1:], **keywords)
    return render(**{parameter.name: mode}, **keywords)
