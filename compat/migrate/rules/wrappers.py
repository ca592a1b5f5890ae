"""gym's wrappers become Gymnasium's, and its recorders ``compat``'s.

``Monitor``, ``RecordVideo`` and ``VideoRecorder`` are imported from ``compat``, unless the target
is Gymnasium. A wrapper whose meaning changed, such as ``RecordEpisodeStatistics``, moves only with
a target. The rule leaves ``ClipAction`` if the code uses its action space.
"""

from __future__ import annotations

import ast
import inspect
from collections.abc import Iterator

from ...deprecations import catalogue
from ..analysis.classes import WRAPPER_BASES
from ..analysis.origins import Kind, Origin, cores, layers
from ..analysis.scopes import last_name
from ..gym_names import Wrapper, is_recorder, wrapper_named
from ..plan import Plan, Stage
from ..project import Finding, Project

STAGE = Stage.NAMES


def find(project: Project) -> Iterator[Finding]:
    """Find the recorders, and the wrappers whose names have changed."""
    for name, node in project.symbols.under("gym"):
        old, wrapper = name.rpartition(".")[2], wrapper_named(name)
        if is_recorder(name) and old != "RecordVideo":
            yield Finding(node, catalogue.GYM_RECORDER)
        elif wrapper and wrapper.name != old:
            yield Finding(node, catalogue.IMPORT_GYM, f"`{old}` is now `{wrapper.name}`.")


def fix(plan: Plan) -> None:
    """Rewrite the arguments. The names move with the imports."""
    project = plan.project
    for name, node in project.symbols.under("gym"):
        wrapper, call = wrapper_named(name), project.index.call_of(node)
        if wrapper and call and not is_recorder(name) and node not in plan.settled:
            _rewrite(plan, call, wrapper)
        elif is_recorder(name) and plan.settings.is_for_gymnasium:
            _do_without_compat(plan, name, node)
    for call in project.symbols.calls(*WRAPPER_BASES):
        plan.leave(call, "An env is not followed through a wrapper's bare base class.")
    for given in project.envs.wrapping:
        is_unbuilt = project.calls.named_class(given) or isinstance(given, ast.Starred)
        outer = project.envs.wrapping[given]
        if not is_unbuilt or outer.kind not in (Kind.BUILT, Kind.WRAPPED):
            continue
        if plan.settings.target and project.calls.named_class(given):
            # gym took a class here without complaint, though the result was of no use.
            edits = [plan.edit.before(outer.node, "lambda **kwargs: ")]
            plan.change([*edits, plan.edit.after(given, "(**kwargs)")])
            plan.note(given, "A wrapper was given a class. This now makes the env, and wraps that.")
            plan.settled.add(given)
        else:
            plan.leave(given, "A Gymnasium wrapper must be given an env, and this may be none.")


def _do_without_compat(plan: Plan, name: str, node: ast.expr) -> None:
    project = plan.project
    call, around = project.index.call_of(node), [node, *project.index.ancestors(node)]
    is_hint = any(getattr(up, "annotation", None) in around for up in around)
    if call and call in project.envs.origins and name.endswith(".RecordVideo"):
        plan.render_modes.update(dict.fromkeys(cores([project.envs.origins[call]]), '"rgb_array"'))
        plan.note(call, "Gymnasium's RecordVideo needs moviepy.")
    elif is_hint:
        plan.change([plan.edit.replace(node, plan.spell(node, "gymnasium.Wrapper"))])
        plan.settled.add(node)


def _rewrite(plan: Plan, call: ast.Call, wrapper: Wrapper) -> None:
    if wrapper.refusal and not plan.settings.target:
        plan.leave(call, f"Gymnasium's {wrapper.name} {wrapper.refusal}.")
        return
    if wrapper.unbounds_actions:
        _check_bounds_are_unread(plan, call, wrapper)
    known = {"env", *wrapper.keywords, *wrapper.renamed}
    if len(call.args) > wrapper.positions or any(given.arg not in known for given in call.keywords):
        plan.leave(call, f"Gymnasium's {wrapper.name} does not take these arguments.")
    takes = _installed_parameters(wrapper.name)
    needed = {wrapper.renamed.get(given.arg or "", given.arg) for given in call.keywords}
    if not {"env", *needed} <= takes:
        plan.leave(call, f"The installed Gymnasium has no such {wrapper.name}. Upgrade it.")
    for given in call.keywords:
        if given.arg in wrapper.renamed:
            plan.change([plan.edit.rename(given, wrapper.renamed[given.arg])])
    if "observation_space" in takes:
        plan.change([plan.edit.append(call, "observation_space=None")])
    if wrapper.name == "TimeLimit" and len(call.args) + len(call.keywords) < 2:
        plan.leave(call, "Gymnasium's TimeLimit must be told its limit.")
    if wrapper.difference:
        plan.note(call, f"Gymnasium's {wrapper.name} {wrapper.difference}.")


def _check_bounds_are_unread(plan: Plan, call: ast.Call, wrapper: Wrapper) -> None:
    project = plan.project
    readers: list[tuple[ast.AST, set[Origin]]] = [
        (use.node, use.origins)
        for use in plan.uses("action_space")
        if last_name(project.parent(use.node)) not in ("shape", "dtype")
    ]
    for given, outer in project.envs.wrapping.items():
        name = project.symbols.dotted(getattr(outer.node, "func", outer.node))
        if name.endswith("Action"):  # gym's action wrappers work from the bounds within.
            readers.append((given, project.envs.origins_at(given)))
    for node, origins in readers:
        if project.envs.origins[call] in layers(origins):
            plan.leave(node, f"Gymnasium's {wrapper.name} makes this action space unbounded.")


def _installed_parameters(name: str) -> set[str]:
    import gymnasium  # Only fix needs it, and it is slow to import.

    wrapper = getattr(gymnasium.wrappers, name, None)
    return set(inspect.signature(wrapper.__init__).parameters) if wrapper else set()
