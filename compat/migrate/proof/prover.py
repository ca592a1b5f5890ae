"""Decide which runs a proof needs, and what they show."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from ...config.env_ids import ID_PATTERN
from ...config.text import printable
from ...deprecations import catalogue
from ..gym_ids import gymnasiums_id
from ..output import count, first_few
from .copies import Version
from .episodes import Difference, Trace, differences
from .printed import Output
from .records import NOWHERE, Site
from .runs import Run, Setup, Side, run

EARLY_LIMIT = 7
_MOST_REPEATS = 3
_OLD_ARITHMETIC = catalogue.OLD_ARITHMETIC.code
_LAST_LINES = 12


class NotProven(Exception):
    """The old code gives nothing to compare with. The message says why."""


class Verdict(NamedTuple):
    """Whether the runs agree, and the lines that say so or show the first difference."""

    agrees: bool
    lines: list[str]
    run: Run  # Of the new code.
    lines_run: frozenset[Site] = frozenset()


class _Baseline:
    """The old code's behaviour, under one set of conditions."""

    def __init__(self, setup: Setup, side: Side) -> None:
        self.setup, self.side, self.run = setup, side, run(setup, side)
        self.trace, self.output = Trace(self.run.folder), Output(self._printed(self.run))
        self.unsteady_info: set[str] = set()
        self.repeats = 0

    def _printed(self, done: Run) -> Iterable[str]:
        """Where retired ids give way to their successors, so do the lines that name them."""
        lines = done.lines("stdout")
        return map(_with_todays_ids, lines) if self.setup.as_gymnasium else lines

    def repeat(self) -> None:
        """Run it again, to learn what differs by itself."""
        self.repeats += 1
        again = run(self.setup, self.side._replace(label="Old code, again"))
        for found in differences(self.trace, Trace(again.folder), self.unsteady_info):
            if not found.field.startswith("info"):
                raise NotProven(_not_repeatable(f"at {found.what}{_at(found.site)}"))
            self.unsteady_info.add(found.field)
        if again.status != self.run.status:
            raise NotProven(_not_repeatable("in their exit status"))
        if not self.output.learn_from(self._printed(again)):
            raise NotProven(_not_repeatable("in how many lines they print"))

    def compare(self, new: Run) -> Difference | None:
        """Give the first difference. The repeats come after the new run, and so span its time."""
        trace = Trace(new.folder)
        if new.status and new.status != self.run.status:  # Its error says more than what it missed.
            return Difference("the end of the run", _ending(self.run), _ending(new), field="crash")
        for attempt in range(_MOST_REPEATS + 1):
            found = next(differences(self.trace, trace, self.unsteady_info), None)
            found = found or self.output.difference(self._printed(new))
            may_be_chance = found and (found.field == "output" or found.field.startswith("info"))
            is_settled = self.repeats >= _MOST_REPEATS and attempt
            is_repeatable = self.repeats or (self.side.time_limit and not found)
            if is_repeatable and (is_settled or not may_be_chance):
                break
            self.repeat()
        if found is None and _ending(new) != _ending(self.run):
            return Difference("the end of the run", _ending(self.run), _ending(new))
        return found


