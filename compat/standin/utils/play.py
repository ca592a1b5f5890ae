"""``play``: control an env from the keyboard."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ...adapters import upgrade
from ...conventions.stack import layers_of, name_of, owner_of
from ...conventions.step import count_values, is_all_done
from ...display.window import has_display, start_display
from ...errors import ArgumentError, CompatError, CompatValueError, import_extra
from ...recording.capture import FrameCapture
from ...recording.video.frames import FrameReader

if TYPE_CHECKING:
    from ...protocols import AnyEnv


class MissingKeysToAction(ArgumentError):
    """Neither the env nor the caller said which keys do what."""


def _pygame() -> Any:
    return import_extra("pygame", extra="render", purpose="play")


class PlayableGame:
    """The window, and which of the keys that matter are held down."""

    def __init__(self, env: Any, keys_to_action: Any = None, zoom: float | None = None) -> None:
        self.env, pygame = env, _pygame()
        self._actions = _key_codes(_keys_of(env) if keys_to_action is None else keys_to_action)
        self.relevant_keys = {key for keys in self._actions for key in keys}
        self._camera = FrameCapture(env)
        self._camera.mode = self._camera.mode or "rgb_array"  # As in gym, it need not be declared.
        if self._camera.mode != "rgb_array":
            raise CompatValueError(f"play needs pictures: {self._camera.why_not}")
        start_display(pygame)
        height, width = np.shape(self._camera.capture())[:2]
        self.video_size = int(width * (zoom or 1)), int(height * (zoom or 1))
        self.screen = pygame.display.set_mode(self.video_size, pygame.RESIZABLE)
        self.pressed_keys: list[int] = []
        self.running = True

    def process_event(self, event: Any) -> None:
        """Follow a key, a resize, or a request to stop."""
        pygame = _pygame()
        if event.type == pygame.KEYDOWN and event.key in self.relevant_keys:
            if event.key not in self.pressed_keys:
                self.pressed_keys.append(event.key)
        elif event.type == pygame.KEYUP and event.key in self.pressed_keys:
            self.pressed_keys.remove(event.key)
        elif event.type == pygame.VIDEORESIZE:
            self.video_size = event.size
            self.screen = pygame.display.set_mode(event.size, pygame.RESIZABLE)
        elif event.type == pygame.QUIT or (
            event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        ):
            self.running = False


def display_arr(screen: Any, arr: Any, video_size: Any, transpose: bool) -> None:
    """Draw a frame over the whole window."""
    pygame, pixels = _pygame(), FrameReader().read(arr)
    if pixels is not None:
        picture = pygame.surfarray.make_surface(pixels.swapaxes(0, 1) if transpose else pixels)
        screen.blit(pygame.transform.scale(picture, video_size), (0, 0))


def play(
    env: AnyEnv,
    transpose: bool = True,
    fps: float | None = None,
    zoom: float | None = None,
    callback: Callable[..., Any] | None = None,
    keys_to_action: Mapping[Any, Any] | None = None,
    seed: int | None = None,
    noop: Any = 0,
) -> None:
    """Play an env of any release in a window, until Escape is pressed or the window is shut.

    Args:
        env: An env that can render "rgb_array".
        transpose: Whether frames are (height, width), as is usual.
        fps: Steps a second. The default is the env's frame rate, or 30.
        zoom: How much to enlarge the frames.
        callback: Called after each step with the earlier observation, the new one, the action,
            and then the rest of what the env's ``step`` returned.
        keys_to_action: Maps each combination of held keys, as characters or key codes, to an
            action. The default is the env's ``get_keys_to_action()``.
        seed: The seed of every reset.
        noop: The action for any other combination.
    """
    pygame, resets = _pygame(), upgrade(env)
    if not has_display(pygame):
        raise CompatError("play needs a display and a keyboard, and there is no display.")
    resets.reset(seed=seed)
    game = PlayableGame(env, keys_to_action, zoom)
    clock, done, observation = pygame.time.Clock(), True, None
    try:
        while game.running:
            if done:
                done, observation = False, resets.reset(seed=seed)[0]
            else:
                action = game._actions.get(tuple(sorted(game.pressed_keys)), noop)
                step = game.env.step(action)
                count_values(step, env)
                if callback is not None:
                    callback(observation, step[0], action, *step[1:])
                observation, done = step[0], any(map(is_all_done, step[2:-1]))
            display_arr(game.screen, game._camera.capture(), game.video_size, transpose)
            for event in pygame.event.get():
                game.process_event(event)
            pygame.display.flip()
            clock.tick(game._camera.fps if fps is None else fps)
    finally:
        pygame.display.quit()


def _keys_of(env: Any) -> Any:
    owner = owner_of(layers_of(env), "get_keys_to_action") or env
    if not hasattr(owner, "get_keys_to_action"):
        raise MissingKeysToAction(
            f"{name_of(env)} does not say which keys do what. Give keys_to_action, such as "
            '{"a": 0, "d": 1}.'
        )
    return owner.get_keys_to_action()


def _key_codes(keys_to_action: Mapping[Any, Any]) -> dict[tuple[int, ...], Any]:
    def codes(keys: Any) -> tuple[int, ...]:
        keys = [keys] if isinstance(keys, int) else keys
        return tuple(sorted(ord(k) if isinstance(k, str) else k for k in keys if k is not None))

    return {codes(keys): action for keys, action in keys_to_action.items()}
