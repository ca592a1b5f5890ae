"""MemorizeDigits: name the digit that was on the screen."""

from __future__ import annotations

from typing import Any

import numpy as np

from .screen import BLACK, WHITE, ScreenEnv

FIELD_W, FIELD_H = 32, 24
_FONT = """
.####. ..##.. .####. .####. .#..#. .####. ..###. .####. .####. .####.
#....# .#.#.. #....# #....# .#..#. .#.... .#.... ....#. #....# #....#
#....# ...#.. .....# ...##. .#..#. .####. .####. ...#.. .####. #....#
#....# ...#.. ..###. .....# .####. ....#. .#..#. ...#.. #....# .#####
#....# ...#.. ##.... #....# ....#. ....#. .#..#. ..#... #....# .....#
.####. ..###. ###### .####. ....#. .####. .####. ..#... .####. .####.
"""
_INK = np.array([[list(row) for row in line.split()] for line in _FONT.strip().splitlines()]) == "#"


class MemorizeDigits(ScreenEnv):
    """The right digit earns 1 and any other -1. After 20 steps, one step in five is the last."""

    def __init__(self) -> None:
        self._set_up(FIELD_H, FIELD_W, actions=10)

    def _begin_episode(self, options: Any) -> Any:
        self.digit_x, self.digit_y = (
            self.np_random.randint(side // 5, side // 5 * 4) for side in (FIELD_W, FIELD_H)
        )
        self.color_bg = self._color(BLACK)
        (self.color_digit,) = self._colors_against(self.color_bg, WHITE)
        self.step_n, self.digit = 0, -1
        return self.step(0)[0]

    def step(self, action: Any) -> Any:
        """Judge the guess, and show another digit."""
        self.step_n += 1
        reward = 1 if action == self.digit else -1
        done = self.step_n > 20 and self.np_random.randint(0, 5) == 0
        self.digit = self.np_random.randint(0, 10)
        screen, x, y = self._new_screen(self.color_bg), self.digit_x, self.digit_y
        screen[y - 3 : y + 3, x - 3 : x + 3][_INK[:, self.digit]] = self.color_digit
        return self._step_result(screen, reward, done, {})
