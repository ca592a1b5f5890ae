"""Reset just the envs that have ended, for a vector env that would spend a step on that."""

from __future__ import annotations

from contextlib import ExitStack
from functools import partial
from itertools import compress
from typing import Any

import gymnasium
import numpy as np

from ...conventions.batches import row_of
from ...conventions.signatures import methods_named
from ...conventions.stack import intercepting, is_library_class, name_of, stored
from ...deprecations import is_library
from ...errors import CompatValueError
from .driver import VectorDriver
from .results import Batch
from .stack import SAME_STEP

RESET_MASK = "reset_mask"
# Where these of Gymnasium's wrappers have a reset, it refuses the mask or clears every env's state.
_RESET_ALL = ("NormalizeObservation", "NormalizeReward")
_TAKE_IT_OFF = "Take that wrapper off, and put its counterpart on each env or on the result."


def check_can_restart(source: VectorDriver) -> None:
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
        culprit = next(
            (one.layer for one in wrappers if is_library_class(one.owner, *_RESET_ALL)), None
        )
        remedy = _TAKE_IT_OFF
    if culprit is not None:
        raise _cannot_restart(source, culprit, remedy)


def _cannot_restart(source: VectorDriver, culprit: Any, remedy: str) -> CompatValueError:
    return CompatValueError(
        f"{name_of(source.env)} spends a step on each reset, which old callers would take for "
        f"a transition, and {type(culprit).__name__} cannot reset some envs alone. {remedy}"
    )


def restart_ended(source: VectorDriver, batch: Batch) -> Batch:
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
        mask = batch.terminated | batch.truncated
        with ExitStack() as stack:
            for layer in source.layers:
                stack.enter_context(
                    intercepting(layer, "reset", partial(_reset_some, source, layer, mask))
                )
            observations, infos = source.reset(options={RESET_MASK: mask})
    return batch._replace(
        observations=observations,
        rewards=rewards,
        last_observations=last,
        reset_infos={row: infos[row] for row in ended},
    )


def _takes_mask(source: VectorDriver) -> bool:
    base = source.layers[-1]
    if (adapted := stored(base, "_inner")) is not None:
        return _takes_mask(VectorDriver(adapted))
    if not type(base).__module__.startswith("gymnasium."):
        return True  # Its first reset will show.
    is_usual = isinstance(base, (gymnasium.vector.SyncVectorEnv, gymnasium.vector.AsyncVectorEnv))
    return is_usual and hasattr(gymnasium.vector, "AutoresetMode")


def _reset_some(
    source: VectorDriver, layer: Any, mask: Any, reset: Any, *args: Any, **kwargs: Any
) -> Any:
    """Reset a layer, and refuse to go on if that changed what it holds of the other envs."""
    # Each layer takes the mask out of the options, and so would hide it from those above.
    kwargs["options"] = dict(kwargs.get("options") or {RESET_MASK: mask})
    if is_library(type(layer).__module__) and layer is source.layers[-1]:
        return reset(*args, **kwargs)
    before = _state_of_others(layer, mask)
    result = reset(*args, **kwargs)
    after = _state_of_others(layer, mask)
    if any(after.get(name) != state for name, state in before.items()):
        raise _cannot_restart(source, layer, _TAKE_IT_OFF)
    return result


def _state_of_others(layer: Any, mask: np.ndarray) -> dict[str, Any]:
    """Give the rows that a layer keeps for the envs that go on, and a user's layer's counters."""
    state: dict[str, Any] = {}
    for name, value in vars(layer).items():
        if isinstance(value, np.ndarray) and value.shape[:1] == mask.shape:
            state[name] = value[~mask].tobytes()
        elif isinstance(value, list) and len(value) == len(mask):
            state[name] = repr(list(compress(value, ~mask)))
        elif isinstance(value, (int, float)) and not is_library(type(layer).__module__):
            state[name] = repr(value)
    return state


def _has_envs_to_reset_by_hand(source: VectorDriver) -> bool:
    """Say whether this is Gymnasium 1.0's bare SyncVectorEnv, which had no mask yet."""
    is_bare = len(source.layers) == 1 and stored(source.env, "_autoreset_envs") is not None
    return is_bare and source.games[0].env is not None and not _takes_mask(source)


def _reset_by_hand(source: VectorDriver, batch: Batch) -> tuple[Any, list[Any]]:
    space = source.observation_space
    rows = [row_of(space, batch.observations, row) for row in range(source.count)]
    infos: list[Any] = [{}] * source.count
    for row in batch.ended:
        rows[row], infos[row] = source.games[row].env.reset()
        source.env._autoreset_envs[row] = False
    utils: Any = gymnasium.vector.utils
    return utils.concatenate(space, rows, utils.create_empty_array(space, source.count)), infos
