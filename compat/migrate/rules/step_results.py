"""Some of Gymnasium's envs have gym's rules, but an int for a reward or another ``info``.

The env comes from ``compat.make`` instead if the conversion cannot be added, or if the code reads
the ``info`` of FrozenLake or Taxi.
"""

from __future__ import annotations

import ast

from ..analysis.origins import Origin, Use, cores, layers
from ..analysis.scopes import keyword
from ..plan import Plan, Stage
from ._unpacking import count_of, is_unread, targets_of

STAGE = Stage.RESULTS

_INT_REWARDS = "Its rewards were floats, and Gymnasium's are ints."
_OTHER_INFO = "Its `info` is read, and Gymnasium's holds other things."


def fix(plan: Plan) -> None:
    """Make the reward a float where it is unpacked, or else keep the release's env."""
    project = plan.project
    for given in project.envs.wrapping:
        _keep(plan, _with_int_rewards(cores(project.envs.origins_at(given))), _INT_REWARDS)
    for use in plan.uses("reset"):
        if use.call and (keyword(use.call, "return_info") or not project.release.bare_reset):
            _check_info(plan, use)
    for use in plan.uses("step"):
        _check_info(plan, use)
    for use in [] if plan.settings.is_for_gymnasium else plan.uses("step"):
        _check_reward(plan, use)


def _keep(plan: Plan, origins: set[Origin], why: str) -> None:
    for origin in origins:
        plan.adapt(origin, why)


def _with_int_rewards(origins: set[Origin]) -> set[Origin]:
    return {o for o in origins if o.twin and o.twin.has_int_rewards}


def _may_read(plan: Plan, use: Use, position: int) -> bool:
    """Say whether one of the values that a call gives may be looked at."""
    project = plan.project
    if use.call is None or not project.is_result_used(use):
        return False
    user, targets = project.parent(use.call), targets_of(project, use.call)
    if isinstance(user, ast.Subscript):
        return ast.unparse(user.slice) != "0"
    if targets and count_of(targets):
        return len(targets) < 2 or not is_unread(project, targets[position])
    return not targets or not all(is_unread(project, t) for t in targets[min(position, 1) :])


def _check_info(plan: Plan, use: Use) -> None:
    if _may_read(plan, use, -1):
        _keep(
            plan, {o for o in cores(use.origins) if o.twin and o.twin.has_other_info}, _OTHER_INFO
        )


def _check_reward(plan: Plan, use: Use) -> None:
    stack = layers(use.origins)
    changed = _with_int_rewards(stack)
    if all(map(plan.is_adapted, changed)) or not _may_read(plan, use, 1):
        return
    targets = targets_of(plan.project, use.call) or []
    reward = targets[1] if len(targets) > 1 and not isinstance(targets[0], ast.Starred) else None
    if isinstance(reward, ast.Name) and changed == stack:
        statement = plan.project.index.statement_of(reward)
        plan.change([plan.edit.add_after(statement, f"{reward.id} = float({reward.id})")], use)
    else:
        _keep(plan, changed, _INT_REWARDS)
