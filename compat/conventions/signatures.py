"""Learn what an env's methods take, from their signatures and from the classes that define them.

Trying a call and catching TypeError would hide the user's own errors, and could step the env twice.
"""

from __future__ import annotations

import inspect
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import gymnasium

from ..deprecations import is_library
from .stack import defines, is_library_class

_P = inspect.Parameter
# The libraries' classes whose methods are there only to be overridden.
_BASES = ("Env", "AECEnv", "ParallelEnv", "OldGame", "VectorEnv")


class Method:
    """One layer's own method of some name."""

    def __init__(self, layer: Any, name: str) -> None:
        self.layer, self.name = layer, name
        self.call: Any = getattr(layer, name)
        function = inspect.unwrap(getattr(self.call, "__func__", self.call))
        self._function = _undecorated(function, name)

    @cached_property
    def parameters(self) -> Mapping[str, inspect.Parameter]:
        """The parameters, without ``self``."""
        try:
            parameters = list(inspect.signature(self._function).parameters.values())
        except (TypeError, ValueError):
            return {}
        is_unbound = inspect.ismethod(self.call) or isinstance(self.layer, type)
        if is_unbound and parameters and parameters[0].kind != _P.VAR_POSITIONAL:
            del parameters[0]
        return {parameter.name: parameter for parameter in parameters}

    @property
    def definition(self) -> Any:
        """The function, if it is the user's."""
        is_users = inspect.isfunction(self._function) and not is_library(self._function.__module__)
        return self._function if is_users else None

    @property
    def passes_keywords(self) -> bool:
        """Whether the method has ``**kwargs``."""
        return any(p.kind == _P.VAR_KEYWORD for p in self.parameters.values())

    @cached_property
    def owner(self) -> type:
        """The class that defines the method."""
        classes = self.layer.__mro__ if isinstance(self.layer, type) else type(self.layer).__mro__
        return next((cls for cls in classes if self.name in vars(cls)), classes[0])

    @property
    def is_inherited_default(self) -> bool:
        """Whether this is a library's base class's method, which the env has not overridden."""
        is_bound = inspect.ismethod(self.call) or isinstance(self.layer, type)
        return is_bound and self.definition is None and is_library_class(self.owner, *_BASES)

    def overridden(self) -> list[Method]:
        """List the methods that this one overrides, nearest first, but for the libraries' bases."""
        classes = (
            cls for cls in self.owner.__mro__[1:] if inspect.isfunction(vars(cls).get(self.name))
        )
        methods = (Method(cls, self.name) for cls in classes)
        return [method for method in methods if not method.is_inherited_default]


def methods_named(layers: Sequence[Any], name: str) -> list[Method]:
    """List each layer's own method of this name, from the outside in."""
    return [
        Method(layer, name)
        for layer in layers
        if defines(layer, name) and callable(getattr(layer, name, None))
    ]


def legacy_definition(methods: Sequence[Method]) -> Any:
    """Pick the method that the user should migrate first: the innermost of theirs.

    A Gymnasium env under a wrapper of another kind is taken to be migrated already.
    """
    found = None
    for method in methods:
        modern = isinstance(method.layer, gymnasium.Env)
        if modern and not isinstance(methods[0].layer, gymnasium.Env):
            break
        found = method.definition or found
    return found


def _undecorated(function: Any, name: str) -> Any:
    """Look inside a decorator that did not use functools.wraps, such as gym 0.25's on render."""
    code = getattr(function, "__code__", None)
    if code is None or not code.co_flags & inspect.CO_VARKEYWORDS:
        return function
    for cell in function.__closure__ or ():
        try:
            inner = cell.cell_contents
        except ValueError:
            continue
        if inspect.isfunction(inner) and inner.__name__ == name and inner is not function:
            return _undecorated(inspect.unwrap(inner), name)
    return function
