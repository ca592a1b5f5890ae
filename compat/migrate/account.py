"""What ``migrate`` has to say at the end: what is proven, what never ran, and what is left."""

from __future__ import annotations

import ast
import difflib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from ..config.text import printable
from .analysis.observation import has_run, own_lines
from .checking import Reading
from .files.source import Source
from .fixing import Line, Outcome
from .output import count, first_few
from .proof.prover import Verdict

_IMPORTS_US = "The new code imports compat, so keep gym-compat installed."


class Account:
    """The result of the search, as it grows."""

    def __init__(self, reading: Reading, outcome: Outcome) -> None:
        self._reading, self._outcome = reading, outcome
        self.outcomes: dict[Source, Outcome] = {}  # For the files whose rewrite is another's.
        self.changes: dict[Source, Source] = {}
        self.verdicts: dict[str, Verdict] = {}  # For those changes, by command.
        self.failures: list[tuple[list[Source], str, Verdict]] = []
        self.not_run: list[list[Source]] = []

    def has_more_to_do(self) -> bool:
        """Say whether some file stays on the old API."""
        return bool(self._outcome.untouched or self.not_run)

    def sections(self, is_written: bool) -> Iterator[tuple[str, list[str]]]:
        """Give each heading that has something below it."""
        for command, verdict in self.verdicts.items():
            imports_us = any(module == "compat" for module, _ in verdict.run.facts["imports"])
            yield f"Proven: {command}", [*verdict.lines, *[_IMPORTS_US] * imports_us]
        for group, command, verdict in self.failures:
            names = {source.shown for source in group}
            doubts = (line for line, _ in self._outcome.doubts if line.place.path in names)
            causes = [f"Possible cause: {text}" for text in _by_text(doubts)]
            yield (
                f"Not changed, since {command} differs: {_names(group)}",
                [*verdict.lines, *causes],
            )
        unproven = self._of_changed(lambda o: (line for line, ran in o.doubts if not ran))
        passed = self._of_changed(lambda o: (line for line, ran in o.doubts if ran))
        for heading, lines in [
            ("Rewritten, but never run, so read these lines", list(self._never_run())),
            ("In doubt, though it made no difference in these runs", _by_text(passed)),
            ("Notes", _by_text(self._of_changed(lambda outcome: outcome.notes))),
            (
                "Left to edit by hand",
                [*_by_text([*self._outcome.left, *unproven]), *self._unmoved()],
            ),
        ]:
            if lines:
                yield heading, lines
        done = "rewritten" if is_written else "would be rewritten"
        yield f"{count(len(self.changes), 'file')} {done}.", []

    def _of_changed(self, lines_of: Callable[[Outcome], Iterable[Line]]) -> list[Line]:
        chosen = {old.shown: self.outcomes.get(old, self._outcome) for old in self.changes}
        outcomes = {id(outcome): outcome for outcome in chosen.values()}.values()
        return [line for o in outcomes for line in lines_of(o) if chosen.get(line.place.path) is o]

    def _unmoved(self) -> Iterator[str]:
        yield from (str(file) for file in self._reading.skipped if file.is_asked_for)
        if untouched := self._outcome.untouched:
            yield f"These stay on the old API, for the reasons above: {_names(untouched)}."
        if self.not_run:
            names = _names([source for group in self.not_run for source in group])
            yield f"No command loads these, so add a --run for them, or use fix: {names}."

    def _never_run(self) -> Iterator[str]:
        observed = self._reading.project.settings.observed
        assert observed is not None
        ran = defaultdict(set)
        for file, line in (site for v in self.verdicts.values() for site in v.lines_run):
            ran[observed.root / file].add(line)
        for old, new in self.changes.items():
            name = printable(old.shown)
            if old.path.suffix == ".ipynb":
                yield f"{name}: which of a notebook's lines ran is not known."
            elif not ran[old.path]:
                yield f"{name}: the whole file"
            elif rows := _changed_and_not_run(old, new, ran[old.path]):
                yield f"{name}: line{'s' * (len(rows) > 1)} {', '.join(map(str, rows))}"


def _changed_and_not_run(old: Source, new: Source, ran: set[int]) -> list[int]:
    changes = difflib.SequenceMatcher(None, old.lines, new.lines).get_opcodes()
    changed = {row + 1 for kind, _, _, *span in changes if kind != "equal" for row in range(*span)}
    statements = (node for node in ast.walk(new.tree) if isinstance(node, ast.stmt))
    touched = (s for s in statements if not changed.isdisjoint(own_lines(s)))
    return sorted({statement.lineno for statement in touched if not has_run(statement, ran)})


def _by_text(lines: Iterable[Line]) -> list[str]:
    """Give each sentence once, after the first of its places."""
    places = defaultdict(list)
    for place, text in sorted(set(lines)):
        places[text].append(str(place))
    return [f"{first_few(found)}: {printable(text)}" for text, found in places.items()]


def _names(sources: list[Source]) -> str:
    return first_few([printable(source.shown) for source in sources])
