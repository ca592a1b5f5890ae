"""What is found by its name as the program runs cannot move, since its callers are not seen.

The lookups are ``import_module``, ``getattr`` on a module, ``globals()``, ``eval``, ``exec``,
``__subclasses__`` and ``%run``.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Optional

from ..analysis.origins import Kind
from ..analysis.scopes import FUNCTIONS, argument, last_name
from ..analysis.symbols import module_path
from ..files.source import Source
from ..plan import Plan, Stage
from ..project import Project

STAGE = Stage.OBJECTIONS

_IMPORTERS = ("importlib.import_module", "pydoc.locate", "pkgutil.resolve_name", "runpy.run_module")
_LOADERS = (
    "runpy.run_path",
    "imp.load_source",
    "importlib.util.spec_from_file_location",
    "importlib.machinery.SourceFileLoader",
)
# A place that looks something up, the files that it may look in, and the name if that is known.
Lookup = tuple[ast.AST, Iterable[Source], Optional[str]]


def fix(plan: Plan) -> None:
    """Leave each env, or maker of envs, that a lookup may reach."""
    project = plan.project
    offered = {source: _offered(project, source) for source in project.index.sources}
    for node, sources, wanted in (*_in_own_file(project), *_in_modules(project)):
        found = [pair for s in sources for pair in offered[s].items() if wanted in (pair[0], None)]
        if found:
            plan.join(node, *(definition for _, definition in found))
            plan.leave(node, f"`{found[0][0]}` may be found by name here, and not be followed.")
    for node in project.index.attributes.get("__subclasses__", ()):
        base = project.calls.named_class(node.value)
        for cls in base.descendants[1:] if base else ():
            if cls.is_env:
                plan.join(node, cls.node)
                plan.leave(node, "An env class may be found here, and not be followed.")
    for name, node in project.symbols.under("gym"):
        user = project.parent(node)
        function = project.envs.outside_name(user) if isinstance(user, ast.Call) else ""
        if function in ("getattr", "vars") and isinstance(user, ast.Call) and user.args[0] is node:
            plan.leave(user, f"What is looked up in `{name}` may differ in Gymnasium.")
    for runner, script in _runs(project):
        for reader, owner in ((runner, script), (script, runner)):
            _check_shared_names(plan, reader, owner, offered[owner])
    for source, names in offered.items():
        for name in names.keys() & source.hidden_words:
            plan.join(source.tree.body[0], names[name])
            plan.leave(source.tree.body[0], f"`{name}` is used in a magic, which cannot be edited.")


def _offered(project: Project, source: Source) -> dict[str, ast.AST]:
    """Give a module's names for env classes, for functions that give envs, and for envs."""
    envs, found = project.envs, {}
    for name, variable in project.symbols.visible(module_path(source.path)).items():
        meant = (s for s in project.symbols.meaning(variable) if isinstance(s, ast.AST))
        for node in (*meant, *variable.bindings):
            kinds = {value.origin.kind for value in envs.values.get(node, ())}
            is_class = project.calls.classes.get(node) in envs.selves
            if is_class or kinds - {Kind.FOREIGN, Kind.DOWNGRADED, Kind.GENERATOR}:
                found[name] = node
    return found


def _in_own_file(project: Project) -> Iterator[Lookup]:
    for source, names in project.index.unbound.items():
        for name in names:
            if name.id not in ("globals", "locals", "vars", "eval", "__import__"):
                continue
            if (call := project.index.call_of(name)) is None:
                continue
            if name.id == "__import__":
                yield from _imported(project, call, argument(call, 0, "name"))
            elif name.id == "eval":
                yield from ((call, [source], word) for word in _evaluated(project, call, source))
            elif not call.args and (
                name.id == "globals" or project.index.function_of(call) is source.tree
            ):
                yield from _in_namespace(project, call, [source])


def _evaluated(project: Project, call: ast.Call, source: Source) -> list[str]:
    """Give the names that ``eval`` may read. Text from outside is taken to choose a maker."""
    if text := project.envs.text_of(argument(call, 0, "source")):
        return re.findall(r"\w+", text)
    offered = _offered(project, source).items()
    return [name for name, node in offered if isinstance(node, (ast.ClassDef, *FUNCTIONS))]


def _in_namespace(project: Project, names: ast.AST, sources: list[Source]) -> Iterator[Lookup]:
    """Look at what is done with a module's dict."""
    user = project.parent(names)
    if isinstance(user, ast.Subscript):
        if isinstance(user.ctx, ast.Load):
            yield user, sources, project.envs.text_of(user.slice)
    elif last_name(user) in ("get", "items", "values") or isinstance(user, ast.Assign):
        yield names, sources, None


