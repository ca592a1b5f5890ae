"""A Python file's text, its syntax tree, and the way back to its bytes."""

from __future__ import annotations

import ast
import bisect
import io
import re
import tokenize
import warnings
from array import array
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from ...config.text import printable

LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")  # str.splitlines also breaks at form feeds.
_NUMBER = r"-?\d[\d.]{0,40}(?:e[-+]?\d{1,3})?"
_ROW = rf"[\[(](?:{_NUMBER}, ?){{0,50}}{_NUMBER}[\])]"
_ITEM = rf"(?:{_NUMBER}|{_ROW}),\s{{0,99}}"
_TABLE = re.compile(rf"({_ITEM})((?:{_ITEM}){{0,999}})", re.ASCII)
_LONG_FILE, _LONG_TABLE = 100_000, 1500


class Unreadable(Exception):
    """A file that is skipped. The message says why."""


class Splice(NamedTuple):
    """Text to put in place of ``source.text[start:end]``."""

    start: int
    end: int
    text: str


class Place(NamedTuple):
    """A position as people count it, from 1. ``cell`` is 0 outside notebooks."""

    path: str
    cell: int
    line: int
    column: int

    def __str__(self) -> str:
        cell = f"cell {self.cell}:" if self.cell else ""
        return f"{printable(self.path)}:{cell}{self.line}:{self.column}"


def parse(text: str) -> ast.Module:
    """Parse code, without the warnings that Python has for its old escapes."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(_TABLE.sub(_first_item, text) if len(text) > _LONG_FILE else text)
        except (RecursionError, MemoryError):
            raise Unreadable("it is nested too deeply for Python's parser") from None
        except ValueError as error:
            raise SyntaxError(str(error)) from None


def _first_item(table: re.Match[str]) -> str:
    """Blank the rest of a long run of numbers, each of which would take a kilobyte to parse."""
    if len(table[2]) < _LONG_TABLE:
        return table[0]
    return table[1] + re.sub(r"[^\r\n]", " ", table[2])


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """Apply splices that are in order and do not overlap."""
    parts, position = [], 0
    for start, end, new in splices:
        parts += [text[position:start], new]
        position = end
    return "".join([*parts, text[position:]])


class Source:
    """A ``.py`` file."""

    size_limit = 2_000_000
    encoding = "utf-8"
    # The words of code that is there but cannot be parsed, as in a notebook's `%time` lines.
    hidden_words: frozenset[str] = frozenset()
    run_words: frozenset[str] = frozenset()  # Those of `%run` lines, which name other files.
    unread_cells: tuple[tuple[int, str, str], ...] = ()  # Each one's number, fault and code.

    def __init__(self, path: Path, shown: str, data: bytes) -> None:
        self.path, self.shown, self.data = path, shown, data
        self._byte_starts: dict[int, array[int]] = {}
        try:
            self.text, self.tree = self._read()
        except UnicodeError as error:
            raise Unreadable(f"it is not in the encoding that it declares ({error})") from None
        except SyntaxError as error:
            line = f"line {error.lineno}: " if error.lineno else ""
            raise Unreadable(f"this Python cannot parse it ({line}{error.msg})") from None

    def _read(self) -> tuple[str, ast.Module]:
        self.encoding = tokenize.detect_encoding(io.BytesIO(self.data).readline)[0]
        try:
            text = self.data.decode(self.encoding)
        except LookupError as error:
            raise SyntaxError(str(error)) from None
        return text, parse(text)

    def rewritten(self, splices: list[Splice]) -> bytes:
        """Give the file's bytes after the edits."""
        if self.text.encode(self.encoding) != self.data:
            raise Unreadable(f"{self.encoding} would not write its other bytes back as they are")
        return spliced(self.text, splices).encode(self.encoding)

    def encoded(self, line: str, number: int) -> bytes:
        """Give a line's bytes. Only the first, number 0, has a byte order mark."""
        return line.encode(self.encoding.removesuffix("-sig" * bool(number)), "backslashreplace")

    def compiles(self) -> bool:
        """Say whether it passes the checks after parsing, as for a repeated keyword."""
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            try:
                compile(self.tree, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
            except (SyntaxError, RecursionError):
                return False
        return True

    def parts(self) -> list[tuple[str, str]]:
        """Give the code to show in a diff, each piece with its label."""
        return [(self.shown, self.text)]

    @cached_property
    def lines(self) -> list[str]:
        """The lines, with their ends."""
        return LINE.findall(self.text)

    @cached_property
    def starts(self) -> list[int]:
        """Where in the text each line starts, and then its length."""
        starts = [0]
        for line in self.lines:
            starts.append(starts[-1] + len(line))
        return starts

    def column(self, line: int, byte: int) -> int:
        """Count in characters what ``ast`` counts in UTF-8 bytes."""
        text = self.lines[line - 1]
        if text.isascii():
            return byte
        if line not in self._byte_starts:  # One long line may hold thousands of nodes.
            self._byte_starts[line] = array("l", accumulate(len(c.encode()) for c in text))
        return bisect.bisect_right(self._byte_starts[line], byte)

    def offset(self, line: int, byte: int) -> int:
        """Give where in the text one of ``ast``'s positions is."""
        return self.starts[line - 1] + self.column(line, byte)

    def place(self, line: int, byte: int) -> Place:
        """Give the place of one of ``ast``'s positions."""
        return Place(self.shown, 0, line, self.column(line, byte) + 1)
