"""What the rules propose, and which of it is safe to do.

Producers and consumers move together or not at all, at two sizes. A *circuit* is the envs that
meet in some expression: if one use of them cannot be rewritten, none is, and ``compat.downgrade``
goes where they are made. A *group* is the files that gym's objects or names pass between: if
something in it has no safe rewrite and no boundary, all of it is left as it was.

With a target there are no boundaries. Where a proof will follow, an objection is only a doubt.
"""

from __future__ import annotations

import ast
import enum
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .analysis.classes import Class
from .analysis.origins import GAMES, VIEWS, Kind, Origin, Use
from .analysis.symbols import Symbol
from .editor import Edit, Editor
from .files.source import Source
from .partition import Partition
from .project import Finding, Project

_USUAL_NAMES = {
    "gymnasium": [("gym", "gym"), ("gym", "gymnasium")],
    "numpy": [("np", "numpy")],
    "pandas": [("pd", "pandas")],
}
_SUBMODULES = ("collections.abc", "importlib.resources")


class Stage(enum.IntEnum):
    """When a rule runs. It may read what the rules of earlier stages decided."""

    IDS = enum.auto()  # Which envs can be Gymnasium's own, by their ids,
    RESULTS = enum.auto()  # by what is read of their results,
    ATTRIBUTES = enum.auto()  # and by their attributes.
    OBJECTIONS = enum.auto()
    CALLERS = enum.auto()
    CLASSES = enum.auto()
    NAMES = enum.auto()  # By now it is known where the boundaries are.
    MAKING = enum.auto()
    IMPORTS = enum.auto()
    LIBRARIES = enum.auto()  # What other libraries removed.


class Remark(NamedTuple):
    """A sentence about a place."""

    node: ast.AST
    text: str


