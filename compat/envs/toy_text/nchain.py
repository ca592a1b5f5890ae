"""NChain: a small reward now, or a large one at the far end of a slippery chain."""

from __future__ import annotations

from typing import Any

from ...spaces import Discrete
from ..base import BuiltinEnv


class NChainEnv(BuiltinEnv):
    """Strens's (2000) chain of ``n`` states, which never ends an episode.

    Action 0 goes forward, and earns ``large`` in the last state. Action 1 goes back to the first
    and earns ``small``. With chance ``slip`` the other action is taken.
    """

    def __init__(self, n: int = 5, slip: float = 0.2, small: Any = 2, large: Any = 10) -> None:
        self.n, self.slip, self.small, self.large = n, slip, small, large
        self.state = 0
        self.action_space, self.observation_space = Discrete(2), Discrete(n)
        self._seed_on_construction()

    def step(self, action: Any) -> Any:
        """Go forward or back."""
        self._refuse_if_invalid(action)
        slipped = self.np_random.random() < float(self.slip)
        if bool(action) != slipped:
            self.state, reward = 0, self.small
        elif self.state >= self.n - 1:
            reward = self.large
        else:
            self.state, reward = self.state + 1, 0
        return self._step_result(self.state, reward, False, {})

    def _begin_episode(self, options: Any) -> Any:
        self.state = 0
        return self.state