def _in_modules(project: Project) -> Iterator[Lookup]:
    symbols = project.symbols
    for symbol, nodes in symbols.references.items():
        for node in nodes if isinstance(symbol, Path) else ():
            user = project.parent(node)
            is_followed = isinstance(user, ast.Attribute) and user.attr != "__dict__"
            if isinstance(symbol, Path) and not is_followed and not symbols.is_alias(node):
                yield from _in_module(project, node, _within(project, symbol))
    for call in symbols.calls(*_IMPORTERS):
        yield from _imported(project, call, argument(call, 0, "name"))
    for call in symbols.calls(*_LOADERS):
        if not isinstance(project.parent(call), ast.Expr):
            yield call, _named_in(project, call) or project.index.sources, None
    for node in symbols.references.get("sys.modules", ()):
        item = project.parent(node)
        if isinstance(item, ast.Subscript) and isinstance(item.ctx, ast.Load):
            yield from _imported(project, item, item.slice)


def _in_module(project: Project, module: ast.AST, sources: list[Source]) -> Iterator[Lookup]:
    """Look at what is done with a module that is held as a value."""
    user = project.parent(module)
    function = last_name(user.func) if isinstance(user, ast.Call) else ""
    if isinstance(user, ast.Attribute) and user.attr != "__dict__":
        yield user, sources, user.attr
    elif isinstance(user, ast.Call) and function == "getattr":
        yield user, sources, project.envs.text_of(argument(user, 1, "name"))
    elif isinstance(user, ast.Assign) and isinstance(name := user.targets[0], ast.Name):
        for read in project.index.reached(name):
            is_renamed = isinstance(project.parent(read), ast.Assign)
            yield from [(read, sources, None)] if is_renamed else _in_module(project, read, sources)
    elif not isinstance(user, ast.Expr) and function not in ("hasattr", "setattr", "reload"):
        yield module, sources, None


def _imported(project: Project, node: ast.AST, name: ast.expr | None) -> Iterator[Lookup]:
    """Narrow an import down by as much of the module's name as is spelt out."""
    here = project.index.source_of(node)
    if name and last_name(name) == "__name__":
        yield from _in_module(project, node, [here])
        return
    start = project.envs.text_of(name) or _fixed_start(project, name).rpartition(".")[0]
    if not start or start.startswith("."):
        sources = project.index.sources
    else:
        module = project.symbols.find_module(start.partition(":")[0], here.path)
        sources = []
        if isinstance(module, Path):  # The name may go on past the module, to a class.
            sources = _within(project, module) or _within(project, module.parent)
    yield from _in_module(project, node, sources)


def _fixed_start(project: Project, text: ast.expr | None) -> str:
    text = text and project.index.sole_value(text)
    if isinstance(text, ast.JoinedStr) and text.values:
        text = text.values[0]
    while isinstance(text, ast.BinOp):
        text = text.left
    return (project.envs.text_of(text) or "").partition("%")[0]


def _within(project: Project, module: Path) -> list[Source]:
    modules = project.symbols.modules.items()
    return [source for path, source in modules if path.is_relative_to(module)]


def _named_in(project: Project, call: ast.Call) -> list[Source]:
    texts = (project.envs.text_of(n) for n in ast.walk(call) if isinstance(n, ast.expr))
    names = {Path(text).name for text in texts if text}
    return [source for source in project.index.sources if source.path.name in names]


def _runs(project: Project) -> Iterator[tuple[Source, Source]]:
    """Give each file with those that it runs among its own names."""
    sources = project.index.sources
    for runner in sources:
        if runner.run_words:
            yield from ((runner, s) for s in sources if s.path.stem in runner.run_words)
        for name in project.index.unbound[runner]:
            if name.id == "exec" and (call := project.index.call_of(name)):
                yield from ((runner, s) for s in _named_in(project, call) or sources)


def _check_shared_names(
    plan: Plan, reader: Source, owner: Source, offered: dict[str, ast.AST]
) -> None:
    symbols = plan.project.symbols
    shared = dict(offered)
    for name, variable in symbols.visible(module_path(owner.path)).items():
        if any(str(meant).partition(".")[0] == "gym" for meant in symbols.meaning(variable)):
            shared[name] = variable.bindings[0]
    for read in plan.project.index.unbound[reader]:
        if found := shared.pop(read.id, None):
            plan.join(read, found, owner.tree.body[0])
            plan.leave(read, f"`{read.id}` comes from running {owner.path.name}, not an import.")
