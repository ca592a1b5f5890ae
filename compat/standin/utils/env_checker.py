"""``gym.utils.env_checker``. It makes the calls that gym made, so seeded streams stay in step."""

from __future__ import annotations

import inspect
import json
from typing import Any

import numpy as np
from gymnasium import spaces

from ...config import chosen_gym, using_gym
from ...core import Env
from ...spaces.kinds import children_of
from ...spaces.utils import release_of
from ...wrappers.advice import advise
from ...wrappers.guards import require
from ...wrappers.passive_env_checker import (
    advise_on_default_seed,
    check_spaces_of,
    env_render_passive_checker,
    env_reset_passive_checker,
    env_step_passive_checker,
    observation_of,
)
from ...wrappers.space_checks import advise_on_infinite_bounds, advise_to_normalize
from .first_env_checker import check_as_at_first, check_render, reset_with


def check_env(env: Any, warn: bool | None = None, skip_render_check: bool | None = None) -> None:
    """Raise an ``AssertionError`` if an env breaks its release's conventions; warn if it is odd.

    ``warn`` counts up to gym 0.24.0. Rendering is skipped by default up to 0.24.1.
    """
    require(isinstance(env, Env), f"{type(env).__name__} is not a gym.Env. Make it a subclass.")
    release = release_of(env)
    if skip_render_check is None:
        skip_render_check = release.checker_is_strict
    if not release.checker_has_passive_part:
        check_as_at_first(env, warn is None or warn, skip_render_check)
        return
    if warn is not None:
        advise("check_env() no longer reads warn=. Use gym.logger.set_level() to silence it.")
    check_spaces_of(env)
    if not release.checker_is_strict:
        if env.unwrapped is not env:
            advise("Wrappers can hide an env's faults from check_env(). Give it env.unwrapped.")
        check_space_limit(env.action_space, "action")
        check_space_limit(env.observation_space, "observation")
    if not release.bare_reset:
        check_seed_deprecation(env)
        check_reset_return_info_deprecation(env)
        check_reset_return_type(env)
    check_reset_seed(env)
    check_reset_options(env)
    if release.checker_asks_for_info:
        check_reset_info(env)
    env_reset_passive_checker(env)
    env_step_passive_checker(env, env.action_space.sample())
    if skip_render_check:
        return
    if not release.envs_have_render_mode:
        check_render(env)
    elif env.render_mode is not None:
        env_render_passive_checker(env)


def data_equivalence(data_1: Any, data_2: Any) -> Any:
    """Say whether two nested values match in type and value; arrays to 1e-5 in gym 0.26."""
    if type(data_1) is not type(data_2):
        return False
    if isinstance(data_1, dict):
        same_keys = data_1.keys() == data_2.keys()
        return same_keys and all(data_equivalence(data_1[key], data_2[key]) for key in data_1)
    if isinstance(data_1, (tuple, list)):
        return len(data_1) == len(data_2) and all(map(data_equivalence, data_1, data_2))
    if isinstance(data_1, np.ndarray) and chosen_gym().checker_has_tolerance:
        return data_1.shape == data_2.shape and np.allclose(data_1, data_2, atol=1e-5)
    return bool(np.all(data_1 == data_2))


def check_reset_seed(env: Any) -> None:
    """Check that equal seeds give equal starts, and that another seed gives another stream."""
    release = release_of(env)
    strict = release.checker_is_strict

    def start(seed: int | None) -> tuple[Any, Any]:
        result = reset_with(env, "seed", seed)
        observation = result if release.bare_reset else result[0]
        _require_inside(env, observation)
        generator = env.unwrapped.np_random if strict else env.unwrapped._np_random
        require(
            generator is not None,
            "reset(seed=) did not seed the env. Call super().reset(seed=seed) in it.",
        )
        return observation, _state_of(generator)

    (first, state), (second, state_again) = start(123), start(123)
    if strict or (env.spec is not None and env.spec.nondeterministic is False):
        with using_gym(release):
            require(
                data_equivalence(first, second),
                "The same seed gave two different observations. Draw only from self.np_random.",
            )
    require(
        strict or state == state_again,
        "The same seed left np_random in two different states. Call super().reset(seed=seed).",
    )
    require(
        start(None if strict else 456)[1] != state_again,
        "np_random is in the same state after a reset with another seed, or with none. "
        "Call super().reset(seed=seed), and draw the start from self.np_random.",
    )
    advise_on_default_seed(env)


def check_reset_options(env: Any) -> None:
    """Check that ``reset`` takes ``options``."""
    reset_with(env, "options", {})


def check_reset_info(env: Any) -> None:
    """Check that ``reset`` gives an info if, and only if, it is asked to."""
    if release_of(env).checker_is_strict:
        observation_of(tuple(reset_with(env, "return_info", True)))
    else:
        _require_inside(env, reset_with(env, "return_info", False))
        _require_inside(env, observation_of(reset_with(env, "return_info", True)))


def check_reset_return_type(env: Any) -> None:
    """Check that ``reset`` gives ``(obs, info)``."""
    _require_inside(env, observation_of(env.reset()))


def check_reset_return_info_deprecation(env: Any) -> None:
    """Warn if ``reset`` still takes ``return_info``."""
    if "return_info" in inspect.signature(env.reset).parameters:
        advise("reset() takes return_info, which gym 0.26 dropped. Always return (obs, info).")


def check_seed_deprecation(env: Any) -> None:
    """Warn if the env still has a ``seed`` method."""
    if callable(getattr(env, "seed", None)):
        advise("The env has a seed(), which gym 0.26 does not call. Seed it in reset(seed=).")


def check_space_limit(space: Any, space_type: str) -> None:
    """Warn of infinite bounds, and of actions far from the usual range."""
    if isinstance(space, spaces.Box):
        advise_on_infinite_bounds(space, space_type)
        if space_type == "action" and len(space.shape) == 1:
            low, high = space.low, space.high
            lopsided = (low != 0) & (np.abs(low) != np.abs(high))
            if np.any(lopsided | (low < -1) | (high > 1)):
                advise_to_normalize()
    for child in children_of(space):
        check_space_limit(child, space_type)


def _require_inside(env: Any, observation: Any) -> None:
    require(
        env.observation_space.contains(observation),
        "The observation from reset() is outside the observation space. Make the two agree.",
    )


def _state_of(generator: Any) -> str:
    """Give a generator's state in a form that compares, even where it holds arrays."""
    return json.dumps(generator.bit_generator.state, default=np.ndarray.tolist)
