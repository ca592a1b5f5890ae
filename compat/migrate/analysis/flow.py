"""Follow values forwards through variables, fields, calls and containers.

Only the few values that were started are followed, so the cost does not depend on the rest of the
code. Every way of using a value is either understood here, or is recorded as an escape.
"""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Union

from .calls import Calls, default_of
from .classes import Class, decorators
from .origins import Kind, Origin
from .scopes import FUNCTIONS, Function, is_constant, last_name

# How to get at the value: by iterating or indexing, by a key, by calling, or by a tuple's index.
ITEM, KEYED, CALL = "item", "keyed", "call"
Path = tuple[Union[str, int], ...]
_LONGEST_PATH = 4

_ONLY_LOOK = (ast.Expr, ast.Compare, ast.If, ast.While, ast.Assert, ast.UnaryOp, ast.Delete)
_LOOKERS = {"print", "repr", "str", "format", "type", "id", "len", "bool", "dir", "hash", "super"}
_LOGGERS = {"format", "debug", "info", "warn", "warning", "error"}
_COPIERS = {"list", "tuple", "reversed", "iter", "copy.copy", "copy.deepcopy"}
_PROPERTIES = {"property", "cached_property"}
_PLAIN_DECORATORS = {*_PROPERTIES, "staticmethod", "classmethod", "cache", "lru_cache"}
# Bases that do not look at what their subclasses hold.
_INCURIOUS = {"object", "ABC", "Generic", "Module", "Thread", "Process", "TestCase", "EzPickle"}


class Value(NamedTuple):
    """A value, or something that holds it."""

    origin: Origin
    path: Path = ()

    def within(self, *steps: str | int) -> Value:
        """Give the value as held by one more thing."""
        return Value(self.origin, (*steps, *self.path))

    def taken_out(self) -> Value:
        """Give the value without its outermost holder."""
        return Value(self.origin, self.path[1:])

    def is_in(self, *holders: str | int) -> bool:
        """Say whether the outermost holder is one of these."""
        return bool(self.path) and self.path[0] in holders


class Escape(NamedTuple):
    """A place past which a value could not be followed."""

    node: ast.AST
    origin: Origin
    how: str


