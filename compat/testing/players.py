"""Drive one env of each kind through today's API, and say what it gave."""

from __future__ import annotations

import copy
import pickle
import reprlib
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import gymnasium
import numpy as np

from ..adapters import upgrade
from ..adapters.global_random import seed_global_generators
from ..adapters.kinds import kind_of_env
from ..vector.transport import encode
from .snapshots import snapshot
from .streams import replace_generators

_STEP_FIELDS = ("observation", "reward", "terminated", "truncated", "info")
_Fields = dict[str, Any]


class Rules(NamedTuple):
    """The caller's choices that bear on how an env is played."""

    policy: Callable[[Any, Any], Any] | None
    same_stream: bool
    render_mode: str | None


class Player:
    """Plays a single env. What the public methods take and give can cross between processes."""

    kind = "single"

    def __init__(self, env: Any, rules: Rules) -> None:
        self.env = upgrade(env, render_mode=rules.render_mode, seed_globals=True)
        self._rules = rules
        self._latest: _Fields = {}
        self._samplers: dict[Any, Any] = {}
        self._seeds = np.random.default_rng(0)

    def describe(self) -> Any:
        """Give what can be compared before an episode."""
        spaces = {name: self._spaces(name) for name in ("observation_space", "action_space")}
        return snapshot({"kind": self.kind, **spaces})

    def start(self, seed: int) -> Any:
        """Seed everything that the env may draw from, and reset it."""
        self._samplers, self._seeds = {}, np.random.default_rng(seed)
        for name in ("observation_space", "action_space"):
            spaces = self._spaces(name)
            for space in spaces.values() if isinstance(spaces, dict) else [spaces]:
                if space is not None:
                    space.seed(seed)
        seed_global_generators(seed)
        fields = self._reset(seed=seed)
        if self._rules.same_stream:
            replace_generators(self.env, seed)
            seed_global_generators(seed)
            fields = self._reset()
        return self._note(fields)

    def reset(self) -> Any:
        """Begin the next episode."""
        return self._note(self._reset())

    def choose(self) -> tuple[bytes, str]:
        """Give the next action, pickled so that each env has its own copy, and its text."""
        action = self._choose()
        return encode(action), reprlib.repr(_as_lists(snapshot(action)))

    def step(self, action: bytes) -> Any:
        """Take an action from :meth:`choose`."""
        return self._note(self._step(pickle.loads(action)))

    def is_over(self) -> bool:
        """Say whether the env needs a reset."""
        return bool(np.any(self._latest["terminated"]) or np.any(self._latest["truncated"]))

    def _note(self, fields: _Fields) -> Any:
        self._latest = fields
        noted = dict(fields)
        if "truncated" in fields:
            noted["truncated"] = _only_truncated(fields["terminated"], fields["truncated"])
        if self._rules.render_mode is not None:
            noted["frame"] = self.env.render()
        return snapshot(noted)

    def _spaces(self, name: str) -> Any:
        return getattr(self.env, name, None)

    def _reset(self, **seed: int) -> _Fields:
        return dict(zip(("observation", "info"), self.env.reset(**seed)))

    def _step(self, action: Any) -> _Fields:
        return dict(zip(_STEP_FIELDS, self.env.step(action)))

    def _choose(self) -> Any:
        if self._rules.policy is not None:
            return self._rules.policy(self.env, self._latest["observation"])
        return self._random_action()

    def _random_action(self) -> Any:
        latest = self._latest
        return self._sample(None, self.env.action_space, latest["observation"], latest["info"])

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


class _VectorPlayer(Player):
    kind = "vector"

    def describe(self) -> Any:
        mode = self._autoreset_mode()
        return {**super().describe(), **({"autoreset_mode": mode} if mode else {})}

    def is_over(self) -> bool:
        return self._autoreset_mode() == "Disabled" and super().is_over()

    def _autoreset_mode(self) -> Any:
        return snapshot(self.env.metadata.get("autoreset_mode"))


class _ParallelPlayer(Player):
    kind = "parallel"

    def is_over(self) -> bool:
        return not self.env.agents

    def _note(self, fields: _Fields) -> Any:
        return super()._note({"agents": self.env.agents, **fields})

    def _spaces(self, name: str) -> Any:
        agents = getattr(self.env, "possible_agents", ())
        return {agent: getattr(self.env, name)(agent) for agent in agents}

    def _random_action(self) -> Any:
        seen, infos = self._latest["observation"], self._latest["info"]
        return {
            agent: self._sample(
                agent, self.env.action_space(agent), seen.get(agent), infos.get(agent)
            )
            for agent in self.env.agents
        }


class _TurnPlayer(_ParallelPlayer):
    kind = "AEC"

    def _reset(self, **seed: int) -> _Fields:
        self.env.reset(**seed)
        return self._turn()

    def _step(self, action: Any) -> _Fields:
        self.env.step(action)
        return self._turn()

    def _turn(self) -> _Fields:
        if not self.env.agents:
            return {}
        return {"agent": self.env.agent_selection, **dict(zip(_STEP_FIELDS, self.env.last()))}

    def _choose(self) -> Any:
        is_out = self._latest["terminated"] or self._latest["truncated"]
        return None if is_out else super()._choose()

    def _random_action(self) -> Any:
        latest, agent = self._latest, self._latest["agent"]
        space = self.env.action_space(agent)
        return self._sample(agent, space, latest["observation"], latest["info"])


_PLAYERS = {player.kind: player for player in (Player, _VectorPlayer, _ParallelPlayer, _TurnPlayer)}


def player_of(env: Any, rules: Rules) -> Player:
    """Give the player for an env's kind."""
    return _PLAYERS[kind_of_env(env, "assert_same_episodes")](env, rules)


def _only_truncated(terminated: Any, truncated: Any) -> Any:
    """Let termination win, since four values could not say that a step was both."""
    if isinstance(truncated, Mapping):
        return {key: flag and not terminated.get(key) for key, flag in truncated.items()}
    return np.logical_and(truncated, np.logical_not(terminated))


def _as_lists(action: Any) -> Any:
    if isinstance(action, dict):
        return {key: _as_lists(part) for key, part in action.items()}
    return action.tolist() if isinstance(action, np.ndarray) else action
