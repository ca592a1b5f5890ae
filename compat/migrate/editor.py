"""Small edits to a file's text, at the positions of its nodes. All else stays as it is."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from .analysis.scopes import FUNCTIONS, Function, Index, end, start
from .files.source import Source, Splice, parse

_NEWLINE = re.compile(r"\r\n|\r|\n")
_COMMENT_OR_CHARACTER = re.compile(r"#[^\r\n]*|[^\s\\]")
_ENDS_THE_LINE = re.compile(r"[ \t\f]*;?[ \t\f]*(#[^\r\n]*)?(?=[\r\n]|\Z)")
_BINDS_TIGHTLY = (ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.Constant)


class Edit(NamedTuple):
    """A splice, and its turn among those that start at the same place."""

    source: Source
    splice: Splice
    turn: tuple[int, int]


class Editor:
    """Makes edits, and applies none."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self.problems: list[tuple[ast.AST, str]] = []  # A file with one must not be edited.
        self._deleted: set[ast.stmt] = set()
        self._copied: dict[Source, list[tuple[ast.AST, int, int]]] = defaultdict(list)

    def stale_copies(self, edits: Iterable[Edit]) -> Iterator[ast.AST]:
        """Give the nodes whose text was copied, and which one of these edits changes within."""
        for source, splice, _ in edits:
            copies = self._copied.get(source, ())
            yield from (node for node, first, last in copies if first < splice.start < last)

    def _refuse(self, node: ast.AST, why: str) -> Edit:
        self.problems.append((node, why))
        return Edit(self._index.source_of(node), Splice(0, 0, ""), (0, 0))

    def span(self, node: Any) -> tuple[Source, int, int]:
        """Give a node's file, and where in the text it starts and ends."""
        source = self._index.source_of(node)
        if any(isinstance(up, ast.JoinedStr) for up in self._index.ancestors(node)):
            return self._span_in_f_string(node, source)
        return source, source.offset(*start(node)), source.offset(*end(node))

    def _span_in_f_string(self, node: Any, source: Source) -> tuple[Source, int, int]:
        # Before Python 3.12 these positions are right only in the simplest of f-strings.
        *_, whole = (up for up in self._index.ancestors(node) if isinstance(up, ast.JoinedStr))
        first, last = source.offset(*start(node)), source.offset(*end(node))
        text = source.text[source.offset(*start(whole)) : source.offset(*end(whole))]
        is_misplaced = source.text[first:last].replace(" ", "") != ast.unparse(node).replace(
            " ", ""
        )
        if is_misplaced or re.search(r"[^=!<>]=\s*[}!:]", text):
            self._refuse(node, "This f-string cannot be edited.")
        return source, first, last

    def text(self, node: ast.AST) -> str:
        """Give a node as it is written, to be put somewhere else."""
        source, first, last = self.span(node)
        self._copied[source].append((node, first, last))
        return source.text[first:last]

    def operand(self, node: ast.expr) -> str:
        """Give an expression in a form that can stand anywhere."""
        return self.text(node) if isinstance(node, _BINDS_TIGHTLY) else f"({self.text(node)})"

    def _edit(self, node: ast.AST, first: int, last: int, text: str, turn: tuple[int, int]) -> Edit:
        source = self._index.source_of(node)
        quoted = '"' in text or "'" in text
        if quoted and any(isinstance(up, ast.JoinedStr) for up in self._index.ancestors(node)):
            return self._refuse(node, "The edit would need quotes within this f-string.")
        near = source.lines[getattr(node, "lineno", 1) - 1]
        ending = _NEWLINE.search(near) or _NEWLINE.search(source.text)
        text = _NEWLINE.sub(ending[0] if ending else "\n", text)
        return Edit(source, Splice(first, last, text), turn)

    def _splice(self, node: ast.AST, first: int, last: int, text: str) -> Edit:
        return self._edit(node, first, last, text, (3 if last > first else 1, 0))

    # Expressions.

    def replace(self, node: ast.AST, text: str) -> Edit:
        """Put text in a node's place."""
        return self._splice(node, *self.span(node)[1:], text)

    def before(self, node: ast.AST, text: str) -> Edit:
        """Put text before a node, and outside what is put around the nodes within."""
        _, first, last = self.span(node)
        return self._edit(node, first, first, text, (2, -last))

    def after(self, node: ast.AST, text: str) -> Edit:
        """Put text after a node."""
        _, first, last = self.span(node)
        return self._edit(node, last, last, text, (0, -first))

    def wrap(self, node: ast.AST, opening: str, closing: str) -> list[Edit]:
        """Put text on both sides of a node."""
        return [self.before(node, opening), self.after(node, closing)]

    def rename(self, node: ast.Attribute | ast.keyword | Function, name: str) -> Edit:
        """Replace the name of an attribute, a keyword or a function."""
        source, first, last = self.span(node)
        if isinstance(node, ast.Attribute):
            return self._splice(node, last - len(node.attr), last, name)
        old = node.name if isinstance(node, FUNCTIONS) else node.arg or ""
        first = source.text.index(old, first + 3 * isinstance(node, FUNCTIONS))
        return self._splice(node, first, first + len(old), name)

    def sub(self, node: ast.AST, pattern: str, text: str) -> Edit:
        """Replace the first match of a pattern within a node."""
        source, first, last = self.span(node)
        if (match := re.compile(pattern).search(source.text, first, last)) is None:
            return self._refuse(node, "This is spelt in an unusual way.")
        return self._splice(node, *match.span(), text)

    def replace_method(self, call: ast.Call, text: str) -> Edit:
        """Replace all between an object and the arguments of its method, as in ``.seed(``."""
        assert isinstance(call.func, ast.Attribute)
        source, first, last = self.span(call.func)
        dot = source.text.rindex(".", first, last)
        opening = next(at for at, mark in self._marks(call, last) if mark == "(")
        return self._splice(call, dot, opening + 1, text)

    def keep_only(self, first: ast.AST, kept: ast.AST, last: ast.AST) -> list[Edit]:
        """Take out all from one node to another, but for a node within."""
        _, begins, ends = self.span(kept)
        return [
            self._splice(kept, self.span(first)[1], begins, ""),
            self._splice(kept, ends, self.span(last)[2], ""),
        ]

    # Lists of arguments and parameters.

    def _items(self, owner: ast.Call | Function) -> list[tuple[ast.AST, int, int]]:
        """Give each argument or parameter, with its span, in the order written."""
        if isinstance(owner, ast.Call):
            pairs: list[tuple[Any, Any]] = [(n, n) for n in (*owner.args, *owner.keywords)]
        else:
            given = owner.args
            plain = [*given.posonlyargs, *given.args]
            defaults = [None] * (len(plain) - len(given.defaults)) + given.defaults
            pairs = [*zip(plain, defaults), *zip(given.kwonlyargs, given.kw_defaults)]
            pairs += [(arg, None) for arg in (given.vararg, given.kwarg) if arg]
        spans = [(n, self.span(n)[1], self.span(last or n)[2]) for n, last in pairs]
        return sorted(spans, key=lambda item: item[1])

    def _marks(self, node: ast.AST, position: int) -> Iterator[tuple[int, str]]:
        """Go through the characters after a position, between items, but for comments."""
        text = self._index.source_of(node).text
        found = _COMMENT_OR_CHARACTER.finditer(text, position)
        return ((match.start(), match[0]) for match in found if match[0][0] != "#")

    def _tail(self, owner: ast.Call | Function, position: int) -> list[tuple[int, str]]:
        """Give the marks from a position up to and with the closing bracket."""
        limit = self.span(owner)[2]
        marks = []
        for at, mark in self._marks(owner, position):
            if at >= limit or mark not in ",()/":
                break
            marks.append((at, mark))
        return marks

    def append(self, owner: ast.Call | Function, *texts: str) -> Edit:
        """Add arguments or parameters at the end, on lines of their own if the others have such."""
        source, items = self._index.source_of(owner), self._items(owner)
        if not items:
            at = self.span(owner)[2] - 1
            return self._splice(owner, at, at, ", ".join(texts))
        last, first, position = items[-1]
        if isinstance(last, ast.GeneratorExp):
            return self._refuse(owner, "No argument can follow a bare generator.")
        *marks, (closing, _) = self._tail(owner, position)
        position = marks[-1][0] + 1 if marks else position
        has_comma = bool(marks) and marks[-1][1] == ","
        margin = source.text[source.starts[start(last)[0] - 1] : first].rstrip("*")
        rest = _ENDS_THE_LINE.match(source.text, position, closing + 1)
        if has_comma and rest and not margin.strip():
            lines = "".join(f"\n{margin}{text}," for text in texts)
            return self._splice(owner, rest.end(), rest.end(), lines)
        gap = ", " if margin.strip() or len(items) < 2 else f",\n{margin}"
        text = f" {', '.join(texts)}," if has_comma else gap + gap.join(texts)
        return self._splice(owner, position, position, text)

    def add_parameters(self, function: Function, *texts: str, keyword_only: bool = False) -> Edit:
        """Add parameters with defaults, after the others and before ``**kwargs``."""
        given = function.args
        if keyword_only and not (given.vararg or given.kwonlyargs):
            texts = ("*", *texts)
        if given.kwarg is None:
            return self.append(function, *texts)
        source, first, _ = self.span(given.kwarg)
        first = source.text.rindex("**", 0, first)
        return self._splice(function, first, first, "".join(f"{text}, " for text in texts))

    def replace_item(self, owner: ast.Call | Function, item: ast.AST, text: str) -> Edit:
        """Replace one argument, or one parameter with its default."""
        first, last = next(span for node, *span in self._items(owner) if node is item)
        return self._splice(owner, first, last, text)

    def replace_arguments(self, call: ast.Call, text: str) -> Edit:
        """Replace all between a call's brackets."""
        opening = next(at for at, mark in self._marks(call, self.span(call.func)[2]) if mark == "(")
        return self._splice(call, opening + 1, self.span(call)[2] - 1, text)

    def insert_after_item(self, item: ast.expr, text: str) -> Edit:
        """Add an item to a tuple, after one that is not its last."""
        source, _, last = self.span(item)
        comma = next(at for at, mark in self._marks(item, last) if mark == ",")
        margin = source.text[source.starts[item.lineno - 1] : self.span(item)[1]].rstrip("(")
        rest = _ENDS_THE_LINE.match(source.text, comma + 1)
        if rest and not margin.strip():
            return self._splice(item, rest.end(), rest.end(), f"\n{margin}{text},")
        space = " " * source.text.startswith(" ", comma + 1)
        return self._splice(item, comma + 1, comma + 1, f"{space or ' ' * bool(rest)}{text},")

    def is_bracketed(self, node: ast.Tuple) -> bool:
        """Say whether a tuple is written in brackets of its own."""
        # Within one more pair, a tuple that has its own still starts one column on.
        source, first, last = self.span(node)
        return parse(f"({source.text[first:last]})").body[0].value.col_offset == 1  # type: ignore[attr-defined,no-any-return]

    def remove(self, owner: ast.Call | Function, item: ast.AST) -> Edit:
        """Take out one argument or parameter, with its comma."""
        items = self._items(owner)
        number = [node for node, _, _ in items].index(item)
        _, first, last = items[number]
        marks = self._tail(owner, last)
        if number + 1 < len(items) and marks[-1:] == marks[:1] != [] and marks[0][1] == ",":
            following = next(self._marks(owner, marks[0][0] + 1))[0]
            if "#" not in self._index.source_of(owner).text[last:following]:
                return self._splice(owner, first, following, "")
        elif number + 1 == len(items) and [mark for _, mark in marks] in ([")"], [",", ")"]):
            if number == 0:
                return self._splice(owner, first, marks[-1][0], "")
            gap = self._index.source_of(owner).text[items[number - 1][2] : first]
            if gap.strip() in (",", ", *,"):
                return self._splice(owner, items[number - 1][2], last, "")
        return self._refuse(item, "A comment or a bracket is in the way of taking this out.")

    # Statements.

    def margin(self, statement: ast.stmt) -> str | None:
        """Give a statement's indentation, or None if it does not start its line."""
        source, first, _ = self.span(statement)
        text = source.text[source.starts[statement.lineno - 1] : first]
        return None if text.strip() else text

    def _line_end(self, statement: ast.stmt) -> int | None:
        """Give where a statement's last line ends, if the statement has its lines to itself."""
        source, _, last = self.span(statement)
        rest = _ENDS_THE_LINE.match(source.text, last)
        return rest.end() if rest and self.margin(statement) is not None else None

    def add_after(self, statement: ast.stmt, line: str) -> Edit:
        """Add a simple statement after one."""
        if (position := self._line_end(statement)) is None:
            position = self.span(statement)[2]
            return self._splice(statement, position, position, f"; {line}")
        return self._splice(statement, position, position, f"\n{self.margin(statement)}{line}")

    def add_lines_after(self, statement: ast.stmt, lines: Sequence[str]) -> Edit:
        """Add lines below a statement of the module's, which other edits may take out."""
        source = self._index.source_of(statement)
        position = source.starts[end(statement)[0]]
        return self._splice(statement, position, position, "".join(f"{line}\n" for line in lines))

    def extend(self, statement: ast.stmt, text: str) -> Edit:
        """Add text at the end of a statement, after all that is put around its parts."""
        last = self.span(statement)[2]
        return self._edit(statement, last, last, text, (0, 0))

    def add_before(self, statement: ast.stmt, lines: Sequence[str], margin: str) -> Edit:
        """Add lines above a statement that starts its line, and above its decorators."""
        source = self._index.source_of(statement)
        row = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
        text = "".join(f"{margin}{line}\n" if line else "\n" for line in lines)
        return self._splice(statement, source.starts[row - 1], source.starts[row - 1], text)

    def indent_step(self, statement: ast.stmt) -> str:
        """Give what a statement is indented by, beyond the one that holds it."""
        outer = self.margin(self._index.statement_of(self._index.parents[statement])) or ""
        return (self.margin(statement) or "").removeprefix(outer) or "    "

    def add_at_top(self, function: Function, lines: Sequence[str]) -> Edit:
        """Add lines at the start of a method, after its docstring. A tab is one indent."""
        step, body = self.indent_step(function), function.body
        margin = self.margin(body[0])
        lines = [line.replace("\t", step) for line in lines]
        source, first, _ = self.span(body[0])
        if margin is None:  # The body is on the line of the def.
            if body[0].lineno != body[-1].end_lineno or ast.get_docstring(function):
                return self._refuse(function, "This body starts on the line of its def.")
            gap = f"\n{self.margin(function)}{step}"
            colon = len(source.text[:first].rstrip())
            return self._edit(function, colon, first, gap + gap.join(lines) + gap, (1, 0))
        if ast.get_docstring(function) is None:
            row = min(n.lineno for n in [body[0], *getattr(body[0], "decorator_list", [])]) - 1
            while source.lines[row - 1].strip()[:1] in ("", "#"):
                row -= 1
            position = source.starts[row - 1] + len(source.lines[row - 1].rstrip("\r\n"))
        elif (after := self._line_end(body[0])) is None:
            return self._refuse(function, "This docstring shares a line with code.")
        else:
            position = after
        text = "".join(f"\n{margin}{line}" for line in lines)
        return self._splice(function, position, position, text)

    def delete(self, statement: ast.stmt) -> Edit:
        """Take out a statement. A comment on its line stays."""
        source, first, last = self.span(statement)
        position = self._line_end(statement)
        self._deleted.add(statement)
        block = self._index.block_of(statement)
        at = block.index(statement)
        if position is None and self._deleted.isdisjoint(
            block[at - 1 : at] + block[at + 1 : at + 2]
        ):
            # It shares its line, so a semicolon goes with it.
            if block[at + 1 :] and block[at + 1].lineno == statement.end_lineno:
                return self._splice(statement, first, self.span(block[at + 1])[1], "")
            if at and block[at - 1].end_lineno == statement.lineno:
                return self._splice(statement, self.span(block[at - 1])[2], last, "")
        if position is None or self._deleted.issuperset(block):
            return self.replace(statement, "pass")
        if "#" in source.text[last:position]:
            return self._splice(statement, first, source.text.index("#", last), "")
        rows = source.starts
        return self._splice(statement, rows[statement.lineno - 1], rows[end(statement)[0]], "")
