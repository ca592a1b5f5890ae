"""An env's or a wrapper's ``reset`` takes ``seed`` and ``options``, and returns ``obs, info``.

It also seeds the env. The rule leaves a ``reset`` that returns nothing, or whose ``**kwargs`` may
hold ``seed`` or ``options``. It also leaves a default value for ``seed``, which wrappers would
hide.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ...deprecations import catalogue
from ..analysis.calls import default_of
from ..analysis.classes import Class, receiver
from ..analysis.origins import Kind, Use, layers
from ..analysis.scopes import (
    Function,
    end,
    is_constant,
    is_name,
    keyword,
    parameter,
    parameters,
    start,
)
from ..editor import Edit
from ..plan import Plan, Stage
from ..project import Finding, Project
from .reset_calls import info_name

STAGE = Stage.CLASSES


def find(project: Project) -> Iterator[Finding]:
    """Find the methods with the old signature or result."""
    for _, method in project.methods("reset") if project.release.bare_reset else ():
        if parameter(method, "return_info"):
            yield Finding(method, catalogue.RETURN_INFO)
        elif not project.is_modern(method):
            yield Finding(method, catalogue.BARE_RESET)


def fix(plan: Plan) -> None:
    """Rewrite each method."""
    project = plan.project
    if not project.release.bare_reset:
        return
    for cls, method in project.methods("reset"):
        if not cls.is_proxy:
            _mend_signature(plan, cls, method)
        _mend_returns(plan, method)
    for node in project.index.strings.get("return_info", ()):
        if project.calls.class_around(node) in project.envs.selves:
            plan.leave(node, "`return_info` is looked up by name.")


def takes_seed_at_once(project: Project, cls: Class) -> bool:
    """Say whether ``reset(seed=n)`` will do just what ``seed(n)`` and then ``reset()`` did."""
    owner, method = cls.method("reset") or (cls, None)
    if cls.is_proxy or (cls.is_wrapper and cls.method("seed")):
        return False
    if method is None:
        return cls.is_wrapper or (cls.extends_built_in and not cls.method("seed"))
    inner = _sole_inner_reset(project, method)
    if not cls.is_wrapper and not parameter(method, "seed"):
        is_ignored = project.release.hashed_seeding and not cls.defines("seed")
        is_inherited = bool(owner.method("seed")) == bool(cls.method("seed"))
        return is_ignored or (is_inherited and _can_be_seeded(project, owner))
    if inner is None or inner.call is None or cls.method("seed"):
        return False
    if parameter(method, "seed"):
        given = keyword(inner.call, "seed")
        is_first = cls.is_wrapper or project.parent(inner.call) in _code_of(method)[:1]
        passes = is_first and given is not None and is_name(given.value, "seed")
    else:
        passes = bool(keyword(inner.call, None)) == bool(method.args.kwarg)
    above = owner.method("reset", inherited=True) if inner.above else None
    return passes and (above is None or takes_seed_at_once(project, above[0]))


def _code_of(method: Function) -> list[ast.stmt]:
    return method.body[ast.get_docstring(method) is not None :]


def _sole_inner_reset(project: Project, method: Function) -> Use | None:
    """Give a method's one reset, if that always runs and nothing random comes before it."""
    resets = project.uses_within(method, "reset")
    if len(resets) != 1 or project.index.statement_of(resets[0].node) not in method.body:
        return None
    others = (
        use for name in ("seed", "step", "np_random") for use in project.uses_within(method, name)
    )
    is_first = all(start(use.node) > start(resets[0].node) for use in others)
    calls = (n for statement in method.body for n in ast.walk(statement) if isinstance(n, ast.Call))
    earlier = (call for call in calls if end(call) < end(resets[0].call or resets[0].node))
    return resets[0] if is_first and all(map(project.calls.is_super, earlier)) else None


