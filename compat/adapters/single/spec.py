"""A Gymnasium spec for an upgraded env, whose ``make`` gives another one like it."""

from __future__ import annotations

import copy
import inspect
import itertools
import re
from collections.abc import Sequence
from typing import Any

from gymnasium.envs.registration import EnvSpec, load_env_creator

from ...config import chosen_gym, using_gym
from ...conventions.stack import layers_of, name_of, stored
from ...deprecations import is_library
from ...errors import CompatTypeError
from ...pickling import StablePickle

# gym's make added these, and Gymnasium's adds its own.
_ADDED_BY_MAKE = ("TimeLimit", "OrderEnforcing", "PassiveEnvChecker", "StepAPICompatibility")


def modern_spec(layers: Sequence[Any], render_mode: str | None, **options: bool) -> EnvSpec | None:
    """Describe an env as Gymnasium would, if it has a spec of any release."""
    specs = (getattr(layer, "spec", None) for layer in layers)
    old = next((spec for spec in specs if isinstance(getattr(spec, "id", None), str)), None)
    if old is None:
        return None
    kwargs = dict(_either(old, "kwargs") or {})
    kwargs.pop("render_mode", None)
    if render_mode is not None:
        kwargs["render_mode"] = render_mode
    # Our own spec finds gym's entry points without gym, and knows its release.
    creator = old if hasattr(old, "_creator") else _either(old, "entry_point")
    is_plain = creator is not None and all(map(_is_added_by_make, layers[:-1]))
    base = getattr(layers[0], "unwrapped", None)  # It may hold another env, with its own limit.
    wrappers = itertools.takewhile(lambda layer: layer is not base, layers[:-1])
    limits = [stored(layer, "_max_episode_steps") for layer in wrappers]
    spec = EnvSpec(
        re.sub(r"[^\w.-]", "_", old.id),
        entry_point=Remake.of(creator, None if is_plain else layers[0], options),
        reward_threshold=getattr(old, "reward_threshold", None),
        nondeterministic=bool(getattr(old, "nondeterministic", False)),
        max_episode_steps=min(filter(None, limits), default=None),
        kwargs=kwargs,
    )
    spec.id = old.id  # gym allowed ids that Gymnasium's constructor refuses.
    namespace, slash, _ = old.id.rpartition("/")
    if slash:
        spec.namespace, spec.name = namespace, spec.name[len(namespace) + 1 :]
    return spec


class Remake(StablePickle):
    """The entry point: makes the env anew, under copies of any wrappers that the user added."""

    creator: Any
    template: Any
    options: dict[str, bool]

    @classmethod
    def of(cls, creator: Any, template: Any, options: dict[str, bool]) -> Remake:
        """Keep the env's own entry point, and the wrapped env if its wrappers are needed."""
        remake = cls()
        remake.creator, remake.template, remake.options = creator, template, options
        return remake

    def __call__(self, render_mode: str | None = None, **kwargs: Any) -> Any:
        """Make and upgrade the env."""
        from .. import upgrade

        env: Any = None if self.creator is None else self._create(render_mode, kwargs)
        if self.template is not None:
            env = self._in_wrappers(env)
        return upgrade(env, render_mode=render_mode, **self.options)

    def _in_wrappers(self, env: Any) -> Any:
        """Put a new env in copies of the wrappers that the entry point did not make itself."""
        layers, replaced = layers_of(self.template), {}
        if env is not None:
            depth = max(len(layers) - len(layers_of(env)), 0)
            if all(map(_is_added_by_make, layers[:depth])):
                return env
            replaced[id(layers[depth])] = env
            getattr(env, "unwrapped", env).spec = getattr(layers[depth], "spec", None)
        try:
            return copy.deepcopy(self.template, replaced)
        except TypeError as error:
            raise CompatTypeError(
                f"{name_of(self.template)} cannot be made again from its spec, because a part of "
                f"it cannot be copied ({error}). Build it as before, and upgrade that."
            ) from error

    def _create(self, render_mode: str | None, kwargs: dict[str, Any]) -> Any:
        creator, release = self.creator, chosen_gym()
        if hasattr(creator, "_creator"):
            creator, release = creator._creator(), creator._gym_release
        elif not callable(creator):
            creator = load_env_creator(creator)
        with using_gym(release):
            if render_mode is not None and "render_mode" in inspect.signature(creator).parameters:
                kwargs["render_mode"] = render_mode.removesuffix("_list")
            return creator(**kwargs)

    def __deepcopy__(self, memo: dict[int, Any]) -> Remake:
        return self  # Every Gymnasium wrapper deep-copies the spec.


def _either(spec: Any, name: str) -> Any:
    return getattr(spec, name, None) or getattr(spec, f"_{name}", None)


def _is_added_by_make(layer: Any) -> bool:
    return is_library(type(layer).__module__) and type(layer).__name__ in _ADDED_BY_MAKE
