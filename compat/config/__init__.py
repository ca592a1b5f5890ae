"""Which release is meant when none is named."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ..releases import Release, gym_release

_DEFAULT_GYM = gym_release("0.21")
_active_gym: ContextVar[Release] = ContextVar("active_gym", default=_DEFAULT_GYM)


def chosen_gym(gym: str | Release | None = None) -> Release:
    """Resolve a ``gym=`` argument: the release named, else the active one, else 0.21."""
    if gym is None:
        return _active_gym.get()
    return gym if isinstance(gym, Release) else gym_release(gym)


@contextmanager
def using_gym(gym: str | Release) -> Iterator[None]:
    """Make a release the active one within a block. Objects made there keep it afterwards."""
    token = _active_gym.set(chosen_gym(gym))
    try:
        yield
    finally:
        _active_gym.reset(token)
