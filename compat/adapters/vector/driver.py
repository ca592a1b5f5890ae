"""Reset and step a vector env of any release in one way, for both adapters and for ``evaluate``."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from copy import deepcopy
from functools import cached_property, partial
from typing import Any

import gymnasium

from ...conventions.batches import is_same_sample, row_of
from ...conventions.infos import LAST_OBSERVATION_KEY, LAST_OBSERVATION_KEYS, info_for_each
from ...conventions.reset import ResetStyle
from ...conventions.seed import SeedStyle, checked_seed, seed_for_each
from ...conventions.signatures import Method
from ...conventions.stack import (
    defines,
    intercepting,
    is_ours,
    layers_of,
    name_of,
    owner_of,
    stored,
)
from ...deprecations import calls_for_modern_code, catalogue, warn
from ...errors import CompatTypeError, CompatValueError
from ...spaces.kinds import children_of, kind_of
from .results import Batch, read_step
from .stack import (
    SAME_STEP,
    autoreset_of,
    can_be_intercepted,
    down_to_adapter,
    games_in,
    shows_batched_spaces,
    vector_layers,
)


@calls_for_modern_code
class VectorDriver:
    """Takes seeds and actions as Gymnasium's vector envs do, and gives a dict for each env."""

    def __init__(self, env: Any) -> None:
        every = vector_layers(env)
        if defines(every[-1], "env_num") and "id" in Method(every[-1], "reset").parameters:
            raise CompatTypeError(
                f"{name_of(env)} leaves resetting to its caller, as Tianshou's vector envs do. "
                "Adapt or record each env within the function that makes it, or use DummyVecEnv "
                "or SubprocVecEnv."
            )
        self.env, self.layers = env, down_to_adapter(every)
        self.count: int = env.num_envs
        self.autoreset = autoreset_of(every)
        self.games = games_in(env)
        self.is_batched = shows_batched_spaces(env)
        prefix = "single_" if self.is_batched else ""
        self.observation_space = getattr(env, f"{prefix}observation_space")
        self.action_space = getattr(env, f"{prefix}action_space")
        # The old conventions that have shown so far.
        self.gave_four_values = self.gave_old_infos = False
        self.has_bare_reset = self.was_seeded_by_method = False
        _ = self.reset_style  # Now, while no method of the env is intercepted.

    def reset(self, seed: Any = None, options: Any = None) -> tuple[Any, list[dict[Any, Any]]]:
        """Seed the envs in whichever way they take a seed, and reset them."""
        arguments: dict[str, Any] = {}
        if options is not None and self.reset_style.taker_of("options") is not None:
            arguments["options"] = options
        elif options and (setter := owner_of(self.layers, "set_options")) is not None:
            setter.set_options(options)
        elif options:
            warn(catalogue.OPTIONS_NOT_TAKEN, f"The env is {name_of(self.env)}.")
        if seed is not None:
            self._seed(self.checked(seed), arguments)
        result: tuple[Any, Any] = self.reset_style.reset(**arguments)
        observations, infos = result
        if _is_pair_with(observations, list):  # No batch of observations holds a list.
            observations, infos = observations
            if len(infos) != self.count or not all(isinstance(one, Mapping) for one in infos):
                infos = [infos if any(infos) else None] * self.count  # Kept, as `legacy_info`.
        elif not self.reset_style.gives_info:
            infos, self.has_bare_reset = self._reset_infos() or {}, True
        return observations, info_for_each(infos, self.count)

    def step(self, actions: Any, *, recover: bool = False) -> Batch:
        """Step the envs. ``recover`` watches them, for last observations that would be lost."""
        if not recover or not self._loses_last_observations:
            return self.read(self.env.step(actions))
        seen: dict[int, dict[str, Any]] = {row: {} for row in range(self.count)}
        with ExitStack() as stack:
            for game, notes in zip(self.games, seen.values()):
                stack.enter_context(intercepting(game.env, "step", partial(_note_step, notes)))
                stack.enter_context(intercepting(game.env, "reset", partial(_note_reset, notes)))
            batch = self.read(self.env.step(actions))
        for row in batch.ended:
            notes = seen[row]
            if row in batch.last_observations:
                self._loses_last_observations = False
            elif "first" in notes:
                shown = row_of(self.observation_space, batch.observations, row)
                first = notes["first"]
                candidates = [first, first[0]] if _is_pair_with(first, Mapping) else [first]
                if any(is_same_sample(shown, one) for one in candidates):  # No wrapper changes it.
                    batch.last_observations[row] = notes["last"]
        return batch

    def read(self, result: Any) -> Batch:
        """Read what the env's ``step`` gave."""
        batch = read_step(result, self.env, is_wrapped=len(self.layers) > 1)
        self.gave_four_values = len(result) == 4
        self.gave_old_infos = not isinstance(result[-1], Mapping) or any(
            key in result[-1] for key in LAST_OBSERVATION_KEYS if key != LAST_OBSERVATION_KEY
        )
        if batch.last_observations and self.autoreset != SAME_STEP:
            raise CompatValueError(
                f"{name_of(self.env)} resets in the step that ends an episode, and does not say "
                'so. Set its metadata["autoreset_mode"] to AutoresetMode.SAME_STEP.'
            )
        if (ended := batch.ended) and (infos := self._reset_infos()):
            batch.reset_infos.update({row: dict(infos[row]) for row in ended})
        return batch

    def as_taken(self, actions: Any) -> Any:
        """Give a batch of actions, laid out as Gymnasium's are, as the env takes them."""
        if self.takes_rows and kind_of(self.action_space) in ("Dict", "Tuple"):
            return [row_of(self.action_space, actions, row) for row in range(self.count)]
        return actions

    @cached_property
    def takes_rows(self) -> bool:
        """Whether the env takes a list with an action for each env, however that is nested."""
        if not self.is_batched:
            return not isinstance(vector_layers(self.env)[-1], gymnasium.vector.VectorEnv)
        space = self.env.action_space
        return kind_of(space) == "Tuple" and children_of(space) == [self.action_space] * self.count

    @cached_property
    def reset_style(self) -> ResetStyle:
        """How the env is reset."""
        style = ResetStyle(self.layers)
        # gym hands return_info on to envs that may not take it, and a worker dies of that.
        style.asks_for_info &= all(
            one is not None and one.reaches_directly("return_info") for one in self._styles_within
        )
        return style

    def checked(self, seed: Any) -> Any:
        """Give a seed, or a list of them, as the env takes it."""
        seeds = [
            None if one is None else checked_seed(one, self.env)
            for one in seed_for_each(seed, self.count)
        ]
        if seeds[0] is not None and seeds == seed_for_each(seeds[0], self.count):
            return seeds[0]
        if not (self.is_batched or is_ours(self.layers[-1])):
            raise CompatTypeError(
                f"{name_of(self.env)} takes one seed, and counts up from it for the envs within. "
                f"Give one whole number in place of {seeds}."
            )
        return seeds

    def _seed(self, seed: Any, arguments: dict[str, Any]) -> None:
        reaches_envs = all(one is None or one.taker_of("seed") for one in self._styles_within)
        has_method = owner_of(self.layers[-1:], "seed") is not None
        if self.reset_style.taker_of("seed") and (reaches_envs or not has_method):
            arguments["seed"] = seed
            return
        self.was_seeded_by_method = True
        if has_method:
            owner_of(self.layers, "seed").seed(seed)
        elif not self._seed_each_env(seed):
            warn(catalogue.SEED_NOT_TAKEN, f"{name_of(self.env)} has no seed() or reset(seed=).")

    def _seed_each_env(self, seed: Any) -> bool:
        styles = [
            None if reset is None else SeedStyle(layers_of(game.env), reset)
            for game, reset in zip(self.games, self._styles_within)
        ]
        working = [style for style in styles if style is not None and style.working]
        if len(working) < len(styles):
            return False
        for style, one in zip(working, seed_for_each(seed, self.count)):
            style.call_method(one)
        return True

    @cached_property
    def _styles_within(self) -> list[ResetStyle | None]:
        return [None if one.env is None else ResetStyle(layers_of(one.env)) for one in self.games]

    @cached_property
    def _loses_last_observations(self) -> bool:
        """Whether it may, as far as has shown, and has its envs where they can be watched."""
        is_one_row_each = len(self.games) == self.count
        return self.autoreset == SAME_STEP and is_one_row_each and can_be_intercepted(self.games)

    def _reset_infos(self) -> Sequence[Any] | None:
        """Give the infos of the latest resets, from an env that keeps them aside."""
        infos = stored(self.layers[-1], "reset_infos")
        return infos if infos is not None and len(infos) == self.count else None


def _is_pair_with(result: Any, kind: type) -> bool:
    return isinstance(result, tuple) and len(result) == 2 and isinstance(result[1], kind)


def _note_step(notes: dict[str, Any], step: Any, *args: Any, **kwargs: Any) -> Any:
    notes["step"] = step(*args, **kwargs)
    return notes["step"]


def _note_reset(notes: dict[str, Any], reset: Any, *args: Any, **kwargs: Any) -> Any:
    if "step" not in notes:
        return reset(*args, **kwargs)
    notes["last"] = deepcopy(notes["step"][0])  # The reset may write to the same array.
    notes["first"] = reset(*args, **kwargs)
    return notes["first"]
