"""Have a recorder accepted wherever the env within it was, without importing that env's library."""

from __future__ import annotations

from functools import cache, partial
from typing import TYPE_CHECKING, Any

import gymnasium

from ..conventions.stack import EnvKind, is_library_class

# PettingZoo's conversions skip wrappers of certain classes, so a recorder claims only these.
_PETTINGZOO_BASES = ("AECEnv", "ParallelEnv")


def library_base(env: Any, kind: EnvKind) -> type | None:
    """Give the class that libraries expect a wrapper of this env to descend from, if any."""
    if kind == "single":
        return gymnasium.Wrapper if isinstance(env, gymnasium.Env) else None
    bases = (cls for cls in type(env).__mro__ if is_library_class(cls, *_PETTINGZOO_BASES))
    return None if kind == "vector" else next(bases, None)


@cache
def wrapper_class_for(cls: Any, kind: EnvKind, base: Any) -> Any:
    """Give the subclass of a recorder that stands for an env of a kind."""
    bases: Any = (cls,) if base is None or issubclass(cls, base) else (cls, base)
    if kind == "single" and len(bases) == 1:
        return cls
    members = {"_plain_kind": cls, "__module__": cls.__module__, "__doc__": cls.__doc__}
    if kind != "single":
        bases = (_Vector if kind == "vector" else _Transparent, *bases)
        # What a base class defines would hide the env's own, and what tells the kind must show.
        inherited = (name for name in dir(base) if not name.startswith("__"))
        names = {*inherited, *_SIGNS[kind]}.difference(dir(cls))
        members.update({name: _forwarded(name) for name in names}, _kind=kind, _library_base=base)
    return type(cls)(cls.__name__, bases, members)


_SIGNS = {"AEC": ["agent_iter"], "parallel": ["possible_agents"], "vector": ["num_envs"]}


def _forwarded(name: str) -> property:
    return property(
        lambda self: getattr(self.env, name), lambda self, value: setattr(self.env, name, value)
    )


class _Transparent:
    """Reads what the recorder lacks from the env, and writes there what the env has."""

    env: Any
    _is_built = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._is_built = True

    if not TYPE_CHECKING:  # Hidden, so that type checkers still catch a misspelt attribute.

        def __getattr__(self, name):
            if name.startswith("__"):
                raise AttributeError(name)
            return getattr(self.env, name)

        def __setattr__(self, name, value):
            is_own = name != "render_mode" and (name in vars(self) or hasattr(type(self), name))
            if is_own or not self._is_built or not hasattr(self.env, name):
                object.__setattr__(self, name, value)
            else:
                setattr(self.env, name, value)


class _Vector(_Transparent):
    """A proxy, which ``isinstance`` takes for the env itself.

    Stable-Baselines3 walks the wrappers of two vector envs side by side, and fails at an extra one.
    """

    _actions: Any = None

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return type(self) if self.env is None else self.env.__class__

    def __len__(self) -> int:
        return int(self.env.num_envs)

    def step_async(self: Any, actions: Any) -> Any:
        """Start a step."""
        self._prepare_step(actions)
        self._actions = actions
        return self.env.step_async(actions)

    def step_wait(self: Any, *args: Any, **kwargs: Any) -> Any:
        """Give the result of the step that was started."""
        return self._episodes().step(
            self, self._actions, partial(self.env.step_wait, *args, **kwargs)
        )

    def reset_wait(self: Any, *args: Any, **kwargs: Any) -> Any:
        """Give the result of the reset that was started."""
        return self._follow_reset(partial(self.env.reset_wait, *args, **kwargs), kwargs, False)
