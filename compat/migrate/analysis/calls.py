"""Which class an object has, and so who calls whom and who shares a field."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from pathlib import Path
from typing import Union

from ..files.source import Source
from ..partition import Partition
from .classes import Class, decorators, receiver
from .scopes import COMPREHENSIONS, FUNCTIONS, Function, is_constant, is_name, parameter, parameters
from .symbols import Symbols

# The families of project classes that an object may have. None stands for "cannot tell", and an
# empty set is an object of some other library's.
Owners = frozenset[Union[Class, None]]
UNKNOWN: Owners = frozenset([None])
_OUTSIDE: Owners = frozenset()
_LITERALS = (ast.Constant, ast.JoinedStr, ast.List, ast.Dict, ast.Set, ast.Tuple, *COMPREHENSIONS)
# What these give may well be one of the project's objects.
_TRANSPARENT = ("compat", "gymcompat", "copy", "pickle", "cloudpickle", "functools", "typing")
_DEEPEST = 12


class Calls:
    """Answers on demand, so that code which never meets an env costs nothing."""

    def __init__(self, symbols: Symbols, classes: dict[ast.AST, Class]) -> None:
        self.symbols, self.index, self.classes = symbols, symbols.index, classes
        self._has_envs = any(cls.is_env for cls in classes.values())
        self._owners: dict[ast.AST, Owners] = {}
        self._members: dict[str, dict[Hashable, list[ast.Attribute]]] = {}
        self._callers: dict[ast.AST, list[ast.Call]] = {}
        self._families: dict[Class, list[Class]] = defaultdict(list)
        self._definers: dict[tuple[Source, str], list[Class]] = defaultdict(list)
        # Files that no chain of imports connects do not hand each other objects.
        self._programs: Partition[Source] = Partition()
        for importer, imported in self.import_edges():
            self._programs.join(importer, imported)
        for cls in classes.values():
            self._families[cls.family].append(cls)
            for name in cls.scope.variables:
                self._definers[self._programs.find(cls.scope.source), name].append(cls)

    def import_edges(self) -> Iterator[tuple[Source, Source]]:
        """Give each file with each of the project's files that it imports."""
        symbols = self.symbols
        for statement in self.index.imports:
            here = self.index.source_of(statement)
            for alias in statement.names:
                if isinstance(statement, ast.Import):
                    module = symbols.find_module(alias.name, here.path)
                else:
                    module = symbols.module_of(statement)
                if isinstance(module, Path):
                    for path in (module / alias.name, module):
                        if source := symbols.modules.get(path):
                            yield here, source
                    while source := symbols.modules.get(module := module.parent):
                        yield here, source

    def class_around(self, node: ast.AST) -> Class | None:
        """Give the innermost class whose body holds a node."""
        return next(
            (self.classes[up] for up in self.index.ancestors(node) if up in self.classes), None
        )

    def class_of(self, function: ast.AST) -> Class | None:
        """Give the class that a function is a method of."""
        return self.classes.get(self.index.scope_of(function).node)

    def is_super(self, node: ast.AST) -> bool:
        """Say whether a node is a call of ``super``."""
        return isinstance(node, ast.Call) and is_name(node.func, "super")

    def owners(self, node: ast.AST, depth: int = 0) -> Owners:
        """Give the families that an expression's or a binding's value may belong to."""
        if node not in self._owners:
            if depth > _DEEPEST:
                return UNKNOWN
            self._owners[node] = UNKNOWN
            self._owners[node] = self._find_owners(node, depth + 1)
        return self._owners[node]

    def _union(self, nodes: Iterable[ast.AST | None], depth: int) -> Owners:
        found = [UNKNOWN if node is None else self.owners(node, depth) for node in nodes]
        return _OUTSIDE.union(*found) if found else UNKNOWN

    def _find_owners(self, node: ast.AST, depth: int) -> Owners:
        index, meaning = self.index, self.symbols.of.get(node)
        if meaning:
            return frozenset(self.classes[s].family for s in meaning if isinstance(s, ast.ClassDef))
        if isinstance(node, _LITERALS):
            return _OUTSIDE
        if isinstance(node, ast.arg):
            return self._owners_of_parameter(node, depth)
        if isinstance(node, ast.Name):
            is_read = not isinstance(node.ctx, ast.Store)
            return self._union(index.reaching(node) if is_read else [index.assigned(node)], depth)
        if isinstance(node, ast.Attribute):
            owners = self.owners(node.value, depth)
            if not owners or None in owners:
                return owners and UNKNOWN
            kin = (cls for family in owners if family for cls in self._families[family])
            fields = (field for cls in kin for field in cls.fields.get(node.attr, ()))
            return self._union(map(index.assigned, fields), depth)
        return self._owners_of_result(node, depth) if isinstance(node, ast.Call) else UNKNOWN

    def _owners_of_parameter(self, arg: ast.arg, depth: int) -> Owners:
        function = self.index.parents[arg]
        if not isinstance(function, FUNCTIONS):
            return UNKNOWN
        cls = self.class_of(function)
        if cls and receiver(function) is arg:
            return frozenset([cls.family])
        if cls and function.name != "__init__":
            return UNKNOWN
        named = self.symbols.references.get(cls.node if cls else function) or ()
        calls = filter(None, map(self.index.call_of, named))
        return self._union((self.given(call, function, arg) for call in calls), depth)

    def _owners_of_result(self, call: ast.Call, depth: int) -> Owners:
        if self.is_super(call) and (cls := self.class_around(call)):
            return frozenset([cls.family])
        meaning = self.symbols.of.get(call.func, ())
        if functions := [symbol for symbol in meaning if isinstance(symbol, FUNCTIONS)]:
            returns = (node for f in functions for node in self.index.scopes[f].returns)
            return self._union((node.value for node in returns), depth)
        package = self.symbols.dotted(call.func).partition(".")[0]
        if package in _TRANSPARENT or (package == "gym" and self._has_envs):
            return UNKNOWN
        if meaning:
            return self.owners(call.func, depth)
        if isinstance(call.func, ast.Attribute):
            maker = call.func.value
            # An item that comes out of a list or a queue may be anything.
            is_opaque = not self.owners(maker, depth) and call.func.attr not in ("pop", "get")
            return _OUTSIDE if is_opaque else UNKNOWN
        return UNKNOWN

    def namesakes(self, name: str, around: ast.Attribute | Class) -> list[ast.Attribute]:
        """Give the attributes of a name that may be on the same object."""
        if name not in self._members:
            members = self._members[name] = defaultdict(list)
            for node in self.index.attributes.get(name, ()):
                program, owners = self._program_of(node), self.owners(node.value)
                for owner in owners:
                    members[owner or (program, None)].append(node)
                if owners:
                    members[program].append(node)
        if isinstance(around, Class):
            program, owners = self._program_of(around.node), frozenset([around.family])
        else:
            program, owners = self._program_of(around), self.owners(around.value)
        keys = [program] if None in owners else [*owners, (program, None)] if owners else []
        return list({node: 0 for key in keys for node in self._members[name].get(key, ())})

    def _program_of(self, node: ast.AST) -> Source:
        return self._programs.find(self.index.source_of(node))

    def are_connected(self, one: ast.AST, other: ast.AST) -> bool:
        """Say whether a chain of imports, in either direction, links two nodes' files."""
        return self._program_of(one) is self._program_of(other)

    def definers(self, attribute: ast.Attribute) -> list[Class]:
        """Give the classes whose bodies may be where an attribute comes from."""
        name, found = attribute.attr, []
        for owner in self.owners(attribute.value):
            if owner:
                found += [cls for cls in self._families[owner] if name in cls.scope.variables]
            else:
                found += self._definers.get((self._program_of(attribute), name), [])
        return found

    def callees(self, call: ast.Call) -> list[Function]:
        """Give the project's functions that a call may run; none if it leaves the project."""
        func, found = call.func, []
        for symbol in self.symbols.of.get(func, ()):
            if isinstance(symbol, FUNCTIONS):
                found.append(symbol)
            elif isinstance(symbol, ast.ClassDef) and (
                init := self.classes[symbol].method("__init__")
            ):
                found.append(init[1])
        if isinstance(func, ast.Name) and func not in self.symbols.of:
            held = self._functions_in(func, set())
            return [] if None in held else list(filter(None, held))
        if func in self.symbols.of or not isinstance(func, ast.Attribute):
            return found
        if self.is_super(func.value) and (cls := self.class_around(call)):
            method = cls.method(func.attr, inherited=True)
            return [method[1]] if method else []
        if named := self.named_class(func.value):
            method = named.method(func.attr)
            return [method[1]] if method else []
        return list(filter(None, (cls.own(func.attr) for cls in self.definers(func))))

    def _functions_in(self, node: ast.AST | None, seen: set[ast.AST]) -> list[Function | None]:
        """Give the functions that a parameter is given, with None for anything else."""
        if node in self.symbols.of:
            return [s if isinstance(s, FUNCTIONS) else None for s in self.symbols.of[node]]
        if node in seen or is_constant(node, None):
            return []
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            sources: list[ast.AST | None] = [*self.index.reaching(node)]
        elif isinstance(node, ast.arg) and isinstance(taker := self.index.parents[node], FUNCTIONS):
            sources = [self.given(call, taker, node) for call in self.callers(taker)]
        else:
            return [None]
        seen.add(node)
        return [f for source in sources or [None] for f in self._functions_in(source, seen)]

    def named_class(self, node: ast.AST) -> Class | None:
        """Give the project's class that a node names."""
        meaning = self.symbols.of.get(node, ())
        return next((self.classes[s] for s in meaning if isinstance(s, ast.ClassDef)), None)

    def callers(self, function: Function) -> list[ast.Call]:
        """Give the calls that may run a function."""
        if function not in self._callers:
            self._callers[function] = []  # A function may be handed to itself.
            named = list(self.symbols.references.get(function, ()))
            if cls := self.class_of(function):
                named += self.namesakes(function.name, cls)
                for kin in cls.descendants if function.name == "__init__" else ():
                    named += self.symbols.references.get(kin.node, ())
            calls = filter(None, map(self.index.call_of, named))
            self._callers[function] = [call for call in calls if function in self.callees(call)]
        return self._callers[function]

    def is_never_given(self, node: ast.expr) -> bool:
        """Say whether a value is a parameter, or a field set from one, that no call fills."""
        if isinstance(node, ast.Attribute):
            fields = (f for f in self.namesakes(node.attr, node) if isinstance(f.ctx, ast.Store))
            values = list(map(self.index.assigned, fields))
        else:
            values = [node]
        bindings = [b for v in values if isinstance(v, ast.Name) for b in self.index.reaching(v)]
        functions = [self.index.parents[b] if isinstance(b, ast.arg) else None for b in bindings]
        return bool(functions) and all(
            isinstance(f, FUNCTIONS) and not self.callers(f) for f in functions
        )

    def _unfilled(self, call: ast.Call, function: Function) -> list[ast.arg]:
        """Give the parameters that a call's positional arguments fill."""
        is_method = self.class_of(function) is not None and receiver(function) is not None
        through_class = isinstance(call.func, ast.Attribute) and self.named_class(call.func.value)
        is_bound = is_method and (not through_class or "classmethod" in decorators(function))
        return parameters(function)[is_bound:]

    def taker(self, call: ast.Call, function: Function, given: ast.AST) -> ast.arg | None:
        """Give the parameter that takes one of a call's arguments or keywords."""
        if isinstance(given, ast.keyword):
            return parameter(function, given.arg or "")
        for arg, value in zip(self._unfilled(call, function), call.args):
            if value is given or isinstance(value, ast.Starred):
                return arg if value is given else None
        return None

    def given(self, call: ast.Call, function: Function, arg: ast.arg) -> ast.expr | None:
        """Give what a call passes for a parameter: a starred argument if that may hold it."""
        for taker, value in zip(self._unfilled(call, function), call.args):
            if taker is arg or isinstance(value, ast.Starred):
                return value
        named = {given.arg: given.value for given in call.keywords}
        return named.get(arg.arg) or named.get(None) or default_of(function, arg)


def default_of(function: Function | ast.Lambda, arg: ast.arg) -> ast.expr | None:
    """Give a parameter's default."""
    given = function.args
    defaults = [*zip(reversed(parameters(function)), reversed(given.defaults))]
    return dict([*defaults, *zip(given.kwonlyargs, given.kw_defaults)]).get(arg)
