"""``DummyVectorEnv`` and ``SubprocVectorEnv``, as in Tianshou 0.4."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from .group import Group, InProcess, in_subprocesses, one_action_each, stacked
from .workers import Workers


class _VectorEnv(Group):
    """Leaves resetting to the caller, and gives any attribute as a list with one for each env."""

    def __init__(self, runner: InProcess | Workers) -> None:
        super().__init__(runner)
        self.env_num = len(self)
        # Read once, so that a space that was seeded stays seeded.
        self.observation_space = [one.observation_space for one in self._descriptions]
        self.action_space = [one.action_space for one in self._descriptions]

    # By these two, adapters and recorders know that this is no single env.

    @property
    def num_envs(self) -> int:
        """How many envs there are."""
        return len(self)

    @property
    def single_action_space(self) -> Any:
        """The first env's action space."""
        return self.action_space[0]

    if not TYPE_CHECKING:  # Hidden, so that type checkers still catch a misspelt attribute.

        def __getattr__(self, name):
            if name.startswith("_") or self.closed:
                return object.__getattribute__(self, name)
            return self.get_env_attr(name)

    def seed(self, seed: int | Sequence[int | None] | None = None) -> list[list[int]]:
        """Seed the envs from a list, or with ``seed, seed + 1, ...``, and give each one's seeds."""
        return [[one] for one in self._seed(seed)]

    def reset(self, id: Any = None) -> Any:
        """Reset every env, or those numbered, and give their observations."""
        return stacked(self._ask("reset", None, id))

    def step(self, action: Any, id: Any = None) -> tuple[Any, Any, Any, Any]:
        """Step every env, or those numbered, and give ``observations, rewards, dones, infos``.

        Each info has the number of its env as ``"env_id"``. No env is reset.
        """
        indices = self._indices(id)
        steps = self._ask_each("step", one_action_each(action, len(indices)), indices)
        observations, rewards, dones = (stacked(step[n] for step in steps) for n in range(3))
        infos = stacked({**step[3], "env_id": index} for step, index in zip(steps, indices))
        return observations, rewards, dones, infos

    def get_env_attr(self, key: str, id: Any = None) -> list[Any]:
        """Read an attribute of every env, or of those numbered."""
        return self._ask("get", key, id)

    def set_env_attr(self, key: str, value: Any, id: Any = None) -> None:
        """Set an attribute of every env, or of those numbered, to one value."""
        self._ask("set", (key, value), id)


class DummyVectorEnv(_VectorEnv):
    """Steps envs one after another in this process. The caller resets them, with ``reset(ids)``.

    Any attribute of the envs can be read as a list: ``envs.agents[0]``.

    Args:
        env_fns: Functions that each make an env of any release, single-agent or with dict actions.
    """

    def __init__(self, env_fns: Iterable[Callable[[], Any]]) -> None:
        super().__init__(InProcess(env_fns))


class SubprocVectorEnv(_VectorEnv):
    """Steps each env in a process of its own. The caller resets them, with ``reset(ids)``.

    Any attribute of the envs can be read as a list: ``envs.agents[0]``.

    Args:
        env_fns: Functions that each make an env of any release, single-agent or with dict actions.
        start_method: "fork", "forkserver" or "spawn". The default is the one that the program
            has set, else "fork" on Linux and "spawn" elsewhere.
    """

    def __init__(
        self, env_fns: Iterable[Callable[[], Any]], *, start_method: str | None = None
    ) -> None:
        runner = in_subprocesses(env_fns, start_method, type(self).__name__)
        super().__init__(runner)
        self.processes = runner.processes
