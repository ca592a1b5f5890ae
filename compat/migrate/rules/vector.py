"""``gym.vector`` becomes Gymnasium's, which is told to reset an env in the step that ends it.

This needs a target, and Gymnasium 1.1 or later. Code that reads a list of infos still gets one, and
seeds move to the first ``reset``. The rule leaves ``step_async`` and ``step_wait``, your own
wrappers of a vector env, and the dict of infos that gym had from 0.24.
"""

from __future__ import annotations

import ast

from ..analysis.origins import Kind, Origin, Use, cores, layers
from ..analysis.scopes import FUNCTIONS, argument, is_constant, keyword, last_name, start
from ..gym_names import wrapper_named
from ..plan import Plan, Stage
from ._joining import join_to_reset, join_to_seen_reset
from ._unpacking import count_of, fresh_name, is_unread, split_done, targets_of
from .ids import choose_maker
from .making import release_argument
from .reset_calls import first_of_pair
from .truncation_key import KEY

STAGE = Stage.OBJECTIONS  # Before seed_calls, since it takes over the seeds of the envs within.
_NOT_ON_A_WRAPPER = ("envs", "call", "get_attr", "set_attr")
_IN_TWO_HALVES = ("step_async", "step_wait", "reset_async", "reset_wait")
_LAST_OBSERVATION = ("terminal_observation", "final_observation")
_ONLY_ITERATE = ("enumerate", "zip", "len")


def fix(plan: Plan) -> None:
    """Rewrite where each vector env is made, and what is done with it. It needs a target."""
    project = plan.project
    vectors = [origin for origin in project.envs.origins.values() if origin.kind is Kind.VECTOR]
    listed: set[Origin] = set()
    for use in plan.uses("step", "vectors"):
        listed |= use.origins if _fix_step(plan, use) else set()
    for use in plan.uses("reset", "vectors"):
        if use.call and project.is_result_used(use) and project.release.bare_reset:
            plan.change(first_of_pair(plan, use.call), use)
    for use in plan.uses("seed", "vectors"):
        is_moved = use.call and join_to_reset(plan, use, may_wait=True)
        if not is_moved and not join_to_seen_reset(plan, use, "vectors"):
            plan.leave(use.node, "A vector env has no seed(). Give the seed to its next reset().")
    for vector in vectors:
        _fix_maker(plan, vector)
        _gather_seeds(plan, vector)
    _fix_wrappers(plan, listed)
    for name in _IN_TWO_HALVES:
        for use in plan.uses(name, "vectors"):
            plan.leave(use.node, f"Call step() and reset() in place of {name}().")
    for name in _LAST_OBSERVATION if vectors else ():
        for node in project.index.strings.get(name, ()):
            if near := [v.node for v in vectors if project.calls.are_connected(node, v.node)]:
                plan.join(node, *near)
                plan.change([plan.edit.sub(node, name, "final_obs")])


def _fix_maker(plan: Plan, vector: Origin) -> None:
    import gymnasium  # Only fix needs it, and it is slow to import.

    call, edit = vector.node, plan.edit
    assert isinstance(call, ast.Call)
    if not hasattr(gymnasium.vector, "AutoresetMode"):
        plan.refuse(call, "Install Gymnasium 1.1 or later, whose vector envs can reset as gym's.")
    mode = plan.spell(call, "gymnasium.vector.AutoresetMode.SAME_STEP")
    if not plan.project.symbols.dotted(call.func).endswith(".make"):
        plan.change([edit.append(call, f"autoreset_mode={mode}")])
        return
    (made,) = vector.inner
    if made.is_outside:
        choose_maker(plan, made, call)
    id, count = argument(call, 0, "id"), argument(call, 1, "num_envs")
    is_async = argument(call, 2, "asynchronous")
    others = [k for k in call.keywords if k.arg not in ("id", "num_envs", "asynchronous")]
    if (
        id is None
        or keyword(call, "wrappers")
        or not isinstance(is_async, (ast.Constant, type(None)))
    ):
        plan.leave(call, "Write this as a SyncVectorEnv or an AsyncVectorEnv of your own envs.")
        return
    way = "Sync" if is_async and not is_async.value else "Async"
    if plan.is_adapted(made):
        given = [edit.text(id), release_argument(plan, made), *map(edit.text, others)]
        maker = f"lambda: {plan.spell(call, 'compat.make')}({', '.join(given)})"
        makers = f"[{maker}] * {edit.operand(count) if count else 1}"
        name = plan.spell(call, f"gymnasium.vector.{way}VectorEnv")
        text = f"{name}({makers}, autoreset_mode={mode})"
        plan.settled.add(call.func)
        plan.change([edit.replace(call, text)])
        return
    choice = f'vectorization_mode="{way.lower()}"'
    added = [f'vector_kwargs={{"autoreset_mode": {mode}}}']
    if is_async:
        plan.change([edit.replace_item(call, keyword(call, "asynchronous") or is_async, choice)])
    plan.change([edit.append(call, *[choice] * (not is_async), *added)])


