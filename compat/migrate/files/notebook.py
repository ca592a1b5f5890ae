"""A Jupyter notebook as one module: its code cells, from top to bottom."""

from __future__ import annotations

import ast
import bisect
import json
import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import Any, NamedTuple

from .source import LINE, Place, Source, Splice, Unreadable, parse, spliced

_MOST_MAGICS = 200  # In one cell, which is parsed again for each.
_DECODER = json.JSONDecoder()
_IS_CODE = {"code": True, "markdown": False, "raw": False}
_GAP = re.compile(r"[\s,:]*")
_MAGIC = re.compile(
    r"\s*(?:[%!?]|[\w.*]+\?\??\s*$|(?:pip|conda|cd|ls|cat|mkdir|rm|apt|apt-get)\s+[^\s=(])"
)
_CAPTURE = re.compile(r"[\w\s,.]+=\s*(?=[%!])")
_RUNS_ITS_BODY = re.compile(r"\s*%%(?:time|timeit|capture|prun)\b")
_RUNS_A_FILE = re.compile(r"%(?:run|load|loadpy)\b")
_HOLDS_CODE = re.compile(r"%%?(?:time|timeit|prun|lprun|memit|debug|writefile|file|python\d?)\b")


class _Cell(NamedTuple):
    number: int
    start: int  # Of its "source" value in the JSON.
    end: int
    code: str
    offset: int  # Of its code in the module's text.
    line: int


class Notebook(Source):
    """An ``.ipynb`` file. Only the JSON strings of the lines that change are written anew."""

    size_limit = 100_000_000

    def _read(self) -> tuple[str, ast.Module]:
        self._json = self.data.decode("utf-8")
        self._cells: list[_Cell] = []
        texts, masked, offset, line = [], [], 0, 1
        for number, start, end, code in self._code_cells():
            if offset + len(code) > Source.size_limit:
                raise Unreadable(f"its code is over {Source.size_limit:,} characters long")
            self._cells.append(_Cell(number, start, end, code, offset, line))
            texts.append(code + "\n\n")
            masked.append(self._masked(number, code) + "\n\n")
            offset, line = offset + len(texts[-1]), line + len(LINE.findall(texts[-1]))
        self._first_lines = [cell.line for cell in self._cells]
        return "".join(texts), parse("".join(masked))

    def _code_cells(self) -> Iterator[tuple[int, int, int, str]]:
        try:
            top: dict[str, Any] = {
                key: rest for key, *rest in _fields(self._json, self._json.index("{"))
            }
            metadata = top["metadata"][2] if "metadata" in top else {}
            language = metadata.get("kernelspec", {}).get("language") or "python"
            if not language.lower().startswith("python"):
                return
            for number, (start, _, cell) in enumerate(_values(self._json, top["cells"][0]), 1):
                if _IS_CODE[cell["cell_type"]]:
                    for key, first, last, code in _fields(self._json, start):
                        if key == "source":
                            yield number, first, last, "".join(code)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise Unreadable("it is not a notebook in format 4; save it from Jupyter") from None

    def _masked(self, number: int, code: str) -> str:
        """Blank out IPython's own syntax, and keep every position."""
        lines = LINE.findall(code)
        start = "".join(dropwhile(lambda line: line.strip()[:1] in ("", "#"), lines)).lstrip()
        if start.startswith("%%") and not _RUNS_ITS_BODY.match(start):
            self._hide(start)
            return _blank(code)
        for _ in range(_MOST_MAGICS):
            try:
                parse("".join(lines))
            except Unreadable as error:
                return self._unread(number, code, str(error))
            except SyntaxError as error:
                # Python says which line: a `%` may also start a line within brackets or a string.
                index = min((error.lineno or 1), len(lines)) - 1
                line = lines[index]
                if capture := _CAPTURE.match(line):
                    kept = capture.end()
                elif _MAGIC.match(line):
                    kept = len(line) - len(line.lstrip())
                else:
                    why = f"this Python cannot parse it (line {index + 1}: {error.msg})"
                    return self._unread(number, code, why)
                self._hide(line[kept:])
                lines[index] = line[:kept] + "0" + _blank(line[kept + 1 :])
                while line.rstrip().endswith("\\") and (index := index + 1) < len(lines):
                    line, lines[index] = lines[index], _blank(lines[index])
            else:
                return "".join(lines)
        return self._unread(number, code, f"it has more than the limit of {_MOST_MAGICS} magics")

    def _unread(self, number: int, code: str, why: str) -> str:
        """Leave a cell out. Whatever it names may be used there."""
        self.unread_cells += ((number, why, code),)
        self.hidden_words |= set(re.findall(r"\w+", code))
        return _blank(code)

    def _hide(self, magic: str) -> None:
        if _RUNS_A_FILE.match(magic.lstrip()):
            self.run_words |= set(re.findall(r"[\w-]+", magic))
        elif _HOLDS_CODE.match(magic.lstrip()):
            self.hidden_words |= set(re.findall(r"\w+", magic))

    def rewritten(self, splices: list[Splice]) -> bytes:
        """Give the file's bytes after the edits."""
        offsets = [cell.offset for cell in self._cells]
        by_cell: dict[_Cell, list[Splice]] = {}
        for start, end, text in splices:
            cell = self._cells[bisect.bisect_right(offsets, start) - 1]
            by_cell.setdefault(cell, []).append(
                Splice(start - cell.offset, end - cell.offset, text)
            )
        changes = []
        for cell, own in by_cell.items():
            code = spliced(cell.code + "\n", own).removesuffix("\n")
            changes.append(Splice(cell.start, cell.end, self._encoded(cell, code)))
        return spliced(self._json, changes).encode()

    def _encoded(self, cell: _Cell, code: str) -> str:
        raw = self._json[cell.start : cell.end]
        if raw.startswith('"'):
            return json.dumps(code, ensure_ascii=raw.isascii())
        old = list(_values(raw, 0))
        spelt = {line: raw[start:end] for start, end, line in old}
        opening, closing = raw[: old[0][0]], raw[old[-1][1] :]
        gap = raw[old[0][1] : old[1][0]] if len(old) > 1 else "," + opening[1:]
        lines = (
            spelt.get(line) or json.dumps(line, ensure_ascii=raw.isascii())
            for line in LINE.findall(code)
        )
        return opening + gap.join(lines) + closing

    def parts(self) -> list[tuple[str, str]]:
        """Give each code cell with its label."""
        return [(f"{self.shown}:cell {cell.number}", cell.code + "\n") for cell in self._cells]

    def place(self, line: int, byte: int) -> Place:
        """Give the cell, and the place within it."""
        cell = self._cells[bisect.bisect_right(self._first_lines, line) - 1]
        return Place(self.shown, cell.number, line - cell.line + 1, self.column(line, byte) + 1)


def _blank(code: str) -> str:
    return re.sub(r"[^\r\n]", " ", code)


def _values(text: str, bracket: int) -> Iterator[tuple[int, int, Any]]:
    """Give the start, end and value of each thing directly within a JSON array or object."""
    position = bracket + 1
    while True:
        gap = _GAP.match(text, position)
        assert gap is not None
        if text[gap.end()] in "]}":
            return
        value, position = _DECODER.raw_decode(text, gap.end())
        yield gap.end(), position, value


def _fields(text: str, brace: int) -> Iterator[tuple[str, int, int, Any]]:
    values = _values(text, brace)
    for (_, _, key), value in zip(values, values):
        yield key, *value
