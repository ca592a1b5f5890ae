"""Move a ``seed(n)`` statement into the reset that must be the next thing to happen to its env."""

from __future__ import annotations

import ast

from ..analysis.origins import Kind, Use
from ..analysis.scopes import (
    COMPREHENSIONS,
    LOOPS,
    argument,
    is_constant,
    is_name,
    keyword,
    last_name,
    start,
)
from ..plan import Plan
from ..project import Project
from ._unpacking import fresh_name

_SIMPLE = (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr)
_STABLE = (ast.Constant, ast.Name, ast.Attribute, ast.BinOp, ast.operator, ast.expr_context)
_CONDITIONAL = (ast.IfExp, ast.BoolOp, ast.Lambda, ast.comprehension)
_DRAWS_NOTHING = ("action_space", "observation_space", "spec", "metadata")


def join_to_reset(plan: Plan, use: Use, may_wait: bool) -> bool:
    """Propose the move and say so, if it is certain. ``may_wait`` lets other calls come between."""
    project, edit, call = plan.project, plan.edit, use.call
    assert call is not None
    statement = project.parent(call)
    given = [*call.args, *(keyword.value for keyword in call.keywords if keyword.arg)]
    if not isinstance(statement, ast.Expr) or len(given) != 1 or is_constant(given[0], None):
        return False
    if not all(isinstance(node, _STABLE) for part in (*given, use.node) for node in ast.walk(part)):
        return False
    block = project.index.block_of(statement)
    rest, seed = block[block.index(statement) + 1 :], edit.text(given[0])
    watched = {last_name(n) for part in (*given, use.node.value) for n in ast.walk(part)}
    is_in_loop = False
    while rest:
        following, *rest = rest
        if reset := _reset_in(project, following, use):
            if packed := keyword(reset, None):
                edits = edit.wrap(packed.value, "{**", f', "seed": {seed}}}')
            else:
                edits = [edit.append(reset, f"seed={seed}")]
            plan.change([edit.delete(statement), *edits], use)
            plan.settled.add(reset)
            return True
        first_turn = None if is_in_loop or plan.settings.target else _first_turn(project, following)
        if first_turn and isinstance(following, ast.For) and first_turn[0] not in watched:
            # Seeding every turn of the loop would repeat one episode.
            rest, is_in_loop = following.body, True
            seed = f"{seed} if {first_turn[0]} == {first_turn[1]} else None"
            watched.add(first_turn[0])
        elif not _is_inert(project, following, watched, may_wait):
            break
    return False


def join_to_seen_reset(plan: Plan, use: Use, of: str = "envs") -> bool:
    """Propose a move to the reset that a run showed to be the next, if it is in this function."""
    project, index, observed = plan.project, plan.project.index, plan.settings.observed
    statement, function = project.parent(use.call or use.node), index.function_of(use.node)
    given = argument(use.call, 0, "seed") if use.call else None
    sites = {site for (site,) in project.seen(use.node, "seeded")}
    if not (observed and given and isinstance(statement, ast.Expr)) or len(sites) != 1:
        return False
    resets = [r.call for r in project.uses("reset", of) if observed.is_at(index, r.node, *sites)]
    reset = resets[0] if len(resets) == 1 else None
    if reset is None or index.function_of(reset) is not function or reset in plan.settled:
        return False
    if reset.args or reset.keywords or start(reset) < start(statement):
        return False
    if project.uses_within(function, "np_random"):
        return False
    later = index.statement_of(reset)
    loops = [up for up in index.ancestors(reset) if isinstance(up, (*LOOPS, *COMPREHENSIONS))]
    is_repeated = any(start(loop) > start(statement) for loop in loops)
    if is_repeated and (not isinstance(later, _SIMPLE) or isinstance(loops[0], COMPREHENSIONS)):
        return False
    edit = plan.edit
    if not is_repeated and _stays_as_it_is(project, given, reset):
        edits = [edit.delete(statement), edit.append(reset, f"seed={edit.text(given)}")]
    else:
        name = fresh_name(project, statement, f"{last_name(use.node.value) or 'env'}_seed")
        edits = [edit.replace(statement, f"{name} = {edit.text(given)}")]
        edits += [edit.append(reset, f"seed={name}")]
        edits += [edit.add_after(later, f"{name} = None")] * is_repeated
    plan.change(edits, use)
    plan.settled.add(reset)
    return True


def _stays_as_it_is(project: Project, value: ast.expr, until: ast.AST) -> bool:
    """Say whether an expression is plain, and no name in it is bound again on the way to a node."""
    if not all(isinstance(node, _STABLE) for node in ast.walk(value)):
        return False
    variables = filter(None, map(project.index.variables.get, ast.walk(value)))
    bindings = (project.index.statement_of(b) for v in variables for b in v.bindings)
    return not any(start(value) < start(binding) < start(until) for binding in bindings)


def _reset_in(project: Project, statement: ast.stmt, seeded: Use) -> ast.Call | None:
    if not isinstance(statement, (*_SIMPLE, ast.Return)):
        return None
    nodes = list(ast.walk(statement))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    wanted = f"{ast.unparse(seeded.node.value)}.reset"
    resets = [call for call in calls if ast.unparse(call.func) == wanted]
    if len(resets) != 1 or any(isinstance(node, _CONDITIONAL) for node in nodes):
        return None
    (reset,) = resets
    around = set(project.index.ancestors(reset))
    is_first = all(call is reset or call in around for call in calls)
    is_bare = all(isinstance(arg, ast.Starred) for arg in reset.args) and not keyword(reset, "seed")
    return reset if is_first and is_bare and not keyword(reset, "return_info") else None


def _first_turn(project: Project, loop: ast.stmt) -> tuple[str, int] | None:
    """Give the counter of a loop over a range that cannot be empty, and its first value."""
    if not (isinstance(loop, ast.For) and isinstance(loop.target, ast.Name)):
        return None
    counted = loop.iter
    if not (isinstance(counted, ast.Call) and is_name(counted.func, "range")):
        return None
    bounds = [project.integer(arg) for arg in counted.args]
    if counted.func in project.index.variables or None in bounds or not 0 < len(bounds) < 3:
        return None
    turns = range(*bounds)  # type: ignore[arg-type]
    return (loop.target.id, turns[0]) if turns else None


def _is_inert(project: Project, statement: ast.stmt, watched: set[str], may_wait: bool) -> bool:
    """Say whether a statement leaves the env, its seed and the course of the program alone."""
    if not isinstance(statement, _SIMPLE):
        return False
    for node in ast.walk(statement):
        if isinstance(getattr(node, "ctx", None), ast.Store):
            if last_name(node) in watched:
                return False
        elif any(v.origin.kind is not Kind.FOREIGN for v in project.envs.values.get(node, ())):
            if last_name(project.parent(node)) not in _DRAWS_NOTHING:
                return False
        elif isinstance(node, ast.Call):
            seeds_a_space = ast.unparse(node.func).endswith("_space.seed")
            if not seeds_a_space and (not may_wait or project.calls.callees(node)):
                return False
    return True