def _fix_wrappers(plan: Plan, listed: set[Origin]) -> None:
    """Vector envs have wrappers of their own now, and one of them gives ``info`` as a list."""
    project = plan.project
    for origin in project.envs.origins.values():
        is_vector = any(layer.kind is Kind.VECTOR for layer in layers([origin]))
        if not (is_vector and origin.is_wrapper and isinstance(origin.node, ast.Call)):
            continue
        if wrapper := wrapper_named(project.symbols.dotted(origin.node.func)):
            name = plan.spell(origin.node, f"gymnasium.wrappers.vector.{wrapper.name}")
            plan.change([plan.edit.replace(origin.node.func, name)])
            plan.settled.add(origin.node.func)
            for given in (k for k in origin.node.keywords if k.arg in wrapper.renamed):
                plan.change([plan.edit.rename(given, wrapper.renamed[given.arg or ""])])
        else:
            why = "A wrapper of a vector env must now extend gymnasium.vector.VectorWrapper."
            plan.leave_if_run(origin.node, why)
    for origin in listed:
        name = plan.spell(origin.node, "gymnasium.wrappers.vector.DictInfoToList")
        plan.change(plan.edit.wrap(origin.node, f"{name}(", ")"))
    for name in _NOT_ON_A_WRAPPER:
        for use in plan.uses(name, "vectors"):
            if any(origin.is_wrapper or origin in listed for origin in use.origins):
                plan.change([plan.edit.rename(use.node, f"unwrapped.{name}")], use)


def _fix_step(plan: Plan, use: Use) -> bool:
    """Rewrite a step, and say whether it must give a list of infos."""
    project, edit = plan.project, plan.edit
    targets = targets_of(project, use.call) or []
    if not project.is_result_used(use) or not project.release.four_value_step:
        return False
    if count_of(targets) != 4:
        plan.leave(use.node, "Unpack five values here, and use `terminations | truncations`.")
        return False
    infos, statement = targets[3], project.index.statement_of(use.node)
    is_list = isinstance(infos, ast.Name) and not project.release.vector_infos_are_dicts
    reads = project.index.reached(infos) if is_list else []
    needs_key = reads and (KEY in project.index.strings or any(_leaves(plan, r) for r in reads))
    if needs_key:
        plan.needs_flags.add(use)
    split_done(plan, use, targets[2], ("terminations", "truncations"), "{} | {}")
    if not is_list and not is_unread(project, infos):
        plan.leave(infos, 'The info of an env that has just ended is now in infos["final_info"].')
    if not reads:
        return False
    name, item = edit.text(infos), fresh_name(project, infos, "item")
    merged, loop = f'**{item}, **{item}.get("final_info", {{}})', f"{item} in {name}"
    if needs_key:
        ended, cut_off = (fresh_name(project, infos, n) for n in ("terminations", "truncations"))
        cut = fresh_name(project, infos, "cut_off")
        merged += f', "{KEY}": bool({cut})'
        loop = f"{item}, {cut} in zip({name}, {cut_off} & ~{ended})"
    margin = edit.margin(statement)
    within = "" if margin is None else f"\n{margin}{edit.indent_step(statement)}"
    closing = "" if margin is None else f"\n{margin}"
    listing = f"[{within}{{{merged}}}{within or ' '}for {loop}{closing}]"
    plan.change([edit.add_after(statement, f"{name} = {listing}")], use)
    return True


