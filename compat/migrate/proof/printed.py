"""Compare what runs printed, but for the parts that differ between runs of the same code."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import zip_longest

from .episodes import Difference

_WORD = re.compile(r"-?[\w.]+|[^\w\s]+")
_DIGIT = re.compile(r"\d")
_WHOLE_LINE = -1


class Output:
    """The lines of one run, and what repeats of that run have shown to be unsteady."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.lines = list(lines)
        # By the form of a line, since a time that is printed often may now and then repeat.
        self._unsteady: dict[tuple[str, ...], set[int]] = defaultdict(set)
        self._has_no_order = False

    def learn_from(self, repeat: Iterable[str]) -> bool:
        """Note what differs in another run of the same code. Say whether it has as many lines."""
        lines = list(repeat)
        if len(lines) != len(self.lines):
            return False
        if lines != self.lines and sorted(lines) == sorted(self.lines):
            self._has_no_order = True  # Workers print as they please.
        for line, again in zip(self._in_order(self.lines), self._in_order(lines)):
            if line != again:
                words, others = _WORD.findall(line), _WORD.findall(again)
                unequal = {n for n, pair in enumerate(zip(words, others)) if pair[0] != pair[1]}
                self._unsteady[_form(words)] |= (
                    unequal if len(words) == len(others) else {_WHOLE_LINE}
                )
        return True

    def unsteady_lines(self) -> list[str]:
        """Give the lines of which a part is not compared."""
        return [line for line in self.lines if _form(_WORD.findall(line)) in self._unsteady]

    def difference(self, lines: Iterable[str]) -> Difference | None:
        """Give the first line that differs in another run."""
        pairs = zip_longest(self._in_order(self.lines), self._in_order(list(lines)))
        for number, (line, other) in enumerate(pairs, 1):
            if line is None or other is None or not self._agree(line, other):
                before, after = (
                    "no more lines" if text is None else text for text in (line, other)
                )
                return Difference(f"line {number} of the output", before, after, field="output")
        return None

    def _in_order(self, lines: list[str]) -> list[str]:
        return sorted(lines) if self._has_no_order else lines

    def _agree(self, line: str, other: str) -> bool:
        if line == other:
            return True
        words, others = _WORD.findall(line), _WORD.findall(other)
        unsteady = self._unsteady.get(_form(words))
        if unsteady is None or _WHOLE_LINE in unsteady:
            return unsteady is not None
        pairs = enumerate(zip_longest(words, others))
        return all(n in unsteady or word == theirs for n, (word, theirs) in pairs)


def _form(words: list[str]) -> tuple[str, ...]:
    return tuple("0" if _DIGIT.search(word) else word for word in words)
