"""A vector env's step, read from any release's form into one."""

from __future__ import annotations

from typing import Any, NamedTuple, NoReturn

import numpy as np

from ...conventions.infos import FINAL_INFO, LAST_OBSERVATION_KEYS, info_for_each
from ...conventions.step import TRUNCATED, count_values, is_all_done, to_five_values
from ...errors import CompatValueError
from ...pickling import StablePickle


class Batch(NamedTuple):
    """One step of every env. The last two are by row, for the envs that have been reset since."""

    observations: Any
    rewards: Any
    terminated: Any
    truncated: Any
    infos: list[dict[Any, Any]]
    last_observations: dict[int, Any]
    reset_infos: dict[int, dict[Any, Any]]

    @property
    def ended(self) -> list[int]:
        """The rows whose episodes have ended."""
        rows: list[int] = np.flatnonzero(self.terminated | self.truncated).tolist()
        return rows


class LostObservation(StablePickle):
    """Stands for a last observation that a vector env threw away. Any use of it raises."""

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise CompatValueError(
            "The vector env threw this episode's last observation away, as gym's did up to 0.21. "
            'Have each env put it in info["terminal_observation"], or upgrade each env and put '
            "those in a vector env of Gymnasium's."
        )

    __array__ = __float__ = __index__ = __getitem__ = __iter__ = _refuse

    def __repr__(self) -> str:
        return "<lost observation>"


def read_step(result: Any, env: Any, *, is_wrapped: bool = False) -> Batch:
    """Read what a vector env's ``step`` gave. It is left as it is."""
    count_values(result, env)
    observations, rewards, *ends, infos = result
    infos = info_for_each(infos, env.num_envs)
    flags = [_one_flag_each(column) for column in ends]
    terminated, truncated = flags if len(flags) == 2 else _split(flags[0], infos, env)
    batch = Batch(observations, rewards, terminated, truncated, infos, {}, {})
    for row in batch.ended:
        info = infos[row]
        for key in LAST_OBSERVATION_KEYS:
            if key in info:
                batch.last_observations[row] = info.pop(key)
        if FINAL_INFO in info:
            own = dict(info.pop(FINAL_INFO))
            # Wrappers of the vector env put their findings, such as "episode", beside the reset's.
            infos[row], batch.reset_infos[row] = {**info, **own} if is_wrapped else own, info
    return batch


def _one_flag_each(flags: Any) -> Any:
    if isinstance(flags, np.ndarray) and flags.dtype != object and flags.ndim == 1:
        return flags.astype(bool)
    return np.array([is_all_done(flag) for flag in flags], bool)


def _split(dones: Any, infos: list[dict[Any, Any]], env: Any) -> tuple[Any, Any]:
    terminated, truncated = np.zeros_like(dones), np.zeros_like(dones)
    for row, info in enumerate(infos):
        if dones[row]:
            *_, terminated[row], truncated[row], infos[row] = to_five_values(
                (None, None, True, info), env
            )
        elif not info.get(TRUNCATED, True):  # Some give every env the key at every step.
            del info[TRUNCATED]
    return terminated, truncated
