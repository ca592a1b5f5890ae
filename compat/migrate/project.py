"""A project's files, and what the analysis knows of them."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from ..deprecations.catalogue import Entry
from .analysis.calls import Calls
from .analysis.classes import Class, find_classes
from .analysis.envs import Envs
from .analysis.origins import GAMES, Kind, Use, layers
from .analysis.scopes import Function, Index, end, start
from .analysis.symbols import Symbols
from .files.source import Place, Source
from .settings import Settings

_NOQA = re.compile(r"#\s*noqa(?::\s*(?P<codes>[A-Z]+\d+(?:[,\s]+[A-Z]+\d+)*))?", re.IGNORECASE)


class Finding(NamedTuple):
    """A legacy use, with a sentence about the case at hand."""

    node: ast.AST
    entry: Entry
    detail: str = ""
    rule: str = ""  # Filled in by whoever runs the rule.


class Project:
    """Everything that rules read."""

    def __init__(self, sources: Iterable[Source], settings: Settings) -> None:
        self.settings, self.release = settings, settings.release
        self.index = Index(sources)
        self.symbols = Symbols(self.index)
        self.calls = Calls(self.symbols, find_classes(self.symbols, self.release))
        self.envs = Envs(self.calls, bool(settings.target), settings.observed)
        self._uses: dict[tuple[str, str], list[Use]] = {}
        self._uses_within: dict[str, dict[ast.AST, list[Use]]] = {}
        self._noqas: dict[tuple[Source, int], list[re.Match[str]]] = {}
        self._names: dict[ast.AST, set[str]] = {}

    def parent(self, node: ast.AST) -> ast.AST:
        """Give the node that holds a node."""
        return self.index.parents[node]  # type: ignore[no-any-return]

    def uses(self, name: str, of: str = "envs") -> list[Use]:
        """Give the uses of an attribute on "envs", on "vectors" or on PettingZoo's "games"."""
        if (name, of) not in self._uses:
            found = [use for use in self.envs.uses.get(name, ()) if _sort_of(use) == of]
            self._uses[name, of] = sorted(found, key=lambda use: self.place(use.node))
        return self._uses[name, of]

    def seen(self, node: ast.AST, kind: str) -> list[Any]:
        """Give what a run showed on a node's lines, if there was one."""
        observed = self.settings.observed
        return observed.at(self.index, node, kind) if observed else []

    def uses_within(self, function: ast.AST, name: str) -> list[Use]:
        """Give the uses of an attribute that a function or a module runs itself."""
        if name not in self._uses_within:
            found = self._uses_within[name] = defaultdict(list)
            for use in self.uses(name):
                found[self.index.function_of(use.node)].append(use)
        return self._uses_within[name].get(function, [])

    def is_result_used(self, use: Use) -> bool:
        """Say whether a use is a call that is more than a statement."""
        return use.call is not None and not isinstance(self.parent(use.call), ast.Expr)

    def names_in(self, node: ast.AST) -> set[str]:
        """Give every name that is read or bound within a function or a module."""
        if node not in self._names:
            variables = (self.index.variables.get(part) for part in ast.walk(node))
            reads = (part.id for part in ast.walk(node) if isinstance(part, ast.Name))
            self._names[node] = {*reads, *(variable.name for variable in variables if variable)}
        return self._names[node]

    def integer(self, node: ast.expr) -> int | None:
        """Give the whole number that an expression must be."""
        value = self.index.sole_value(node)
        if isinstance(value, ast.BinOp) and isinstance(value.op, ast.Add):
            parts = [self.index.sole_value(part) for part in (value.left, value.right)]
        else:
            parts = [value]
        numbers = [getattr(part, "value", None) for part in parts]
        return sum(numbers) if all(type(number) is int for number in numbers) else None  # type: ignore[arg-type]

    @cached_property
    def reading_an_unbound_underscore(self) -> set[Source]:
        """Give the files that read a ``_`` from elsewhere, such as gettext's."""
        unbound = self.index.unbound.items()
        return {source for source, names in unbound if any(name.id == "_" for name in names)}

    @cached_property
    def _modern_sources(self) -> set[Source]:
        tuples = [
            node.value for _, f in self.methods("step") for node in self.index.scopes[f].returns
        ]
        unpacked = (self.parent(use.call) for use in self.uses("step") if use.call)
        tuples += [node.targets[0] for node in unpacked if isinstance(node, ast.Assign)]
        return {
            self.index.source_of(t) for t in tuples if isinstance(t, ast.Tuple) and len(t.elts) == 5
        }

    def is_modern(self, node: ast.AST) -> bool:
        """Say whether a node's file has five-value steps, and so is not for the release named."""
        return self.index.source_of(node) in self._modern_sources

    def methods(self, name: str) -> Iterator[tuple[Class, Function]]:
        """Give each env class's own method of a name."""
        for cls in self.envs.env_classes():
            if method := cls.own(name):
                yield cls, method

    def method_around(self, node: ast.AST, name: str) -> Class | None:
        """Give the env class whose method of a name runs a node."""
        function = self.index.function_of(node)
        cls = self.calls.class_around(node)
        return cls if cls and cls in self.envs.selves and cls.own(name) is function else None

    def place(self, node: ast.AST) -> Place:
        """Give where a node is. For an attribute that is its name, not the start of its owner."""
        node = self.parent(node) if isinstance(node, ast.alias) else node  # 3.9 gives it no place.
        source = self.index.source_of(node)
        if isinstance(node, ast.Attribute) and node.end_lineno != node.lineno:
            return source.place(node.end_lineno or 1, (node.end_col_offset or 0) - len(node.attr))
        return source.place(*start(node))

    def is_silenced(self, finding: Finding) -> bool:
        """Say whether the settings or a ``# noqa`` turn a finding off."""
        code, node = finding.entry.code, finding.node
        if not self.settings.wants(code, finding.rule):
            return True
        source = self.index.source_of(node)
        statement = self.index.statement_of(node)
        rows = {start(node)[0], statement.lineno}
        if not hasattr(statement, "body"):
            rows |= {end(node)[0], end(statement)[0]}
        for row in (row for row in rows if (source, row) not in self._noqas):
            self._noqas[source, row] = list(_NOQA.finditer(source.lines[row - 1]))
        marks = (mark for row in rows for mark in self._noqas[source, row])
        return any(not mark["codes"] or code in mark["codes"].upper() for mark in marks)


def _sort_of(use: Use) -> str:
    kinds = {layer.kind for layer in layers(use.origins)}
    return "games" if kinds & {*GAMES} else "vectors" if Kind.VECTOR in kinds else "envs"
