"""One pass over each syntax tree: parents, variables, and which assignments a read can see."""

from __future__ import annotations

import ast
import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, Union

from ..files.source import Source

Function = Union[ast.FunctionDef, ast.AsyncFunctionDef]
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
CALLABLES = (*FUNCTIONS, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
LOOPS = (ast.For, ast.AsyncFor, ast.While)
_OPENS_A_SCOPE = {*CALLABLES, *COMPREHENSIONS, ast.ClassDef}
_NAMES_A_BINDING = {"ExceptHandler", "MatchAs", "MatchStar"}
_NO_CHILDREN = {"ctx", "op", "ops", "type_comment", "type_ignores", "name", "arg", "level"}


def start(node: Any) -> tuple[int, int]:
    """Give a node's first position, for comparing."""
    return node.lineno, node.col_offset


def end(node: Any) -> tuple[int, int]:
    """Give a node's last position, for comparing."""
    return node.end_lineno, node.end_col_offset


def parameters(function: Function | ast.Lambda) -> list[ast.arg]:
    """List the parameters that can be given by position."""
    return [*function.args.posonlyargs, *function.args.args]


def parameter(function: Function | ast.Lambda, name: str) -> ast.arg | None:
    """Give the parameter of a name, if there is one."""
    named = [*parameters(function), *function.args.kwonlyargs]
    return next((arg for arg in named if arg.arg == name), None)


def keyword(call: ast.Call, name: str | None) -> ast.keyword | None:
    """Give a call's keyword argument; None asks for its ``**kwargs``."""
    return next((given for given in call.keywords if given.arg == name), None)


def argument(call: ast.Call, position: int, name: str) -> ast.expr | None:
    """Give an argument that may be passed either way."""
    if position < len(call.args):
        return call.args[position]
    given = keyword(call, name)
    return given.value if given else None


def is_constant(node: ast.AST | None, value: object) -> bool:
    """Say whether a node spells exactly this value."""
    return isinstance(node, ast.Constant) and (type(node.value), node.value) == (type(value), value)


def is_a_float(node: ast.expr) -> bool:
    """Say whether an expression is written so that it gives a float."""
    if last_name(getattr(node, "func", node)).lower() in ("inf", "float"):
        return True
    if isinstance(node, ast.BinOp):
        return isinstance(node.op, ast.Div) or is_a_float(node.left) or is_a_float(node.right)
    return isinstance(node, ast.Constant) and isinstance(node.value, float)


def is_name(node: ast.AST | None, name: str) -> bool:
    """Say whether a node is this bare name."""
    return isinstance(node, ast.Name) and node.id == name


def last_name(node: ast.AST) -> str:
    """Give ``b`` for ``a.b`` or ``b``."""
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


class Variable:
    """A name within one scope."""

    __slots__ = ("bindings", "loads", "name", "scope")

    def __init__(self, name: str, scope: Scope) -> None:
        self.name, self.scope = name, scope
        self.bindings: list[ast.AST] = []
        self.loads: list[ast.Name] = []


class Scope:
    """A module, class, function or comprehension."""

    def __init__(self, node: ast.AST, parent: Scope | None, source: Source) -> None:
        self.node, self.parent, self.source = node, parent, source
        self.variables: dict[str, Variable] = {}
        self.returns: list[ast.Return] = []
        self.declared: dict[str, ast.Global | ast.Nonlocal] = {}

    def lookup(self, name: str) -> Variable | None:
        """Find the variable that a name means here."""
        scope: Scope | None = self
        while scope is not None:
            is_visible = scope is self or not isinstance(scope.node, ast.ClassDef)
            if is_visible and name in scope.variables:
                return scope.variables[name]
            scope = scope.parent
        return None


class Index:
    """The syntax of a whole project."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self.sources = list(sources)
        self.parents: dict[ast.AST, Any] = {}
        self.scopes: dict[ast.AST, Scope] = {}
        self.variables: dict[ast.AST, Variable] = {}  # For both loads and bindings.
        self.attributes: dict[str, list[ast.Attribute]] = defaultdict(list)
        self.strings: dict[str, list[ast.Constant]] = defaultdict(list)
        self.imports: list[ast.Import | ast.ImportFrom] = []
        self.unbound: dict[Source, list[ast.Name]] = {}  # Builtins, and names from `import *`.
        self._reaching: dict[Variable, dict[ast.Name, list[ast.AST]]] = {}
        self._reached: dict[ast.AST, list[ast.Name]] = defaultdict(list)
        for source in self.sources:
            self.unbound[source] = []
            pending = [Scope(source.tree, None, source)]
            loads = [(scope, self._scan(scope, pending)) for scope in pending]
            for scope, names in loads:
                self._resolve(scope, names)

    def _scan(self, scope: Scope, pending: list[Scope]) -> list[ast.Name]:
        """Index a scope's own nodes. This loop is most of what ``check`` costs."""
        self.scopes[scope.node] = scope
        parents, attributes = self.parents, self.attributes
        loads: list[ast.Name] = []
        bound: list[tuple[str, ast.AST]] = []
        stack: list[Any] = self._children(scope.node, inside=True)
        while stack:
            node = stack.pop()
            kind: Any = type(node)
            if kind is ast.Name:
                if type(node.ctx) is ast.Store:
                    bound.append((node.id, node))
                else:
                    loads.append(node)
                continue
            if kind is ast.Attribute:
                attributes[node.attr].append(node)
                parents[node.value] = node
                stack.append(node.value)
                continue
            if kind is ast.Constant:
                if type(node.value) is str:
                    self.strings[node.value].append(node)
                continue
            if kind in _OPENS_A_SCOPE:
                pending.append(Scope(node, scope, scope.source))
                stack += self._children(node, inside=False)
                if isinstance(node, ast.stmt):
                    bound.append((node.name, node))  # type: ignore[attr-defined]
                continue
            fields, is_plain = _shape(kind)
            if not is_plain:
                self._note(node, scope, bound)
            for field in fields:
                value = getattr(node, field)
                for child in value if type(value) is list else (value,):
                    if isinstance(child, ast.AST):
                        parents[child] = node
                        stack.append(child)
        for name, node in bound:
            self._bind(scope, name, node)
        return loads

    def _note(self, node: Any, scope: Scope, bound: list[tuple[str, ast.AST]]) -> None:
        if isinstance(node, ast.arg):
            bound.append((node.arg, node))
        elif isinstance(node, ast.Return):
            scope.returns.append(node)
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            self.imports.append(node)
            bound += [(name.asname or name.name.partition(".")[0], name) for name in node.names]
        elif isinstance(node, (ast.Global, ast.Nonlocal)):
            scope.declared.update(dict.fromkeys(node.names, node))
        elif node.name:
            bound.append((node.name, node))

    def _children(self, node: Any, inside: bool) -> list[Any]:
        """Give the parts of a scope's node that run within it, or else those that run outside."""
        if isinstance(node, CALLABLES):
            given = node.args
            if inside:
                body = node.body if isinstance(node.body, list) else [node.body]
                parts = [*parameters(node), *given.kwonlyargs, given.vararg, given.kwarg, *body]
            else:
                parts = [*given.defaults, *given.kw_defaults, getattr(node, "returns", None)]
                parts += getattr(node, "decorator_list", [])
        elif isinstance(node, ast.ClassDef) and not inside:
            parts = [*node.bases, *node.keywords, *node.decorator_list]
        elif isinstance(node, COMPREHENSIONS):
            parts = list(ast.iter_child_nodes(node)) if inside else []
        else:
            parts = node.body
        children = [part for part in parts if part is not None]
        self.parents.update(dict.fromkeys(children, node))
        return children

    def _bind(self, scope: Scope, name: str, node: ast.AST) -> None:
        if isinstance(scope.node, COMPREHENSIONS) and type(self.parents[node]) is ast.NamedExpr:
            while scope.parent and isinstance(scope.node, COMPREHENSIONS):
                scope = scope.parent
        if (declaration := scope.declared.get(name)) and scope.parent:
            outer = scope.parent.lookup(name) if isinstance(declaration, ast.Nonlocal) else None
            scope = outer.scope if outer else self.scopes[scope.source.tree]
        variable = scope.variables.get(name) or scope.variables.setdefault(
            name, Variable(name, scope)
        )
        variable.bindings.append(node)
        self.variables[node] = variable

    def _resolve(self, scope: Scope, loads: list[ast.Name]) -> None:
        own, unbound = scope.variables, self.unbound[scope.source]
        for load in loads:
            if variable := own.get(load.id) or scope.lookup(load.id):
                variable.loads.append(load)
                self.variables[load] = variable
            else:
                unbound.append(load)

    def ancestors(self, node: ast.AST) -> Iterator[Any]:
        """Go up from a node's parent to its module."""
        while (node := self.parents.get(node)) is not None:  # type: ignore[assignment]
            yield node

    def scope_of(self, node: ast.AST) -> Scope:
        """Give the scope that a node lies in."""
        while (node := self.parents[node]) not in self.scopes:
            pass
        return self.scopes[node]

    def source_of(self, node: ast.AST) -> Source:
        """Give the file that a node lies in."""
        return self.scope_of(node).source

    def function_of(self, node: ast.AST) -> Any:
        """Give the function or lambda that runs a node, or else its module."""
        scope = self.scope_of(node)
        while scope.parent and not isinstance(scope.node, CALLABLES):
            scope = scope.parent
        return scope.node

    def statement_of(self, node: ast.AST) -> ast.stmt:
        """Give the statement that a node is, or is part of."""
        while not isinstance(node, ast.stmt):
            node = self.parents[node]
        return node

    def block_of(self, statement: ast.stmt) -> list[ast.stmt]:
        """Give the statements that a statement stands among."""
        parent = self.parents[statement]
        for field in ("finalbody", "orelse"):
            if (block := getattr(parent, field, None)) and start(block[0]) <= start(statement):
                return block  # type: ignore[no-any-return]
        return parent.body  # type: ignore[no-any-return]

    def call_of(self, node: ast.AST) -> ast.Call | None:
        """Give the call in which a node is the function."""
        parent = self.parents[node]
        return parent if isinstance(parent, ast.Call) and parent.func is node else None

    def assigned(self, binding: ast.AST) -> ast.expr | None:
        """Give the value that a plain assignment puts in a target."""
        parent = self.parents[binding]
        if isinstance(parent, (ast.Assign, ast.AnnAssign)):
            return parent.value
        if isinstance(parent, ast.Tuple) and isinstance(whole := self.assigned(parent), ast.Tuple):
            return whole.elts[parent.elts.index(binding)] if _pairs_up(parent, whole) else None  # type: ignore[arg-type]
        return None

    def reaching(self, load: ast.Name) -> list[ast.AST]:
        """Give the bindings whose value a read can see."""
        variable = self.variables.get(load)
        if isinstance(load.ctx, ast.Store):
            return [load]
        if variable is None or len(variable.bindings) == 1:
            return variable.bindings if variable else []
        return self._connect(variable)[load]

    def reached(self, binding: ast.AST) -> list[ast.Name]:
        """Give the reads that can see a binding's value."""
        variable = self.variables[binding]
        if len(variable.bindings) == 1:
            return variable.loads
        self._connect(variable)
        return self._reached.get(binding, [])

    def sole_value(self, node: ast.expr) -> ast.expr:
        """Look through names that can only have been given one value."""
        for _ in range(8):
            bindings = self.reaching(node) if isinstance(node, ast.Name) else []
            if len(bindings) != 1 or (value := self.assigned(bindings[0])) is None:
                break
            node = value
        return node

    def _connect(self, variable: Variable) -> dict[ast.Name, list[ast.AST]]:
        if variable not in self._reaching:
            home = variable.scope.node
            own: list[ast.AST] = []
            far: list[ast.AST] = []
            for binding in variable.bindings:
                (own if self.scope_of(binding).node is home else far).append(binding)
            own.sort(key=self._takes_effect)
            times = list(map(self._takes_effect, own))
            found = self._reaching[variable] = {}
            for load in variable.loads:
                if isinstance(home, COMPREHENSIONS) or self._runs_later(load, home):
                    found[load] = variable.bindings
                else:
                    found[load] = [*self._not_overwritten(load, own, times), *far]
                for binding in found[load]:
                    self._reached[binding].append(load)
        return self._reaching[variable]

    def _runs_later(self, load: ast.Name, home: ast.AST) -> bool:
        for node in self.ancestors(load):
            if node is home or isinstance(node, CALLABLES):
                return node is not home
        return False

    def _takes_effect(self, binding: ast.AST) -> tuple[int, int]:
        if isinstance(binding, ast.arg):
            return 0, 0
        statement = self.statement_of(binding)
        if isinstance(statement, (ast.For, ast.AsyncFor, ast.With, ast.AsyncWith)):
            return start(statement.body[0])
        is_within = isinstance(binding, ast.Name) and type(self.parents[binding]) is ast.NamedExpr
        return (
            end(binding) if is_within else start(binding) if _is_clause(binding) else end(statement)
        )

    def _not_overwritten(
        self, load: ast.Name, own: list[ast.AST], times: list[tuple[int, int]]
    ) -> list[ast.AST]:
        """Go back to a binding that must have run, and add those that a loop brings round."""
        last = first = bisect.bisect_right(times, start(load))
        certain = None
        while first and certain is None:
            first -= 1
            if self.must_precede(own[first], load):
                certain = times[first]
        for node in self.ancestors(load):
            if isinstance(node, LOOPS) and (certain is None or certain <= start(node)):
                last = bisect.bisect_right(times, end(node))
        return own[first:last]

    def must_precede(self, binding: ast.AST, later: ast.AST) -> bool:
        """Say whether every way to a node passes a binding that stands before it."""
        statement = self.statement_of(binding)
        if type(self.parents[binding]) is ast.NamedExpr or _is_clause(binding):
            return False
        if isinstance(binding, ast.arg):
            return True
        if isinstance(statement, (ast.For, ast.AsyncFor)):
            return end(later) <= end(statement.body[-1])
        if isinstance(statement, ast.AnnAssign) and statement.value is None:
            return False
        return end(later) <= end(self.block_of(statement)[-1])


def _is_clause(binding: ast.AST) -> bool:
    return type(binding).__name__ in _NAMES_A_BINDING


def _pairs_up(targets: ast.Tuple, values: ast.Tuple) -> bool:
    is_starred = any(isinstance(part, ast.Starred) for part in (*targets.elts, *values.elts))
    return len(targets.elts) == len(values.elts) and not is_starred


@cache
def _shape(kind: type[ast.AST]) -> tuple[tuple[str, ...], bool]:
    """Give the fields that can hold nodes, and whether there is nothing else to note."""
    noted = (ast.arg, ast.Return, ast.Import, ast.ImportFrom, ast.Global, ast.Nonlocal)
    is_plain = kind not in noted and kind.__name__ not in _NAMES_A_BINDING
    return tuple(field for field in kind._fields if field not in _NO_CHILDREN), is_plain
