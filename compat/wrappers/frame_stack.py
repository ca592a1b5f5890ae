"""gym's FrameStack, and the LazyFrames that it gives."""

from __future__ import annotations

from collections import deque
from typing import Any

import numpy as np

from ..config import chosen_gym
from ..core import ObservationWrapper
from ..releases import Release
from ..spaces import Box
from .guards import import_optional, not_reset_yet, require
from .step_conversion import inner_step, outer_step


def _lz4() -> Any:
    return import_optional("lz4.block", "lz4_compress=True")


class LazyFrames:
    """A stack that shares its frames with its neighbours, until it is made an array."""

    _gym_release: Release

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        """Note the active release, here because unpickling skips ``__init__``."""
        frames = super().__new__(cls)
        frames._gym_release = chosen_gym()
        return frames

    def __init__(self, frames: Any, lz4_compress: bool = False) -> None:
        first = np.asarray(frames[0])
        self.frame_shape, self.dtype = first.shape, first.dtype
        self.shape = (len(frames), *first.shape)
        self.lz4_compress = lz4_compress
        if lz4_compress:
            frames = [_lz4().compress(np.asarray(frame).tobytes()) for frame in frames]
        self._frames = frames

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        require(copy is not False, "LazyFrames cannot become an array without a copy. Allow one.")
        stack = np.stack([self._unpacked(frame) for frame in self._frames])
        return stack if dtype is None else stack.astype(dtype, copy=False)

    def __len__(self) -> int:
        return len(self._frames)

    def __getitem__(self, index: Any) -> Any:
        if self._gym_release.lazy_frames_index_one_frame:
            if isinstance(index, int):
                return self._unpacked(self._frames[index])
            if isinstance(index, slice) and (frames := self._frames[index]):
                return np.stack([self._unpacked(frame) for frame in frames])
        return self.__array__()[index]

    def __eq__(self, other: object) -> Any:
        if self._gym_release.lazy_frames_compare_as_arrays:
            return self.__array__() == other
        return NotImplemented

    __hash__ = object.__hash__

    def _unpacked(self, frame: Any) -> Any:
        if not self.lz4_compress:
            return frame
        return np.frombuffer(_lz4().decompress(frame), self.dtype).reshape(self.frame_shape)


class FrameStack(ObservationWrapper):
    """Gives the last ``num_stack`` observations, oldest first. A reset fills all with its own."""

    def __init__(
        self, env: Any, num_stack: int, lz4_compress: bool = False, new_step_api: bool = False
    ) -> None:
        super().__init__(env, new_step_api)
        space = self.observation_space
        require(
            hasattr(space, "low") and hasattr(space, "high"),
            f"FrameStack needs the observation_space to be a Box, and it is {space!r}. "
            "Put FlattenObservation within it.",
        )
        require(num_stack > 0, f"FrameStack cannot stack {num_stack} frames. Ask for one or more.")
        self.num_stack, self.lz4_compress = num_stack, lz4_compress
        self.frames: deque[Any] = deque(maxlen=num_stack)
        low, high = (np.stack([bound] * num_stack) for bound in (space.low, space.high))
        self.observation_space = Box(low, high, dtype=space.dtype)

    def reset(self, **kwargs: Any) -> Any:
        """Reset the env within."""
        result = self.env.reset(**kwargs)
        has_info = kwargs.get("return_info") or not self._gym_release.bare_reset
        self.frames.extend([result[0] if has_info else result] * self.num_stack)
        return (self._stacked(), result[1]) if has_info else self._stacked()

    def step(self, action: Any) -> Any:
        """Step the env within."""
        observation, *rest = inner_step(self, action)
        self.frames.append(observation)
        return outer_step(self, (self._stacked(), *rest))

    def observation(self, observation: Any = None) -> Any:
        """Give the current stack. The argument is ignored."""
        return self._get_observation()

    def _get_observation(self) -> Any:
        if len(self.frames) != self.num_stack:
            raise not_reset_yet("step")
        stack = LazyFrames(list(self.frames), self.lz4_compress)
        stack._gym_release = self._gym_release
        return stack

    def _stacked(self) -> Any:
        """Call the method that this release's subclasses override, in the way it did."""
        if self._gym_release.frame_stack_passes_none:
            return self.observation(None)
        if self._gym_release.frame_stack_calls_observation:
            return self.observation()
        return self._get_observation()