def _leaves(plan: Plan, infos: ast.Name) -> bool:
    """Say whether the infos go to other code, such as a buffer that looks for time limits."""
    user = plan.project.parent(infos)
    user = plan.project.parent(user) if isinstance(user, ast.keyword) else user
    return isinstance(user, ast.Call) and last_name(user.func) not in (*_ONLY_ITERATE, "print")


def _gather_seeds(plan: Plan, vector: Origin) -> None:
    """Move ``env.seed(seed)`` from the function that makes each env to the vector's first reset."""
    project, index, edit = plan.project, plan.project.index, plan.edit
    assert isinstance(vector.node, ast.Call)
    seeds = [use for use in plan.uses("seed") if cores(use.origins) & cores(vector.inner)]
    resets = [
        use.call
        for use in plan.uses("reset", "vectors")
        if use.call and vector in layers(use.origins) and start(use.node) > start(vector.node)
    ]
    makers = argument(vector.node, 0, "env_fns")
    makers = makers and index.sole_value(makers)
    if len(seeds) != 1 or not resets or any(core.cls for core in cores(vector.inner)):
        return
    (use,), reset = seeds, resets[0]
    statement = index.statement_of(use.node)
    seed = argument(use.call, 0, "seed") if use.call else None
    is_once = index.block_of(index.statement_of(reset)) is index.block_of(
        index.statement_of(vector.node)
    )
    if (
        not (seed and is_once and isinstance(project.parent(statement), FUNCTIONS))
        or reset.keywords
    ):
        return
    calls = makers.elts if isinstance(makers, ast.List) else [getattr(makers, "elt", None)]
    factory = _factory_of(plan, seed)
    if factory is None or not calls or {*project.calls.callers(factory)} != {*calls}:
        return
    texts = [_seed_given_by(plan, call, factory, seed) for call in calls]  # type: ignore[arg-type]
    loops = "".join(f" {ast.unparse(part).strip()}" for part in getattr(makers, "generators", ()))
    if all(texts):
        listed = f"seed=[{', '.join(filter(None, texts))}{loops}]"
        plan.change([edit.delete(statement), edit.append(reset, listed)])
        plan.settled.add(use.call)  # type: ignore[arg-type]


def _factory_of(plan: Plan, seed: ast.expr) -> ast.FunctionDef | None:
    """Give the function around the one that seeds, as ``make_env`` is around its ``thunk``."""
    index = plan.project.index
    outer = index.function_of(index.function_of(seed))
    return outer if isinstance(outer, ast.FunctionDef) else None


def _seed_given_by(plan: Plan, call: ast.Call, factory: ast.FunctionDef, seed: ast.expr) -> str:
    """Spell a seed that is a parameter, or a sum of such, in the terms of the factory's caller."""
    project = plan.project
    if isinstance(seed, ast.BinOp) and isinstance(seed.op, ast.Add):
        parts = [_seed_given_by(plan, call, factory, part) for part in (seed.left, seed.right)]
        return " + ".join(parts) if all(parts) else ""
    if isinstance(seed, ast.Constant) and not is_constant(seed, None):
        return ast.unparse(seed)
    bindings = project.index.reaching(seed) if isinstance(seed, ast.Name) else []
    arg = bindings[0] if len(bindings) == 1 else None
    if not isinstance(arg, ast.arg) or project.parent(arg) is not factory:
        return ""
    given = project.calls.given(call, factory, arg)
    is_plain = given and not any(isinstance(n, (ast.Call, ast.Starred)) for n in ast.walk(given))
    return ast.unparse(given) if given and is_plain else ""
