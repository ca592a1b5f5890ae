"""The reset convention: which arguments reach the env, and whether an ``info`` comes back."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np

from ..errors import CompatValueError
from ..spaces.kinds import children_of, kind_of
from .layers import name_of, stored
from .methods import Method, methods_named
from .steps import as_info


class ResetStyle:
    """How one env, with its wrappers, is reset."""

    def __init__(self, layers: Sequence[Any]) -> None:
        self._env = layers[0]
        self.methods = methods_named(layers, "reset")
        self.asks_for_info = self._can_ask_for_info()
        self.gives_info: bool | None = None  # Settled at the first reset.

    def taker_of(self, name: str) -> Method | None:
        """Give the method that an argument to the outermost ``reset`` would reach, if any."""
        return _taker(self.methods, name)

    def entrance_for(self, name: str) -> Method | None:
        """Give the outermost ``reset`` through which an argument can reach a taker, if any."""
        starts = range(len(self.methods))
        return next((self.methods[i] for i in starts if _taker(self.methods[i:], name)), None)

    def reset(self, **arguments: Any) -> tuple[Any, dict[str, Any]]:
        """Reset the env, handing each argument to its entrance, and give ``obs, info``."""
        direct: dict[str, Any] = {"return_info": True} if self.asks_for_info else {}
        inner: dict[Method, dict[str, Any]] = {}
        for name, value in arguments.items():
            entrance = self.entrance_for(name)
            if entrance is self.methods[0]:
                direct[name] = value
            elif entrance is not None:
                inner.setdefault(entrance, {})[name] = value
        for name in ("seed", "options"):  # Some envs give these no default.
            parameter = self.methods[0].parameters.get(name)
            if parameter is not None and parameter.default is parameter.empty:
                direct.setdefault(name, arguments.get(name))
        with _slipped_in(inner):
            result = self._env.reset(**direct)
        return self._split(result)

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

    def _can_ask_for_info(self) -> bool:
        """Say whether ``return_info=True`` is taken, with no wrapper that a pair would break."""
        for method in self.methods:
            if "return_info" in method.parameters:
                return True
            if not method.passes_keywords:
                return False
            if not (method.mentions("return_info") or method.returns_inner_result):
                return False
        return False


def _taker(methods: Sequence[Method], name: str) -> Method | None:
    for method in methods:
        innermost = method is methods[-1]
        if method.takes(name):
            if innermost or not method.only_forwards:
                return method
        elif name in method.parameters or not method.passes_keywords:
            return None
        elif innermost:
            # With no layer below, it must read the name or hand its keywords to a base class.
            return method if method.mentions(name) or _base_takes(method, name) else None
    return None


def _base_takes(method: Method, name: str) -> bool:
    if not method.mentions("reset"):
        return False
    inherited = [cls for cls in type(method.layer).__mro__ if "reset" in vars(cls)][1:]
    return bool(inherited) and _taker([Method(cls, "reset") for cls in inherited], name) is not None


@contextmanager
def _slipped_in(arguments: Mapping[Method, Mapping[str, Any]]) -> Iterator[None]:
    """Add arguments to the next call of inner ``reset`` methods, past wrappers that take none."""
    originals = {method: stored(method.layer, "reset") for method in arguments}

    def restore(method: Method) -> None:
        if method in originals:
            del method.layer.reset
            if (original := originals.pop(method)) is not None:
                method.layer.reset = original

    def once(method: Method, *args: Any, **kwargs: Any) -> Any:
        restore(method)
        return method.layer.reset(*args, **{**kwargs, **arguments[method]})

    for method in arguments:
        method.layer.reset = partial(once, method)
    try:
        yield
    finally:
        for method in arguments:
            restore(method)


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
