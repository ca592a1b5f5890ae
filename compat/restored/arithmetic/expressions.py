"""Rewrite one expression, so that NumPy's values get the old rules and plain numbers stay fast.

``a * b.c`` becomes, with ``rt`` for the module ``runtime``::

    a * t if type(t := b.c) in rt.NUMBERS and type(a) in rt.NUMBERS else rt.mul(*rt.operands(...))

``rt.mul`` is written in C. So the operation runs in the user's frame, where tracebacks and NumPy's
warnings look for it.
"""

from __future__ import annotations

import ast
import copy
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .importing import GLOBAL_NAME
from .names import OPERATIONS

if TYPE_CHECKING:
    from .rewriting import Rewriter

OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.BitAnd: "and_",
    ast.BitOr: "or_",
    ast.BitXor: "xor",
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
}
# Every fast path reads these, and a global is read in half the time of its attribute.
OWN_GLOBALS = {"type": "__numpy1_type__", "NUMBERS": "__numpy1_numbers__"}
_NEVER_NUMBERS = (ast.JoinedStr, ast.Dict, ast.Set, ast.DictComp, ast.SetComp, ast.Lambda)
_NUMBER_FORMAT = re.compile(r"%(\(\w+\))?[-+ #\d.*]*[diufFeEgG]")
_NEVER_FAIL = (ast.Add, ast.Sub, ast.Mult)
_HAVE_EFFECTS = (ast.Call, ast.Await, ast.Yield, ast.YieldFrom, ast.NamedExpr)
Leaves = Callable[[ast.expr], ast.expr]


def name(id: str, context: Any = ast.Load) -> ast.Name:
    """Make a variable."""
    return ast.Name(id, context())


def ours(attribute: str) -> ast.expr:
    """Make a reference to a name in the runtime."""
    if attribute in OWN_GLOBALS:
        return name(OWN_GLOBALS[attribute])
    return ast.Attribute(name(GLOBAL_NAME), attribute, ast.Load())


def call(function: str, *arguments: ast.expr) -> ast.expr:
    """Make a call of the runtime."""
    return ast.Call(ours(function), list(arguments), [])


def applied(operation: str, preparation: str, *arguments: ast.expr) -> ast.expr:
    """Make ``operation(*preparation(*arguments))``."""
    return call(operation, ast.Starred(call(preparation, *arguments), ast.Load()))


def has_type(value: ast.expr, test: ast.cmpop, kind: str) -> ast.expr:
    """Make a test of a value's real type, which calls none of its methods."""
    return ast.Compare(call("type", value), [test], [ours(kind)])


def _bound(id: str, value: ast.expr | None = None) -> ast.expr:
    return ast.NamedExpr(name(id, ast.Store), value or ast.Constant(None))


def _choice(tests: list[ast.expr], fast: ast.expr, slow: ast.expr) -> ast.expr:
    return ast.IfExp(ast.BoolOp(ast.And(), tests) if tests[1:] else tests[0], fast, slow)


def _constant_of(node: ast.expr) -> ast.Constant | None:
    inner = node.operand if isinstance(node, ast.UnaryOp) else node
    return inner if isinstance(inner, ast.Constant) else None


def is_never_a_number(node: ast.expr) -> bool:
    """Say whether the syntax alone shows that no rule of NumPy's applies to an operand."""
    if constant := _constant_of(node):
        return not isinstance(constant.value, (int, float, complex))
    return isinstance(node, _NEVER_NUMBERS)


def _compares_alike(node: ast.expr) -> bool:
    """A number that every float type holds exactly compares the same under either rule."""
    value = constant.value if (constant := _constant_of(node)) else None
    return isinstance(value, (int, float)) and abs(value) <= 256 and value * 4 % 1 == 0


def _compares_with_text(node: ast.AST) -> bool:
    """``observation == "terminal"`` was False for an array, and now compares each element."""
    if not (isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.Eq, ast.NotEq))):
        return False
    right = node.comparators[0]
    is_text = isinstance(right, ast.Constant) and isinstance(right.value, str)
    return is_text and isinstance(node.left, ast.Name) and node.left.id != "__name__"


