"""``register`` goes to Gymnasium's registry, without the checks that gym's release did not make.

The rule leaves entry points outside the project, ids that are passed to another library, ``kwargs``
that hold an object that the env would share, and more than 10,000 ids.
"""

from __future__ import annotations

import ast
import math
import re

from ..analysis.origins import Kind, layers
from ..analysis.scopes import FUNCTIONS, argument, keyword, last_name
from ..gym_names import MAKE, REGISTER, successor
from ..plan import Plan, Stage

STAGE = Stage.NAMES

_KEYWORDS = {"id", "entry_point", "reward_threshold", "nondeterministic", "max_episode_steps"}
_KEYWORDS |= {"kwargs", "order_enforce", "disable_env_checker"}
# Gymnasium compares each new id with all the others, so beyond this an import takes minutes.
_MOST_IDS = 10_000
_PLAIN_DATA = re.compile(r"numpy\.(?!random)|os\.|math\.|(int|float|str|bool|len|tuple|range)$")


def fix(plan: Plan) -> None:
    """Rewrite each registration, unless what it names must stay with gym."""
    project, release = plan.project, plan.project.release
    for call in project.envs.registrations:
        _check_entry_point(plan, call)
        _check_other_users(plan, call)
        _check_shared_arguments(plan, call)
        _check_repeats(plan, call)
        if _count(plan, call) > _MOST_IDS:
            plan.refuse(call, "Gymnasium takes minutes to register so many ids.")
        if len(call.args) > 2:
            plan.leave(call, "register() took its arguments in another order.")
        for given in call.keywords:
            if given.arg == "timestep_limit" and not keyword(call, "max_episode_steps"):
                plan.change([plan.edit.rename(given, "max_episode_steps")])
            elif given.arg not in _KEYWORDS:
                plan.leave(given, f"Gymnasium's register() may not take {given.arg or 'these'}.")
        made = [o for o in project.envs.origins.values() if o.registration is call]
        is_unordered = not release.specs_add_wrappers or bool(layers(made) & plan.unordered)
        settings = {
            "order_enforce": "False" if is_unordered and not release.render_needs_reset else None,
            "disable_env_checker": None if release.make_takes_options else "True",
        }
        added = [f"{n}={value}" for n, value in settings.items() if value and not keyword(call, n)]
        plan.change([plan.edit.append(call, *added)] if added else [])
    for node in project.index.strings.get("gym.envs", ()):
        plan.join(node, *project.envs.registrations)
        plan.leave(node, "Gymnasium does not load the envs of a `gym.envs` entry point.")


def _check_entry_point(plan: Plan, call: ast.Call) -> None:
    envs = plan.project.envs
    makers = envs.entry_points(call)
    if makers is None:
        classes = [cls for cls in envs.env_classes() if cls.is_env]
        plan.join(call, *(cls.node for cls in classes))
        if not classes or any(text.startswith("gym.envs.") for text in plan.project.index.strings):
            plan.leave(call, "The entry point is computed, and may not be the project's.")
        return
    given = argument(call, 1, "entry_point")
    text = envs.text_of(given) or ""
    if given and plan.settings.target and text.startswith("gym.envs."):
        if not successor(text.replace(":", "."), plan.settings):
            plan.leave_if_run(call, f"Gymnasium's `{text}` is gone, or has other random numbers.")
            return
        plan.change([plan.edit.sub(plan.project.index.sole_value(given), "gym", "gymnasium")])
        plan.note(call, "This now makes Gymnasium's env, whose rules may differ.")
        return
    made = list(envs.made_by(call))
    plan.join(call, *(maker for maker in makers if isinstance(maker, ast.AST)))
    plan.forbid_boundary(made, call, "the env is also an entry point's")
    if not made or any(origin.kind is Kind.FOREIGN for origin in made):
        plan.leave(call, "The entry point is not seen to give one of the project's envs.")


def _check_other_users(plan: Plan, call: ast.Call) -> None:
    """Another library that is given the id would look for it in gym's registry."""
    project = plan.project
    for node in project.index.strings.get(project.envs.text_of(argument(call, 0, "id")) or "", ()):
        user = project.parent(node)
        user = project.parent(user) if isinstance(user, ast.keyword) else user
        name = project.symbols.dotted(user.func) if isinstance(user, ast.Call) else ""
        if name and name not in (*MAKE, *REGISTER):
            plan.join(call, node)
            plan.leave(node, f"{name}() would look for this id in gym's registry.")


def _check_shared_arguments(plan: Plan, call: ast.Call) -> None:
    given = keyword(call, "kwargs")
    settings = ast.walk(plan.project.index.sole_value(given.value)) if given else ()
    for name in (node for node in settings if isinstance(node, ast.Name)):
        value = plan.project.index.sole_value(name)
        is_object = isinstance(value, ast.Call) and not _PLAIN_DATA.match(
            plan.project.envs.outside_name(value)
        )
        if is_object or ast.unparse(value) in ("[]", "{}"):
            plan.leave(name, f"The env shared `{name.id}`, and Gymnasium would give it a copy.")


def _check_repeats(plan: Plan, call: ast.Call) -> None:
    """A second ``register`` of an id raised, so that the first stood. Now the last does."""
    index = plan.project.index
    is_guarded = any(isinstance(node, ast.Try) for node in index.ancestors(call))
    names = (node for node in ast.walk(call) if isinstance(node, ast.Name))
    variables = filter(None, map(index.variables.get, names))
    may_differ = any(v.scope.parent and not plan.project.symbols.meaning(v) for v in variables)
    if is_guarded and may_differ and plan.project.envs.text_of(argument(call, 0, "id")):
        plan.leave(call, "If this id is registered again, Gymnasium keeps the later settings.")


def _count(plan: Plan, call: ast.Call) -> int:
    """Give the least number of times that the loops around a call run it on import."""
    around = list(plan.project.index.ancestors(call))
    if any(isinstance(node, FUNCTIONS) for node in around):
        return 1
    return math.prod(_length(plan, node.iter) for node in around if isinstance(node, ast.For))


def _length(plan: Plan, node: ast.expr) -> int:
    node = plan.project.index.sole_value(node)
    if isinstance(node, ast.Call) and last_name(node.func) == "product":
        return math.prod(_length(plan, arg) for arg in node.args)
    if isinstance(node, ast.Call) and last_name(node.func) == "range":
        first, last = ([0] + [plan.project.integer(arg) for arg in node.args[:2]])[-2:]
        return last - first if first is not None and last is not None else 2
    return len(node.elts) if isinstance(node, (ast.List, ast.Tuple)) else 2
