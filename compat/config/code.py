"""A script's text, with that of the project's modules that it imports.

It is searched and not parsed, since parsing 20,000 lines would delay every start by a third of a
second. Comments and docstrings are blanked first, and indentation gives each line its context.
"""

from __future__ import annotations

import os
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from .text import UnreadFileError, parse_within_limit, read_text, shown

_STRING_OR_COMMENT = re.compile(
    "#.*|"
    + "|".join(
        rf"{q}{q}{q}[^{q}]*(?:{q}(?!{q}{q})[^{q}]*)*{q}{q}{q}|{q}[^{q}\\\n]*(?:\\.[^{q}\\\n]*)*{q}"
        for q in "\"'"
    )
)
_IMPORT = re.compile(r"import[ \t]+(\([^)]*\)|(?:\\\n|[^\n;])*)")
_FROM = re.compile(r"(?:.*[;:])?[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?")
_ENTRY_POINT = re.compile(r"""entry_point\W*f?["']([\w.]+):""")
_PLAIN_START = re.compile(r"^(?:(?:[\w -]|\\[.(\[])(?![?*{]))*")
_OPENS_A_BLOCK = re.compile(r"\s*(class|def|async|if|elif|else|try|except|for|while|with)\b")


def cells_of(notebook: str) -> list[str]:
    """Give the text of each cell, with "" for those that hold no code."""
    import json

    try:
        content = parse_within_limit(json.loads, notebook)
        cells = content.get("cells") or content["worksheets"][0]["cells"]
        return [
            "".join(cell.get("source", cell.get("input"))) if cell["cell_type"] == "code" else ""
            for cell in cells
        ]
    except (ValueError, LookupError, TypeError, AttributeError):
        return []  # Whoever runs the notebook reports the damage.


class Module:
    """One file's code, without its comments and docstrings."""

    def __init__(self, path: Path, text: str, is_script: bool) -> None:
        self.path, self.is_script = path, is_script
        cells = cells_of(text) if path.suffix == ".ipynb" else [text]
        cells = [_STRING_OR_COMMENT.sub(_blank, cell.replace("\r\n", "\n")) for cell in cells]
        self._cell_ends = list(accumulate(len(cell) + 1 for cell in cells))
        self.text = "\n".join(cells)

    @cached_property
    def imports(self) -> list[str]:
        """The dotted names that it imports. A relative one starts with dots."""
        names = _ENTRY_POINT.findall(self.text)
        for match in _IMPORT.finditer(self.text):
            if start := _FROM.fullmatch(Site(self, match).before):
                base = start[1] or ""
                base += "" if not base or base.endswith(".") else "."
                names += [
                    base + name for name in re.findall(r"(?:^|[(,])[\s\\]*([\w.*]+)", match[1])
                ]
        return names

    def place(self, offset: int) -> str:
        """Say where a character is."""
        if self.path.suffix == ".ipynb":
            return f"cell {bisect_right(self._cell_ends, offset) + 1} of {shown(self.path)}"
        line = self.text.count("\n", 0, offset) + 1
        return f"{shown(self.path)}:{line}"


def _blank(match: re.Match[str]) -> str:
    text = match[0]
    if text[0] == "#":
        return ""
    return '""' + "\n" * text.count("\n") if text[:3] in ('"""', "'''") else text


class Site(NamedTuple):
    """A match in a module."""

    module: Module
    match: re.Match[str]

    @property
    def before(self) -> str:
        """The part of its line that comes before it."""
        text, start = self.module.text, self.match.start()
        return text[max(text.rfind("\n", 0, start) + 1, start - 500) : start]

    @property
    def statement(self) -> str:
        """The same, with the earlier lines of an assignment that is spread over several."""
        text, end = self.module.text, self.match.start()
        start = end - len(self.before)
        while start > max(0, end - 500):
            earlier = text.rfind("\n", 0, start - 1) + 1
            is_continued = text[earlier:start].rstrip().endswith(("\\", "= ("))
            if not is_continued and text.count(")", start, end) <= text.count("(", start, end):
                break
            start = earlier
        return text[start:end]

    @property
    def arguments(self) -> str:
        """What follows a match that ends with an opening bracket, up to its closing one."""
        text, depth = self.module.text[self.match.end() : self.match.end() + 1000], 1
        for bracket in re.finditer(r"[()]", text):
            if not (depth := depth + (1 if bracket[0] == "(" else -1)):
                return text[: bracket.start()]
        return text

    def blocks(self) -> Iterator[Block]:
        """Give the blocks that hold it, from the innermost."""
        text, start = self.module.text, self.match.start() - len(self.before)
        indent = len(self.before) - len(self.before.lstrip())
        while indent and start:
            end, start = start - 1, text.rfind("\n", 0, start - 1) + 1
            if (opening := _OPENS_A_BLOCK.match(text, start, end)) and opening.start(
                1
            ) - start < indent:
                indent = opening.start(1) - start
                yield Block(text[start + indent : end], text, end, indent)

    @property
    def own_block(self) -> Block:
        """The block that its line opens."""
        text, indent = self.module.text, len(self.before)
        return Block(self.match[0], text, self.match.end(), indent)


