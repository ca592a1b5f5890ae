"""Pick the calls that may be NumPy's, or may be given its values, by how they are spelt.

This only saves time: which function a name stands for is settled when the call runs.
"""

from __future__ import annotations

import ast

_BUILTINS = {"complex", "divmod", "float", "int", "map", "max", "min", "pow", "repr", "str", "sum"}
_METHODS = {"argpartition", "argsort", "astype", "choice", "clip", "fill", "permutation"}
_MODULES = {"numpy", "pylab", "math", "random"}
# What these give has changed even for Python's own numbers.
_CHANGED_FOR_NUMBERS = {
    *("power", "floor", "ceil", "trunc", "fix", "can_cast", "result_type", "randint", "randrange"),
    *("count_nonzero", "meshgrid", "broadcast_arrays", "atleast_1d", "atleast_2d", "atleast_3d"),
}
_TAKE_NO_DATA = {None, "empty", "eye", "identity", "ones", "rand", "randn", "zeros"}
_INTEGER_TYPES = {f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)}
_SHORTCUTS: dict[tuple[str | None, int], str] = {
    **dict.fromkeys([("array", 1), ("asarray", 1)], "array"),
    **dict.fromkeys([("max", 2), ("min", 2)], "rivals"),
}
_SEQUENCES = (ast.List, ast.Tuple, ast.ListComp, ast.GeneratorExp, ast.Starred)


class Callees:
    """The names under which one module knows NumPy's and ``math``'s functions."""

    def __init__(self, imports: list[ast.Import | ast.ImportFrom]) -> None:
        # Each local name, with its own. The first three often come through a star import.
        self._names = {name: name for name in ("np", "numpy", "math", *_BUILTINS)}
        self._has_star = False
        for node in imports:
            for alias in node.names:
                source = node.module or "" if isinstance(node, ast.ImportFrom) else alias.name
                if source.partition(".")[0] in _MODULES:
                    self._names[alias.asname or alias.name.partition(".")[0]] = alias.name
                    self._has_star = self._has_star or alias.name == "*"

    def _own_name(self, function: ast.expr) -> str | None:
        """Give the last part of a name that starts with one of the module's."""
        root = function
        while isinstance(root, ast.Attribute):
            root = root.value
        if not isinstance(root, ast.Name):
            return None
        if isinstance(function, ast.Attribute):
            return function.attr if root.id in self._names else None
        return self._names.get(root.id, root.id if self._has_star else None)

    def may_have_changed(self, call: ast.Call) -> bool:
        """Say whether to look at a call as it runs."""
        is_method = isinstance(call.func, ast.Attribute) and call.func.attr in _METHODS
        has_data = bool(call.args or call.keywords)
        return is_method or (has_data and self._own_name(call.func) not in _TAKE_NO_DATA)

    def shortcut_for(self, call: ast.Call) -> str | None:
        """Name the runtime's quick way to make one of the commonest calls."""
        if call.keywords or any(isinstance(argument, ast.Starred) for argument in call.args):
            return None
        return _SHORTCUTS.get((self._own_name(call.func), len(call.args)))

    def takes_any_scalar(self, call: ast.Call) -> bool:
        """Say whether the function converts its arguments to Python's numbers."""
        owner = getattr(getattr(call.func, "value", None), "id", "")
        return self._names.get(owner) == "math" or self._own_name(call.func) in ("float", "int")

    def keeps_numbers(self, call: ast.Call) -> bool:
        """Say whether the call is as it was, provided that its arguments are plain numbers."""
        own_name = self._own_name(call.func)
        return not (
            own_name is None
            or own_name in _CHANGED_FOR_NUMBERS | _INTEGER_TYPES
            or self.shortcut_for(call) == "array"
            or call.keywords
            or any(isinstance(argument, _SEQUENCES) for argument in call.args)
            or any(isinstance(x, ast.Constant) and isinstance(x.value, str) for x in call.args)
        )