class Flow:
    """The values that each expression and binding may have."""

    def __init__(self, calls: Calls) -> None:
        self.calls, self.symbols, self.index = calls, calls.symbols, calls.index
        self.values: dict[ast.AST, set[Value]] = defaultdict(set)
        self.escapes: list[Escape] = []
        self._pending: list[tuple[ast.AST, Value]] = []
        # For each place where values meet, all that arrives there. None is something unseen.
        self._meetings: dict[ast.AST, Callable[[], Iterable[ast.AST | None]]] = {}
        self._additions: list[tuple[ast.AST, ast.AST | None, Value]] = []  # To followed containers.
        self._foreign = Origin(Kind.FOREIGN, ast.Pass())

    def origins_at(self, node: ast.AST) -> set[Origin]:
        """Give the origins of what an expression is itself, and does not merely hold."""
        return {value.origin for value in self.values.get(node, ()) if not value.path}

    def add(self, node: ast.AST, value: Value) -> None:
        """Note that a node may have a value."""
        if len(value.path) > _LONGEST_PATH:
            self.escape(node, value, "is nested too deeply in containers")
        elif value not in self.values[node]:
            self.values[node].add(value)
            self._pending.append((node, value))

    def escape(self, node: ast.AST, value: Value, how: str) -> None:
        """Note that a value goes where it cannot be followed."""
        if value.origin.kind is not Kind.FOREIGN:
            self.escapes.append(Escape(node, value.origin, how))

    def run(self) -> None:
        """Follow the values, and then whatever else meets them on the way."""
        self._drain()
        for node, item, value in self._additions:
            if not self._is_accounted_for(item):
                self.escape(node, value, "shares a container with something else")
        for node, arrivals in list(self._meetings.items()):
            if not all(map(self._is_accounted_for, arrivals())):
                self._pending += [(node, Value(self._foreign, v.path)) for v in self.values[node]]
        for node, value in self._pending:
            self.values[node].add(value)
        self._drain()

    def _is_accounted_for(self, node: ast.AST | None) -> bool:
        if node is None or self.values.get(node):
            return node is not None
        if isinstance(node, FUNCTIONS):
            return not self.index.scopes[node].returns
        if isinstance(getattr(node, "ctx", None), ast.Store):
            is_declared = isinstance(self.index.parents[node], ast.AnnAssign)
            return is_declared if (node := self.index.assigned(node)) is None else _is_empty(node)
        return _is_empty(node)

    def _drain(self) -> None:
        while self._pending:
            node, value = self._pending.pop()
            if isinstance(getattr(node, "ctx", None), ast.Store):
                self._store(node, value)
            elif isinstance(node, ast.expr):
                self._consume(node, self.index.parents[node], value)
            else:
                self._read_back(node, value)

    def _meet(self, node: ast.AST, value: Value, arrivals: Callable[[], Iterable[Any]]) -> None:
        self._meetings.setdefault(node, arrivals)
        self.add(node, value)

    # What subclasses add.

    def touched(self, attribute: ast.Attribute, origin: Origin) -> None:
        """React to an attribute of a followed object."""

    def received(self, call: ast.Call, given: ast.expr, value: Value) -> bool:
        """Say whether a call is known to deal with one of its arguments."""
        return False

    # From a target to its reads.

    def _store(self, target: ast.AST, value: Value) -> None:
        if isinstance(target, ast.Name):
            self._read_back(target, value)
        elif isinstance(target, ast.Attribute):
            self._store_field(target, value)
        elif isinstance(target, ast.Subscript):
            self._fill(target.value, self.index.assigned(target), value)
        elif isinstance(target, (ast.Tuple, ast.List)) and value.path:
            step, parts = value.path[0], target.elts
            if any(isinstance(part, ast.Starred) for part in parts):
                self.escape(target, value, "is unpacked with a star")
            elif step not in (CALL, KEYED):
                for part in parts[step : step + 1] if isinstance(step, int) else parts:
                    self.add(part, value.taken_out())
        else:
            self.escape(target, value, "is unpacked")

    def _read_back(self, binding: ast.AST, value: Value) -> None:
        index = self.index
        variable = index.variables[binding]
        for load in index.reached(binding):
            self._meet(load, value, lambda load=load: index.reaching(load))  # type: ignore[misc]
        for reader in self.symbols.exported.get(variable, ()):
            if isinstance(getattr(reader, "ctx", None), ast.Store):
                self.escape(reader, value, "is replaced from another module")
            else:
                self._meet(reader, value, lambda: variable.bindings)
        if cls := self.calls.classes.get(variable.scope.node):
            self._read_fields(binding, variable.name, cls, value)

    def _store_field(self, target: ast.Attribute, value: Value) -> None:
        if (owners := self.calls.owners(target.value)) and None not in owners:
            self._read_fields(target, target.attr, target, value)
        else:
            self.escape(target, value, "is stored on an object from elsewhere")

    def _read_fields(
        self, node: ast.AST, name: str, around: ast.Attribute | Class, value: Value
    ) -> None:
        cls = self.calls.class_around(node)
        if cls and not cls.is_env and {n.rpartition(".")[2] for n in cls.outside} - _INCURIOUS:
            self.escape(node, value, f"is within reach of {cls.node.name}'s base class")
        for field in self.calls.namesakes(name, around):
            if isinstance(field.ctx, ast.Load):
                self._meet(field, value, lambda field=field: self._fillers(field))  # type: ignore[misc]

    def _fillers(self, field: ast.Attribute) -> list[ast.AST | None]:
        others = self.calls.namesakes(field.attr, field)
        found: list[ast.AST | None] = [node for node in others if isinstance(node.ctx, ast.Store)]
        for cls in self.calls.definers(field):
            found += cls.scope.variables[field.attr].bindings
        is_unsure = None in self.calls.owners(field.value) and not self.origins_at(field.value)
        return [*found, None] if is_unsure else found

    def _fill(self, container: ast.expr, item: ast.expr | None, value: Value) -> None:
        """Put a value in a container, if every name for that can be found."""
        index = self.index
        if isinstance(container, ast.Attribute):
            bindings = self._fillers(container)
        else:
            bindings = list(index.reaching(container)) if isinstance(container, ast.Name) else []
        starts = [binding and index.assigned(binding) for binding in bindings]
        if not starts or not all(
            isinstance(node, (ast.List, ast.Dict, ast.ListComp)) for node in starts
        ):
            self.escape(item or container, value, "is put in a container that cannot be traced")
            return
        for node in filter(None, starts):
            self._gather(node, value.within(KEYED if isinstance(node, ast.Dict) else ITEM))

    def _gather(self, display: ast.AST, value: Value) -> None:
        items = display.values if isinstance(display, ast.Dict) else getattr(display, "elts", [])
        self._meet(display, value, lambda: items)

    # From an expression to what is done with it.

    def _consume(self, node: ast.expr, parent: Any, value: Value) -> None:
        if isinstance(parent, (*_ONLY_LOOK, ast.FormattedValue)):
            return
        if isinstance(parent, ast.Attribute):
            self._attribute(parent, value)
        elif isinstance(parent, ast.Call) and parent.func is node:
            self._call(parent, value)
        elif isinstance(parent, (ast.Call, ast.keyword)):
            self._argument(node, parent, value)
        elif isinstance(parent, ast.Assign):
            for target in parent.targets:
                self.add(target, value)
        elif isinstance(parent, ast.AnnAssign):
            self.add(parent.target, value)
        elif isinstance(parent, ast.withitem):
            if parent.optional_vars:
                self.add(parent.optional_vars, value)
        elif isinstance(parent, ast.Return):
            self._return(self.index.function_of(parent), parent, value)
        elif isinstance(parent, ast.Lambda) and parent.body is node:
            self.add(parent, value.within(CALL))
        elif isinstance(parent, FUNCTIONS) and (arg := _defaulted(parent, node)):
            self._pass(parent, arg, value)
        elif isinstance(parent, ast.IfExp):
            if node is not parent.test:
                self._meet(parent, value, lambda: [parent.body, parent.orelse])
        elif isinstance(parent, ast.BoolOp):
            self._meet(parent, value, lambda: parent.values)
        elif not self._through_container(node, parent, value):
            self.escape(node, value, "is used in a way that cannot be followed")

    def _through_container(self, node: ast.expr, parent: Any, value: Value) -> bool:
        is_sequence = value.is_in(ITEM) or (bool(value.path) and isinstance(value.path[0], int))
        if isinstance(parent, ast.Tuple):
            if any(isinstance(part, ast.Starred) for part in parent.elts):
                return False
            self.add(parent, value.within(parent.elts.index(node)))
        elif isinstance(parent, (ast.List, ast.Set)):
            self._gather(parent, value.within(ITEM))
        elif isinstance(parent, (ast.ListComp, ast.GeneratorExp)):
            self.add(parent, value.within(ITEM))
        elif isinstance(parent, ast.Dict) and node in parent.values:
            self._gather(parent, value.within(KEYED))
        elif isinstance(parent, ast.DictComp) and node is parent.value:
            self.add(parent, value.within(KEYED))
        elif isinstance(parent, (ast.For, ast.comprehension)):
            if is_sequence and node is parent.iter:
                self._take(parent.target, node, value)
        elif isinstance(parent, ast.Subscript) and node is parent.value and value.path:
            return self._subscript(parent, value)
        elif isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Mod):
            return node is parent.right
        elif isinstance(parent, ast.BinOp) and value.is_in(ITEM):
            is_sum = isinstance(parent.op, ast.Add)
            self._meet(parent, value, lambda: [parent.left, parent.right] if is_sum else [])
        else:
            return False
        return True

    def _take(self, taker: ast.expr, container: ast.expr, value: Value) -> None:
        """Take any item out. A tuple's other items may be anything."""
        items = container.elts if isinstance(container, ast.Tuple) else [None]
        arrivals = items if isinstance(value.path[0], int) else []
        self._meet(taker, value.taken_out(), lambda: arrivals)

    def _subscript(self, node: ast.Subscript, value: Value) -> bool:
        step, key = value.path[0], node.slice
        if isinstance(node.ctx, ast.Store):
            self._additions.append((node, self.index.assigned(node), value))
        elif isinstance(key, ast.Slice):
            self.add(node, value)
            return step == ITEM
        elif isinstance(step, int) and isinstance(key, ast.Constant):
            if key.value == step:
                self.add(node, value.taken_out())
        else:
            self._take(node, node.value, value)
        return step != CALL

    def _attribute(self, node: ast.Attribute, value: Value) -> None:
        if not value.path:
            self.touched(node, value.origin)
            return
        call, name = self.index.call_of(node), node.attr
        if value.is_in(CALL) or name in ("keys", "clear", "remove", "index", "count"):
            return
        if call and name in ("append", "insert") and call.args:
            self._additions.append((node, call.args[-1], value))
        elif call and name in ("pop", "get") and value.is_in(ITEM, KEYED):
            self._meet(call, value.taken_out(), lambda: call.args[1:])
        elif call and name in ("values", "items") and value.is_in(KEYED):
            item = value.taken_out().within(1) if name == "items" else value.taken_out()
            self.add(call, item.within(ITEM))
        else:
            self.escape(
                node, value, "is in a container that is used in a way that cannot be followed"
            )

    def _call(self, call: ast.Call, value: Value) -> None:
        if value.is_in(CALL):
            self.add(call, value.taken_out())
        else:
            self.escape(call, value, "is called")

    def _argument(self, node: ast.expr, parent: ast.Call | ast.keyword, value: Value) -> None:
        call = self.index.parents[parent] if isinstance(parent, ast.keyword) else parent
        if not isinstance(call, ast.Call):
            self.escape(node, value, "is given to a class statement")
            return
        if self.received(call, node, value):
            return
        callees = self.calls.callees(call)
        for callee in callees:
            if arg := self.calls.taker(call, callee, node if parent is call else parent):
                self._pass(callee, arg, value)
            else:
                self.escape(node, value, f"goes into the *args or **kwargs of {callee.name}()")
        if not callees and not self._through_library(call, node, value):
            name = last_name(call.func) or "a function"
            self.escape(node, value, f"is given to {name}(), which is outside the project")

    def _pass(self, function: Function, arg: ast.arg, value: Value) -> None:
        def arrivals() -> list[ast.AST | None]:
            calls = self.calls
            found: list[ast.AST | None] = [
                calls.given(call, function, arg) for call in calls.callers(function)
            ]
            named = self.symbols.references.get(function, ())
            return [*found, *(None for node in named if not self.index.call_of(node))]

        self._meet(arg, value, arrivals)

    def outside_name(self, call: ast.Call) -> str:
        """Give the dotted name of an outside function, or the name of a builtin."""
        func = call.func
        is_builtin = isinstance(func, ast.Name) and func not in self.index.variables
        return self.symbols.dotted(func) or (last_name(func) if is_builtin else "")

    def _through_library(self, call: ast.Call, node: ast.expr, value: Value) -> bool:
        name, func = self.outside_name(call), call.func
        if name in _COPIERS:
            self.add(call, value)
        elif name in ("zip", "enumerate") and value.is_in(ITEM) and node in call.args:
            position = call.args.index(node) + (name == "enumerate")
            self.add(call, value.taken_out().within(ITEM, position))
        elif isinstance(func, ast.Attribute) and func.attr in ("append", "insert") and not name:
            self._fill(func.value, node, value)
        else:
            return name in _LOOKERS or (isinstance(func, ast.Attribute) and func.attr in _LOGGERS)
        return True

    def _return(self, function: Function, statement: ast.Return, value: Value) -> None:
        marks, name = decorators(function), function.name
        if name in ("__copy__", "__deepcopy__", "__enter__") and value.origin.kind is Kind.SELF:
            return
        if marks - _PLAIN_DECORATORS or (name.startswith("__") and name.endswith("__")):
            self.escape(statement, value, f"is returned by {name}(), whose callers cannot be seen")
        elif isinstance(function, ast.AsyncFunctionDef):
            self.escape(statement, value, "is returned by a coroutine")
        else:
            returned = [node.value for node in self.index.scopes[function].returns if node.value]
            held = value if marks & _PROPERTIES else value.within(CALL)
            self._meet(function, held, lambda: returned)


def _is_empty(node: ast.AST) -> bool:
    """Say whether a node is a placeholder, on which no method of an env can be called."""
    if isinstance(node, (ast.List, ast.Tuple)):
        return not node.elts
    return is_constant(node, None) or (isinstance(node, ast.Dict) and not node.keys)


def _defaulted(function: Function, default: ast.expr) -> ast.arg | None:
    named = [*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs]
    return next((arg for arg in named if default_of(function, arg) is default), None)
