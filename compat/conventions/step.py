"""The step convention: ``done`` and ``TimeLimit.truncated`` against two flags."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..deprecations import catalogue, warn
from ..errors import CompatTypeError, CompatValueError
from ..releases import Release
from .stack import layers_of, name_of, stored

TRUNCATED = "TimeLimit.truncated"
# Where an upgraded env keeps what Gymnasium's step has no place for. Downgrading puts it back.
DONE_PER_AGENT = "done_per_agent"
LEGACY_INFO = "legacy_info"

Step = tuple[Any, Any, bool, bool, dict[str, Any]]


def count_values(result: Any, env: Any) -> int:
    """Give the length of what ``step`` returned, which must be 4 or 5."""
    remedy = "Return (obs, reward, done, info) or (obs, reward, terminated, truncated, info)."
    if not isinstance(result, (tuple, list)):
        found = "None" if result is None else f"an object of type {type(result).__name__}"
        raise CompatTypeError(f"{name_of(env)}.step() returned {found}. {remedy}")
    if len(result) not in (4, 5):
        raise CompatValueError(f"{name_of(env)}.step() returned {len(result)} values. {remedy}")
    return len(result)


def to_five_values(result: Any, env: Any) -> Step:
    """Give a step of either era as Gymnasium has it, with Python bools and a fresh ``info``."""
    if count_values(result, env) == 5:
        observation, reward, terminated, truncated, info = result
        info = as_info(info)
        return observation, reward, _all_done(terminated, info), _all_done(truncated, {}), info
    observation, reward, done, info = result
    info = as_info(info)
    done = _all_done(done, info)
    # A false key stays: the flags cannot say that the episode ended just on the time limit.
    if done and info.get(TRUNCATED):
        del info[TRUNCATED]
        return observation, reward, False, True, info
    if done and TRUNCATED not in info and at_time_limit(env):  # gym 0.10's limit set no key.
        return observation, reward, False, True, info
    return observation, reward, done, False, info


def to_four_values(step: Any, release: Release) -> tuple[Any, Any, Any, Any]:
    """Give a five-value step as ``release`` had it."""
    observation, reward, terminated, truncated, info = step
    done: Any = bool(terminated or truncated)
    if release.truncation_key and (truncated or (done and release.truncation_key_at_every_end)):
        info = {**as_info(info), TRUNCATED: not terminated}
    if holds_legacy_values(info):
        info = dict(info)
        done = info.pop(DONE_PER_AGENT, done)
        info = info[LEGACY_INFO] if info.keys() == {LEGACY_INFO} else info
    return observation, reward, done, info


def holds_legacy_values(info: Any) -> bool:
    """Say whether ``info`` carries parts of an old step that the flags could not."""
    return isinstance(info, dict) and (DONE_PER_AGENT in info or LEGACY_INFO in info)


def as_info(info: Any) -> dict[str, Any]:
    """Give any ``info`` as a new dict, which wrappers may change without touching the env's."""
    if isinstance(info, Mapping):
        return dict(info)
    return {} if info is None else {LEGACY_INFO: info}


def at_time_limit(env: Any) -> bool:
    """Say whether a time limit around an env has run out."""
    for wrapper in layers_of(env)[:-1]:
        elapsed, limit = (stored(wrapper, f"_{n}_steps") for n in ("elapsed", "max_episode"))
        if elapsed is not None and limit is not None and elapsed >= limit:
            return True
    return False


def is_all_done(done: Any) -> bool:
    """Say whether an episode is over. With a flag for each agent, it is when all are done."""
    if not _is_per_agent(done):
        return bool(done)
    if isinstance(done, Mapping):
        return bool(done["__all__"]) if "__all__" in done else all(done.values())
    return bool(np.all(done))


def _is_per_agent(done: Any) -> bool:
    if isinstance(done, (bool, np.bool_)):
        return False
    return (
        done.size != 1 if isinstance(done, np.ndarray) else isinstance(done, (list, tuple, Mapping))
    )


def _all_done(done: Any, info: dict[str, Any]) -> bool:
    if _is_per_agent(done):
        warn(catalogue.DONE_PER_AGENT)
        info[DONE_PER_AGENT] = done
    return is_all_done(done)
