"""Read a project, and find its legacy uses."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..config.text import printable
from .faults import analysing
from .files.discovery import read, search, shown
from .files.source import Place, Source, Unreadable
from .project import Finding, Project
from .rules import rules
from .settings import Settings

# What other libraries removed is mended line by line, and holds up no group.
INDEPENDENT = ("GYM5", "GYM603")
_GYM = rb"gym(?!nasium)|pettingzoo"


class Skipped(NamedTuple):
    """A file, or a notebook's cell, that could not be read."""

    path: Path
    why: str
    is_asked_for: bool
    cell: int = 0
    mentions_gym: bool = False

    def __str__(self) -> str:
        cell = f":cell {self.cell}" * bool(self.cell)
        return printable(f"{shown(self.path)}{cell}: skipped, because {self.why}")


class Reading(NamedTuple):
    """A project, and which of its files the user named."""

    project: Project
    asked: set[Source]
    skipped: list[Skipped]


class Report(NamedTuple):
    """A finding as it is shown."""

    place: Place
    code: str
    message: str


def read_project(settings: Settings) -> Reading:
    """Parse and analyse the projects that some paths lie in."""
    sources: list[Source] = []
    with analysing(sources):
        return _read_into(sources, settings)


def _read_into(sources: list[Source], settings: Settings) -> Reading:
    asked, skipped = set(), []
    for path, is_asked_for in settings.files.items():
        try:
            sources.append(read(path))
        except Unreadable as error:
            mentions_gym = any(True for _ in search(path, _GYM))
            skipped.append(Skipped(path, str(error), is_asked_for, 0, mentions_gym))
            continue
        for cell, why, code in sources[-1].unread_cells:
            is_near = bool(re.search(_GYM, code.encode(errors="replace"))) or "env" in code
            skipped.append(Skipped(path, why, is_asked_for, cell, is_near))
        if is_asked_for:
            asked.add(sources[-1])
    return Reading(Project(sources, settings), asked, skipped)


def findings(project: Project) -> Iterator[Finding]:
    """Give every legacy use, silenced or not."""
    for name, rule in rules().items():
        if hasattr(rule, "find"):
            yield from (finding._replace(rule=name) for finding in rule.find(project))


def legacy_sources(project: Project) -> set[Source]:
    """Give the files that use the old API of gym or PettingZoo."""
    found = (f for f in findings(project) if not f.entry.code.startswith(INDEPENDENT))
    return {project.index.source_of(finding.node) for finding in found}


def check(reading: Reading) -> list[Report]:
    """Give the legacy uses in the files that were asked for, in order."""
    project, reports = reading.project, set()
    with analysing(project.index.sources):
        for finding in findings(project):
            node, entry, detail, _ = finding
            if project.index.source_of(node) in reading.asked and not project.is_silenced(finding):
                message = entry.message(detail).removeprefix(f"{entry.code} ")
                reports.add(Report(project.place(node), entry.code, message))
    return sorted(reports)
