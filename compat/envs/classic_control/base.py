"""What the classic-control envs share: the dtype of observations, and two ways to draw."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...errors import import_extra
from ..base import DrawnEnv
from ..declarations import Built, metadata_in, picture_modes
from ..errors import not_reset
from .utils import maybe_parse_reset_bounds

_FLOAT32 = np.dtype(np.float32)


def control_metadata(fps: int) -> Any:
    """Declare the metadata of an env that is recorded at ``fps``."""
    return Built(lambda r: metadata_in(r, ["human", *picture_modes(r)], fps, dotted_fps=True))


class ControlEnv(DrawnEnv):
    """Draws in a ``viewer`` up to gym 0.21, and with Gymnasium's pygame code after that."""

    state: Any
    viewer: Any
    screen: Any

    def _draw_in_viewer(self) -> None:
        """Make ``viewer`` if there is none, and bring its geoms up to date."""
        raise NotImplementedError

    def _borrow_picture(self) -> Any:
        raise NotImplementedError

    def _prepare_drawing(self, **sizes: int) -> None:
        if not self._gym_release.envs_draw_with_pygame:
            self.viewer = None
            return
        self.screen, self.clock, self.isopen = None, None, True
        for name, size in sizes.items():
            setattr(self, name, size)

    def _as_observation(self, values: Any) -> Any:
        return np.array(values, None if self._gym_release.float64_observations else _FLOAT32)

    def _start_range(self, options: Any, low: float, high: float) -> tuple[float, float]:
        if options is None or not self._gym_release.resets_take_bounds:
            return low, high
        return maybe_parse_reset_bounds(options, low, high)

    def _state_or_error(self) -> Any:
        state = getattr(self, "state", None)
        if state is None:
            raise not_reset(self)
        return state

    def _those_present(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names if hasattr(self, name)}

    def _frame_in(self, mode: str) -> Any:
        has_state = getattr(self, "state", None) is not None
        if not self._gym_release.envs_draw_with_pygame:
            self._draw_in_viewer()
            return self.viewer.render(return_rgb_array=mode == "rgb_array") if has_state else None
        if not has_state:
            return None
        frame = self._present(self._borrow_picture(), mode)
        if mode == "rgb_array" or self._gym_release.envs_have_render_mode:
            return frame
        return self.isopen

    def _flat_state(self) -> Any:
        return np.asarray(self._state_or_error(), np.float64).ravel()

    def close(self) -> None:
        """Shut the env's window, or one that a subclass opened as ``viewer`` or ``screen``."""
        if getattr(self, "viewer", None):
            self.viewer.close()
            self.viewer = None
        has_screen = getattr(self, "screen", None) is not None
        if has_screen:
            import_extra("pygame", extra="render", purpose="Closing a window").display.quit()
        if has_screen or self._own_painter is not None:
            self.isopen = False
        super().close()
