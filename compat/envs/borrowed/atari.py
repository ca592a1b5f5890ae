"""gym's Atari env, on ale-py's."""

from __future__ import annotations

from typing import Any

import numpy as np

from ... import seeding
from ...core import PerRelease
from .base import BorrowedEnv, modern_class


class AtariEnv(BorrowedEnv):
    """An Atari 2600 game. ``ale`` is the emulator."""

    def __init__(
        self,
        game: str = "pong",
        mode: int | None = None,
        difficulty: int | None = None,
        obs_type: str = "ram",
        frameskip: Any = (2, 5),
        repeat_action_probability: float = 0.0,
        full_action_space: bool = False,
        render_mode: str | None = None,
        **rest: Any,
    ) -> None:
        self.game, self.frameskip = game, frameskip
        modern = modern_class("ale_py.env:AtariEnv", "ale-py")(
            game,
            mode,
            difficulty,
            "rgb" if obs_type == "image" else obs_type,
            frameskip if np.ndim(frameskip) == 0 else tuple(frameskip),
            repeat_action_probability,
            full_action_space,
            render_mode="rgb_array",
            **rest,
        )
        self._borrow(modern, render_mode, "Atari games run on today's ale-py.")

    def _seed_generator(self, seed: int | None = None) -> Any:
        """Seed the frame skip and the emulator, which reloads the game."""
        if self._gym_release.hashed_seeding:
            self.np_random, first = seeding.np_random(seed, gym=self._gym_release)
            second = seeding.hash_seed(first + 1) % 2**31
            self._modern.ale.setInt("random_seed", second)
        else:
            first, second = self._modern.seed_game(seed)
            self.np_random, _ = seeding.np_random(int(first), gym=self._gym_release)
        self._modern.load_game()
        return [first, second]

    def _reset_generator(self, *, seed: int | None = None, **ignored: Any) -> Any:
        if seed is not None:
            self._seed_generator(seed)

    seed: Any = PerRelease(seed_method=_seed_generator)

    def _old_info(self, info: dict[str, Any]) -> dict[str, Any]:
        return {"ale.lives": info["lives"]} if self._gym_release.atari_is_built_in else info

    def _get_image(self) -> Any:
        return self._modern.ale.getScreenRGB()

    def _get_ram(self) -> Any:
        return self._modern.ale.getRAM()

    def clone_full_state(self) -> Any:
        """Give the emulator's state, its random stream included."""
        return self._modern.ale.cloneState(include_rng=True)

    def restore_full_state(self, state: Any) -> None:
        """Go back to a state from :meth:`clone_full_state`."""
        self._modern.ale.restoreState(state)


def to_ram(ale: Any) -> Any:
    """Give the console's 128 bytes of memory."""
    return ale.getRAM()


_MOVES = ("UP", "RIGHT", "LEFT", "DOWN", "UPRIGHT", "UPLEFT", "DOWNRIGHT", "DOWNLEFT")
ACTION_MEANING = dict(enumerate(["NOOP", "FIRE", *_MOVES, *(f"{move}FIRE" for move in _MOVES)]))

__all__ = ["ACTION_MEANING", "AtariEnv", "to_ram"]