def _mend_signature(plan: Plan, cls: Class, method: Function) -> None:
    project, edit = plan.project, plan.edit
    asks = parameter(method, "return_info")
    missing = [name for name in ("seed", "options") if not parameter(method, name)]
    if method.args.kwarg and (cls.is_wrapper or "seed" not in missing):
        missing = []
    for name in set(missing) & project.names_in(method):
        plan.leave(method, f"reset() needs a parameter `{name}`, and that name is in use.")
    for name in missing:
        if _may_come_in_kwargs(plan, method, name):
            plan.leave(method, f"reset() needs a parameter `{name}`, which its ** may hold now.")
    _check_defaults(plan, method)
    added = [f"{name}=None" for name in missing]
    if asks and added:
        if asks in parameters(method)[:-1]:
            plan.leave(method, "Taking out `return_info` would move the parameters after it.")
        plan.change([edit.replace_item(method, asks, ", ".join(added))])
    elif asks:
        plan.change([edit.remove(method, asks)])
    elif added:
        plan.change([edit.add_parameters(method, *added, keyword_only=True)])
    has_inner = cls.extends_built_in and project.uses_within(method, "reset")
    if (cls.is_wrapper or has_inner) and missing:
        _hand_on(plan, method, missing)
    elif "seed" in missing and (lines := _seeding(plan, cls, method)):
        plan.change([edit.add_at_top(method, lines)])


def _check_defaults(plan: Plan, method: Function) -> None:
    is_any_wrapped = plan.project.envs.wrapping or plan.project.envs.registrations
    for arg in filter(None, (parameter(method, "seed"), parameter(method, "options"))):
        default = default_of(method, arg)
        is_lost = default and not is_constant(default, None) and plan.project.index.reached(arg)
        if is_lost and is_any_wrapped:
            plan.leave(
                arg, f"Gymnasium's wrappers pass `{arg.arg}=None`, which hides this default."
            )


def _may_come_in_kwargs(plan: Plan, method: Function, name: str) -> bool:
    project, packed = plan.project, method.args.kwarg
    if packed is None or not project.index.reached(packed):
        return False
    calls = (use.call for use in plan.uses("reset") if use.call)
    return any(is_constant(node, name) for node in ast.walk(method)) or any(
        keyword(call, name) or (keyword(call, None) and not project.method_around(call, "reset"))
        for call in calls
        if project.calls.are_connected(call, method)
    )


def _hand_on(plan: Plan, method: Function, names: list[str]) -> None:
    """Give the new arguments to a wrapper's first inner reset. Later ones go on from there."""
    resets = sorted(plan.project.uses_within(method, "reset"), key=lambda use: start(use.node))
    call = resets[0].call if resets else None
    if call and call not in plan.settled:
        texts = [f"{name}={name}" for name in names if not keyword(call, name)]
        plan.change([plan.edit.append(call, *texts)] if texts else [])


def _can_be_seeded(project: Project, cls: Class) -> bool:
    if own := cls.method("seed"):
        return len(parameters(own[1])) > 1
    has_its_own = cls.defines("np_random") or cls.defines("_np_random")
    if cls.defines("seed") or (project.release.hashed_seeding and has_its_own):
        return False
    # Where gym is optional the base may be `object`, which has no reset().
    bases = (project.index.variables.get(n) for kin in cls.lineage for _, n in kin.outside_bases)
    return not any(base and len(base.bindings) > 1 for base in bases)


def _seeding(plan: Plan, cls: Class, method: Function) -> list[str]:
    this = receiver(method)
    name = this.arg if this else "self"
    if not _can_be_seeded(plan.project, cls):
        plan.note(method, "reset() takes `seed` but does not use it: seed your generator there.")
        return []
    if cls.method("seed"):
        return ["if seed is not None:", f"\t{name}.seed(seed)"]
    if cls.method("reset", inherited=True) or cls.extends_built_in:
        return [f"{plan.spell(method, 'gymnasium.Env')}.reset({name}, seed=seed)"]
    return ["super().reset(seed=seed)"]