def _has_effects(node: ast.AST) -> bool:
    return any(isinstance(inner, _HAVE_EFFECTS) for inner in ast.walk(node))


def is_affected(node: ast.AST) -> bool:
    """Say whether a node is one operator whose result could have changed."""
    if isinstance(node, ast.BinOp):
        text = node.left.value if isinstance(node.left, ast.Constant) else None
        is_format = isinstance(node.op, ast.Mod) and bool(_NUMBER_FORMAT.search(str(text)))
        is_inert = is_never_a_number(node.left) or is_never_a_number(node.right)
        return type(node.op) in OPERATORS and (is_format or not is_inert)
    if isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in OPERATORS:
        sides = node.left, *node.comparators
        is_inert = any(is_never_a_number(side) or _compares_alike(side) for side in sides)
        return not is_inert or _compares_with_text(node)
    return False


class Calculation:
    """An operator or a call of NumPy's, with the operators below it. The rest are its leaves."""

    def __init__(self, root: ast.expr, rewriter: Rewriter, *, in_place: bool = False) -> None:
        self._root, self._rewriter, self._in_place = root, rewriter, in_place
        callees = rewriter.callees
        is_conversion = isinstance(root, ast.Call) and callees.takes_any_scalar(root)
        # For these leaves, only an array could have given another result.
        self._converted = _operands_of(root) if is_conversion or _compares_with_text(root) else []
        self._has_fast_path = not isinstance(root, ast.Call) or callees.keeps_numbers(root)
        self._leaves_below: dict[ast.expr, list[ast.expr]] = {}
        self._leaves = self._leaves_of(root, is_last=True) if self._has_fast_path else []

    def _leaves_of(self, node: ast.expr, *, is_last: bool) -> list[ast.expr]:
        if isinstance(node, ast.BinOp) and is_affected(node):
            # The fast path evaluates all leaves first. So an operator that can fail counts as a
            # leaf, unless nothing with an effect follows it.
            is_inner = is_last or isinstance(node.op, _NEVER_FAIL)
        else:
            is_inner = isinstance(node, ast.UnaryOp) and isinstance(node.op, (ast.USub, ast.UAdd))
        if not is_inner and node is not self._root:
            return [] if isinstance(node, ast.Constant) else [node]
        operands, leaves = _operands_of(node), self._leaves_below.setdefault(node, [])
        for index, operand in enumerate(operands, 1):
            is_followed = any(map(_has_effects, operands[index:]))
            leaves += self._leaves_of(operand, is_last=is_last and not is_followed)
        return leaves

    def _is_plain(self, leaf: ast.expr, value: ast.expr) -> ast.expr:
        if leaf in self._converted:
            return has_type(value, ast.NotIn(), "ARRAYS")
        return has_type(value, ast.In(), "NUMBERS")

    def rewritten(self) -> ast.expr:
        """Give the new expression."""
        leaves, rewrite = self._leaves, self._rewriter
        if not self._has_fast_path:
            return self._adapted(rewrite.children_of(self._root))
        if not leaves:
            return self._root
        last_effect = max((i for i, leaf in enumerate(leaves) if _has_effects(leaf)), default=0)
        held = [
            leaf
            for index, leaf in enumerate(leaves)
            if not isinstance(leaf, ast.Name)
            or (index < last_effect and leaf.id not in rewrite.steady)
        ]
        if held and not (rewrite.has_fast_paths and rewrite.has_temporaries):
            return self._with_old_rules(self._root, rewrite.visit, held)
        tests: list[ast.expr] = []
        # The tests go in the leaves' order and stop at the first that is not a number. So a leaf
        # has been evaluated if the tests since the last one that is held have passed.
        conditions: dict[ast.expr, list[ast.expr]] = {}
        since: list[ast.expr] = []
        tested: list[ast.expr] = []
        with rewrite.temporaries(len(held)) as ids:
            id_of = dict(zip(held, ids))
            for leaf in leaves:
                if leaf in id_of:
                    tests.append(self._is_plain(leaf, _bound(id_of[leaf], rewrite.visit(leaf))))
                    conditions[leaf], since = since, [self._is_plain(leaf, name(id_of[leaf]))]
                else:
                    new = self._tests_of([*tested, leaf])[len(self._tests_of(tested)) :]
                    tests, since, tested = tests + new, since + new, [*tested, leaf]

        def evaluated_by_now(leaf: ast.expr) -> ast.expr:
            if leaf not in id_of or not conditions[leaf]:
                return name(id_of[leaf]) if leaf in id_of else leaf
            late = ast.BoolOp(ast.Or(), [_bound(id_of[leaf]), rewrite.without_fast_paths(leaf)])
            return _choice(conditions[leaf], name(id_of[leaf]), late)

        fast = self._as_written(self._root, lambda x: name(id_of[x]) if x in id_of else x)
        slow = self._with_old_rules(self._root, evaluated_by_now, held)
        if ids:  # So that no array or tensor lives longer than it would have.
            parts = ast.Tuple([slow, *map(_bound, ids)], ast.Load())
            slow = ast.Subscript(parts, ast.Constant(0), ast.Load())
        return _choice(tests, fast, slow)

    def _tests_of(self, variables: list[Any]) -> list[ast.expr]:
        distinct = {(leaf.id, leaf in self._converted): leaf for leaf in variables}
        return [self._is_plain(leaf, leaf) for leaf in distinct.values()]

    def _as_written(self, node: ast.expr, leaf: Leaves) -> ast.expr:
        if isinstance(node, ast.Constant):
            return node
        if node in self._leaves:
            return leaf(node)
        return _with_operands(node, [self._as_written(x, leaf) for x in _operands_of(node)])

    def _with_old_rules(
        self, node: ast.expr, leaf: Leaves, held: list[ast.expr] | None
    ) -> ast.expr:
        """Unless ``held`` is None, a part with only variables gets a fast path of its own."""
        if node in self._leaves:
            return leaf(node)
        within = self._leaves_below.get(node)
        if not within:
            return node
        if held is not None and node is not self._root and not any(x in held for x in within):
            return _choice(self._tests_of(within), node, self._with_old_rules(node, leaf, None))
        operands = [self._with_old_rules(operand, leaf, held) for operand in _operands_of(node)]
        if isinstance(node, (ast.BinOp, ast.Compare)):
            operator = OPERATORS[type(node.op if isinstance(node, ast.BinOp) else node.ops[0])]
            if self._in_place and node is self._root:
                operator = f"i{operator.rstrip('_')}"
            site = ast.Constant(self._rewriter.new_site() * 32 + OPERATIONS.index(operator))
            is_common = isinstance(node, ast.BinOp) and isinstance(node.op, (*_NEVER_FAIL, ast.Div))
            new = applied(operator, "terms" if is_common else "operands", site, *operands)
        else:
            new = _with_operands(node, operands)
        return ast.copy_location(self._adapted(new) if isinstance(node, ast.Call) else new, node)

    def _adapted(self, node: Any) -> ast.expr:
        """Turn ``f(x)`` into ``rt.adapted(f, x)()``, unless there is a quicker way."""
        shortcut = self._rewriter.callees.shortcut_for(self._root)  # type: ignore[arg-type]
        inner = ast.Call(ours(shortcut or "adapted"), [node.func, *node.args], node.keywords)
        if shortcut == "rivals":
            return ast.Call(node.func, [ast.Starred(inner, ast.Load())], [])
        return inner if shortcut else ast.Call(inner, [], [])


def _operands_of(node: Any) -> list[ast.expr]:
    if isinstance(node, ast.BinOp):
        return [node.left, node.right]
    if isinstance(node, ast.Compare):
        return [node.left, *node.comparators]
    return [node.operand] if isinstance(node, ast.UnaryOp) else node.args


def _with_operands(node: ast.expr, operands: list[ast.expr]) -> ast.expr:
    new: Any = copy.copy(node)
    if isinstance(node, ast.BinOp):
        new.left, new.right = operands
    elif isinstance(node, ast.Compare):
        new.left, *new.comparators = operands
    elif isinstance(node, ast.UnaryOp):
        (new.operand,) = operands
    else:
        new.args = operands
    return new  # type: ignore[no-any-return]
