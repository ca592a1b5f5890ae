"""Drive an env of any kind through today's API, and say what it gave."""

from __future__ import annotations

import copy
import pickle
import reprlib
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import gymnasium
import numpy as np

from ..adapters import episodes_of, upgrade
from ..conventions.seed import seed_global_generators
from ..conventions.stack import kind_of_env
from ..vector.transport import encode
from .snapshots import snapshot
from .streams import replace_generators


class Rules(NamedTuple):
    """The caller's choices that bear on how an env is played."""

    policy: Callable[[Any, Any], Any] | None
    same_stream: bool
    render_mode: str | None


class Player:
    """Plays one env. What the public methods take and give can cross between processes."""

    def __init__(self, env: Any, rules: Rules) -> None:
        self._kind = kind_of_env(env, "assert_same_episodes")
        self.env = upgrade(env, render_mode=rules.render_mode, seed_globals=True)
        self._rules, self._episodes = rules, episodes_of(self.env, self._kind)
        self._latest: dict[str, Any] = {}
        self._samplers: dict[Any, Any] = {}
        self._seeds = np.random.default_rng(0)

    def describe(self) -> Any:
        """Give what can be compared before an episode."""
        return snapshot({"kind": self._kind, **self._episodes.outline()})

    def start(self, seed: int) -> Any:
        """Seed everything that the env may draw from, and reset it."""
        self._samplers, self._seeds = {}, np.random.default_rng(seed)
        for name in ("observation_space", "action_space"):
            spaces = self._episodes.spaces(name)
            for space in spaces.values() if isinstance(spaces, dict) else [spaces]:
                if space is not None:
                    space.seed(seed)
        seed_global_generators(seed)
        fields = self._episodes.reset_fields(seed=seed)
        if self._rules.same_stream:
            replace_generators(self.env, seed)
            seed_global_generators(seed)
            fields = self._episodes.reset_fields()
        return self._note(fields)

    def reset(self) -> Any:
        """Begin the next episode."""
        return self._note(self._episodes.reset_fields())

    def choose(self) -> tuple[bytes, str]:
        """Give the next action, pickled so that each env has its own copy, and its text."""
        action = self._episodes.next_action(self._latest, self._rules.policy, self._sample)
        return encode(action), reprlib.repr(_as_lists(snapshot(action)))

    def step(self, action: bytes) -> Any:
        """Take an action from ``choose``."""
        return self._note(self._episodes.step_fields(pickle.loads(action)))

    def is_over(self) -> bool:
        """Say whether the env needs a reset."""
        return self._episodes.is_over(self._latest)

    def _note(self, fields: dict[str, Any]) -> Any:
        self._latest = fields
        noted = {"agents": self.env.agents} if self._kind in ("AEC", "parallel") else {}
        noted.update(fields)
        if "truncated" in fields:
            noted["truncated"] = _only_truncated(fields["terminated"], fields["truncated"])
        if self._rules.render_mode is not None:
            noted["frame"] = self.env.render()
        return snapshot(noted)

    def _sample(self, agent: Any, space: Any, *sources_of_mask: Any) -> Any:
        # From a copy, since the env may draw from its own space.
        original, sampler = self._samplers.get(agent, (None, None))
        if original is not space:
            sampler = copy.deepcopy(space)
            sampler.seed(int(self._seeds.integers(2**31)))
            self._samplers[agent] = space, sampler
        for source in sources_of_mask if isinstance(space, gymnasium.spaces.Discrete) else ():
            mask = np.asarray(source.get("action_mask") if isinstance(source, Mapping) else None)
            if mask.shape == (space.n,):
                return sampler.sample((mask != 0).astype(np.int8))
        return sampler.sample()


def _only_truncated(terminated: Any, truncated: Any) -> Any:
    """Let termination win, since four values could not say that a step was both."""
    if isinstance(truncated, Mapping):
        return {key: flag and not terminated.get(key) for key, flag in truncated.items()}
    return np.logical_and(truncated, np.logical_not(terminated))


def _as_lists(action: Any) -> Any:
    if isinstance(action, dict):
        return {key: _as_lists(part) for key, part in action.items()}
    return action.tolist() if isinstance(action, np.ndarray) else action
