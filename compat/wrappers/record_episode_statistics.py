"""gym's RecordEpisodeStatistics."""

from __future__ import annotations

import time
from collections import deque
from typing import Any

import numpy as np

from ..core import Wrapper
from .arithmetic import add
from .guards import CheckFailed, not_reset_yet
from .step_conversion import inner_step, outer_step


def add_vector_episode_statistics(
    info: dict[str, Any], episode_info: dict[str, Any], num_envs: int, env_num: int
) -> dict[str, Any]:
    """Enter one env's statistics into a vector env's dict of arrays, and give that dict."""
    columns = info.setdefault("episode", {})
    info.setdefault("_episode", np.zeros(num_envs, bool))[env_num] = True
    for name, value in episode_info.items():
        columns.setdefault(name, np.zeros(num_envs))[env_num] = value
    return info


class RecordEpisodeStatistics(Wrapper):
    """Puts the return ``r``, length ``l`` and time ``t`` in ``info["episode"]`` at each end.

    From gym 0.19 it also serves vector envs, and sums returns in float32.
    """

    def __init__(self, env: Any, deque_size: int | None = 100, new_step_api: bool = False) -> None:
        super().__init__(env, new_step_api)
        self.t0 = self._now()
        self.return_queue: deque[Any] = deque(maxlen=deque_size)
        self.length_queue: deque[Any] = deque(maxlen=deque_size)
        if not self._gym_release.statistics_are_arrays:
            self._start_afresh()
            return
        self.num_envs = getattr(env, "num_envs", 1)
        self.episode_count = 0
        self.episode_returns: Any = None
        self.episode_lengths: Any = None
        if self._gym_release.statistics_use_perf_counter:
            self.is_vector_env = getattr(env, "is_vector_env", False)
        else:  # gym 0.19's vector envs did not say what they were.
            self.env_is_vec = hasattr(env, "single_observation_space")

    def reset(self, **kwargs: Any) -> Any:
        """Reset the env within, and start counting afresh."""
        result = self.env.reset(**kwargs)
        self._start_afresh()
        return result

    def step(self, action: Any) -> Any:
        """Step the env within, and count."""
        release = self._gym_release
        if not release.statistics_are_arrays:
            return self._step_with_scalars(action)
        is_vector = self.is_vector_env if release.statistics_use_perf_counter else self.env_is_vec
        observation, reward, *ends, info = inner_step(self, action, is_vector)
        if self.episode_returns is None:
            raise not_reset_yet("step")
        if release.statistics_fill_info_dicts and not isinstance(info, dict):
            raise CheckFailed(
                f"RecordEpisodeStatistics got an info of type {type(info).__name__}. Give it a "
                "dict: VectorListInfo, for one, belongs outside it."
            )
        self.episode_returns[:] = add(self.episode_returns, reward)
        self.episode_lengths += 1
        if is_vector:
            info = self._note_ends(ends, info)
            if release.statistics_fill_info_dicts:
                ends = [list(flags) for flags in ends]
        elif any(ends):
            info = dict(info) if release.statistics_fill_info_dicts else info.copy()
            info["episode"] = self._finish(0)
        return outer_step(self, (observation, reward, *ends, info), is_vector)

    def _note_ends(self, ends: list[Any], infos: Any) -> Any:
        ended = np.flatnonzero(np.any(ends, axis=0)).tolist()
        if isinstance(infos, dict):
            for index in ended:
                add_vector_episode_statistics(infos, self._finish(index), self.num_envs, index)
            return infos
        form = tuple if self._gym_release.statistics_give_info_tuples else type(infos)
        infos = list(infos)
        for index in ended:
            infos[index] = infos[index].copy()
            infos[index]["episode"] = self._finish(index)
        return form(infos)

    def _step_with_scalars(self, action: Any) -> Any:
        observation, reward, done, info = self.env.step(action)
        self.episode_return: Any = add(self.episode_return, reward)
        self.episode_length: int = self.episode_length + 1
        if done:
            info["episode"] = self._record(self.episode_return, self.episode_length)
            self._start_afresh()
        return observation, reward, done, info

    def _start_afresh(self) -> None:
        if self._gym_release.statistics_are_arrays:
            self.episode_returns = np.zeros(self.num_envs, np.float32)
            self.episode_lengths = np.zeros(self.num_envs, np.int32)
        else:
            self.episode_return, self.episode_length = 0.0, 0

    def _finish(self, index: int) -> dict[str, Any]:
        statistics = self._record(self.episode_returns[index], self.episode_lengths[index])
        self.episode_returns[index] = self.episode_lengths[index] = 0
        self.episode_count += 1
        return statistics

    def _record(self, total: Any, length: Any) -> dict[str, Any]:
        self.return_queue.append(total)
        self.length_queue.append(length)
        return {"r": total, "l": length, "t": round(self._now() - self.t0, 6)}

    def _now(self) -> float:
        return time.perf_counter() if self._gym_release.statistics_use_perf_counter else time.time()
