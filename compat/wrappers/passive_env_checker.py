"""``gym.utils.passive_env_checker``: each function makes one call, checks it and hands it on."""

from __future__ import annotations

import inspect
from typing import Any

import numpy as np

from ..spaces.utils import release_of
from .advice import advise
from .guards import require
from .space_checks import (
    check_action_space,
    check_obs,
    check_observation_space,
    check_space,
    complain,
)

__all__ = [
    "check_action_space",
    "check_obs",
    "check_observation_space",
    "check_space",
    "env_render_passive_checker",
    "env_reset_passive_checker",
    "env_step_passive_checker",
    "passive_env_render_check",
    "passive_env_reset_check",
    "passive_env_step_check",
]


def check_spaces_of(env: Any) -> None:
    """Check that an env has both spaces, and that they are sound."""
    require_spaces(env)
    check_action_space(env.action_space)
    check_observation_space(env.observation_space)


def require_spaces(env: Any) -> None:
    """Refuse an env that lacks either space."""
    for name in ("action_space", "observation_space"):
        require(
            getattr(env, name, None) is not None,
            f"{type(env).__name__} has no {name}. Set self.{name} in its __init__.",
        )


def reset_takes(env: Any, name: str) -> bool:
    """Say whether the signature of an env's ``reset`` lets this keyword in."""
    parameters = inspect.signature(env.reset).parameters
    return name in parameters or any(p.kind == p.VAR_KEYWORD for p in parameters.values())


def advise_on_default_seed(env: Any) -> None:
    """Warn if a plain ``reset()`` would reseed the env."""
    seed = inspect.signature(env.reset).parameters.get("seed")
    if seed is not None and seed.default is not None:
        advise("The seed of reset() does not default to None, so episodes may repeat. Use None.")


def observation_of(result: Any) -> Any:
    """Check that the result of a reset is ``(obs, info)``, and give the observation."""
    require(
        isinstance(result, tuple) and len(result) == 2 and isinstance(result[1], dict),
        "reset() did not return an observation and a dict. Return the tuple (obs, info).",
    )
    return result[0]


def env_reset_passive_checker(env: Any, **kwargs: Any) -> Any:
    """Reset an env, checking the signature and the result."""
    release = release_of(env)
    bare = release.bare_reset
    for name in ("seed", "return_info", "options") if bare else ("seed", "options"):
        if release.reset_takes_seed and not reset_takes(env, name):
            advise(f"The env's reset() takes no {name}. Add it as a keyword argument.")
    advise_on_default_seed(env)
    result = env.reset(**kwargs)
    if bare and kwargs.get("return_info") is not True:
        check_obs(result, env.observation_space, "reset")
    elif bare or (isinstance(result, tuple) and len(result) == 2):
        check_obs(observation_of(result), env.observation_space, "reset")
    else:
        advise("reset() did not return a pair. Return the tuple (obs, info).")
    return result


def env_step_passive_checker(env: Any, action: Any) -> Any:
    """Step an env, checking the result."""
    strict = release_of(env).checker_is_strict
    result = env.step(action)
    require(
        isinstance(result, (tuple, list) if strict else tuple) and len(result) in (4, 5),
        "step() did not return a tuple of four or five values. Return (obs, reward, done, info) "
        "or (obs, reward, terminated, truncated, info).",
    )
    observation, reward, *ends, info = result
    for name, flag in zip(["done"] if len(ends) == 1 else ["terminated", "truncated"], ends):
        if not isinstance(flag, bool if strict else (bool, np.bool_)):
            complain(strict, f"step() gave {name} of type {type(flag).__name__}. Return a bool.")
    check_obs(observation, env.observation_space, "step")
    if not (isinstance(reward, (float, int, np.float32)) if strict else _is_number(reward)):
        complain(strict, f"step() gave a reward of type {type(reward).__name__}. Return a float.")
    else:
        advise_if_not_finite(reward, "reward")
    if strict:
        advise_if_not_finite(observation, "observation")
    require(
        isinstance(info, dict), f"step() gave an info of type {type(info).__name__}. Return a dict."
    )
    return result


def advise_if_not_finite(value: Any, name: str) -> None:
    """Warn of NaN or infinity in a number or an array."""
    if isinstance(value, (float, np.floating, np.ndarray)) and np.asarray(value).dtype.kind == "f":
        for word, test in (("NaN", np.isnan), ("infinity", np.isinf)):
            if np.any(test(value)):
                advise(f"step() gave {word} in its {name}. Look for an overflow or a division.")


def env_render_passive_checker(env: Any, *args: Any, **kwargs: Any) -> Any:
    """Render an env, checking its metadata first."""
    modes, fps = env.metadata.get("render_modes"), env.metadata.get("render_fps")
    strict = release_of(env).checker_is_strict
    if modes is None:
        advise('The env declares no render modes. List them in metadata["render_modes"].')
    elif not isinstance(modes, (list, tuple)) or not all(isinstance(m, str) for m in modes):
        advise(f'metadata["render_modes"] is {modes!r}. Make it a list of strings.')
    if strict or modes:
        if not _is_number(fps):
            advise(f'metadata["render_fps"] is {fps!r}. Give the frames per second as a number.')
        else:
            require(strict or fps > 0, f'metadata["render_fps"] is {fps}. Make it positive.')
    mode = getattr(env, "render_mode", None)
    require(
        strict or modes is None or mode is None or mode in modes,
        f'The render_mode {mode!r} is not in metadata["render_modes"]. Choose from {modes}.',
    )
    return env.render(*args, **kwargs)


def _is_number(value: Any) -> bool:
    return isinstance(value, (int, float, np.integer, np.floating)) and not isinstance(value, bool)


# gym 0.24.1's names.
passive_env_reset_check = env_reset_passive_checker
passive_env_step_check = env_step_passive_checker
passive_env_render_check = env_render_passive_checker
