"""gym's AtariPreprocessing, after Machado et al. (2018)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ..core import PerRelease, Wrapper
from ..spaces import Box
from .arithmetic import add
from .guards import import_optional, require
from .step_conversion import inner_step, outer_step


class AtariPreprocessing(Wrapper):
    """Starts with no-ops, skips frames, takes the maximum of the last two, and shrinks them.

    Before gym 0.17.3 ``scale_obs`` came directly after ``grayscale_obs``.
    """

    ale: Any = PerRelease(atari_looks_up_emulator=property(lambda self: self.env.unwrapped.ale))

    def __init__(
        self,
        env: Any,
        noop_max: int = 30,
        frame_skip: int = 4,
        screen_size: int = 84,
        terminal_on_life_loss: bool = False,
        grayscale_obs: bool = True,
        grayscale_newaxis: bool = False,
        scale_obs: bool = False,
        new_step_api: bool = False,
    ) -> None:
        super().__init__(env, new_step_api)
        import_optional("cv2", "AtariPreprocessing")
        self.noop_max, self.frame_skip, self.screen_size = noop_max, frame_skip, screen_size
        self.terminal_on_life_loss, self.scale_obs = terminal_on_life_loss, scale_obs
        self.grayscale_obs, self.grayscale_newaxis = grayscale_obs, grayscale_newaxis
        self._check_settings()
        if not self._gym_release.atari_looks_up_emulator:
            self.ale = env.unwrapped.ale
        self.lives, self.game_over = 0, False
        screen = env.observation_space.shape[: 2 if grayscale_obs else None]
        self.obs_buffer = [np.zeros(screen, np.uint8), np.zeros(screen, np.uint8)]
        channels = (3,) if not grayscale_obs else (1,) if grayscale_newaxis else ()
        high, dtype = (1, np.float32) if scale_obs else (255, np.uint8)
        self.observation_space = Box(0, high, (screen_size, screen_size, *channels), dtype)

    if not TYPE_CHECKING:
        _init_with_newaxis = __init__

        def _init_without_newaxis(self, env, *args, **kwargs):
            if len(args) == 6:
                args, kwargs = args[:5], {"scale_obs": args[5], **kwargs}
            self._init_with_newaxis(env, *args, **kwargs)

        __init__ = PerRelease(_init_without_newaxis, atari_takes_newaxis=_init_with_newaxis)

    def _check_settings(self) -> None:
        checks_skipping, game = self._gym_release.atari_refuses_double_skip, self.env.unwrapped
        require(
            self.frame_skip > 0
            and self.screen_size > 0
            and (self.noop_max >= 0 or not checks_skipping),
            f"AtariPreprocessing was given frame_skip={self.frame_skip}, screen_size="
            f"{self.screen_size} and noop_max={self.noop_max}. The least are 1, 1 and 0.",
        )
        if checks_skipping and self.frame_skip > 1:
            name = getattr(self.env.spec, "id", "")
            require(
                "NoFrameskip" in name or getattr(game, "_frameskip", None) == 1,
                "The env and AtariPreprocessing would both skip frames. "
                "Use a NoFrameskip id, or give frame_skip=1.",
            )
        require(
            game.get_action_meanings()[0] == "NOOP",
            "AtariPreprocessing waits with action 0, which is not NOOP. Use an Atari env.",
        )

    def reset(self, **kwargs: Any) -> Any:
        """Reset the env within, and wait for a random number of frames."""
        gives_info = bool(kwargs.get("return_info")) or not self._gym_release.bare_reset
        result = self.env.reset(**kwargs)
        for _ in range(self._draw_noops()):
            _, _, *ends, info = inner_step(self, 0)
            if gives_info:
                result[1].update(info)
            if any(ends):
                result = self.env.reset(**kwargs)
        if self._gym_release.atari_fires_on_reset:
            meanings = self.env.unwrapped.get_action_meanings()
            if len(meanings) >= 3 and meanings[1] == "FIRE":
                self.env.step(1)
                self.env.step(2)
        self.lives = self.ale.lives()
        self._capture(0)
        self.obs_buffer[1].fill(0)
        return (self._get_obs(), result[1]) if gives_info else self._get_obs()

    def step(self, action: Any) -> Any:
        """Repeat the action for ``frame_skip`` frames, or until the episode ends."""
        total = 0.0
        for remaining in reversed(range(self.frame_skip)):
            _, reward, over, *truncated, info = inner_step(self, action)
            total = add(total, reward)
            self.game_over = over
            if self.terminal_on_life_loss:
                before, self.lives = self.lives, self.ale.lives()
                over = over or self.lives < before
                if self._gym_release.atari_lost_life_is_game_over:
                    self.game_over = over
            if over or any(truncated):
                break
            if remaining < 2:
                last_first = self._gym_release.atari_last_frame_comes_first
                self._capture(remaining if last_first else 1 - remaining)
        return outer_step(self, (self._get_obs(), total, over, *truncated, info))

    def _draw_noops(self) -> Any:
        if self.noop_max <= 0:
            return 0
        generator = self.env.unwrapped.np_random
        draw = getattr(generator, "integers", None) or generator.randint
        return draw(1, self.noop_max + 1)

    def _capture(self, slot: int) -> None:
        ale = self.ale
        if self.grayscale_obs:
            ale.getScreenGrayscale(self.obs_buffer[slot])
        else:  # In atari-py the name without the 2 gives four channels.
            (getattr(ale, "getScreenRGB2", None) or ale.getScreenRGB)(self.obs_buffer[slot])

    def _get_obs(self) -> Any:
        cv2 = import_optional("cv2", "AtariPreprocessing")
        screen, other = self.obs_buffer
        if self.frame_skip > 1:
            np.maximum(screen, other, out=screen)
        small = cv2.resize(screen, (self.screen_size,) * 2, interpolation=cv2.INTER_AREA)
        if self.scale_obs:
            small = small.astype(np.float32) / 255
        return small[..., np.newaxis] if self.grayscale_obs and self.grayscale_newaxis else small
