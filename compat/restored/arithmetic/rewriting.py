"""Rewrite a module's syntax tree. Nodes are copied and not changed, since some are used twice."""

from __future__ import annotations

import ast
import copy
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, starmap
from typing import Any

from .callees import Callees
from .expressions import (
    OPERATORS,
    OWN_GLOBALS,
    Calculation,
    applied,
    call,
    has_type,
    is_affected,
    is_never_a_number,
    name,
)
from .importing import GLOBAL_NAME
from .names import REMOVED_METHODS
from .selection import is_included

_RUNTIME = "gymcompat.restored.arithmetic.runtime"
# Annotations may be kept as text, and patterns allow no calls.
_UNTOUCHED = {"annotation", "returns", "pattern", "type_params"}
_READ_LOCALS = {"locals", "vars", "dir", "eval", "exec"}
_MAY_BE_LISTS = (ast.Name, ast.Attribute, ast.Call, ast.Subscript, ast.List, ast.ListComp)


def rewritten(tree: ast.Module, filename: str, earlier: list[Any] | None = None) -> ast.Module:
    """Give a module with NumPy 1's arithmetic, or the same one if it is written for Gymnasium.

    For a notebook's cell, ``earlier`` collects the imports of all cells so far.
    """
    imports = [] if earlier is None else earlier
    imports.extend(_imports_in(tree))
    if _is_for_gymnasium(imports) and not is_included(filename):
        return tree
    new: ast.Module = Rewriter(Callees(imports), filename).children_of(tree)
    if not any(getattr(node, "id", None) == GLOBAL_NAME for node in ast.walk(new)):
        return tree
    add_at_start(new, ast.ImportFrom(_RUNTIME, list(starmap(ast.alias, OWN_GLOBALS.items())), 0))
    add_at_start(new, ast.Import([ast.alias(_RUNTIME, GLOBAL_NAME)]))
    return ast.fix_missing_locations(new)


def add_at_start(tree: ast.Module, statement: ast.stmt) -> None:
    """Put a statement first, but for the docstring and future imports, on the next one's line."""
    body = tree.body
    index = int(ast.get_docstring(tree, clean=False) is not None)
    while index < len(body) and getattr(body[index], "module", "") == "__future__":
        index += 1
    if index < len(body):
        following = (getattr(body[index], "decorator_list", None) or [body[index]])[0]
        statement.lineno = statement.end_lineno = following.lineno
        statement.col_offset = statement.end_col_offset = 0
        body.insert(index, ast.fix_missing_locations(statement))


def _imports_in(node: Any) -> Iterator[ast.Import | ast.ImportFrom]:
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        yield node
    for field in ("body", "orelse", "handlers", "finalbody"):
        for inner in getattr(node, field, ()):
            yield from _imports_in(inner)


def _is_for_gymnasium(imports: list[ast.Import | ast.ImportFrom]) -> bool:
    packages = set()
    for node in imports:
        for alias in node.names:
            source = node.module or "" if isinstance(node, ast.ImportFrom) else alias.name
            if (source, alias.asname) == ("gymnasium", "gym"):  # Any `import gym` is a fallback.
                return True
            packages.add(source.partition(".")[0])
    return "gymnasium" in packages and "gym" not in packages


