"""The reset convention: which arguments reach the env, and whether an ``info`` comes back."""

from __future__ import annotations

import inspect
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

import numpy as np

from ..errors import CompatValueError
from ..spaces.kinds import children_of, kind_of
from .signatures import Method, methods_named
from .stack import intercepting, name_of
from .step import as_info


class ResetStyle:
    """How one env, with its wrappers, is reset."""

    def __init__(self, layers: Sequence[Any]) -> None:
        self._env, self._layers = layers[0], layers
        self.methods = methods_named(layers, "reset")
        self.asks_for_info = self.taker_of("return_info") is not None
        self.gives_info: bool | None = None  # Settled at the first reset.

    def taker_of(self, name: str) -> Method | None:
        """Give the outermost ``reset`` that has this parameter, but for those that hand it on."""
        return next(iter(self._takers_of(name)), None)

    def reaches_directly(self, name: str) -> bool:
        """Say whether an argument to the outermost ``reset`` can get as far as its taker."""
        if (taker := self.taker_of(name)) is None:
            return False
        above = self.methods[: self.methods.index(taker)]
        return all(name in method.parameters or method.passes_keywords for method in above)

    def _takers_of(self, name: str) -> list[Method]:
        return [
            method
            for method in self.methods
            if (
                self._base_takes(method, name)
                if method is self.methods[-1]
                else name in method.parameters and not _is_plain_wrapper(method)
            )
        ]

    def _base_takes(self, method: Method, name: str) -> bool:
        """An env's own ``**kwargs`` may go to a base class, or to some helper that refuses them."""
        for one in (method, *method.overridden()):
            if name in one.parameters or not one.passes_keywords:
                return name in one.parameters
        has_seed = any(seed.definition for seed in methods_named(self._layers[-1:], "seed"))
        return name != "return_info" and method.definition is not None and not has_seed

    def reset(self, **arguments: Any) -> tuple[Any, dict[str, Any]]:
        """Reset the env, handing each argument to its taker, and give ``obs, info``."""
        direct = {name: value for name, value in arguments.items() if self.reaches_directly(name)}
        for name in ("seed", "options"):  # Some envs give these no default.
            parameter = self.methods[0].parameters.get(name)
            if parameter is not None and parameter.default is parameter.empty:
                direct.setdefault(name, arguments.get(name))
        infos: list[Any] = []
        with ExitStack() as stack:
            for name, value in arguments.items():
                takers = self._takers_of(name)
                # A wrapper may name the seed and drop it, so the innermost taker is made sure of.
                for taker in dict.fromkeys(takers[:1] + takers[-1:] * (name == "seed")):
                    if taker is not self.methods[0]:
                        _supply_once(stack, taker, name, value)
            giver = self.taker_of("return_info") if self.asks_for_info else None
            if giver is self.methods[0]:
                direct["return_info"] = True
            elif giver is not None:
                stack.enter_context(intercepting(giver.layer, "reset", partial(_keep_info, infos)))
            result = self._env.reset(**direct)
        observation, info = self._split(result)
        return observation, info if self.gives_info or not infos else as_info(infos[-1])

    def _split(self, result: Any) -> tuple[Any, dict[str, Any]]:
        if self.gives_info is None:
            self.gives_info = self._is_observation_and_info(result)
        if not self.gives_info:
            return result, {}
        if not (isinstance(result, tuple) and len(result) == 2):
            raise CompatValueError(
                f"{name_of(self._env)}.reset() returned (obs, info) at first, and now an object "
                f"of type {type(result).__name__}. Return the same form every time."
            )
        return result[0], as_info(result[1])

    def _is_observation_and_info(self, result: Any) -> bool:
        is_pair = isinstance(result, tuple) and len(result) == 2
        if not is_pair or not (result[1] is None or isinstance(result[1], Mapping)):
            return False
        space = getattr(self._env, "observation_space", None)
        whole, first = _has_form_of(space, result), _has_form_of(space, result[0])
        if whole != first:
            return first
        return self.asks_for_info or any("seed" in method.parameters for method in self.methods)


def _is_plain_wrapper(method: Method) -> bool:
    """Say whether this is the ``reset`` of a library's wrapper, which only hands arguments on."""
    return method.definition is None and inspect.ismethod(method.call)


def _supply_once(stack: ExitStack, taker: Method, name: str, value: Any) -> None:
    """Add an argument to an inner layer's next ``reset``, if the wrappers above leave it out."""
    is_due = True

    def reset(method: Any, *args: Any, **kwargs: Any) -> Any:
        nonlocal is_due
        if is_due and kwargs.get(name) is None and name not in list(taker.parameters)[: len(args)]:
            kwargs[name] = value
        is_due = False
        return method(*args, **kwargs)

    def seed(method: Any, *args: Any, **kwargs: Any) -> Any:
        nonlocal is_due
        is_due = False  # A wrapper has seeded it in its own way.
        return method(*args, **kwargs)

    stack.enter_context(intercepting(taker.layer, "reset", reset))
    if name == "seed" and methods_named([taker.layer], "seed"):
        stack.enter_context(intercepting(taker.layer, "seed", seed))


def _keep_info(infos: list[Any], reset: Any, *args: Any, **kwargs: Any) -> Any:
    """Ask for the ``info``, and keep it from wrappers that may expect a bare observation."""
    if "return_info" in kwargs:
        return reset(*args, **kwargs)
    result = reset(*args, **kwargs, return_info=True)
    if not (
        isinstance(result, tuple) and len(result) == 2 and isinstance(result[1], (Mapping, list))
    ):
        return result  # Some envs take the argument and ignore it.
    infos.append(result[1])
    return result[0]


def _has_form_of(space: Any, value: Any) -> bool:
    """Compare nesting alone, since old observations often lie outside their space's bounds."""
    kind = "Tuple" if type(space) in (list, tuple) else kind_of(space)
    if kind == "Tuple":
        parts = children_of(space) or list(getattr(space, "spaces", space))
        return (
            isinstance(value, (tuple, list, np.ndarray))
            and len(value) == len(parts)
            and all(map(_has_form_of, parts, value))
        )
    if kind == "Dict":
        return isinstance(value, Mapping)
    if kind in ("Box", "Discrete", "MultiBinary", "MultiDiscrete", "Text"):
        items = value if isinstance(value, tuple) else (value,)
        return not any(item is None or isinstance(item, Mapping) for item in items)
    try:
        return bool(space.contains(value))
    except Exception:  # The value may be nothing like what a user's space expects.
        return False
