"""What a dotted name stands for, through imports and aliases."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Union

from ..files.discovery import is_a_project
from .scopes import FUNCTIONS, Function, Index, Variable

# Something outside the project by its dotted name, or else the project's own: a module or package
# by its path without suffix, a class, or a function.
Symbol = Union[str, Path, ast.ClassDef, Function]
_NEVER_THE_PROJECTS = ("gym", "gymnasium", "pettingzoo", "numpy", "collections")


class Symbols:
    """The meaning of each name in a project that stands for a module, a class or a function."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.modules = {module_path(source.path): source for source in index.sources}
        homes = {source.path.parent for source in index.sources}
        self._folders = homes | {folder for home in homes for folder in home.parents}
        # What an absolute import can start with: all that does not lie in a package.
        self._tops: dict[str, dict[Path, None]] = defaultdict(dict)
        for path in sorted({*self.modules, *self._folders}, key=str):
            if path.parent not in self.modules or is_a_project(path.parent):
                self._tops[path.name][path] = None
        self._names = {*self._tops, *(path.name for path in self.modules)}
        self._found: dict[tuple[str, Path], Path | None] = {}
        self._stars: dict[Path, list[Symbol]] = defaultdict(list)
        self._meanings: dict[Variable, tuple[Symbol, ...]] = {}
        self.of: dict[ast.AST, tuple[Symbol, ...]] = {}
        # The places that name a symbol in full: `gym.make` counts, and the `gym` within does not.
        self.references: dict[Symbol, list[ast.expr]] = defaultdict(list)
        # Reads of a variable that another module imported it under.
        self.exported: dict[Variable, list[ast.AST]] = defaultdict(list)

        for statement in index.imports:
            if isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*":
                here = module_path(index.source_of(statement).path)
                self._stars[here].append(self.module_of(statement))
        for scope in index.scopes.values():
            for variable in scope.variables.values():
                if meaning := self.meaning(variable):
                    for load in variable.loads:
                        self._follow(load, meaning)
        for source, loads in index.unbound.items():
            if (here := module_path(source.path)) in self._stars:
                for load in loads:
                    if meaning := self._from_stars(here, load.id, load, set()):
                        self._follow(load, meaning)

    def dotted(self, node: ast.AST) -> str:
        """Give the outside name that a node stands for, or "" if it is none."""
        return next((symbol for symbol in self.of.get(node, ()) if isinstance(symbol, str)), "")

    def under(self, *packages: str) -> Iterator[tuple[str, ast.expr]]:
        """Give each reference to something in an outside package."""
        for symbol, nodes in self.references.items():
            if isinstance(symbol, str) and symbol.partition(".")[0] in packages:
                yield from ((symbol, node) for node in nodes)

    def calls(self, *names: str) -> Iterator[ast.Call]:
        """Give each call of the outside functions with these dotted names."""
        for name in names:
            yield from filter(None, map(self.index.call_of, self.references.get(name, ())))

    def module_of(self, statement: ast.ImportFrom) -> Symbol:
        """Give the module that a statement imports from."""
        here = self.index.source_of(statement).path
        if not statement.level:
            return self.find_module(statement.module or "", here)
        package = here.parents[min(statement.level, len(here.parents)) - 1]
        return package.joinpath(*(statement.module or "").split("."))

    def find_module(self, name: str, importer: Path) -> Symbol:
        """Find an absolute import: as near above the importer as can be, else anywhere."""
        top, *rest = name.split(".")
        if top in _NEVER_THE_PROJECTS or top not in self._names:
            return name
        if (top, importer) not in self._found:
            self._found[top, importer] = self._find_top(top, importer)
        found = self._found[top, importer]
        return found.joinpath(*rest) if found else name

    def _find_top(self, name: str, importer: Path) -> Path | None:
        tops, beside = self._tops.get(name, {}), importer.parent / name
        if beside in self.modules and (not tops or beside in tops):
            return beside  # Even within a package: a script there imports its neighbours so.
        above = (folder / name for folder in importer.parents)
        near = next((path for path in above if path in tops), None)
        return near or next((path for path in tops if path in self.modules), None)

    def is_alias(self, node: ast.expr) -> bool:
        """Say whether a reference only gives its symbol another name, which is followed too."""
        parent = self.index.parents[node]
        if not isinstance(parent, ast.Assign) or self.index.scope_of(node).parent:
            return False
        names = [self.index.variables.get(target) for target in parent.targets]
        return all(names) and all(map(self._is_only_an_alias, filter(None, names)))

    def _is_only_an_alias(self, variable: Variable) -> bool:
        # An optional import may fall back on something else; any other choice is made as it runs.
        statements = map(self.index.statement_of, variable.bindings)
        main = (s for s in statements if not isinstance(self.index.parents[s], ast.ExceptHandler))
        return len(list(islice(main, 2))) < 2

    def has_module(self, name: str) -> bool:
        """Say whether the project has a module that ``import name`` might find."""
        return name in self._names and any(path.name == name for path in self.modules)

    def entry_point(self, text: str, importer: Path) -> tuple[Symbol, ...]:
        """Find what ``"module:name"`` stands for."""
        module, _, name = text.partition(":")
        return self._member(self.find_module(module, importer), name, None, set())

    def visible(self, module: Path) -> dict[str, Variable]:
        """Give a module's variables, with those that it takes by ``import *``."""
        order, found = [module], dict[str, Variable]()
        for path in order:
            order += [
                s for s in self._stars.get(path, ()) if isinstance(s, Path) and s not in order
            ]
            if source := self.modules.get(path):
                found = {**self.index.scopes[source.tree].variables, **found}
        return found

    def imported(self, alias: ast.alias) -> tuple[Symbol, ...]:
        """Give what one name of an import statement is bound to."""
        statement = self.index.parents[alias]
        if isinstance(statement, ast.ImportFrom):
            return self._member(self.module_of(statement), alias.name, alias, set())
        name = alias.name if alias.asname else alias.name.partition(".")[0]
        return (self.find_module(name, self.index.source_of(alias).path),)

    def meaning(self, variable: Variable) -> tuple[Symbol, ...]:
        """Give all that a variable may stand for; an optional import makes that more than one."""
        if variable in self._meanings:
            return self._meanings[variable]
        self._meanings[variable] = ()  # Imports may go round in a circle.
        found: list[Symbol] = []
        for binding in variable.bindings:
            if isinstance(binding, ast.alias):
                found += self.imported(binding) if binding.name != "*" else ()
            elif isinstance(binding, (ast.ClassDef, *FUNCTIONS)):
                found.append(binding)
            elif variable.scope.parent is None and (value := self.index.assigned(binding)):
                found += self._alias_of(value) if self._is_only_an_alias(variable) else ()
        self._meanings[variable] = tuple(dict.fromkeys(found))
        return self._meanings[variable]

    def _alias_of(self, node: ast.expr) -> tuple[Symbol, ...]:
        names = []
        while isinstance(node, ast.Attribute):
            names.append(node.attr)
            node = node.value
        variable = self.index.variables.get(node)
        meaning = self.meaning(variable) if variable else ()
        for name in reversed(names):
            meaning = self._members(meaning, name, None)
        return meaning

    def _follow(self, node: ast.expr, meaning: tuple[Symbol, ...]) -> None:
        while True:
            self.of[node] = meaning
            parent = self.index.parents[node]
            if not isinstance(parent, ast.Attribute):
                break
            if not (inner := self._members(meaning, parent.attr, parent)):
                break
            node, meaning = parent, inner
        for symbol in meaning:
            self.references[symbol].append(node)

    def _members(
        self, owners: tuple[Symbol, ...], name: str, reader: ast.AST | None
    ) -> tuple[Symbol, ...]:
        return tuple(part for owner in owners for part in self._member(owner, name, reader, set()))

    def _member(
        self, owner: Symbol, name: str, reader: ast.AST | None, seen: set[Path]
    ) -> tuple[Symbol, ...]:
        if isinstance(owner, str):
            return (f"{owner}.{name}",)
        if not isinstance(owner, Path):
            return ()
        source = self.modules.get(owner)
        if source and (variable := self.index.scopes[source.tree].variables.get(name)):
            if reader is not None and reader not in variable.bindings:
                self.exported[variable].append(reader)
            if meaning := self.meaning(variable):
                return meaning
        if self._is_module(owner / name):
            return (owner / name,)
        return self._from_stars(owner, name, reader, seen)

    def _from_stars(
        self, module: Path, name: str, reader: ast.AST | None, seen: set[Path]
    ) -> tuple[Symbol, ...]:
        if module in seen:
            return ()
        seen.add(module)
        for star in self._stars.get(module, ()):
            if isinstance(star, Path) and (found := self._member(star, name, reader, seen)):
                return found
        return ()

    def _is_module(self, path: Path) -> bool:
        return path in self.modules or path in self._folders


def module_path(path: Path) -> Path:
    """Give the path that stands for a file's module. Notebooks and scripts cannot be imported."""
    if not path.suffix:  # The script `bin/maze` must not pass for the package that it imports.
        return path.with_suffix(".script")
    if path.name == "__init__.py":
        return path.parent
    return path.with_suffix("") if path.suffix == ".py" else path
