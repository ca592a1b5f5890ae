"""gym's AutoResetWrapper."""

from __future__ import annotations

from typing import Any

from ..core import Wrapper
from .guards import require
from .step_conversion import inner_step, outer_step


class AutoResetWrapper(Wrapper):
    """Resets within the step that ends an episode.

    That step gives the new episode's observation and info. The last ones are in the info, as
    ``final_observation`` and ``final_info`` (``terminal_...`` in gym 0.24).
    """

    def step(self, action: Any) -> Any:
        """Step the env within, and reset it if the episode is over."""
        observation, reward, *ends, info = inner_step(self, action)
        if any(ends):
            word = "final" if self._gym_release.auto_reset_says_final else "terminal"
            last = {f"{word}_observation": observation, f"{word}_info": info}
            observation, info = self._restart()
            require(
                last.keys().isdisjoint(info),
                f"AutoResetWrapper writes {list(last)} into the info of reset(), which already "
                "has such a key. Rename it in the env.",
            )
            info.update(last)
        return outer_step(self, (observation, reward, *ends, info))

    def _restart(self) -> Any:
        if not self._gym_release.reset_takes_seed:
            return self.env.reset(), {}
        return self.env.reset(**({"return_info": True} if self._gym_release.bare_reset else {}))
