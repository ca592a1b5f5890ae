"""One step of one env within ``gym.vector``, with the reset that follows an episode's end."""

from __future__ import annotations

from typing import Any

from ..conventions.stack import name_of
from ..conventions.step import count_values
from ..core import convert_step
from ..errors import CompatValueError
from ..releases import Release


def step_and_reset(env: Any, action: Any, release: Release) -> Any:
    """Step an env. From gym 0.25 the result has five values, whatever the caller is given."""
    step = env.step(action)
    if not release.vector_steps_in_five_values:
        try:
            observation, reward, done, info = step
        except (TypeError, ValueError):
            raise _wrong_era(env, step, release) from None
        if not done:
            return step
        if release.vector_keeps_terminal_observation:
            info["terminal_observation"] = observation
        return env.reset(), reward, done, info
    if count_values(step, env) == 4:
        if not release.four_value_step:
            raise _wrong_era(env, step, release)
        step = convert_step(step, True, release)
    last, reward, terminated, truncated, last_info = step
    if not (terminated or truncated):
        return step
    observation, info = (env.reset(), last_info) if release.bare_reset else env.reset()
    info["final_observation"] = last
    if release.vector_keeps_final_info:
        # An env that keeps one dict for both would otherwise give a dict within itself.
        info["final_info"] = dict(last_info) if last_info is info else last_info
    return observation, reward, terminated, truncated, info


def _wrong_era(env: Any, step: Any, release: Release) -> CompatValueError:
    return CompatValueError(
        f"{name_of(env)}.step() returned {count_values(step, env)} values, which the vector envs "
        f"of {release} did not take. Wrap it: compat.downgrade(env, {release.version!r})."
    )
