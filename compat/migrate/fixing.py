"""Run the rules, and keep the edits of each group in which nothing stands in the way."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from .analysis.scopes import end
from .checking import INDEPENDENT, Reading, findings
from .editor import Edit
from .faults import analysing
from .files.discovery import search
from .files.source import Place, Source, Splice, Unreadable
from .plan import Plan, Remark, mentions
from .project import Finding
from .rules import rules

_NEVER_REWRITTEN = ("GYM301", "GYM402")


class Line(NamedTuple):
    """A sentence for the user, about a place."""

    place: Place
    text: str


class Outcome(NamedTuple):
    """What ``fix`` would write, and what it has to say."""

    rewritten: dict[Source, Source]
    left: list[Line]
    notes: list[Line]
    untouched: list[Source]  # Files with legacy uses that had to stay as they are.
    groups: list[list[Source]]  # The files that move, with those that they must move with.
    doubts: list[tuple[Line, bool]]  # What a proof is to settle, and whether the old run got there.


def fix(reading: Reading) -> Outcome:
    """Work out the new files. Nothing is written."""
    with analysing(reading.project.index.sources):
        return _outcome_of(reading)


def _outcome_of(reading: Reading) -> Outcome:
    project, source_of = reading.project, reading.project.index.source_of
    plan = Plan(project)
    for plan.rule, rule in rules().items():
        # A rule that finds nothing has no finding to turn off.
        is_off = plan.rule in project.settings.ignore and not hasattr(rule, "find")
        if hasattr(rule, "fix") and not is_off:
            rule.fix(plan)
    legacy = [f for f in findings(project) if not f.entry.code.startswith(INDEPENDENT)]
    grouped, alone = _by_source(plan.edits()), _by_source(plan.alone)
    obstacles = [*_obstacles(plan), *_out_of_reach(reading, legacy, set(grouped))]
    editable = reading.asked - {source_of(node) for node, _ in plan.edit.problems}

    whole = {}
    for source in editable & grouped.keys():
        try:
            whole[source] = _rewritten(plan, source, [*grouped[source], *alone[source]])
        except Unreadable as error:
            obstacles.append((source.tree.body[0], f"The rewritten file was refused: {error}."))
    group_of = plan.groups.find
    blocked = {group_of(source_of(node)) for node, _ in obstacles}

    rewritten, groups = {}, defaultdict(list)
    for source in filter(editable.__contains__, project.index.sources):
        moves = source in whole and group_of(source) not in blocked
        if alone[source] and not moves:
            with suppress(Unreadable):
                rewritten[source] = _rewritten(plan, source, alone[source])
        elif moves and whole[source].data != source.data:
            rewritten[source] = whole[source]
            groups[group_of(source)].append(source)

    def lines(remarks: Iterable[tuple[ast.AST, str]], groups: Container[Source]) -> set[Line]:
        shown = (remark for remark in remarks if group_of(source_of(remark[0])) in groups)
        return {Line(project.place(node), text) for node, text in shown}

    asked = set(map(group_of, reading.asked))
    # Where nothing is old, nothing is held up.
    held_up = {*map(group_of, grouped), *(group_of(source_of(f.node)) for f in legacy)}
    unresolved = [remark for remark in plan.unresolved if source_of(remark.node) in reading.asked]
    old = reading.asked & {source_of(finding.node) for finding in legacy}
    observed = project.settings.observed
    doubts = {
        (line, bool(observed and observed.ran(project.index, doubt.node)))
        for doubt in plan.doubts
        for line in lines([doubt], asked & held_up)
    }
    return Outcome(
        {source: new for source, new in rewritten.items() if new.data != source.data},
        sorted(lines(obstacles, asked & held_up) | lines(unresolved, asked)),
        sorted(lines(plan.notes(), set(map(group_of, whole)) - blocked)),
        [s for s in project.index.sources if s in old and group_of(s) in blocked],
        list(groups.values()),
        sorted(doubts),
    )


def _obstacles(plan: Plan) -> Iterator[tuple[ast.AST, str]]:
    yield from (*plan.obstacles, *plan.impossible_boundaries(), *plan.edit.problems)
    for node in plan.edit.stale_copies([*plan.edits(), *plan.alone]):
        yield node, "This must be both repeated and changed. Give it a name first."


def _by_source(edits: Iterable[Edit]) -> dict[Source, list[Edit]]:
    found = defaultdict(list)
    for edit in edits:
        found[edit.source].append(edit)
    return found


def _out_of_reach(reading: Reading, legacy: list[Finding], edited: set[Source]) -> Iterator[Remark]:
    """Give what would have to change along with the rest, and may not or cannot."""
    project = reading.project
    for source in edited - reading.asked:
        why = "This file would have to change too, and was not named or is excluded."
        yield Remark(source.tree.body[0], why)
    for finding in legacy:
        node, code = finding.node, finding.entry.code
        matters = project.index.source_of(node) in edited and code not in _NEVER_REWRITTEN
        if matters and project.is_silenced(finding):
            yield Remark(node, f"{code} is turned off here, and the rest cannot move without it.")
    for skipped in (file for file in reading.skipped if not file.cell):
        imported, why = _imported_words(skipped.path), "imports this, and was skipped"
        for source in edited:
            package = source.path.parent
            is_in_package = package.name in imported and package in project.symbols.modules
            if is_in_package or source.path.stem in imported:
                yield Remark(source.tree.body[0], f"{skipped.path.name} {why}.")


def _imported_words(path: Path) -> set[str]:
    lines = search(path, rb"(?:from|import) [\w., ()]{1,500}")
    return {word.decode() for line in lines for word in re.findall(rb"\w+", line)}


def _rewritten(plan: Plan, source: Source, edits: list[Edit]) -> Source:
    """Apply a file's edits, and parse the result."""
    needed = sorted(name for name in plan.imports[source] if mentions(edits, name))
    wanted = plan.definitions[source].items()
    defined = [code for code, text in wanted if any(text in edit.splice.text for edit in edits)]
    edits = [*edits, *_below_imports(plan, source, needed, defined, edits)]
    splices: list[Splice] = []
    for edit in sorted(dict.fromkeys(edits), key=lambda edit: (edit.splice.start, edit.turn)):
        if splices and edit.splice.start < splices[-1].end:
            line = source.text.count("\n", 0, edit.splice.start) + 1
            raise Unreadable(f"two edits meet at {source.place(line, 0)}")
        splices.append(edit.splice)
    new = type(source)(source.path, source.shown, source.rewritten(splices))
    if not new.compiles() and source.compiles():
        raise Unreadable("it would not compile")
    return new


