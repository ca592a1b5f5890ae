"""The episodes of PettingZoo envs of any release. One lasts until every agent is done."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ...conventions.events import EpisodeTotals, Listener, Step, without_frames
from ...conventions.step import count_values
from ...deprecations.emit import muted
from ..single.episodes import STEP_FIELDS, Episodes, Fields


class ParallelEpisodes(Episodes):
    """Follows a parallel env. Steps outside an episode are no events."""

    _totals: EpisodeTotals | None = None

    def after_reset(self, listener: Listener, observation: Any) -> None:
        """Tell of the episode that a reset began."""
        self._totals = EpisodeTotals()
        self._finished: set[Any] = set()
        super().after_reset(listener, observation)

    def step(self, listener: Listener, action: Any, call: Callable[[], Any]) -> Any:
        """Make the call that steps the env, tell of it, and give its result."""
        result = call()
        if (totals := self._totals) is not None:
            count_values(result, self.env)
            observations, rewards, *flags, infos = result
            # An old env reports a finished agent once more. A new one may bring it back to life.
            finished = {agent for one in flags for agent, flag in one.items() if flag}
            gone, self._finished = self._finished & finished, finished
            totals.add_by_agent(rewards, (action.keys() & flags[0].keys()) - gone)
            ends = self._ends(getattr(self.env, "agents", flags[0]), flags)
            listener._on_step(0, Step(observations, action, rewards, *ends, infos, totals))
        return result

    def _ends(self, agents: Any, flags: list[Mapping[Any, Any]]) -> tuple[bool, bool]:
        """Give the whole game's ``terminated, truncated``, and note its end."""
        # Up to PettingZoo 1.11, and in any AEC env, finished agents are still listed.
        if not all(any(one.get(agent) for one in flags) for agent in agents):
            return False, False
        self._totals = None
        truncated = len(flags) > 1 and any(flags[1].values())
        return not truncated, truncated

    def _play_episode(self, listener: Listener, first: Any, act: Any) -> None:
        observations = first[0]
        while self.env.agents:
            actions = {agent: act(agent, observations[agent]) for agent in self.env.agents}
            observations = self._take(listener, actions)[0]

    def spaces(self, name: str) -> Any:
        """Give each agent's space."""
        agents = getattr(self.env, "possible_agents", ())
        return {agent: getattr(self.env, name)(agent) for agent in agents}

    def is_over(self, latest: Fields) -> bool:
        """Say whether no agent is left."""
        return not self.env.agents

    def _sampled(self, latest: Fields, sample: Callable[..., Any]) -> Any:
        seen, infos = latest["observation"], latest["info"]
        return {
            agent: sample(agent, self.env.action_space(agent), seen.get(agent), infos.get(agent))
            for agent in self.env.agents
        }


class AECEpisodes(ParallelEpisodes):
    """Follows an AEC env. A step is a turn; the ``step(None)`` of a finished agent is none."""

    def after_reset(self, listener: Listener, observation: Any) -> None:
        """Tell of the episode that a reset began."""
        self._have_moved: set[Any] = set()
        super().after_reset(listener, None)

    def step(self, listener: Listener, action: Any, call: Callable[[], Any]) -> Any:
        """Make the call that steps the env, tell of it, and give its result."""
        env, totals = self.env, self._totals
        if totals is None:
            return call()
        agent = env.agent_selection
        was_finished, result = any(one.get(agent) for one in self._flags()), call()
        if was_finished and env.agents:  # With none left, this is the first sign of the end.
            return result
        rewards, flags = dict(env.rewards), self._flags()
        totals.add_by_agent(rewards, [agent])
        self._have_moved.add(agent)
        is_within_cycle = self.frame_per == "cycle" and any(
            other not in self._have_moved and not any(one.get(other) for one in flags)
            for other in env.agents
        )
        if not is_within_cycle:
            self._have_moved = set()
        step = Step(
            None, {agent: action}, rewards, *self._ends(env.agents, flags), env.infos, totals
        )
        with without_frames(listener, is_within_cycle):
            listener._on_step(0, step)
        return result

    def _flags(self) -> list[Mapping[Any, Any]]:
        with muted():  # The user has not read these.
            if (terminations := getattr(self.env, "terminations", None)) is None:
                return [self.env.dones]
            return [terminations, self.env.truncations]

    def _play_episode(self, listener: Listener, first: Any, act: Any) -> None:
        for agent in self.env.agent_iter():
            observation, _, terminated, truncated, _ = self.env.last()
            self._take(listener, None if terminated or truncated else act(agent, observation))

    def whole(self, game: int, step: Step) -> Step:
        """Add what the agent that moved now sees."""
        return step._replace(observation={agent: self.env.observe(agent) for agent in step.action})

    def reset_fields(self, **seed: int) -> Fields:
        """Reset the env, and give the first turn."""
        self.env.reset(**seed)
        return self._turn()

    def step_fields(self, action: Any) -> Fields:
        """Take a turn, and give the next."""
        self.env.step(action)
        return self._turn()

    def _turn(self) -> Fields:
        if not self.env.agents:
            return {}
        return {"agent": self.env.agent_selection, **dict(zip(STEP_FIELDS, self.env.last()))}

    def next_action(self, latest: Fields, policy: Any, sample: Callable[..., Any]) -> Any:
        """Give None for an agent whose game is over."""
        is_out = latest["terminated"] or latest["truncated"]
        return None if is_out else super().next_action(latest, policy, sample)

    def _sampled(self, latest: Fields, sample: Callable[..., Any]) -> Any:
        agent = latest["agent"]
        return sample(agent, self.env.action_space(agent), latest["observation"], latest["info"])
