"""``viewer.window``: the parts of a pyglet window that old envs use."""

from __future__ import annotations

import sys
from typing import Any

from ..errors import CompatTypeError, CompatValueError
from .canvas import Canvas
from .window import Window

# pyglet waited for the screen's refresh, and old scripts rely on that to be watchable.
_REFRESH_RATE = 60
# pyglet's numbers for the keys that it does not number by their character, as pygame does.
_SYMBOLS = {
    "K_BACKSPACE": 0xFF08,
    "K_TAB": 0xFF09,
    "K_RETURN": 0xFF0D,
    "K_ESCAPE": 0xFF1B,
    "K_LEFT": 0xFF51,
    "K_UP": 0xFF52,
    "K_RIGHT": 0xFF53,
    "K_DOWN": 0xFF54,
    "K_LSHIFT": 0xFFE1,
    "K_RSHIFT": 0xFFE2,
    "K_LCTRL": 0xFFE3,
    "K_RCTRL": 0xFFE4,
    "K_DELETE": 0xFFFF,
}
_MODIFIERS = {"KMOD_SHIFT": 1, "KMOD_CTRL": 2, "KMOD_ALT": 4}


class ViewerWindow:
    """A canvas that reaches the screen only at ``flip``.

    ``on_key_press``, ``on_key_release`` and ``on_close`` are called if they have been set.
    """

    on_close: Any = None

    def __init__(
        self,
        width: int,
        height: int,
        caption: str = "gym",
        visible: bool = True,
        vsync: bool = True,
    ) -> None:
        self.caption, self.visible, self.vsync = caption, visible, vsync
        self.has_exit = False
        self._screen: Window | None = None
        self._handlers: list[dict[str, Any]] = []
        self.set_size(width, height)

    def set_size(self, width: int, height: int) -> None:
        """Start a blank canvas of this size."""
        if not (width >= 1 and height >= 1):
            raise CompatValueError(
                f"A window cannot be {width} by {height} pixels. Make both sides at least 1."
            )
        self.width, self.height = int(width), int(height)
        self.canvas = Canvas(self.width, self.height)
        self.switch_to()

    def get_size(self) -> tuple[int, int]:
        """Give the width and the height."""
        return self.width, self.height

    def set_caption(self, caption: str) -> None:
        """Set the title that the window opens with."""
        self.caption = caption

    def set_visible(self, visible: bool = True) -> None:
        """Show frames, or stop showing them."""
        self.visible = visible
        if not visible:
            self.close()

    def set_vsync(self, vsync: bool) -> None:
        """Hold frames to the screen's pace, or not."""
        self.vsync = vsync

    def set_location(self, x: int, y: int) -> None:
        """Accept a position. The window manager chooses the real one."""

    def activate(self) -> None:
        """Accept a request for the focus. The window manager decides."""

    def switch_to(self) -> None:
        """Make this the window that geoms are drawn in."""
        self.canvas.make_current()

    def clear(self) -> None:
        """Wipe the canvas."""
        self.canvas.clear()

    def flip(self) -> None:
        """Show the canvas."""
        self.show(self.canvas.frame())

    def show(self, frame: Any) -> None:
        """Show any RGB frame."""
        if not self.visible:
            return
        if self._screen is None:
            self._screen = Window(self.caption)
        if not self._screen.show(frame, _REFRESH_RATE if self.vsync else None):
            if not self.has_exit:
                self.dispatch_event("on_close")
            self.has_exit = True

    def close(self) -> None:
        """Take the window off the screen."""
        if self._screen is not None:
            self._screen.close()
        self._screen = None

    def event(self, handler: Any) -> Any:
        """Decorate a function, to make it the handler that it is named after."""
        setattr(self, handler.__name__, handler)
        return handler

    def push_handlers(self, *sources: Any, **handlers: Any) -> None:
        """Add handlers: functions named after events, objects with such methods, or keywords."""
        for source in sources:
            if hasattr(source, "__name__"):
                handlers[source.__name__] = source
            else:
                handlers.update({n: getattr(source, n) for n in dir(source) if n.startswith("on_")})
        self._handlers.insert(0, handlers)

    def dispatch_event(self, name: str, *args: Any) -> None:
        """Call the event's handlers, newest first, until one returns a true value."""
        for handler in [*(layer.get(name) for layer in self._handlers), getattr(self, name, None)]:
            if handler is not None and handler(*args):
                return

    def dispatch_events(self) -> None:
        """Hand the keys pressed and released since the last call to their handlers."""
        pygame = sys.modules.get("pygame")
        if self._screen is None or pygame is None or not pygame.display.get_init():
            return
        symbols = {getattr(pygame, name): symbol for name, symbol in _SYMBOLS.items()}
        # Not QUIT, which Window looks for. Other events would fill the queue if they were left.
        for event in pygame.event.get(exclude=pygame.QUIT):
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                held = (
                    bit for name, bit in _MODIFIERS.items() if event.mod & getattr(pygame, name)
                )
                name = "on_key_press" if event.type == pygame.KEYDOWN else "on_key_release"
                self.dispatch_event(name, symbols.get(event.key, event.key), sum(held))


def get_display(spec: Any) -> Any:
    """Check the name of a display, such as ":0". Windows open on the default one regardless."""
    if spec is not None and not isinstance(spec, str):
        raise CompatTypeError(f'{spec!r} does not name a display. Give None or a string like ":0".')
    return spec


def get_window(width: int, height: int, display: Any = None, **kwargs: Any) -> ViewerWindow:
    """Make a window. Of pyglet's keywords, only ``caption``, ``visible`` and ``vsync`` count."""
    known = {name: kwargs[name] for name in ("caption", "visible", "vsync") if name in kwargs}
    return ViewerWindow(width, height, **known)
