"""``DummyVecEnv`` and ``SubprocVecEnv``, as in baselines and Stable-Baselines3 1.x."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np

from ..conventions.batches import batch_of
from ..errors import CompatRuntimeError
from .arguments import checked_factories
from .group import Group, InProcess, in_subprocesses, one_action_each, stacked
from .workers import Workers


class _VecEnv(Group):
    """Resets each env in the step that ends its episode."""

    _has_fixed_dtypes = False

    def __init__(self, runner: InProcess | Workers) -> None:
        super().__init__(runner)
        self.num_envs = len(self)
        first = self._descriptions[0]
        self.observation_space, self.action_space = first.observation_space, first.action_space
        self.metadata = first.metadata
        # Agents come and go, so their observations stay in one dict for each env.
        self._layout = None if first.has_agents else first.observation_space

    def seed(self, seed: int | Sequence[int | None] | None = None) -> list[int]:
        """Seed the envs from a list, or with ``seed, seed + 1, ...``, and give the seeds used."""
        return self._seed(seed)

    def reset(self) -> Any:
        """Reset every env, and give the observations."""
        return self._batch(self._layout, self._ask("reset"))

    def step(self, actions: Any) -> tuple[Any, Any, Any, list[dict[Any, Any]]]:
        """Step every env, and give ``observations, rewards, dones, infos``.

        Where an episode ends, the observation is the next episode's first, and the last one is
        ``infos[i]["terminal_observation"]``.
        """
        self.step_async(actions)
        return self.step_wait()

    def step_async(self, actions: Any) -> None:
        """Start a step, with one action for each env."""
        self._send("step_and_reset", one_action_each(actions, len(self)), self._every)
        self._is_stepping = True

    def step_wait(self) -> tuple[Any, Any, Any, list[dict[Any, Any]]]:
        """Give the result of the step that was started."""
        self._require_open()
        if not self._is_stepping:
            raise CompatRuntimeError("No step is under way. Call step_async() first.")
        self._is_stepping = False
        observations, rewards, dones, infos = zip(*self._runner.receive(self._every))
        return (
            self._batch(self._layout, observations),
            stacked(rewards, np.float32 if self._has_fixed_dtypes else None),
            stacked(dones, bool),
            list(infos),
        )

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        """Read an attribute of every env, or of those numbered."""
        return self._ask("get", attr_name, indices)

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        """Set an attribute of every env, or of those numbered, to one value."""
        self._ask("set", (attr_name, value), indices)

    def env_method(
        self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any
    ) -> list[Any]:
        """Call a method of every env, or of those numbered, and give the results."""
        return self._ask("call", (method_name, args, kwargs), indices)

    @property
    def unwrapped(self) -> Any:
        """This vector env."""
        return self

    def _batch(self, space: Any, items: Sequence[Any]) -> Any:
        def stack(space: Any, rows: Sequence[Any]) -> Any:
            return stacked(rows, getattr(space, "dtype", None) if self._has_fixed_dtypes else None)

        return batch_of(space, items, stack, OrderedDict)


class DummyVecEnv(_VecEnv):
    """Steps envs one after another in this process, and resets each as its episode ends.

    Rewards are float32, and observations have their space's dtype. The envs are in ``envs``.

    Args:
        env_fns: Functions that each make an env of any release, single-agent or with dict actions.
    """

    _has_fixed_dtypes = True

    def __init__(self, env_fns: Iterable[Callable[[], Any]]) -> None:
        runner = InProcess(env_fns)
        super().__init__(runner)
        self.envs = [member.env for member in runner.members]


class SubprocVecEnv(_VecEnv):
    """Steps each env in a process of its own, and resets it as its episode ends.

    Args:
        env_fns: Functions that each make an env of any release, single-agent or with dict actions.
        start_method: "fork", "forkserver" or "spawn". The default is the one that the program
            has set, else "fork" on Linux and "spawn" elsewhere.
    """

    def __init__(
        self, env_fns: Iterable[Callable[[], Any]], start_method: str | None = None
    ) -> None:
        factories = [partial(_with_own_randomness, fn) for fn in checked_factories(env_fns)]
        runner = in_subprocesses(factories, start_method, type(self).__name__)
        super().__init__(runner)
        self.processes = runner.processes


def _with_own_randomness(env_fn: Callable[[], Any]) -> Any:
    np.random.seed()  # The originals did not fork, so their workers never shared this stream.
    return env_fn()
