"""Read a project, and find its legacy uses."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .files.discovery import read, shown
from .files.source import Place, Source, Unreadable
from .project import Finding, Project
from .rules import RULES
from .settings import Settings


class Skipped(NamedTuple):
    """A file that could not be read."""

    path: Path
    why: str
    is_asked_for: bool

    def __str__(self) -> str:
        return f"{shown(self.path)}: skipped, because {self.why}"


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
    sources, asked, skipped = [], set(), []
    for path, is_asked_for in settings.files.items():
        try:
            sources.append(read(path))
        except Unreadable as error:
            skipped.append(Skipped(path, str(error), is_asked_for))
            continue
        if is_asked_for:
            asked.add(sources[-1])
    return Reading(Project(sources, settings), asked, skipped)


def findings(project: Project) -> Iterator[Finding]:
    """Give every legacy use, silenced or not."""
    for rule in RULES:
        if hasattr(rule, "find"):
            yield from rule.find(project)


def check(reading: Reading) -> list[Report]:
    """Give the legacy uses in the files that were asked for, in order."""
    project, reports = reading.project, set()
    for finding in findings(project):
        node, entry, detail = finding
        if project.index.source_of(node) in reading.asked and not project.is_silenced(finding):
            message = entry.message(detail).removeprefix(f"{entry.code} ")
            reports.add(Report(project.place(node), entry.code, message))
    return sorted(reports)
