"""From a spec to an env, in the wrappers that its release added."""

from __future__ import annotations

import importlib
from functools import partial
from typing import Any

from ..config import using_gym
from ..conventions.metadata import metadata_of
from ..conventions.stack import layers_of
from ..conventions.underscore import connect_underscore_methods
from ..deprecations import catalogue, warn
from .definitions import warn_of_definitions
from .spec import EnvSpec

# Its names load at first use, where a type checker cannot see them.
wrappers = importlib.import_module("..wrappers", __package__)


def bare_env(spec: EnvSpec, kwargs: dict[str, Any]) -> Any:
    """Call the entry point."""
    kwargs = {**spec.kwargs, **kwargs}
    if spec._difference:
        warn(catalogue.SIMULATION_DIFFERS, spec._difference)
    with using_gym(spec._gym_release):
        env = spec._creator()(**kwargs)
    getattr(env, "unwrapped", env).spec = spec._as_made_with(kwargs)
    return env


def wrapped_env(spec: EnvSpec, kwargs: dict[str, Any]) -> Any:
    """Do what ``gym.make`` did, once it had found the spec."""
    release, kwargs = spec._gym_release, dict(kwargs)

    def option(name: str, offered: bool) -> Any:
        """Take one of make's own keywords. In other releases it was the env's."""
        given = kwargs.pop(name, None) if offered else None
        return getattr(spec, name) if given is None else given

    has_options = release.make_takes_options
    limit = option("max_episode_steps", has_options)
    autoreset = option("autoreset", has_options)
    is_checked = not option("disable_env_checker", has_options) and has_options
    five_values = option("new_step_api", release.wrappers_convert_steps)
    is_old = option("apply_api_compatibility", not release.four_value_step)
    shown = _render_wrapper(spec, kwargs) if release.envs_have_render_mode else None
    old_mode = kwargs.pop("render_mode", None) if is_old else None

    env = bare_env(spec, kwargs)
    _connect_hooks(env, spec)
    warn_of_definitions(env, release)
    with using_gym(release):
        flag = {"new_step_api": five_values} if release.wrappers_convert_steps else {}
        if is_old:
            env = wrappers.EnvCompatibility(env, old_mode)
        if is_checked:
            env = wrappers.PassiveEnvChecker(env)
        if flag:
            env = wrappers.StepAPICompatibility(env, **flag)
        is_ordered = release.make_always_enforces_order or (
            limit is None and release.specs_add_wrappers
        )
        if spec.order_enforce and is_ordered:
            env = wrappers.OrderEnforcing(env)
        if limit is not None and not spec.tags.get("vnc"):
            seconds = spec.max_episode_seconds
            env = wrappers.TimeLimit(
                env, max_episode_steps=limit, max_episode_seconds=seconds, **flag
            )
        if autoreset:
            env = wrappers.AutoResetWrapper(env, **flag)
        return env if shown is None else shown(env)


def _render_wrapper(spec: EnvSpec, kwargs: dict[str, Any]) -> Any:
    """Pick the wrapper that supplies a mode which the env lacks, and the mode to ask it for."""
    mode = {**spec.kwargs, **kwargs}.get("render_mode")
    modes = () if mode is None else metadata_of(spec._creator()).get("render_modes", ())
    if mode is None or mode in modes:
        return None
    if mode == "human":
        for source in ("single_rgb_array", "rgb_array", "rgb_array_list"):
            if source in modes:
                kwargs["render_mode"] = source
                return wrappers.HumanRendering
    elif not spec._gym_release.render_mode_gives_lists and mode.removesuffix("_list") in modes:
        kwargs["render_mode"] = mode.removesuffix("_list")
        return wrappers.RenderCollection
    return None


def _connect_hooks(env: Any, spec: EnvSpec) -> None:
    if getattr(env, "_gym_disable_underscore_compat", False):
        return
    if spec._gym_release.make_connects_hooks and hasattr(env, "_step") and hasattr(env, "_reset"):
        # Those releases did this even to an env with public methods of its own.
        env.step, env.reset = env._step, env._reset
        if hasattr(env, "_seed"):
            env.seed = env._seed
        if hasattr(env, "_render"):
            env.render, env.close = env._render, partial(env._render, "human", close=True)
    connect_underscore_methods(layers_of(env)[:1])