class Plan:
    """Rules write to it, in their order, and later rules read what earlier ones decided."""

    def __init__(self, project: Project) -> None:
        self.project, self.edit = project, Editor(project.index)
        self.settings, self.rule = project.settings, ""  # The name of the rule that is running.
        self.groups: Partition[Source] = Partition()
        self.circuits: Partition[Origin] = Partition()
        self.obstacles: list[Remark] = []  # Each leaves its group alone.
        self.doubts: list[Remark] = []  # Objections that the proof is to settle.
        self.boundaries: dict[Origin, Remark] = {}  # By circuit.
        self.adapted: dict[Origin, str] = {}  # What compat.make will make, and why.
        self.render_modes: dict[Origin, str] = {}  # As code.
        self.unlimited: set[Origin] = set()  # What is only ever run without its time limit.
        self.needs_flags: set[Use] = set()  # Steps whose two flags must have names.
        self.keeps_mode: set[Class] = set()  # The families whose render() is still told a mode.
        self.unordered: set[Origin] = set()  # What may be drawn before it is reset.
        self.settled: set[ast.AST] = set()  # Nodes that one rule has taken off another's hands.
        self.alone: list[Edit] = []  # Edits that are right whatever becomes of their group.
        self.unresolved: list[Remark] = []
        self.imports: dict[Source, set[str]] = defaultdict(set)  # Added if an edit needs them.
        self.definitions: dict[Source, dict[str, str]] = defaultdict(dict)  # To follow them.
        self._changes: list[tuple[Edit, tuple[Origin, ...]]] = []
        self._notes: list[tuple[Remark, tuple[Origin, ...]]] = []
        self._no_boundary: dict[Origin, Remark] = {}
        self._connect()

    def _connect(self) -> None:
        envs, source_of = self.project.envs, self.project.index.source_of
        for node, values in envs.values.items():
            origins = [v.origin for v in values if v.origin.kind is not Kind.FOREIGN]
            self.join(node, *(origin.node for origin in origins))
            self.circuits.join(*(o for o in origins if o.kind is not Kind.GENERATOR))
        everything = [*envs.origins.values(), *envs.selves.values()]
        for origin in everything:
            self.join(origin.node, *(inner.node for inner in origin.inner))
            if origin.kind is not Kind.GENERATOR:
                self.circuits.join(origin, *origin.inner)
        for own in envs.selves.values():
            for inner in own.inner:
                self.circuits.join(inner, *inner.inner)
        for origin in everything:
            if not _can_be_downgraded(origin):
                why = "compat.downgrade cannot go inside the project's env classes and wrappers"
                self._no_boundary.setdefault(self.circuits.find(origin), Remark(origin.node, why))

        importers = defaultdict(list)
        for importer, imported in self.project.calls.import_edges():
            importers[imported].append(importer)
        concerned = [source_of(node) for _, node in self.project.symbols.under("gym")]
        while concerned:
            source = concerned.pop()
            for importer in importers.pop(source, ()):
                self.groups.join(source, importer)
                concerned.append(importer)

    def join(self, *nodes: ast.AST) -> None:
        """Put the files of these nodes in one group."""
        self.groups.join(*map(self.project.index.source_of, nodes))

    # What rules ask.

    def uses(self, name: str, of: str = "envs") -> list[Use]:
        """Give the uses of an attribute, but for those on envs that are downgraded already."""
        return [use for use in self.project.uses(name, of) if use.kinds != {Kind.DOWNGRADED}]

    def by_circuit(self, uses: Iterable[Use]) -> dict[Origin, list[Use]]:
        """Sort uses by the envs that they share."""
        found = defaultdict(list)
        for use in uses:
            found[self.circuits.find(next(iter(use.origins)))].append(use)
        return found

    def has_boundary(self, origins: Iterable[Origin]) -> bool:
        """Say whether these envs keep the old API."""
        return any(self.circuits.find(origin) in self.boundaries for origin in origins)

    def can_have_boundary(self, origins: Iterable[Origin]) -> bool:
        """Say whether nothing so far stands against ``compat.downgrade`` on these envs."""
        return not any(self.circuits.find(origin) in self._no_boundary for origin in origins)

    def is_adapted(self, core: Origin) -> bool:
        """Say whether an innermost env stays a legacy one, behind ``compat.upgrade``."""
        return core.kind is Kind.FOREIGN or core in self.adapted

    def _meaning(self, node: ast.AST, name: str) -> tuple[Symbol, ...] | None:
        variable = self.project.index.scope_of(node).lookup(name)
        return self.project.symbols.meaning(variable) if variable else None

    def _is_sure(self, node: ast.AST, name: str) -> bool:
        """Say whether a name is bound under no condition, such as ``if TYPE_CHECKING``."""
        index = self.project.index
        variable = index.scope_of(node).lookup(name)
        holders = (
            index.parents[index.statement_of(b)] for b in (variable.bindings if variable else ())
        )
        return any(not isinstance(holder, ast.If) for holder in holders)

    def importable(self, node: ast.AST, dotted: str) -> str:
        """Give a dotted name as it is, or under ``gymcompat`` where ``compat`` is the user's."""
        if dotted.partition(".")[0] != "compat":
            return dotted
        is_free = self._meaning(node, "compat") in (None, ("compat",))
        return (
            dotted if is_free and not self.project.symbols.has_module("compat") else f"gym{dotted}"
        )

    def spell(self, node: ast.AST, dotted: str) -> str:
        """Give a way to write a name at some place, and see that it is imported if it is used."""
        module, _, rest = self.importable(node, dotted).partition(".")
        for name, meaning in _USUAL_NAMES.get(module, ()):
            if meaning in (self._meaning(node, name) or ()) and self._is_sure(node, name):
                return f"{name}.{rest}"
        if (meant := self._meaning(node, module)) is not None and module not in meant:
            self.edit.problems.append((node, f"The name {module} is needed here, and is taken."))
        needed = next((name for name in _SUBMODULES if dotted.startswith(f"{name}.")), module)
        if needed != module or meant is None:
            self.imports[self.project.index.source_of(node)].add(needed)
        return f"{module}.{rest}"

    # What rules propose.

    def change(self, edits: Iterable[Edit], use: Use | None = None) -> None:
        """Propose edits. Those for a use are dropped if its envs keep the old API."""
        if use and (use.is_mixed or Kind.DOWNGRADED in use.kinds):
            self.keep_old(use.origins, use.node, "Something other than these envs may be here too.")
        self._changes += [(edit, tuple(use.origins) if use else ()) for edit in edits]

    def define(self, node: ast.AST, code: str, needed_by: str) -> None:
        """Put code below a file's imports, if an edit that is made has the text ``needed_by``."""
        self.definitions[self.project.index.source_of(node)][code] = needed_by

    def adapt(self, origin: Origin, why: str) -> None:
        """Keep the release's own env behind ``compat.make``, or else say that it is not kept."""
        if self.settings.is_for_gymnasium:
            self.note(origin.node, f"This is now Gymnasium's env. {why}")
        else:
            self.adapted.setdefault(origin, why)

    def change_alone(self, finding: Finding, edits: Iterable[Edit]) -> None:
        """Propose edits that depend on nothing else."""
        if not self.project.is_silenced(finding._replace(rule=self.rule)):
            self.alone += edits

    def pass_over(self, finding: Finding) -> None:
        """List a legacy use that has no safe rewrite, and holds nothing else up."""
        if not self.project.is_silenced(finding._replace(rule=self.rule)):
            self.unresolved.append(Remark(finding.node, finding.entry.message(finding.detail)))

    def note(self, node: ast.AST, text: str, origins: Iterable[Origin] = ()) -> None:
        """Say what the user must know if the edits are made."""
        self._notes.append((Remark(node, text), tuple(origins)))

    def keep_old(self, origins: Iterable[Origin], node: ast.AST, why: str) -> None:
        """Ask for ``compat.downgrade`` on envs that have a use which cannot be rewritten."""
        for origin in origins:
            if origin.kind is not Kind.DOWNGRADED and self.settings.target:
                self.join(node, origin.node)
                self.leave(node, why)
            elif origin.kind is not Kind.DOWNGRADED:
                self.boundaries.setdefault(self.circuits.find(origin), Remark(node, why))

    def forbid_boundary(self, origins: Iterable[Origin], node: ast.AST, why: str) -> None:
        """Say that a use would not be the same through ``compat.downgrade``."""
        for origin in origins:
            self._no_boundary.setdefault(self.circuits.find(origin), Remark(node, why))

    def leave(self, node: ast.AST, why: str) -> None:
        """Leave a node's whole group as it is, unless a proof is to decide."""
        (self.doubts if self.settings.observed else self.obstacles).append(Remark(node, why))

    def leave_if_run(self, node: ast.AST, why: str) -> None:
        """Object to code that has no rewrite. A proof may pass over it only if it never ran."""
        observed = self.settings.observed
        has_run = observed and observed.ran(self.project.index, node)
        (self.refuse if has_run else self.leave)(node, why)

    def refuse(self, node: ast.AST, why: str) -> None:
        """Leave a node's whole group as it is, whatever a run may show."""
        self.obstacles.append(Remark(node, why))

    # What comes of it.

    def impossible_boundaries(self) -> Iterator[Remark]:
        """Give each request for a boundary where none can go."""
        for circuit, (node, why) in self.boundaries.items():
            if against := self._no_boundary.get(circuit):
                self.join(node, circuit.node)
                yield Remark(node, f"{why} No adapter helps: {against.text}.")

    def edits(self) -> list[Edit]:
        """Give the edits that no boundary has cancelled."""
        return [edit for edit, origins in self._changes if not self.has_boundary(origins)]

    def notes(self) -> list[Remark]:
        """Give the notes that no boundary has cancelled."""
        return [note for note, origins in self._notes if not self.has_boundary(origins)]


def mentions(edits: Iterable[Edit], name: str) -> bool:
    """Say whether any edit's text starts a dotted name with this one."""
    pattern = re.compile(rf"(?<![\w.]){re.escape(name)}\.")
    return any(pattern.search(edit.splice.text) for edit in edits)


def _can_be_downgraded(origin: Origin) -> bool:
    if origin.kind is Kind.MADE:
        return all(inner.node is origin.registration for inner in origin.inner)
    if origin.kind is Kind.BUILT or origin.kind in GAMES:
        return not origin.is_wrapper and not origin.inner
    return origin.kind in (*VIEWS, Kind.DOWNGRADED, Kind.GENERATOR)
