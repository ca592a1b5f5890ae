"""Reset just the envs that have ended, for a vector env that would spend a step on that."""

from __future__ import annotations

import dis
from contextlib import ExitStack
from typing import Any

import gymnasium
import numpy as np

from ...errors import CompatValueError
from ..layers import name_of, stored
from ..methods import Method, methods_named
from .batches import Batch
from .rows import row_of
from .source import Source
from .stack import SAME_STEP, intercepting

RESET_MASK = "reset_mask"


def check_can_restart(source: Source) -> None:
    """Refuse an env that cannot reset some of its envs and leave the others as they are."""
    if source.autoreset == SAME_STEP or source.count == 1 or _has_envs_to_reset_by_hand(source):
        return
    *wrappers, base = methods_named(source.layers, "reset")
    if not _takes_mask(source):
        culprit = base.layer
        remedy = (
            "Use a SyncVectorEnv or AsyncVectorEnv of Gymnasium 1.1 or later, as from "
            'make_vec(id, vectorization_mode="sync"), or downgrade each env and use compat.vector.'
        )
    else:
        culprit = next((one.layer for one in wrappers if not _bears_mask(one)), None)
        remedy = "Take that wrapper off, and put its counterpart on each env or on the result."
    if culprit is not None:
        raise CompatValueError(
            f"{name_of(source.env)} spends a step on each reset, which old callers would take for "
            f"a transition, and {type(culprit).__name__} cannot reset some envs alone. {remedy}"
        )


def restart_ended(source: Source, batch: Batch) -> Batch:
    """Give the step as if the env had reset within it."""
    ended = batch.ended
    if source.autoreset == SAME_STEP or not ended:
        return batch
    space = source.observation_space
    last = {row: row_of(space, batch.observations, row) for row in ended}
    rewards = np.copy(batch.rewards)  # A reset may clear the env's own array.
    if source.count == 1:
        observations, infos = source.reset()
    elif _has_envs_to_reset_by_hand(source):
        observations, infos = _reset_by_hand(source, batch)
    else:
        with ExitStack() as stack:
            # Each layer takes the mask out of the options, and so hides it from those above.
            for layer in source.layers:
                stack.enter_context(intercepting(layer, "reset", _with_own_options))
            observations, infos = source.reset(
                options={RESET_MASK: batch.terminated | batch.truncated}
            )
    return batch._replace(
        observations=observations,
        rewards=rewards,
        last_observations=last,
        reset_infos={row: infos[row] for row in ended},
    )


def _takes_mask(source: Source) -> bool:
    base = source.layers[-1]
    if (adapted := stored(base, "_inner")) is not None:
        return _takes_mask(Source(adapted))
    return any(Method(base, name).mentions(RESET_MASK) for name in _resets_of(base))


def _resets_of(env: Any) -> list[str]:
    return [name for name in ("reset", "reset_async") if hasattr(env, name)]


def _bears_mask(reset: Method) -> bool:
    """Say whether a wrapper has no state to clear at a reset, or clears that of the masked envs.

    One that looks for the mask and clears nothing does so only to refuse it.
    """
    stores = ("STORE_ATTR", "STORE_SUBSCR", "STORE_SLICE")
    clears = any(step.opname in stores for step in dis.get_instructions(reset.call))
    return clears == reset.mentions(RESET_MASK)


def _with_own_options(reset: Any, *args: Any, **kwargs: Any) -> Any:
    if kwargs.get("options") is not None:
        kwargs["options"] = dict(kwargs["options"])
    return reset(*args, **kwargs)


def _has_envs_to_reset_by_hand(source: Source) -> bool:
    """Say whether this is Gymnasium 1.0's bare SyncVectorEnv, which had no mask yet."""
    is_bare = len(source.layers) == 1 and stored(source.env, "_autoreset_envs") is not None
    return is_bare and source.games[0].env is not None and not _takes_mask(source)


def _reset_by_hand(source: Source, batch: Batch) -> tuple[Any, list[Any]]:
    space = source.observation_space
    rows = [row_of(space, batch.observations, row) for row in range(source.count)]
    infos: list[Any] = [{}] * source.count
    for row in batch.ended:
        rows[row], infos[row] = source.games[row].env.reset()
        source.env._autoreset_envs[row] = False
    utils: Any = gymnasium.vector.utils
    return utils.concatenate(space, rows, utils.create_empty_array(space, source.count)), infos
