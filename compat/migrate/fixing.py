"""Run the rules, and keep the edits of each group in which nothing stands in the way."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .checking import Reading, findings
from .editor import Edit
from .files.source import Place, Source, Splice, Unreadable
from .plan import Plan, Remark, mentions
from .rules import RULES

# What other libraries removed is mended line by line, and holds up no group.
_INDEPENDENT = ("GYM5", "GYM603")
_NEVER_IN_THE_WAY = (*_INDEPENDENT, "GYM301", "GYM402")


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


def fix(reading: Reading) -> Outcome:
    """Work out the new files. Nothing is written."""
    project, source_of = reading.project, reading.project.index.source_of
    plan = Plan(project)
    for rule in RULES:
        if hasattr(rule, "fix"):
            rule.fix(plan)
    grouped, alone = _by_source(plan.edits()), _by_source(plan.alone)
    obstacles = [*plan.obstacles, *plan.impossible_seams(), *plan.edit.problems]
    for node in plan.edit.stale_copies([*plan.edits(), *plan.alone]):
        obstacles.append((node, "This must be both repeated and changed. Give it a name first."))
    obstacles += _out_of_reach(plan, reading, grouped)
    unsafe = {source_of(node) for node, _ in plan.edit.problems}

    whole = {}
    for source in reading.asked & grouped.keys() - unsafe:
        try:
            whole[source] = _rewritten(plan, source, [*grouped[source], *alone[source]])
        except Unreadable as error:
            obstacles.append((source.tree.body[0], f"The rewritten file was refused: {error}."))
    blocked = {plan.groups.find(source_of(node)) for node, _ in obstacles}
    rewritten = {s: new for s, new in whole.items() if plan.groups.find(s) not in blocked}
    for source in reading.asked - rewritten.keys() - unsafe:
        with suppress(Unreadable):
            if alone[source]:
                rewritten[source] = _rewritten(plan, source, alone[source])

    legacy = {
        source_of(f.node) for f in findings(project) if not f.entry.code.startswith(_INDEPENDENT)
    }
    untouched = [
        s
        for s in project.index.sources
        if s in legacy & reading.asked and plan.groups.find(s) in blocked
    ]
    explained = {plan.groups.find(source) for source in (*untouched, *unsafe & reading.asked)}
    moved = {plan.groups.find(source) for source in whole} - blocked

    def lines(remarks: Iterable[tuple[ast.AST, str]], groups: set[Source] | None) -> list[Line]:
        placed = ((source_of(node), Line(project.place(node), text)) for node, text in remarks)
        if groups is None:
            return [line for source, line in placed if source in reading.asked]
        return [line for source, line in placed if plan.groups.find(source) in groups]

    return Outcome(
        {
            s: rewritten[s]
            for s in project.index.sources
            if s in rewritten and rewritten[s].data != s.data
        },
        sorted({*lines(obstacles, explained), *lines(plan.leftovers, None)}),
        sorted(set(lines(plan.notes(), moved))),
        untouched,
    )


def _by_source(edits: Iterable[Edit]) -> dict[Source, list[Edit]]:
    found = defaultdict(list)
    for edit in edits:
        found[edit.source].append(edit)
    return found


def _out_of_reach(
    plan: Plan, reading: Reading, edits: dict[Source, list[Edit]]
) -> Iterator[Remark]:
    """Give what would have to change along with the rest, and may not or cannot."""
    project = reading.project
    for source in edits.keys() - reading.asked:
        why = "This file would have to change too, and was not named or is excluded."
        yield Remark(source.tree.body[0], why)
    for finding in findings(project):
        node, code = finding.node, finding.entry.code
        matters = project.index.source_of(node) in edits and not code.startswith(_NEVER_IN_THE_WAY)
        if matters and project.is_silenced(finding):
            yield Remark(node, f"{code} is turned off here, and the rest cannot move without it.")
    for skipped in reading.skipped:
        imported = _imported_words(skipped.path)
        for source in edits:
            if source.path.stem in imported or (
                source.path.parent.name in imported
                and (source.path.parent / "__init__.py").exists()
            ):
                yield Remark(
                    source.tree.body[0], f"{skipped.path.name} imports this, and was skipped."
                )


def _imported_words(path: Path) -> set[str]:
    with suppress(OSError):
        if path.is_file():
            with path.open(errors="replace") as file:
                lines = re.findall(r"(?m)^[ \t\"]*(?:from|import) .*", file.read(Source.size_limit))
            return {word for line in lines for word in re.findall(r"\w+", line)}
    return set()


def _rewritten(plan: Plan, source: Source, edits: list[Edit]) -> Source:
    """Apply a file's edits, and parse the result."""
    needed = sorted(name for name in plan.imports[source] if mentions(edits, name))
    edits = [*edits, *_imports(plan, source, needed, edits)]
    splices: list[Splice] = []
    for edit in sorted(dict.fromkeys(edits), key=lambda edit: (edit.splice.start, edit.turn)):
        if splices and edit.splice.start < splices[-1].end:
            line = source.text.count("\n", 0, edit.splice.start) + 1
            raise Unreadable(f"two edits meet at {source.place(line, 0)}")
        splices.append(edit.splice)
    return type(source)(source.path, source.shown, source.rewritten(splices))


def _imports(plan: Plan, source: Source, modules: list[str], edits: list[Edit]) -> list[Edit]:
    """Add imports after the first run of them, or before all code if one is needed sooner."""
    body = source.tree.body
    present = {ast.unparse(s) for s in body if isinstance(s, ast.Import)}
    if not (lines := [f"import {name}" for name in modules if f"import {name}" not in present]):
        return []
    first_use = min(e.splice.start for e in edits if any(mentions([e], name) for name in modules))
    anchor = None
    for statement in body:
        is_import = isinstance(statement, (ast.Import, ast.ImportFrom))
        if plan.edit.span(statement)[2] > first_use or (anchor and not is_import):
            break
        anchor = statement if is_import else None
    if anchor:
        return [plan.edit.add_lines_after(anchor, lines)]
    has_docstring = ast.get_docstring(source.tree) is not None
    return [plan.edit.add_before(body[has_docstring], lines, "")]
