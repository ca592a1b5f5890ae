"""gym's ``AsyncVectorEnv``."""

from __future__ import annotations

import multiprocessing
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any

import numpy as np

from ..conventions.seed import seed_for_each
from ..core import convert_step
from ..deprecations import catalogue, warn
from ..errors import CompatValueError
from ..gym_errors import (
    AlreadyPendingCallError,
    ClosedEnvironmentError,
    CustomSpaceError,
    NoAsyncCallError,
)
from .arguments import checked_factories
from .arrays import concatenate_by_space, copy_of, create_empty_array_by_space
from .env_worker import _worker
from .shared_memory import create_shared_memory_by_space, read_from_shared_memory_by_space
from .vector_env import VectorEnv
from .workers import Workers, context_for


class AsyncState(Enum):
    """The call that has been started and not yet waited for."""

    DEFAULT = "default"
    WAITING_RESET = "reset"
    WAITING_STEP = "step"
    WAITING_CALL = "call"


class AsyncVectorEnv(VectorEnv):
    """Steps the envs that ``env_fns`` make at the same time, each in a process of its own.

    ``context`` names the start method, and ``worker`` replaces the function that each process runs.
    Without ``copy``, each call gives the same array of observations, written anew.
    """

    _workers: Workers
    _stepped = False

    def __init__(
        self,
        env_fns: Any,
        observation_space: Any = None,
        action_space: Any = None,
        shared_memory: bool = True,
        copy: bool = True,
        context: str | None = None,
        daemon: bool = True,
        worker: Any = None,
        new_step_api: bool = False,
    ) -> None:
        ctx, release = context_for(context), self._gym_release
        self.env_fns = checked_factories(env_fns)
        self.shared_memory, self.copy = shared_memory, copy
        if release.vector_envs_describe_themselves or not (observation_space and action_space):
            sample = self.env_fns[0]()
            if release.vector_envs_describe_themselves:
                self.metadata = sample.metadata
            observation_space = observation_space or sample.observation_space
            action_space = action_space or sample.action_space
            sample.close()
            del sample  # Or each worker would inherit it.
        super().__init__(
            num_envs=len(self.env_fns),
            observation_space=observation_space,
            action_space=action_space,
            **({"new_step_api": new_step_api} if release.wrappers_convert_steps else {}),
        )
        self._state = AsyncState.DEFAULT
        self._workers = workers = Workers(
            worker or _worker,
            self.env_fns,
            ctx,
            release,
            name=type(self).__name__,
            shared_memory=self._make_room(ctx),
            daemon=daemon,
        )
        self.parent_pipes, self.processes = workers.pipes, workers.processes
        self.error_queue = workers.errors
        try:
            if release.vector_actions_are_batched:
                self._check_spaces()
            else:
                self._check_observation_spaces()
        except BaseException:
            workers.close(timeout=1)
            self.closed = True
            raise

    def _make_room(self, ctx: Any) -> Any:
        """Make ``observations``, and give the shared memory that it lies in, if any."""
        space, count = self.single_observation_space, self.num_envs
        if not self.shared_memory:
            self.observations = create_empty_array_by_space(space, n=count)
            return None
        try:
            memory = create_shared_memory_by_space(space, n=count, ctx=ctx)
        except CustomSpaceError as error:
            raise CompatValueError(str(error)) from None
        self.observations = read_from_shared_memory_by_space(space, memory, n=count)
        return memory

    def _seed_envs(self, seed: Any) -> None:
        warn(catalogue.SEED_METHOD, about_caller=True)
        self._send("seed", "seed", seed_for_each(seed, self.num_envs))
        self._workers.receive()

    def reset_async(self, seed: Any = None, return_info: bool = False, options: Any = None) -> None:
        """Start a reset of every env."""
        if self._gym_release.bare_reset:
            warn(catalogue.RETURN_INFO if return_info else catalogue.BARE_RESET, about_caller=True)
        self._send("reset_async", "reset", self._reset_keywords(seed, return_info, options))
        self._state = AsyncState.WAITING_RESET

    def reset_wait(
        self,
        timeout: float | None = None,
        seed: Any = None,
        return_info: bool = False,
        options: Any = None,
    ) -> Any:
        """Give the result of the reset, or raise ``multiprocessing.TimeoutError``."""
        results = self._wait(AsyncState.WAITING_RESET, timeout)
        if self._gym_release.bare_reset and not return_info:
            return self._batch_observations(results)
        observations, infos = zip(*results)
        return self._batch_observations(observations), self._batch_infos(list(infos))

    def step_async(self, actions: Any) -> None:
        """Start a step of every env."""
        if not self._stepped:
            if self._gym_release.four_value_step and not getattr(self, "new_step_api", False):
                warn(catalogue.FOUR_VALUE_STEP, about_caller=True)
            self._stepped = True
        self._send("step_async", "step", self._actions_of(actions))
        self._state = AsyncState.WAITING_STEP

    def step_wait(self, timeout: float | None = None) -> Any:
        """Give the result of the step, or raise ``multiprocessing.TimeoutError``."""
        steps = self._wait(AsyncState.WAITING_STEP, timeout)
        if self._gym_release.wrappers_convert_steps:  # A user's worker may answer in four values.
            steps = [convert_step(step, True, self._gym_release) for step in steps]
        observations, rewards, *ends, infos = zip(*steps)
        flags = [np.array(end, bool) for end in ends]
        batch = self._batch_observations(observations)
        return self._step_result(batch, np.array(rewards), flags, infos)

    def call_async(self, name: str, *args: Any, **kwargs: Any) -> None:
        """Start a call of a method of every env, or the reading of an attribute."""
        if name in ("reset", "step", "seed", "close"):
            raise CompatValueError(f"call() cannot reach {name}. Use the vector env's {name}().")
        self._send("call_async", "_call", [(name, args, kwargs)] * self.num_envs)
        self._state = AsyncState.WAITING_CALL

    def call_wait(self, timeout: float | None = None) -> tuple[Any, ...]:
        """Give the results of the call, or raise ``multiprocessing.TimeoutError``."""
        return tuple(self._wait(AsyncState.WAITING_CALL, timeout))

    def set_attr(self, name: str, values: Any) -> None:
        """Set an attribute of every env, to one value or to the items of a list or tuple."""
        self._send("set_attr", "_setattr", [(name, value) for value in self._values_of(values)])
        self._workers.receive()

    def close_extras(self, timeout: float | None = None, terminate: bool = False) -> None:
        """End the workers: at once with ``terminate``, and by force after ``timeout`` seconds."""
        self._workers.close(0 if terminate else timeout)

    def __del__(self) -> None:
        if not getattr(self, "closed", True) and hasattr(self, "_workers"):
            self._workers.close(timeout=0)

    def _send(self, caller: str, command: str, data: Iterable[Any]) -> None:
        self._assert_is_running()
        if self._state is not AsyncState.DEFAULT:
            pending = self._state.value
            raise AlreadyPendingCallError(
                f"{caller}() came while a {pending} was under way. Call {pending}_wait() first.",
                pending,
            )
        self._workers.send(command, data)

    def _wait(self, state: AsyncState, timeout: float | None) -> list[Any]:
        self._assert_is_running()
        if self._state is not state:
            name = state.value
            raise NoAsyncCallError(f"No {name} is under way. Call {name}_async() first.", name)
        self._state = AsyncState.DEFAULT
        if not self._poll(timeout):
            self._workers.abandon()
            raise multiprocessing.TimeoutError(
                f"Not every env finished its {state.value} within {timeout} seconds."
            )
        return self._workers.receive()

    def _batch_observations(self, observations: Any) -> Any:
        if not self.shared_memory:
            space = self.single_observation_space
            self.observations = concatenate_by_space(space, observations, self.observations)
        return copy_of(self.observations) if self.copy else self.observations

    # Subclasses call and override the methods below, so they have gym's names.

    def _poll(self, timeout: float | None = None) -> bool:
        return timeout is None or self._workers.have_answered(timeout)

    def _assert_is_running(self) -> None:
        if self.closed:
            raise ClosedEnvironmentError(f"This {type(self).__name__} is closed. Make a new one.")

    def _raise_if_errors(self, successes: Sequence[bool]) -> None:
        if not all(successes):
            self._state = AsyncState.DEFAULT
            self._workers.raise_for([index for index, ok in enumerate(successes) if not ok])

    def _check_observation_spaces(self) -> None:
        spaces = [self.single_observation_space] * self.num_envs
        self._require_same("observation", self._workers.ask("_check_observation_space", spaces))

    def _check_spaces(self) -> None:
        spaces = [(self.single_observation_space, self.single_action_space)] * self.num_envs
        observations, actions = zip(*self._workers.ask("_check_spaces", spaces))
        self._require_same("observation", observations)
        self._require_same("action", actions)