class Prover:
    """Compares any number of new versions with the old one, under one command."""

    def __init__(self, setup: Setup, before: Version) -> None:
        self.setup, self._before = setup, before
        self.on_numpy_2 = before  # The old code, with what NumPy 2 would refuse spelt out.
        self._baselines: dict[tuple[int | None, tuple[str, ...]], _Baseline] = {}
        self.observed = self._baseline(None, ()).run

    def check_old_run(self) -> None:
        """Refuse a run that shows too little."""
        old = self.observed
        if old.status:
            why = f"The old code {_ending(old)}. Make it work under `gym-compat run` first."
            raise NotProven("\n".join([why, *_last_errors(old)]))
        if old.facts["interrupted"]:
            raise NotProven(
                "Something in the program replaced Python's trace function, so its envs could not "
                "be watched. Run it without a debugger or a coverage tool."
            )
        if originals := sorted(old.facts["original"]):
            raise NotProven(
                f"The command ran {printable(originals[0])} itself, and not the copy of it. Name "
                "the project's files by relative paths."
            )
        if not old.facts["call"]:
            raise NotProven(
                "The command did not seed, reset or step any env. Give a command that does, and "
                "whose Python has gym-compat installed."
            )

    def _baseline(self, limit: int | None, without: tuple[str, ...]) -> _Baseline:
        if (limit, without) not in self._baselines:
            label = "Old code" + ", with an early time limit" * bool(limit)
            side = Side(label, self.on_numpy_2 if without else self._before, True, without, limit)
            self._baselines[limit, without] = _Baseline(self.setup, side)
        return self._baselines[limit, without]

    def prove(self, after: Version, has_stand_in: bool = False) -> Verdict:
        """Run a new version as it is, and then with episodes that are cut short."""
        lines_run: set[Site] = set()
        remarks: list[str] = []
        without: tuple[str, ...] = ()
        limits = [None, *[EARLY_LIMIT] * bool(self.observed.facts["time limit"])]
        for limit in limits:
            label = "New code" + ", with an early time limit" * bool(limit)
            patience = 60 + 10 * self.observed.seconds
            new = run(self.setup, Side(label, after, has_stand_in, (), limit, patience))
            found = self._baseline(limit, without).compare(new)
            may_be_arithmetic = found and found.field != "crash" and not (without or has_stand_in)
            if may_be_arithmetic and self.setup.as_gymnasium:
                other = self._baseline(limit, (_OLD_ARITHMETIC,))
                if other.run.status == self.observed.status and not other.compare(new):
                    found, without = None, (_OLD_ARITHMETIC,)
            if found:
                return Verdict(False, self._explained(found, new, limit), new)
            lines_run |= new.facts["line"]
            remarks += [] if limit else self._about_limits(new)
        return Verdict(True, [*self._summary(limits, without), *remarks], new, frozenset(lines_run))

    def _about_limits(self, new: Run) -> list[str]:
        """Cutting episodes short hides the limits themselves, which few runs reach."""
        before, after = (done.facts["time limit"] for done in (self.observed, new))
        if before == after or None in before | after:
            return []
        was, now = (", ".join(map(str, sorted(limits))) or "none" for limits in (before, after))
        return [f"Check the time limits, which made no difference here: {was} before, {now} after."]

    def _arithmetic_sites(self) -> str:
        sites = sorted({site for site, _ in self.observed.facts["arithmetic"]})
        return first_few([f"{printable(file)}:{line}" for file, line in sites])

    def _explained(self, found: Difference, new: Run, limit: int | None) -> list[str]:
        condition = f" with episodes cut short after {limit} steps" * bool(limit)
        lines = [
            f"The runs differ{condition}, first at {printable(found.what)}{_at(found.site)}.",
            f"  before: {printable(found.before)}",
            f"  after:  {printable(found.after)}",
        ]
        if new.status:
            return [*lines, *_last_errors(new), *self._about_arithmetic()]
        choice = self.observed.choice
        is_hashed = choice and choice.gym.hashed_seeding and not self.setup.as_gymnasium
        if limit:
            lines.append(
                "Check that the code tells `terminated` from `truncated` where it did before, and "
                "that it reads the time limit from the env."
            )
        elif is_hashed and found.what.endswith("episode 1, the reset: observation"):
            lines.append(
                "One possible cause is that Gymnasium draws other random numbers for a seed than "
                "the old release did. To accept that, add `--to gymnasium`."
            )
        if re.search(r"\bnp\.(\w+\(|True_|False_)", found.after):
            lines.append(
                "NumPy 2 prints a number within a list with its type. Convert it with float() or "
                'int(), or call np.set_printoptions(legacy="1.25").'
            )
        return [*lines, *self._about_arithmetic()]

    def _about_arithmetic(self) -> list[str]:
        sites = self._arithmetic_sites()
        return [
            f"The old code relies on NumPy 1's arithmetic at {sites}. Run it under "
            f"`gym-compat run`, and correct those lines as {_OLD_ARITHMETIC} says."
        ] * bool(sites)

    def _summary(self, limits: list[int | None], without: tuple[str, ...]) -> list[str]:
        base = self._baselines.get((None, without)) or self._baselines[None, ()]
        resets, steps = (count(base.trace.counts[name], name) for name in ("reset", "step"))
        printed = count(len(base.output.lines), "line")
        lines = [f"The runs agree in {resets}, {steps} and {printed} of output."]
        if base.run.status is None:
            lines.append(f"They were stopped after {self.setup.steps} steps. See --steps.")
        if limits[-1]:
            lines.append(f"They also agree with episodes cut short after {limits[-1]} steps.")
        unsteady = sorted(base.unsteady_info)
        if varying := base.output.unsteady_lines():
            unsteady.append(f"parts of {count(len(varying), 'line')} such as {varying[0]!r}")
        if unsteady:
            lines.append(
                "These differ between runs of the old code, and were not compared: "
                f"{printable(', '.join(unsteady))}."
            )
        if self.setup.as_gymnasium:
            lines.append(
                "Both runs had Gymnasium's random streams and built-in envs. The old code's own "
                "results differ from these wherever gym's did."
            )
        if without:
            where = self._arithmetic_sites() or "the printed form of NumPy's numbers"
            lines.append(f"Both runs had NumPy 2's rules. NumPy 1's gave other results at {where}.")
        return lines


def _with_todays_ids(line: str) -> str:
    def todays(id: re.Match[str]) -> str:
        return (gymnasiums_id(id[0]) or id[0]).rpartition(":")[2]

    return re.sub(rf"(?<![\w-]){ID_PATTERN}", todays, line) if "-v" in line else line


def _ending(done: Run) -> str:
    if done.has_hung:
        return "hung, and was killed"
    return "went on to the last step" if done.status is None else f"ended with status {done.status}"


def _at(site: Site | None) -> str:
    return f" ({printable(site[0])}:{site[1]})" if site and site != NOWHERE else ""


def _without_copy(text: str, done: Run) -> str:
    return re.sub(re.escape(str(done.copy)) + r"[/\\]", "", text)


def _last_errors(done: Run) -> list[str]:
    lines = deque(done.lines("stderr"), _LAST_LINES)
    return [f"  | {printable(_without_copy(line, done))}" for line in lines]


def _not_repeatable(where: str) -> str:
    return (
        f"The program is not repeatable: two runs of the old code differ {where}. Look for a seed "
        "from the clock or os.urandom, or for threads that race, and give a command without them."
    )
