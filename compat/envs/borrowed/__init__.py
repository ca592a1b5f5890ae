"""Open the pickles of 0.1.0, whose Box2D, MuJoCo and Atari envs each held one of Gymnasium's."""

from __future__ import annotations

import inspect
from typing import Any

import numpy as np

from ...config import using_gym
from ..mujoco.robot import Robot, version_taking

_OBSOLETE = ("_lent_generator", "_own_window", "_last_reset_info", "renderer", "metadata")
_ATARI = """
    game mode difficulty obs_type frameskip repeat_action_probability full_action_space
    max_num_frames_per_episode
"""
_ENVS = __name__.removesuffix("borrowed")


def restore(env: Any, state: dict[str, Any]) -> None:
    """Start the simulation afresh, as 0.1.0 did, and keep the random streams and attributes."""
    modern, release = state.pop("_modern"), state["_gym_release"]
    arguments = _changed_arguments(modern)
    own_class: Any = next(cls for cls in type(env).__mro__ if cls.__module__.startswith(_ENVS))
    if isinstance(env, Robot) and type(env) is own_class:
        version = getattr(state.get("spec"), "version", None) or 2
        if version < 4:
            arguments.pop("use_contact_forces", None)  # 0.1.0 set it to get the old shape.
        env.__class__ = own_class = version_taking(own_class.__name__, arguments, version)
    elif isinstance(env, Robot):
        arguments = {}
    elif hasattr(modern, "ale"):
        arguments = _arguments_of(modern)
        arguments = {name: arguments[name] for name in _ATARI.split() if name in arguments}
    env._gym_release = release
    with using_gym(release):
        own_class.__init__(env, **arguments, render_mode=state.get("render_mode"))
    vars(env).update({name: value for name, value in state.items() if name not in _OBSOLETE})


def _arguments_of(modern: Any) -> dict[str, Any]:
    bound = inspect.signature(type(modern)).bind(*modern._ezpickle_args, **modern._ezpickle_kwargs)
    return {**bound.arguments.pop("kwargs", {}), **bound.arguments}


def _changed_arguments(modern: Any) -> dict[str, Any]:
    parameters = inspect.signature(type(modern)).parameters
    return {
        name: value
        for name, value in _arguments_of(modern).items()
        if name != "render_mode"
        and not (name in parameters and np.array_equal(value, parameters[name].default))
    }
