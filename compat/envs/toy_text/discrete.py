"""``DiscreteEnv``: an env given by a table of transitions."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.random import RandomState

from ...spaces import Discrete
from ..base import BuiltinEnv
from ..errors import ActionIndexError, bad_action, not_reset
from .utils import categorical_sample, index_at

__all__ = ["DiscreteEnv", "categorical_sample"]

_FIRST = np.intp(0)


class DiscreteEnv(BuiltinEnv):
    """``nS`` states and ``nA`` actions; ``isd`` gives each state's chance of being the first.

    ``P[s][a]`` lists ``(probability, next state, reward, done)``. Nothing is derived from ``P``
    or ``isd`` in advance, so either may be changed at any time.
    """

    s: Any
    lastaction: Any
    _chances_name: Any = "isd"

    def __init__(self, nS: Any, nA: Any, P: Any, isd: Any) -> None:
        self.nS, self.nA, self.P, self.isd = nS, nA, P, isd
        self.lastaction = None
        self.action_space, self.observation_space = Discrete(nA), Discrete(nS)
        self._seed_on_construction()
        if self._gym_release.discrete_env_resets_on_construction:
            self.reset()
        else:
            self.s = categorical_sample(isd, self.np_random)

    def step(self, a: Any) -> Any:
        """Follow one of the transitions in ``P[s][a]``."""
        try:
            transitions = self.P[self.s][a]
        except (AttributeError, LookupError, TypeError) as error:
            raise self._no_transition(a) from error
        own = self.__dict__.get("np_random")
        # The same number either way; RandomState's random() takes twice as long.
        point = own.random_sample() if type(own) is RandomState else self.np_random.random()
        total = 0.0
        for probability, state, reward, done in transitions:  # noqa: B007
            total += probability
            if total > point:
                break
        if total <= point or type(probability) is not float:
            # Probabilities that fall short of one, or that NumPy may add up in another precision.
            index = index_at([transition[0] for transition in transitions], point)
            probability, state, reward, done = transitions[index]
        self.s = state
        self.lastaction = a
        if type(state) is not int and self._gym_release.discrete_env_gives_ints:
            state = int(state)
        if not self._steps_plainly:
            return self._step_result(state, reward, done, {"prob": probability})
        return state, reward, done, {"prob": probability}

    def _no_transition(self, action: Any) -> Exception:
        if not hasattr(self, "s"):
            return not_reset(self)
        if not self.action_space.contains(action):
            return bad_action(self, action, ActionIndexError)
        return ActionIndexError(
            f"{type(self).__name__} has no transitions for the action {action!r} in the state "
            f"{self.s!r}. Add them to P, or set s to a state that it has."
        )

    def _begin_episode(self, options: Any) -> Any:
        chances = getattr(self, self._chances_name)
        own = self.__dict__.get("np_random")
        point = own.random_sample() if type(own) is RandomState else self.np_random.random()
        # Short episodes make resets frequent, and most maps start in their first state.
        if type(chances) is np.ndarray and chances.item(0) == 1:
            self.s, state = _FIRST, 0
        else:
            self.s = index_at(chances, point)
            state = int(self.s)
        self.lastaction = None
        return state if self._gym_release.discrete_env_gives_ints else self.s

    def _reset_info(self) -> dict[str, Any]:
        return {"prob": 1}
