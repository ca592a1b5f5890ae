"""gym's MultiDiscrete."""

from __future__ import annotations

import copy
from typing import Any

import gymnasium
import numpy as np

from ..config import using_gym
from ..errors import SpaceError
from .discrete import Discrete
from .space import Space, given


class MultiDiscrete(Space, gymnasium.spaces.MultiDiscrete):
    """Several choices at once: cell ``i`` is below ``nvec[i]``.

    Before gym 0.9.6 the argument was a list of inclusive ``[min, max]`` ranges instead.
    """

    _made_from_ranges = False

    def __init__(self, nvec: Any, dtype: Any = None, seed: Any = None) -> None:
        release = self._gym_release
        counts = np.array(nvec)
        start = np.zeros(counts.shape)
        if release.multi_discrete_takes_ranges and counts.shape[1:] == (2,):
            self.low, self.high = counts.T.copy()
            self.num_discrete_space = len(counts)
            self._made_from_ranges = True
            start, counts = self.low, self.high - self.low + 1
        if np.any(counts < 0):
            raise SpaceError(f"MultiDiscrete was given {nvec}. Give each cell's number of choices.")
        if dtype is None and release.multi_discrete_is_int8:
            dtype, self.nvec = np.int8, counts.astype(np.int32)
        else:
            if dtype is None:
                dtype = np.uint32 if release.multi_discrete_is_uint32 else np.int64
            self.nvec = counts.astype(dtype)
        self.start = start.astype(dtype)
        Space.__init__(self, self.nvec.shape, dtype, seed)
        if self._made_from_ranges:
            self.shape = self.num_discrete_space

    def __getattr__(self, name: str) -> Any:
        if name == "start":  # gym had none, so subclasses that skip __init__ set none.
            return np.zeros_like(self.nvec)
        return object.__getattribute__(self, name)

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        """Draw each cell."""
        if mask is not None or probability is not None:
            return super().sample(**given(mask=mask, probability=probability))
        scaled = self.np_random.random(self.nvec.shape) * self.nvec
        if self._made_from_ranges:
            return np.floor(scaled + self.start).astype(np.int64).tolist()
        return scaled.astype(self.dtype) + self.start

    def contains(self, x: Any) -> bool:
        """Say whether each cell of ``x`` is in range. Floats count, except while it was int8."""
        release = self._gym_release
        try:
            x = np.asarray(x)
            if release.multi_discrete_is_int8 and x.dtype.kind not in "iu":
                return False
            checks_shape = release.multi_discrete_checks_shape or self._made_from_ranges
            if checks_shape and x.shape != self.nvec.shape:
                return False
            checks_sign = release.multi_discrete_checks_sign or self._made_from_ranges
            if checks_sign and not np.all(x >= self.start):
                return False
            return bool(np.all(x < self.start + self.nvec))
        except (TypeError, ValueError):
            return False

    def to_jsonable(self, sample_n: Any) -> Any:
        """Turn samples into nested lists."""
        return np.array(sample_n).tolist()

    def from_jsonable(self, sample_n: Any) -> Any:
        """Turn nested lists into one array of samples."""
        return np.array(sample_n)

    def __getitem__(self, index: Any) -> Any:
        nvec, start = self.nvec[index], self.start[index]
        part: Any
        with using_gym(self._gym_release):
            if nvec.ndim == 0:
                part = Discrete(nvec, start=start)
            else:
                part = MultiDiscrete(nvec, self.dtype)
                part.start = start.copy()
        part.np_random = copy.deepcopy(self.np_random)
        return part

    def __len__(self) -> int:
        return len(self.nvec)

    def __repr__(self) -> str:
        if self._made_from_ranges:
            return f"MultiDiscrete{self.num_discrete_space}"
        start = f", start={self.start}" if np.any(self.start) else ""
        return f"MultiDiscrete({self.nvec}{start})"

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, gymnasium.spaces.MultiDiscrete)
            and np.array_equal(self.nvec, other.nvec)
            and np.array_equal(self.start, other.start)
        )
