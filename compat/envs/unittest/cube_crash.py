"""CubeCrash: steer a falling cube through the hole in a wall."""

from __future__ import annotations

from typing import Any

import numpy as np

from .screen import BLACK, GREEN, WHITE, ScreenEnv

FIELD_W, FIELD_H, HOLE_WIDTH = 32, 40, 8
_WALL_TOP, _REACH = FIELD_H - 5, HOLE_WIDTH // 2


class CubeCrash(ScreenEnv):
    """Action 1 goes left and 2 right. Passing earns 1, crashing -1, and nearing the hole a bit."""

    use_shaped_reward = True
    use_black_screen = False

    def __init__(self) -> None:
        self._set_up(FIELD_H, FIELD_W, actions=3)

    def _begin_episode(self, options: Any) -> Any:
        ranges = (3, FIELD_W - 3), (3, FIELD_H // 6), (HOLE_WIDTH, FIELD_W - HOLE_WIDTH)
        self.cube_x, self.cube_y, self.hole_x = (self.np_random.randint(*ends) for ends in ranges)
        self.bg_color = self._color(BLACK)
        self.wall_color, self.cube_color = self._colors_against(self.bg_color, WHITE, GREEN)
        self.potential: Any = None
        self.step_n = 0
        return self.step(0)[0]

    def step(self, action: Any) -> Any:
        """Fall one row."""
        if action not in (0, 1, 2):
            self._refuse_if_invalid(action)
        self.cube_x = x = self.cube_x + int(action == 2) - int(action == 1)
        self.cube_y = y = self.cube_y + 1
        self.step_n += 1

        screen = self._new_screen(self.bg_color)
        screen[_WALL_TOP:, : self.hole_x - _REACH] = self.wall_color
        screen[_WALL_TOP:, self.hole_x + _REACH + 1 :] = self.wall_color
        screen[y - 1 : y + 2, x - 1 : x + 2] = self.cube_color
        if self.use_black_screen and self.step_n > 4:
            screen.fill(0)

        before, self.potential = self.potential, np.abs(x - self.hole_x)
        if not 0 < x < FIELD_W - 1 or (y + 1 >= _WALL_TOP and self.potential >= _REACH):
            return self._step_result(screen, -1, True, {})
        if y == FIELD_H:
            return self._step_result(screen, 1, True, {})
        is_shaped = self.use_shaped_reward and before is not None
        return self._step_result(
            screen, (before - self.potential) * 0.01 if is_shaped else 0, False, {}
        )


class CubeCrashSparse(CubeCrash):
    """The same, with a reward at the end only."""

    use_shaped_reward = False


class CubeCrashScreenBecomesBlack(CubeCrashSparse):
    """The same, with nothing to see after four steps."""

    use_black_screen = True