class Block(NamedTuple):
    """A class, a function or a branch."""

    header: str
    text: str
    start: int
    indent: int

    @property
    def body(self) -> str:
        """Its lines after the first."""
        end = re.compile(rf"\n[ \t]{{0,{self.indent}}}[^\s)]").search(self.text, self.start)
        return self.text[self.start : end.start() if end else None]


class Code:
    """The modules that some scripts can reach within their project."""

    def __init__(
        self, scripts: Sequence[Path], folders: Sequence[Path], arguments: Sequence[str] = ()
    ) -> None:
        self.arguments = arguments
        self._listings: dict[Path, frozenset[str]] = {}
        found = {script: _module(script, is_script=True) for script in scripts}
        if "-c" in arguments[:-1] and not scripts:
            found[Path("-c")] = Module(Path("-c"), arguments[arguments.index("-c") + 1], True)
        # Old projects put these on sys.path themselves, or install themselves as packages.
        roots = [*folders, *(folder / "src" for folder in folders)]
        self.modules = list(found.values())
        self._imported: dict[Path, set[Path]] = defaultdict(set)
        for module in self.modules:
            for name in module.imports:
                for path in self._files_for(name, module.path.parent, roots):
                    self._imported[module.path].add(path)
                    if path not in found:
                        found[path] = _module(path, is_script=False)
                        self.modules.append(found[path])

    @cached_property
    def packages(self) -> set[str]:
        """The top-level names that any of the modules imports."""
        return {name.partition(".")[0] for module in self.modules for name in module.imports}

    def reached_from(self, script: Path) -> set[Path]:
        """Give a script's file with those that it imports, directly or not."""
        reached, waiting = set(), {script}
        while waiting:
            reached |= waiting
            waiting = {new for path in waiting for new in self._imported[path]} - reached
        return reached

    def sites(self, pattern: str) -> Iterator[Site]:
        """Find a pattern, in the scripts first. It is quickest if it starts with plain text."""
        modules = self.modules if self._may_have(pattern) else []
        return (Site(m, match) for m in modules for match in re.finditer(pattern, m.text))

    def has(self, pattern: str) -> bool:
        """Say whether a pattern occurs anywhere."""
        return self._may_have(pattern) and re.search(pattern, self._text) is not None

    def _may_have(self, pattern: str) -> bool:
        """Look for the plain text that each branch starts with, since compiling takes longer."""
        starts = (_PLAIN_START.findall(branch)[0] for branch in pattern.split("|"))
        return any(start.replace("\\", "") in self._text for start in starts)

    def count(self, text: str) -> int:
        """Say how often a text occurs."""
        return self._text.count(text)

    @cached_property
    def _text(self) -> str:
        return "\n".join(module.text for module in self.modules)

    def _files_for(self, name: str, here: Path, roots: Sequence[Path]) -> list[Path]:
        parts = name.lstrip(".").split(".")
        if dots := len(name) - len(name.lstrip(".")):
            starts = [here.joinpath(*[".."] * (dots - 1)).resolve()]
        else:
            starts = [] if parts[0] in ("gym", "gymnasium") else [*roots[:1], here, *roots[1:]]
        for folder in starts:
            files = []
            for part in parts:
                if f"{part}.py" in self._listing(folder):
                    files.append(folder / f"{part}.py")
                if part not in self._listing(folder):
                    break
                folder /= part
                files += [folder / "__init__.py"] * ("__init__.py" in self._listing(folder))
            if files:
                return files
        return []

    def _listing(self, folder: Path) -> frozenset[str]:
        if folder not in self._listings:
            is_open = os.path.isdir(folder) and os.access(folder, os.R_OK)
            self._listings[folder] = frozenset(os.listdir(folder) if is_open else ())
        return self._listings[folder]


def _module(path: Path, is_script: bool) -> Module:
    try:
        return Module(path, read_text(path), is_script)
    except (UnreadFileError, RecursionError):  # A file past the limits is data, and no evidence.
        return Module(path, "", is_script)