def _mend_returns(plan: Plan, method: Function) -> None:
    project, edit = plan.project, plan.edit
    resets = [use.call for use in project.uses_within(method, "reset") if use.call]
    info = (info_name(project, resets[0]) if resets else None) or "{}"
    settled = _choose_the_pair(plan, method, resets)
    returns = project.index.scopes[method].returns
    if not (_is_a_stub(method) and _is_never_run(project, method)) and not (
        _always_returns(method.body) and all(r.value for r in returns)
    ):
        plan.leave(method, "reset() may return nothing, and must now return a pair.")
    for statement in returns:
        value = statement.value
        if value and statement not in settled and value not in resets:
            plan.change(_paired(plan, value, info))
    if method.returns and not settled and not isinstance(method.returns, ast.Constant):
        plan.change(edit.wrap(method.returns, "tuple[", ", dict]"))


def _is_a_stub(method: Function) -> bool:
    return all(ast.unparse(statement) in ("pass", "...") for statement in _code_of(method))


def _is_never_run(project: Project, method: Function) -> bool:
    """Say whether each env that is seen to be made has another ``reset`` than this."""
    made = (o.cls for o in layers(project.envs.origins.values()) if o.kind is Kind.BUILT and o.cls)
    return not any(found and found[1] is method for found in (cls.method("reset") for cls in made))


def _paired(plan: Plan, value: ast.expr, info: str) -> list[Edit]:
    is_bare = isinstance(value, ast.Tuple) and not plan.edit.is_bracketed(value)
    if is_bare or isinstance(value, ast.Lambda):
        return plan.edit.wrap(value, "(", f"), {info}")
    return [plan.edit.extend(plan.project.index.statement_of(value), f", {info}")]


def _always_returns(block: list[ast.stmt]) -> bool:
    last = block[-1] if block else None
    if isinstance(last, ast.If):
        return _always_returns(last.body) and _always_returns(last.orelse)
    if isinstance(last, ast.Try):
        blocks = [last.orelse or last.body, *(handler.body for handler in last.handlers)]
        return all(map(_always_returns, blocks))
    if isinstance(last, ast.While):
        has_break = any(isinstance(node, ast.Break) for node in ast.walk(last))
        return ast.unparse(last.test) in ("True", "1") and not has_break
    return (
        _always_returns(last.body)
        if isinstance(last, ast.With)
        else isinstance(last, (ast.Return, ast.Raise))
    )


def _choose_the_pair(plan: Plan, method: Function, resets: list[ast.Call]) -> set[ast.AST]:
    """Keep only what ran for a true ``return_info``. Give the returns that this deals with."""
    project, asks = plan.project, parameter(method, "return_info")
    settled: set[ast.AST] = set()
    for read in project.index.variables[asks].loads if asks else ():
        test: ast.AST = read
        choice = project.parent(read)
        if isinstance(choice, ast.keyword) and project.parent(choice) in resets:
            continue
        if is_negated := isinstance(choice, ast.UnaryOp) and isinstance(choice.op, ast.Not):
            test, choice = choice, project.parent(choice)
        branches = _branches(project, choice) if getattr(choice, "test", None) is test else None
        if branches is None:
            plan.leave(read, "`return_info` does more here than choose between two returns.")
            continue
        last = choice if isinstance(choice, ast.IfExp) else branches[1]
        plan.change(plan.edit.keep_only(choice, branches[is_negated], last))
        settled.update(map(project.index.statement_of, branches))
    return settled


def _branches(project: Project, choice: ast.AST) -> tuple[ast.AST, ast.AST] | None:
    if isinstance(choice, ast.IfExp) and isinstance(project.parent(choice), ast.Return):
        return choice.body, choice.orelse
    if isinstance(choice, ast.If):
        block = project.index.block_of(choice)
        both = [*choice.body, *(choice.orelse or block[block.index(choice) + 1 :][:1])]
        is_elif = getattr(project.parent(choice), "orelse", None) == [choice]
        if len(both) == 2 and all(isinstance(s, ast.Return) for s in both) and not is_elif:
            return both[0], both[1]
    return None