def _below_imports(
    plan: Plan, source: Source, modules: list[str], definitions: list[str], edits: list[Edit]
) -> list[Edit]:
    """Add code after the first run of imports, or before all code if it is needed sooner."""
    body = source.tree.body
    present = {ast.unparse(s) for s in body if isinstance(s, ast.Import)}
    lines = [f"import {name}" for name in modules if f"import {name}" not in present]
    for code in sorted(definitions, reverse=True):  # Imports come before functions.
        lines += ["", "", code] if code.startswith("def ") else [code]
    if not lines:
        return []
    uses = (e.splice.start for e in edits if any(mentions([e], name) for name in modules))
    first_use = min(uses, default=len(source.text))
    anchor = None
    for statement in body:
        is_import = isinstance(statement, (ast.Import, ast.ImportFrom))
        if source.starts[end(statement)[0]] > first_use or (anchor and not is_import):
            break
        anchor = statement if is_import else None
    if anchor:
        below = source.lines[end(anchor)[0] :][:2]
        if any(line.startswith("def ") for line in lines):
            lines += [""] * (2 - len(list(takewhile(str.isspace, below))))
        return [plan.edit.add_lines_after(anchor, lines)]
    has_docstring = ast.get_docstring(source.tree) is not None
    return [plan.edit.add_before(body[has_docstring], lines, "")]
