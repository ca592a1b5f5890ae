"""Play two envs side by side, and stop at the first difference."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from numbers import Integral
from typing import Any, Union

from ..conventions.stack import is_env, kind_of_env
from ..deprecations import emit
from ..errors import CompatTypeError, CompatValueError
from .comparison import Comparison
from .players import Rules
from .sides import LocalSide, RemoteSide, Side

_Release = Union[str, bool, None]
_Folder = Union[str, "os.PathLike[str]", None]


def assert_same_episodes(
    a: Any,
    b: Any,
    *,
    seeds: Iterable[int] = (0, 1, 2),
    steps: int = 200,
    policy: Callable[[Any, Any], Any] | None = None,
    same_stream: bool = False,
    render_mode: str | None = None,
    ignore: Iterable[str] = (),
    rtol: float = 0.0,
    atol: float = 0.0,
    check_dtypes: bool = True,
    gym: _Release | tuple[_Release, _Release] = None,
    pettingzoo: Any = None,
    path: _Folder | tuple[_Folder, _Folder] = None,
) -> None:
    """Give two envs of any eras the same seeds and actions, and assert that they answer alike.

    Each env has ``random``, ``np.random`` and its spaces seeded for it alone. ``gym``,
    ``pettingzoo`` and ``path`` are for factories, and take one value for both or a pair.

    Args:
        a: A single, vector, parallel or AEC env. Or a factory, which is run in a process of its
            own: a function of no arguments, or an id such as ``"my_package:Maze-v0"``.
        b: The same, for the other side.
        seeds: The seeds to try.
        steps: The steps to take for each seed. An episode that ends is followed by another.
        policy: ``policy(env, observation)`` gives the action for both, from ``a`` upgraded. The
            default samples ``a``'s action space, within any ``action_mask``.
        same_stream: After seeding, replace the NumPy generators in both envs with equal ones, and
            reset again. This compares rules across releases whose seeds give different numbers.
        render_mode: Compare a frame in this mode too, after each reset and step.
        ignore: Fields to leave out, such as "info", "info.time" or "info.*.time".
        rtol: The relative tolerance for floats.
        atol: The absolute tolerance for floats.
        check_dtypes: Whether arrays must have the same dtype.
        gym: The release that ``import gym`` stands in for. None is as in this process, and False
            is no stand-in.
        pettingzoo: The same for PettingZoo.
        path: A folder to put first on the import path.

    Raises:
        AssertionError: The envs differ. It names the first seed, step and field that do.
        CompatError: An argument is unusable, or an env raised or its process died.

    Examples:
        >>> old, new = compat.make("FrozenLake-v1", gym="0.26"), gymnasium.make("FrozenLake-v1")
        >>> compat.testing.assert_same_episodes(old, new, ignore=["info"], check_dtypes=False)
    """
    __tracebackhide__ = True  # Read by pytest.
    seeds = _checked_seeds(seeds)
    if not isinstance(steps, Integral) or steps < 1:
        raise CompatValueError(f"steps= was given {steps!r}. Give a whole number, 1 or more.")
    if policy is not None and not callable(policy):
        raise CompatTypeError(f"policy= was given {policy!r}. Give policy(env, observation).")
    if is_env(a) and not _is_factory(a) and _base_of(a) is _base_of(b):
        raise CompatValueError(
            "a and b are, or wrap, the same env, so each would take the other's steps. Make two."
        )
    comparison = Comparison(ignore, rtol, atol, check_dtypes)
    rules = Rules(policy, same_stream, render_mode), Rules(None, same_stream, render_mode)
    settings = zip(_pair(gym, "gym"), _pair(pettingzoo, "pettingzoo"), _pair(path, "path"))

    with ExitStack() as stack:
        stack.enter_context(emit.muted())  # That one side is legacy is the point.
        sides = []
        for name, source, own_rules, setting in zip("ab", (a, b), rules, settings):
            sides.append(side := _side(name, source, own_rules, *setting))
            stack.callback(side.close)
        if (failure := _first_failure(sides, comparison, seeds, steps)) is not None:
            raise AssertionError(failure)


def _first_failure(
    sides: Sequence[Side], comparison: Comparison, seeds: Sequence[int], steps: int
) -> str | None:
    def on_both(when: str, method: str, *arguments: Any) -> str | None:
        for side in sides:
            side.send(method, *arguments)
        found = comparison.first_difference(*(side.receive(when) for side in sides))
        return found and f"The envs differ {when}, in {found}"

    if failure := on_both("before any reset", "describe"):
        return failure
    for seed in seeds:
        if failure := on_both(f"at seed {seed}, step 0 (the first reset)", "start", seed):
            return failure
        episode = 1
        for step in range(1, steps + 1):
            when = f"at seed {seed}, step {step} (episode {episode}"
            sides[0].send("choose")
            action, shown = sides[0].receive(f"choosing an action {when})")
            if failure := on_both(f"{when}, action {shown})", "step", action):
                return failure
            sides[0].send("is_over")
            if sides[0].receive(f"{when})"):
                episode += 1
                when = f"at seed {seed}, step {step} (the reset after it, for episode {episode})"
                if failure := on_both(when, "reset"):
                    return failure
    return None


def _side(name: str, source: Any, rules: Rules, gym: Any, pettingzoo: Any, path: Any) -> Side:
    if _is_factory(source):
        return RemoteSide(name, source, rules, gym, pettingzoo, path)
    kind_of_env(source, "assert_same_episodes")
    if gym or pettingzoo or path:
        raise CompatValueError(
            f"{name} is an env that is made already, so gym=, pettingzoo= and path= cannot apply "
            "to it. Pass a function that makes it, or give a pair with None on its side."
        )
    return LocalSide(name, source, rules)


def _is_factory(source: Any) -> bool:
    return isinstance(source, (str, type)) or (callable(source) and not is_env(source))


def _base_of(env: Any) -> Any:
    base = getattr(env, "unwrapped", env)
    return _base_of(base.legacy_env) if hasattr(type(base), "legacy_env") else base


def _pair(value: Any, name: str) -> Sequence[Any]:
    if not isinstance(value, (tuple, list)):
        return value, value
    if len(value) != 2:
        raise CompatValueError(
            f"{name}= was given {len(value)} values. Give one for both envs, or one for each."
        )
    return value


def _checked_seeds(seeds: Any) -> list[int]:
    given = list(seeds) if isinstance(seeds, Iterable) else []
    if not given or not all(isinstance(seed, Integral) and int(seed) >= 0 for seed in given):
        raise CompatValueError(
            f"seeds= was given {seeds!r}. Give one or more whole numbers, such as range(5)."
        )
    return [int(seed) for seed in given]
