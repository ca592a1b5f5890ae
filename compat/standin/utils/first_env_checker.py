"""``check_env`` from gym 0.19 to 0.24.0, making the same calls in the same order."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import numpy as np
from gymnasium import spaces

from ...core import GoalEnv
from ...spaces.utils import release_of
from ...wrappers.advice import advise
from ...wrappers.guards import CheckFailed, require
from ...wrappers.passive_env_checker import (
    advise_if_not_finite,
    advise_on_default_seed,
    observation_of,
    require_spaces,
    reset_takes,
)
from ...wrappers.space_checks import check_action_box, check_observation_box

_CONTAINERS = (spaces.Dict, spaces.Tuple)


def check_as_at_first(env: Any, warn: bool, skip_render_check: bool) -> None:
    """Check the spaces, a reset, some steps and, from gym 0.22, the keywords of ``reset``."""
    release = release_of(env)
    require_spaces(env)
    observations, actions = env.observation_space, env.action_space
    for space in (observations, actions):
        require(isinstance(space, spaces.Space), f"{space!r} is no space. Use one from gym.spaces.")
    if release.checker_steps_before_reset:
        with suppress(AssertionError):  # An env may refuse.
            env.step(actions.sample())
    if warn:
        is_dict = isinstance(observations, spaces.Dict)
        for space in observations.spaces.values() if is_dict else [observations]:
            if isinstance(space, spaces.Box):
                check_observation_box(space)
        if isinstance(actions, spaces.Box):
            check_action_box(actions)
    _check_observation(env.reset(), observations, "reset")
    _check_step(env)
    if not skip_render_check:
        check_render(env, warn=warn)
    if not isinstance(observations, _CONTAINERS) and not isinstance(actions, _CONTAINERS):
        for _ in range(10):
            observation, reward, done, _ = env.step(actions.sample())
            if done and release.checker_resets_when_done:
                env.reset()
            advise_if_not_finite(observation, "observation")
            advise_if_not_finite(reward, "reward")
    if release.reset_takes_seed:
        for name, value in (("seed", None), ("seed", 0), ("options", {})):
            reset_with(env, name, value)
        advise_on_default_seed(env)
    if release.checker_asks_for_info:
        observation_of(tuple(reset_with(env, "return_info", True)))


def reset_with(env: Any, name: str, value: Any) -> Any:
    """Reset with a keyword that the env must take."""
    remedy = f"Give it the keyword argument {name}."
    require(reset_takes(env, name), f"The env's reset() takes no {name}. {remedy}")
    try:
        return env.reset(**{name: value})
    except TypeError as error:
        raise CheckFailed(f"reset({name}={value!r}) raised {error!r}. {remedy}") from error


def check_render(env: Any, headless: bool = False, *, warn: bool = True) -> None:
    """Render in each declared mode, except "human" if ``headless``, and close the env."""
    dotted = release_of(env).dotted_metadata_keys
    key = "render.modes" if dotted else "render_modes"
    modes = env.metadata.get(key)
    if warn and not dotted and env.metadata.get("render_fps") is None:
        advise('The env declares no frame rate. Give one in metadata["render_fps"].')
    if modes is None:
        if warn:
            advise(f'The env declares no render modes. List them in metadata["{key}"].')
        return
    for mode in modes:
        if not (headless and mode == "human"):
            env.render(mode=mode)
    env.close()


def _check_step(env: Any) -> None:
    step = env.step(env.action_space.sample())
    require(len(step) == 4, f"step() gave {len(step)} values. Return (obs, reward, done, info).")
    observation, reward, done, info = step
    _check_observation(observation, env.observation_space, "step")
    for name, value, types in (
        ("a reward", reward, (float, int, np.float32)),
        ("a done", done, (bool,)),
        ("an info", info, (dict,)),
    ):
        require(
            isinstance(value, types),
            f"step() gave {name} of type {type(value).__name__}. Return a {types[0].__name__}.",
        )
    if isinstance(env, GoalEnv):
        computed = env.compute_reward(
            observation["achieved_goal"], observation["desired_goal"], info
        )
        require(
            reward == computed,
            f"step() gave the reward {reward}, and compute_reward() {computed}. Make them agree.",
        )


def _check_observation(observation: Any, space: Any, method: str) -> None:
    """Check each entry of a Dict for itself, so that extra keys pass, as they did in gym."""
    if not isinstance(space, spaces.Dict):
        _check_entry(observation, space, f"The observation from {method}()")
        return
    require(
        isinstance(observation, dict) and all(key in observation for key in space.spaces),
        f"The observation from {method}() is incomplete. Return a dict with {list(space.spaces)}.",
    )
    for key, child in space.spaces.items():
        _check_entry(observation[key], child, f"The entry {key!r} from {method}()")


def _check_entry(value: Any, space: Any, subject: str) -> None:
    if not isinstance(space, _CONTAINERS):
        wanted = int if isinstance(space, spaces.Discrete) else np.ndarray
        require(
            isinstance(value, wanted),
            f"{subject} is of type {type(value).__name__}. Return the type {wanted.__name__}.",
        )
    require(space.contains(value), f"{subject} is outside its space. Make the two agree.")
