"""``migrate``: observe a run, rewrite a copy, and write the groups of changes that are proven."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from ..config.text import shown
from ..errors import CompatValueError
from . import checking, fixing
from .account import Account
from .analysis.observation import Observation
from .files.discovery import root_of
from .files.source import Source
from .files.writing import write_all
from .output import say, show_diffs
from .proof.copies import Version
from .proof.prover import NotProven, Prover, Verdict
from .proof.runs import Setup
from .settings import GYMNASIUM, Settings, load_settings
from .verifying import scratch_folder, show_section, started

Changes = Mapping[Source, Source]


def migrate(
    paths: Sequence[Path],
    commands: Sequence[str],
    *,
    steps: int,
    target: str,
    show_diff: bool = False,
    **flags: Any,
) -> int:
    """Move what can be proven. The status is 1 if a group failed, or nothing could be shown."""
    root, paths = root_of(Path.cwd()), [path.resolve() for path in paths]
    for path in (path for path in paths if not path.is_relative_to(root)):
        raise CompatValueError(
            f"{shown(path)} is outside the project around the current folder. Run migrate from "
            "the folder in which you would run the command itself, within that project."
        )
    settings = load_settings(paths, target=target, **flags)
    releases = {name: flags.get(name) for name in ("gym", "pettingzoo")}
    with scratch_folder(root) as scratch:
        try:
            setups = (
                Setup(c, root, scratch, steps, target == GYMNASIUM, **releases) for c in commands
            )
            search = _Search(root, settings, [started(setup, Version(root)) for setup in setups])
            account = search.run()
        except NotProven as error:
            show_section("Not proven, so nothing was changed", str(error).split("\n"))
            return 1
    if show_diff:
        show_diffs(account.changes)
    else:
        write_all({old: new.data for old, new in account.changes.items()})
    for heading, lines in account.sections(is_written=not show_diff):
        if show_diff:
            say("\n  ".join([heading, *lines]))
        else:
            show_section(heading, lines)
    return int(bool(account.failures or (account.has_more_to_do() and not account.changes)))


class _Search:
    """Tries groups of changes, each on top of those that have passed."""

    def __init__(self, root: Path, settings: Settings, provers: list[Prover]) -> None:
        self._root, self._provers = root, provers
        observed = Observation(root, (prover.observed.facts for prover in provers))
        settings = dataclasses.replace(settings, observed=observed)
        if choice := provers[0].observed.choice:
            settings = dataclasses.replace(
                settings, release=choice.gym, pettingzoo=choice.pettingzoo
            )
        self._reading = checking.read_project(settings)
        self._outcome = fixing.fix(self._reading)
        self._legacy = checking.legacy_sources(self._reading.project)
        self._loaded = set(observed.lines)
        self._tried: dict[frozenset[tuple[Source, bytes]], dict[str, Verdict]] = {}

    def run(self) -> Account:
        """Give the most that can be proven."""
        outcome = self._outcome
        account = Account(self._reading, outcome)
        grouped = {source for group in outcome.groups for source in group}
        singles = [[source] for source in outcome.rewritten if source not in grouped]
        groups: list[list[Source]] = []
        for group in (*outcome.groups, *singles):
            # A notebook's code runs under no file name, so only the proof can speak for it.
            is_run = any(s.path in self._loaded or self._is_named(s) for s in group)
            (groups if is_run else account.not_run).append(group)
        self._add(account, groups)
        return account

    def _add(self, account: Account, groups: list[list[Source]]) -> None:
        """Accept some groups, or else as many as can be of each half of them."""
        changes = {source: self._outcome.rewritten[source] for group in groups for source in group}
        if self._accept(account, changes):
            return
        if len(groups) > 1:
            self._add(account, groups[: len(groups) // 2])
            self._add(account, groups[len(groups) // 2 :])
            return
        keeping = self._keeping_old_envs
        others = {s: keeping.rewritten[s] for s in changes if keeping and s in keeping.rewritten}
        if keeping and len(others) == len(changes) and self._accept(account, others):
            account.outcomes.update(dict.fromkeys(changes, keeping))
            return
        verdicts = self._verdicts({**account.changes, **changes}).items()
        account.failures.append((groups[0], *next(pair for pair in verdicts if not pair[1].agrees)))

    def _is_named(self, source: Source) -> bool:
        return any(source.path.name in prover.setup.command for prover in self._provers)

    @cached_property
    def _keeping_old_envs(self) -> fixing.Outcome | None:
        """Give the rewrite in which every built-in env is the release's own."""
        project = self._reading.project
        if project.settings.is_for_gymnasium:
            return None
        project.settings = dataclasses.replace(project.settings, keep_numbers=True)
        return fixing.fix(self._reading)

    def _accept(self, account: Account, more: Changes) -> bool:
        changes = {**account.changes, **more}
        verdicts = self._verdicts(changes) if more else account.verdicts
        if not all(verdict.agrees for verdict in verdicts.values()):
            return False
        account.changes, account.verdicts = changes, verdicts
        return True

    def _verdicts(self, changes: Changes) -> dict[str, Verdict]:
        """Prove some changes under each command, up to the first that shows a difference."""
        key = frozenset((old, new.data) for old, new in changes.items())
        if key not in self._tried:
            files = {
                old.path.relative_to(self._root).as_posix(): new.data
                for old, new in changes.items()
            }
            found = self._tried[key] = {}
            for prover in self._provers:
                say(f"Running {prover.setup.command} on a rewritten copy.")
                verdict = self._prove(prover, Version(self._root, files), changes)
                found[prover.setup.command] = verdict
                if not verdict.agrees:
                    break
        return self._tried[key]

    def _prove(self, prover: Prover, after: Version, changes: Changes) -> Verdict:
        """Use the stand-in for the new code too, if the command loads something that needs it."""
        moved = {source for group in self._outcome.groups for source in group if source in changes}
        loaded = {self._root / file for file, _ in prover.observed.facts["line"]}
        staying = [source for source in self._legacy - moved if source.path in loaded]
        if not staying:
            verdict = prover.prove(after)
            needs_gym = any("No module named 'gym'" in line for line in verdict.run.lines("stderr"))
            if verdict.agrees or not needs_gym or prover.setup.as_gymnasium:
                return verdict
        verdict = prover.prove(after, has_stand_in=True)
        why = "The command still needs `gym-compat run`, for code that has not moved."
        return verdict._replace(lines=[*verdict.lines, why]) if verdict.agrees else verdict
