"""Have PettingZoo's classes and helpers give old code, and old envs, their old forms."""

from __future__ import annotations

import functools
from typing import Any

import pettingzoo
import pettingzoo.utils
from pettingzoo.utils import conversions

from ...config import chosen_pettingzoo
from ...deprecations import is_library
from ...restored import hooks
from . import bases, checks, wrappers
from .conversion import as_old, call_across, make_otherwise_for_old_envs
from .games import SUCCESSORS

_WRAPPERS = (
    bases.BaseWrapper,
    bases.BaseParallelWrapper,
    wrappers.AssertOutOfBoundsWrapper,
    wrappers.CaptureStdoutWrapper,
    wrappers.ClipOutOfBoundsWrapper,
    wrappers.OrderEnforcingWrapper,
    wrappers.TerminateIllegalWrapper,
)
# Each old class names today's as its last base.
_OLD_FORMS = {old.__bases__[-1]: old for old in (bases.AECEnv, bases.ParallelEnv, *_WRAPPERS)}
_TODAYS_GAMES = tuple(f"{home.partition('.')[0]}." for home in SUCCESSORS.values())
_CONVERSIONS = ("aec_to_parallel", "parallel_to_aec", "turn_based_aec_to_parallel")
_TAKE_AN_ENV = ("average_total_reward", "random_demo", "save_observation")


def connect() -> None:
    """Put the seams in, if the chosen release's API is not today's."""
    if not chosen_pettingzoo().bare_reset:
        return
    for base in (pettingzoo.AECEnv, pettingzoo.ParallelEnv):
        _give_subclasses_old_bases(base)
    for old in _WRAPPERS:
        make_otherwise_for_old_envs(old.__bases__[-1], functools.partial(_blank, old))
    for name in _CONVERSIONS:
        conversion = getattr(conversions, f"{name}_wrapper")
        make_otherwise_for_old_envs(conversion, functools.partial(_converted, conversion))
    for name in _TAKE_AN_ENV:
        helper = getattr(pettingzoo.utils, name)
        setattr(pettingzoo.utils, name, functools.partial(call_across, helper))
    hooks.after_import("pettingzoo.test", checks.change)


def _give_subclasses_old_bases(base: Any) -> None:
    def __init_subclass__(cls: Any, /, **keywords: Any) -> None:
        super(base, cls).__init_subclass__(**keywords)
        is_todays = is_library(cls.__module__) or cls.__module__.startswith(_TODAYS_GAMES)
        # Only today's classes can be subscripted, as in AECEnv[str, Any, int].
        if not is_todays and "__orig_bases__" not in vars(cls):
            cls.__bases__ = tuple(_OLD_FORMS.get(parent, parent) for parent in cls.__bases__)

    base.__init_subclass__ = classmethod(__init_subclass__)


def _blank(old: type, /, *args: Any, **kwargs: Any) -> Any:
    return object.__new__(old)  # Python goes on to call its __init__.


class _InTurnsKeepingOrder(conversions.parallel_to_aec_wrapper):  # type: ignore[misc]
    """Leaves finished agents where they were in ``agents``. Today's puts them last, by name."""

    def _deads_step_first(self) -> Any:
        places = {agent: place for place, agent in enumerate(self._observations)}
        self.agents.sort(key=lambda agent: places.get(agent, len(places)))
        return super()._deads_step_first()


def _converted(conversion: type, /, *args: Any, **kwargs: Any) -> Any:
    is_to_turns = conversion is conversions.parallel_to_aec_wrapper
    if is_to_turns and chosen_pettingzoo().agents_stay_for_a_step:
        conversion = _InTurnsKeepingOrder
    return as_old(call_across(conversion, *args, **kwargs))
