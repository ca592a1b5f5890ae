"""``gym.utils.step_api_compatibility``: steps of four values to five and back.

As in gym, ``info`` is changed in place.
"""

from __future__ import annotations

from typing import Any

from ..config import chosen_gym
from ..conventions.flags import convert_vector_step
from ..conventions.step import TRUNCATED as TRUNCATED
from ..core import convert_step
from ..errors import CompatTypeError
from ..releases import Release
from .guards import CheckFailed

OldStepType = DoneStepType = tuple[Any, Any, Any, Any]
NewStepType = TerminatedTruncatedStepType = tuple[Any, Any, Any, Any, Any]


def step_to_new_api(step_returns: Any, is_vector_env: bool = False) -> Any:
    """Give a step in five values."""
    return convert(step_returns, True, chosen_gym(), is_vector_env)


def step_to_old_api(step_returns: Any, is_vector_env: bool = False) -> Any:
    """Give a step in four values."""
    return convert(step_returns, False, chosen_gym(), is_vector_env)


convert_to_terminated_truncated_step_api = step_to_new_api
convert_to_done_step_api = step_to_old_api


def step_api_compatibility(
    step_returns: Any,
    new_step_api: bool | None = None,
    is_vector_env: bool = False,
    *,
    output_truncation_bool: bool | None = None,
) -> Any:
    """Give a step in five values if either flag says so, and by default as the release had it."""
    release = chosen_gym()
    five_values = wants_five_values(release, new_step_api, output_truncation_bool)
    return convert(step_returns, five_values, release, is_vector_env)


def wants_five_values(release: Release, *flags: bool | None) -> bool:
    """Give the first flag that is set, else the release's default."""
    return next((flag for flag in flags if flag is not None), not release.four_value_step)


def inner_step(wrapper: Any, action: Any, is_vector: bool = False) -> Any:
    """Step the env within. gym 0.25's wrappers worked on five values, whatever they were given."""
    step, release = wrapper.env.step(action), wrapper._gym_release
    return convert(step, True, release, is_vector) if release.wrappers_convert_steps else step


def outer_step(wrapper: Any, step: Any, is_vector: bool = False) -> Any:
    """Hand a step on, in gym 0.25 in the form that the wrapper's ``new_step_api`` asks for."""
    if wrapper._gym_release.wrappers_convert_steps:
        return convert(step, wrapper.new_step_api, wrapper._gym_release, is_vector)
    return step


def convert(step: Any, five_values: bool, release: Release, is_vector: bool = False) -> Any:
    """Give a step of a single or vector env in four or five values, as ``release`` did."""
    count = len(step)
    if count == (5 if five_values else 4):
        return step
    if count not in (4, 5):
        raise CheckFailed(
            f"step() returned {count} values. Return (obs, reward, done, info) or "
            "(obs, reward, terminated, truncated, info)."
        )
    if not is_vector:
        return convert_step(step, five_values, release)
    if not isinstance(infos := step[-1], (dict, list, tuple)):
        raise CompatTypeError(
            f"A vector env's infos are a dict or a list, not of type {type(infos).__name__}. "
            "For a single env, leave is_vector_env false."
        )
    return convert_vector_step(step, five_values, release)
