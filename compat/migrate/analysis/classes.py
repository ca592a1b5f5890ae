"""The project's classes, and which of them are gym's envs and wrappers."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cached_property

from ...releases import Release
from ..partition import Partition
from .scopes import FUNCTIONS, Function, Scope, last_name, parameters
from .symbols import Symbols

ENV_BASES = {f"gym.{core}{name}" for core in ("", "core.") for name in ("Env", "GoalEnv")}
WRAPPER_BASES = {
    f"gym.{core}{kind}Wrapper"
    for core in ("", "core.")
    for kind in ("", "Observation", "Action", "Reward")
}
_HOOKS = ("step", "reset", "seed", "render", "close")
_WRAPPER_HOOKS = (*_HOOKS, "observation", "action", "reward")


class Class:
    """A class statement."""

    def __init__(self, node: ast.ClassDef, scope: Scope, release: Release) -> None:
        self.node, self.scope, self._release = node, scope, release
        self.bases: list[Class] = []
        self.subclasses: list[Class] = []
        self.outside_bases: list[tuple[str, ast.expr]] = []
        self.fields: dict[str, list[ast.Attribute]] = {}  # What its methods assign on self.
        self.family = self
        self.is_proxy = False  # A plain class whose __getattr__ hands everything on to an env.

    @cached_property
    def lineage(self) -> list[Class]:
        """Itself and its ancestors in the project, nearest first."""
        order = [self]
        for cls in order:
            order += [base for base in cls.bases if base not in order]
        return order

    @cached_property
    def descendants(self) -> list[Class]:
        """Itself and all its subclasses."""
        order = [self]
        for cls in order:
            order += [sub for sub in cls.subclasses if sub not in order]
        return order

    @property
    def kin(self) -> list[Class]:
        """The classes whose code an instance may run."""
        return [*self.lineage, *self.descendants[1:]]

    @cached_property
    def outside(self) -> set[str]:
        """The dotted names of its ancestors outside the project."""
        return {name for cls in self.lineage for name, _ in cls.outside_bases}

    @cached_property
    def is_wrapper(self) -> bool:
        """Whether it derives from one of gym's wrappers."""
        return any(n in WRAPPER_BASES or n.startswith("gym.wrappers.") for n in self.outside)

    @cached_property
    def extends_built_in(self) -> bool:
        """Whether it derives from one of gym's built-in envs."""
        return any(name.startswith("gym.envs.") for name in self.outside)

    @cached_property
    def game_api(self) -> str | None:
        """Which of PettingZoo's two base classes it derives from."""
        names = (n.rpartition(".")[2] for n in self.outside if n.startswith("pettingzoo."))
        return next((name for name in names if name in ("AECEnv", "ParallelEnv")), None)

    @cached_property
    def is_env(self) -> bool:
        """Whether it derives from gym's Env, as a wrapper or not."""
        return self.is_wrapper or self.extends_built_in or bool(self.outside & ENV_BASES)

    @cached_property
    def hooks(self) -> tuple[str, ...]:
        """The methods that it has under the underscored names of gym 0.9."""
        names: tuple[str, ...]
        if self.is_wrapper:
            names = _WRAPPER_HOOKS if self._release.wrappers_call_hooks else ()
        else:
            is_old = self.is_env and not any(map(self._in_kin, ("step", "reset")))
            names = _HOOKS if is_old and self._in_kin("_step") else ()
        return tuple(name for name in names if self._in_kin(f"_{name}") and not self._in_kin(name))

    def _in_kin(self, name: str) -> bool:
        return any(name in cls.scope.variables for cls in self.kin)

    def own(self, name: str) -> Function | None:
        """Give the method of a public name that the class itself defines."""
        variable = self.scope.variables.get(f"_{name}" if name in self.hooks else name)
        found = (
            (node for node in variable.bindings if isinstance(node, FUNCTIONS)) if variable else ()
        )
        return max(found, key=lambda node: node.lineno, default=None)

    def method(self, name: str, inherited: bool = False) -> tuple[Class, Function] | None:
        """Give the method that a call reaches, with its class; ``super()``'s if ``inherited``."""
        found = ((cls, cls.own(name)) for cls in self.lineage[inherited:])
        return next(((cls, method) for cls, method in found if method), None)

    def defines(self, name: str) -> bool:
        """Say whether an instance can have an attribute from the project's code."""
        name = f"_{name}" if name in self.hooks else name
        return any(name in cls.scope.variables or name in cls.fields for cls in self.kin)

    def methods(self) -> Iterator[Function]:
        """Give the functions in its body."""
        for variable in self.scope.variables.values():
            yield from (node for node in variable.bindings if isinstance(node, FUNCTIONS))


def decorators(function: Function) -> set[str]:
    """Give the last names of a function's decorators."""
    return {last_name(d.func if isinstance(d, ast.Call) else d) for d in function.decorator_list}


def receiver(method: Function) -> ast.arg | None:
    """Give a method's ``self`` or ``cls``."""
    given = parameters(method)
    return given[0] if given and "staticmethod" not in decorators(method) else None


def find_classes(symbols: Symbols, release: Release) -> dict[ast.AST, Class]:
    """Give every class of a project, by its statement."""
    index = symbols.index
    classes: dict[ast.AST, Class] = {
        node: Class(node, scope, release)
        for node, scope in index.scopes.items()
        if isinstance(node, ast.ClassDef)
    }
    families: Partition[Class] = Partition()
    for cls in classes.values():
        for node in cls.node.bases:
            named = node.value if isinstance(node, ast.Subscript) else node
            for symbol in symbols.of.get(named) or [last_name(named) or "?"]:
                if isinstance(symbol, str):
                    cls.outside_bases.append((symbol, named))
                elif isinstance(symbol, ast.ClassDef) and symbol is not cls.node:
                    cls.bases.append(classes[symbol])
                    classes[symbol].subclasses.append(cls)
                    families.join(cls, classes[symbol])
        for arg in filter(None, map(receiver, cls.methods())):
            for load in index.variables[arg].loads:
                field = index.parents[load]
                if isinstance(field, ast.Attribute) and isinstance(field.ctx, ast.Store):
                    cls.fields.setdefault(field.attr, []).append(field)
    for cls in classes.values():
        cls.family = families.find(cls)
    return classes
