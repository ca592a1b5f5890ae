"""Learn what an env's method takes and does, without calling it.

Trying a call and catching TypeError would hide the user's own errors, and could step the env twice.
"""

from __future__ import annotations

import dis
import inspect
from collections.abc import Mapping, Sequence
from functools import cached_property
from types import CodeType
from typing import Any

import gymnasium

from ..deprecations import is_library
from .layers import defines

_P = inspect.Parameter


class Method:
    """One layer's own method of some name."""

    def __init__(self, layer: Any, name: str) -> None:
        self.layer, self.name = layer, name
        self.call: Any = getattr(layer, name)
        function = inspect.unwrap(getattr(self.call, "__func__", self.call))
        self._function = _undecorated(function, name)
        self._code: CodeType | None = getattr(self._function, "__code__", None)

    @cached_property
    def parameters(self) -> Mapping[str, inspect.Parameter]:
        """The parameters, without ``self``."""
        try:
            parameters = list(inspect.signature(self._function).parameters.values())
        except (TypeError, ValueError):
            return {}
        if inspect.ismethod(self.call) and parameters and parameters[0].kind != _P.VAR_POSITIONAL:
            del parameters[0]
        return {parameter.name: parameter for parameter in parameters}

    @property
    def definition(self) -> Any:
        """The function, if it is the user's."""
        if self._code is None or is_library(self._function.__module__):
            return None
        return self._function

    def takes(self, name: str) -> bool:
        """Say whether the method has this parameter, and reads it."""
        return name in self.parameters and self._reads(name)

    @property
    def passes_keywords(self) -> bool:
        """Whether the method has ``**kwargs``, and reads them."""
        return any(
            p.kind == _P.VAR_KEYWORD and self._reads(p.name) for p in self.parameters.values()
        )

    @property
    def takes_an_argument(self) -> bool:
        """Whether the method reads any argument at all."""
        return self._code is None or any(map(self._reads, self.parameters))

    def mentions(self, word: str) -> bool:
        """Say whether the body uses ``word`` as an attribute, a global or a string."""
        return self._code is not None and _mentions(self._code, word)

    @property
    def only_forwards(self) -> bool:
        """Whether the body does no more than call the same method of the env within."""
        return self._uses_only({self.name, "env", "super", "unwrapped", "__class__"}, self.name)

    @property
    def only_calls_underscored(self) -> bool:
        """Whether the body does no more than call ``_name``, as gym's did up to 0.9.5."""
        return self._uses_only({f"_{self.name}"}, f"_{self.name}")

    @property
    def is_placeholder(self) -> bool:
        """Whether the method is there only to be overridden."""
        return self._uses_only({"NotImplementedError"}, "NotImplementedError") or (
            self.definition is None
            and getattr(self._function, "__qualname__", "").startswith("Env.")
        )

    @property
    def returns_inner_result(self) -> bool:
        """Whether every path returns, untouched, what a ``f(**kwargs)`` call in the body gave."""
        steps = self._instructions
        pairs = list(zip(steps, steps[1:]))
        carriers = {
            _names(after)[0]
            for before, after in pairs
            if before.opname == "CALL_FUNCTION_EX" and after.opname.startswith("STORE_FAST")
        }
        for before, after in pairs:
            is_call, returns = before.opname == "CALL_FUNCTION_EX", after.opname == "RETURN_VALUE"
            stores = after.opname.startswith("STORE_FAST") and not carriers.isdisjoint(
                _names(after)
            )
            is_read = not carriers.isdisjoint(_locals_read(before))
            # The compiler may add a "return None" that is never reached.
            is_padding = returns and before.opname == "LOAD_CONST" and before.argval is None
            if (is_call or is_read) != (returns or stores) and not is_padding:
                return False
        return bool(steps)

    def calls(self, name: str) -> bool:
        """Say whether the body uses an attribute or a global of this name."""
        return self._code is not None and name in self._code.co_names

    def assigns(self, attribute: str) -> bool:
        """Say whether the body sets an attribute of this name."""
        return any(s.opname == "STORE_ATTR" and s.argval == attribute for s in self._instructions)

    @cached_property
    def _instructions(self) -> list[dis.Instruction]:
        return [] if self._code is None else list(dis.get_instructions(self._code))

    def _reads(self, name: str) -> bool:
        if self._code is None or name in self._code.co_cellvars or self.mentions("locals"):
            return True
        return any(name in _locals_read(step) for step in self._instructions)

    def _uses_only(self, allowed: set[str], required: str) -> bool:
        if self._code is None:
            return False
        names = set(self._code.co_names) - {type(self.layer).__name__}
        return required in names and names <= allowed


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


def _names(step: dis.Instruction) -> tuple[str, ...]:
    return step.argval if isinstance(step.argval, tuple) else (step.argval,)


def _locals_read(step: dis.Instruction) -> tuple[str, ...]:
    if step.opname.startswith("LOAD_FAST"):
        return _names(step)
    return _names(step)[1:] if step.opname.startswith("STORE_FAST_LOAD") else ()


def _mentions(code: CodeType, word: str) -> bool:
    def holds(constant: Any) -> bool:
        if isinstance(constant, CodeType):
            return _mentions(constant, word)
        if isinstance(constant, (tuple, frozenset)):
            return any(map(holds, constant))
        return isinstance(constant, str) and constant == word

    return word in code.co_names or holds(code.co_consts)