class Rewriter:
    """Knows the scope that it is in, and what may be used there."""

    def __init__(self, callees: Callees, filename: str) -> None:
        self.has_fast_paths = True
        # Only a function has room for a variable that nobody sees.
        self.has_temporaries = False
        # The function's variables that no call can change while an expression is evaluated.
        self.steady: set[str] = set()
        self.callees, self._in_class, self._in_use = callees, False, 0
        # Each module's sites start far from any other's.
        self.new_site = count((zlib.crc32(os.fsencode(filename)) << 20) + 1).__next__

    def visit(self, node: Any) -> Any:
        """Give a node's replacement. That of a statement may be a list."""
        method = getattr(self, f"_visit_{type(node).__name__}", None)
        new = method(node) if method else None
        if new is None:
            return self.children_of(node)
        for part in new if isinstance(new, list) else [new]:
            ast.copy_location(part, node)
        return new

    def children_of(self, node: Any, only: tuple[str, ...] = ()) -> Any:
        """Give a copy of a node, with its children rewritten."""
        if isinstance(node, (ast.Name, ast.Constant)) or not node._fields:
            return node
        new = copy.copy(node)
        for field in only or node._fields:
            value = getattr(node, field, None)
            if isinstance(value, ast.AST) and field not in _UNTOUCHED:
                setattr(new, field, self.visit(value))
            elif isinstance(value, list) and field not in _UNTOUCHED:
                parts = (self.visit(x) if isinstance(x, ast.AST) else x for x in value)
                setattr(new, field, [y for x in parts for y in (x if type(x) is list else [x])])
        return new

    @contextmanager
    def _changed(self, **state: Any) -> Iterator[None]:
        before = {key: getattr(self, key) for key in state}
        vars(self).update(state)
        yield
        vars(self).update(before)

    @contextmanager
    def temporaries(self, number: int) -> Iterator[list[str]]:
        """Reserve variables. No source can spell them, and pytest's reports hide them."""
        first = self._in_use
        with self._changed(_in_use=first + number):
            yield [f"@numpy1_{index}" for index in range(first, first + number)]

    def without_fast_paths(self, node: Any) -> Any:
        """Rewrite the second copy of a node, in a way that makes no third."""
        with self._changed(has_fast_paths=False):
            return self.visit(node)

    def _scope(self, node: Any, **state: Any) -> Any:
        new = self.children_of(node, tuple(field for field in node._fields if field != "body"))
        with self._changed(**state, _in_class=isinstance(node, ast.ClassDef), _in_use=0):
            return self.children_of(new, ("body",))

    def _visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        own, shared, reads_locals = set(), set(), False
        for inner in ast.walk(node):
            if isinstance(inner, ast.Name):
                own.update([inner.id] if isinstance(inner.ctx, ast.Store) else [])
                reads_locals = reads_locals or inner.id in _READ_LOCALS
            elif isinstance(inner, ast.arg):
                own.add(inner.arg)
            elif isinstance(inner, (ast.Global, ast.Nonlocal)):
                shared.update(inner.names)
            elif isinstance(inner, ast.NamedExpr):
                shared.add(inner.target.id)
        return self._scope(node, has_temporaries=not reads_locals, steady=own - shared)

    _visit_AsyncFunctionDef = _visit_FunctionDef

    def _visit_ClassDef(self, node: ast.AST) -> Any:
        return self._scope(node, has_temporaries=False, steady=set())

    _visit_Lambda = _visit_ClassDef

    def _visit_ListComp(self, node: ast.AST) -> Any:
        with self._changed(has_temporaries=False):  # They would belong to the function around it.
            return self.children_of(node)

    _visit_SetComp = _visit_DictComp = _visit_GeneratorExp = _visit_ListComp

    def _visit_TypeAlias(self, node: ast.AST) -> Any:
        return node

    def _visit_BinOp(self, node: ast.expr) -> Any:
        return Calculation(node, self).rewritten() if is_affected(node) else None

    def _visit_Call(self, node: ast.Call) -> Any:
        if not self.callees.may_have_changed(node):
            return None
        return Calculation(node, self).rewritten()

    def _visit_Compare(self, node: ast.Compare) -> Any:
        sides = [node.left, *node.comparators]
        if len(sides) == 2:
            return self._visit_BinOp(node)
        pairs = [
            ast.copy_location(ast.Compare(left, [operator], [right]), node)
            for left, operator, right in zip(sides, node.ops, sides[1:])
        ]
        if not any(map(is_affected, pairs)):
            return None
        if all(isinstance(side, (ast.Name, ast.Constant)) for side in sides[1:-1]):
            return ast.BoolOp(ast.And(), [self.visit(copy.deepcopy(pair)) for pair in pairs])
        if any(type(operator) not in OPERATORS for operator in node.ops):
            return None
        left, *rest = (call("Compared", self.visit(side)) for side in sides)
        return ast.Compare(left, node.ops, rest)

    def _visit_Attribute(self, node: ast.Attribute) -> Any:
        if node.attr not in REMOVED_METHODS or not isinstance(node.ctx, ast.Load):
            return None
        return call("method", self.visit(node.value), ast.Constant(node.attr))

    def _visit_Subscript(self, node: ast.Subscript) -> Any:
        index = node.slice
        if not isinstance(node.ctx, ast.Load):
            return None
        if getattr(node.value, "attr", None) in ("r_", "c_") and isinstance(index, ast.Tuple):
            return applied("getitem", "joined", self.visit(node.value), self.visit(index))
        if "ogrid" in (getattr(node.value, "attr", None), getattr(node.value, "id", None)):
            return ast.Subscript(call("grid", self.visit(node.value)), self.visit(index), node.ctx)
        if not isinstance(index, _MAY_BE_LISTS):
            return None
        if not (self.has_fast_paths and isinstance(index, ast.Name)):
            return applied("getitem", "indexed", self.visit(node.value), self.visit(index))
        slow = applied("getitem", "indexed", self.without_fast_paths(node.value), index)
        return ast.IfExp(has_type(index, ast.IsNot(), "list"), self.children_of(node), slow)

    def _store(self, target: ast.expr, value: ast.expr) -> ast.stmt:
        """Assign a value that has been rewritten."""
        new = self.children_of(target)
        if not _may_be_an_element(target):
            return ast.Assign([new], value)
        return ast.Expr(applied("setitem", "stored", value, new.value, new.slice))

    def _visit_Assign(self, node: ast.Assign) -> Any:
        places = [place for target in node.targets for place in _places_in(target)]
        if not any(map(_may_be_an_element, places)) or is_never_a_number(node.value):
            return None
        if places == node.targets[:1] and len(node.targets) == 1:
            return self._store(places[0], self.visit(node.value))
        if self._in_class:  # An enum would take a temporary for a member.
            return None
        value = self.visit(node.value)
        with self.temporaries(len(places)) as ids:
            unused = iter(ids)
            first = ast.Assign([_with_names(target, unused) for target in node.targets], value)
            return [first, *map(self._store, places, map(name, ids)), _deleting(ids)]

    def _visit_AugAssign(self, node: ast.AugAssign) -> Any:
        target: Any = copy.copy(node.target)
        is_variable = isinstance(target, ast.Name)
        if type(node.op) not in OPERATORS or is_never_a_number(node.value):
            return None
        if self._in_class and not is_variable:
            return None
        fields = [] if is_variable else ["value"] + ["slice"] * isinstance(target, ast.Subscript)
        fields = [field for field in fields if not isinstance(getattr(target, field), ast.Constant)]
        with self.temporaries(len(fields)) as ids:
            statements: list[ast.stmt] = []
            for id, field in zip(ids, fields):  # Each part of the target is evaluated once.
                part = self.visit(getattr(target, field))
                statements.append(ast.Assign([name(id, ast.Store)], part))
                setattr(target, field, name(id))
            current = copy.copy(target)
            current.ctx = ast.Load()
            change = ast.copy_location(ast.BinOp(current, node.op, node.value), node)
            value = Calculation(change, self, in_place=True).rewritten()
            statements.append(self._store(target, value))
        if is_variable and isinstance(node.op, ast.Add):  # Text grows in place only if so spelt.
            as_written = ast.AugAssign(target, node.op, self.without_fast_paths(node.value))
            return ast.If(has_type(current, ast.Is(), "str"), [as_written], statements)
        return [*statements, _deleting(ids)] if ids else statements


def _may_be_an_element(target: ast.expr) -> bool:
    return isinstance(target, ast.Subscript) and not is_never_a_number(target.slice)


def _places_in(target: Any) -> Iterator[ast.expr]:
    if isinstance(target, (ast.Tuple, ast.List)):
        for element in target.elts:
            yield from _places_in(element)
    else:
        yield target.value if isinstance(target, ast.Starred) else target


def _with_names(target: Any, ids: Iterator[str]) -> ast.expr:
    """Give a target of the same shape, with a variable in each place."""
    if isinstance(target, (ast.Tuple, ast.List)):
        return ast.Tuple([_with_names(element, ids) for element in target.elts], ast.Store())
    variable = name(next(ids), ast.Store)
    return ast.Starred(variable, ast.Store()) if isinstance(target, ast.Starred) else variable


def _deleting(ids: list[str]) -> ast.stmt:
    return ast.Delete([name(id, ast.Del) for id in ids])
