"""SkipWrapper, up to gym 0.9.5."""

from __future__ import annotations

from typing import Any

from ..core import Wrapper
from ..gym_errors import Error
from .arithmetic import add

_KEY = "skip.stepcount"


def SkipWrapper(repeat_count: int) -> type[Wrapper]:
    """Give a wrapper class that takes each action ``repeat_count`` more times."""

    class SkipWrapper(Wrapper):
        def __init__(self, env: Any) -> None:
            super().__init__(env)
            self.repeat_count, self.stepcount = repeat_count, 0

        def reset(self, **kwargs: Any) -> Any:
            self.stepcount = 0
            return self.env.reset(**kwargs)

        def step(self, action: Any) -> Any:
            total = 0
            for _ in range(self.repeat_count + 1):
                self.stepcount += 1
                observation, reward, done, info = self.env.step(action)
                total = add(total, reward)
                if done:
                    break
            if _KEY in info:
                raise Error(f"info already has the key {_KEY!r}. Apply SkipWrapper only once.")
            info[_KEY] = self.stepcount
            return observation, total, done, info

    return SkipWrapper
