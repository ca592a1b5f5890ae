"""``np_random.randint`` and its kin become the methods of a ``numpy.random.Generator``.

The rule leaves ``get_state`` and ``set_state``.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ...deprecations import catalogue
from ..analysis.classes import Class
from ..analysis.origins import Kind, Origin, Use, cores, is_behind_wrappers
from ..analysis.scopes import is_constant, keyword, last_name
from ..editor import Edit
from ..plan import Plan, Stage
from ..project import Finding, Project

STAGE = Stage.CALLERS

_METHODS = {
    "randint": "integers",
    "random_integers": "integers",
    "rand": "random",
    "random_sample": "random",
    "randn": "standard_normal",
    "seed": "bit_generator.state",
    "get_state": "bit_generator.state",
    "set_state": "bit_generator.state",
}


def find(project: Project) -> Iterator[Finding]:
    """Find the old methods on an env's generator."""
    for use in project.envs.generator_uses if project.release.generator_has_old_methods else ():
        if (name := use.node.attr) in _METHODS:
            detail = f"Replace `{name}` with `{_METHODS[name]}`."
            yield Finding(use.node, catalogue.GENERATOR_METHOD, detail)


def fix(plan: Plan) -> None:
    """Rewrite the calls on each generator that will be Gymnasium's."""
    project, release = plan.project, plan.project.release
    for use in project.envs.generator_uses if release.generator_has_old_methods else ():
        if use.node.attr not in _METHODS:
            continue
        owners = {owner for origin in use.origins for owner in origin.inner}
        kept = {is_kept for origin in use.origins for is_kept in _is_kept(plan, origin)}
        if kept == {True}:
            continue
        edits = _rewritten(plan, use, use.call) if use.call else None
        if edits is None or (use.is_mixed and not plan.settings.observed) or True in kept:
            plan.leave(use.node, f"`{use.node.attr}` cannot be rewritten for all that may be here.")
        else:
            plan.change(edits, Use(use.node, owners, None) if owners else None)
    if plan.settings.observed and not plan.settings.keeps_old_streams:
        _rewrite_the_unfollowed(plan)
    for use in [] if release.wrappers_share_generator else plan.uses("np_random"):
        is_set = not isinstance(use.node.ctx, ast.Load)
        if is_set and any(map(is_behind_wrappers, use.origins)):
            plan.leave(use.node, f"In {release} this set the wrapper's generator, not the env's.")
        elif release.reset_takes_seed and any(origin.is_wrapper for origin in use.origins):
            plan.leave(use.node, f"In {release} a wrapper had a generator of its own.")


def _rewrite_the_unfollowed(plan: Plan) -> None:
    """An env's generator is often handed to its parts. Find those by the run, and by its name."""
    project, index = plan.project, plan.project.index
    followed = {use.node for use in project.envs.generator_uses}
    makers = list(project.symbols.calls("numpy.random.RandomState"))
    makers = [call for call in makers if "np_random" in ast.unparse(index.statement_of(call))]
    goes_by_name = not any(call.args or call.keywords for call in makers)
    moved: list[ast.AST] = []
    for name in ("randint", "random_integers", "rand", "random_sample", "randn"):
        for node in index.attributes.get(name, ()):
            call = index.call_of(node)
            is_named = goes_by_name and last_name(node.value) == "np_random"
            if call is None or node in followed or project.symbols.dotted(node):
                continue
            if is_named or [name] in project.seen(node, "draw"):
                plan.change(_rewritten(plan, Use(node, set(), call), call) or [])
                moved.append(node)
    for call in makers if goes_by_name and (moved or followed) else ():
        plan.change([plan.edit.replace(call, plan.spell(call, "numpy.random.default_rng") + "()")])
        moved.append(call)
    for cls in project.envs.env_classes():
        plan.join(cls.node, *(n for n in moved if project.calls.are_connected(n, cls.node)))


def _is_kept(plan: Plan, generator: Origin) -> Iterator[bool]:
    """Say, for each env that it may belong to, whether a generator stays what it was."""
    is_hashed = plan.settings.keeps_old_streams
    if not generator.inner:
        yield is_hashed
    is_of_a_space = last_name(getattr(generator.node, "value", generator.node)).endswith("_space")
    for core in cores(generator.inner):
        if plan.is_adapted(core):
            yield is_hashed
        elif core.kind is Kind.INNER:
            yield is_hashed and any(not c.is_wrapper for c in plan.project.envs.env_classes())
        elif core.cls and not is_of_a_space:
            fields = [f for kin in core.cls.lineage for f in kin.fields.get("np_random", ())]
            values = [
                plan.project.index.assigned(f)
                for f in fields
                if not plan.project.envs.values.get(f)
            ]
            yield is_hashed or not all(is_constant(value, None) for value in values)
            if not is_hashed and _is_seeded_by_gym(plan, core.cls):
                yield False
        else:
            yield False


def _is_seeded_by_gym(plan: Plan, cls: Class) -> bool:
    """Say whether the base class's ``seed`` or ``reset`` may replace an env's own generator."""
    seeds = [] if cls.method("seed") else plan.uses("seed")
    resets = [u for u in plan.uses("reset") if u.above and u.call and keyword(u.call, "seed")]
    seeded = cores(origin for use in (*seeds, *resets) for origin in use.origins)
    return any(core.cls and core.cls.family is cls.family for core in seeded)


def _rewritten(plan: Plan, use: Use, call: ast.Call) -> list[Edit] | None:
    edit, name = plan.edit, use.node.attr
    renamed = edit.rename(use.node, _METHODS[name])
    is_statement = isinstance(plan.project.parent(call), ast.Expr)
    is_hashed = plan.project.release.hashed_seeding
    if name == "randint" or (name == "random_integers" and not is_hashed):
        # dtype=int keeps a lone number a Python int.
        has_dtype = len(call.args) > 3 or keyword(call, "dtype") or keyword(call, None)
        has_size = len(call.args) > 2 or keyword(call, "size")
        return [renamed] if has_dtype or has_size else [renamed, edit.append(call, "dtype=int")]
    if name == "random_integers":
        return [renamed, edit.append(call, "endpoint=True")] if len(call.args) > 1 else None
    if name in ("rand", "randn", "random_sample"):
        is_starred = any(isinstance(arg, ast.Starred) for arg in call.args)
        if len(call.args) < 2 and not is_starred:
            return [renamed]
        closing = ",)" if len(call.args) == 1 else ")"
        return [renamed, edit.before(call.args[0], "("), edit.after(call.args[-1], closing)]
    if name == "seed" and is_statement and len(call.args) == 1:
        maker = plan.spell(call, "numpy.random.PCG64")
        return [edit.rename(use.node, f"bit_generator.state = {maker}"), edit.after(call, ".state")]
    return None
