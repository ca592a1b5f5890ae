"""Choose the releases for ``import gym`` and ``import pettingzoo``, and say why."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import CompatError, CompatValueError
from ..releases import (
    DEFAULT_GYM,
    DEFAULT_PETTINGZOO,
    PettingZooRelease,
    Release,
    default_gym_beside,
    every_gym_release,
    every_old_pettingzoo_release,
    gym_release,
    pettingzoo_release,
)
from . import PETTINGZOO_VARIABLE, VARIABLE, gym_of_wheel, version_of
from .project import Project
from .text import UnreadFileError, shown

if TYPE_CHECKING:
    from .evidence import Evidence
    from .ranges import R


class Choice(NamedTuple):
    """The releases, each with a phrase that says where it came from."""

    gym: Release
    reason: str
    pettingzoo: PettingZooRelease | None  # None leaves the installed PettingZoo as it is.
    pettingzoo_reason: str


def choose(
    project: Project, gym: str | None = None, pettingzoo: str | None = None, spelling: str = "--{}"
) -> Choice:
    """Choose both releases. ``spelling`` makes the name of the flag or argument that gave one."""
    try:
        games, why = _choose_pettingzoo(project, pettingzoo, spelling.format("pettingzoo"))
    except UnreadFileError:
        if project.code.packages & {"pettingzoo", "supersuit"}:
            raise
        games, why = None, ""  # So that naming gym's release is enough to get past the file.
    return Choice(*_choose_gym(project, gym, spelling.format("gym"), games), games, why)


def _choose_gym(
    project: Project, asked: str | None, argument: str, games: PettingZooRelease | None
) -> tuple[Release, str]:
    if named := _named(project, "gym", asked, argument, VARIABLE, gym_release):
        return named
    from .evidence import of_gym

    evidence, default = of_gym(project.code), default_gym_beside(games)
    pinned, doubt = _pinned(project, "gym", every_gym_release(), default, evidence)
    if pinned is not None:
        return pinned
    if wheel := gym_of_wheel():
        return wheel, _judged(wheel, "from the wheel that is installed", [wheel], evidence)[
            1
        ] + doubt
    reason = "the default" if default == DEFAULT_GYM else f"the oldest for {games}"
    reason += "" if doubt else ", since no pin of gym was found"
    release, reason = _judged(default, reason, every_gym_release(), evidence)
    return release, reason + doubt


def _choose_pettingzoo(
    project: Project, asked: str | None, argument: str
) -> tuple[PettingZooRelease | None, str]:
    name = "pettingzoo"
    if named := _named(project, name, asked, argument, PETTINGZOO_VARIABLE, pettingzoo_release):
        return named
    from .evidence import of_pettingzoo

    every = every_old_pettingzoo_release()
    if (pin := project.pin(name)) and (later := _later_pettingzoo(str(pin.specifier), every)):
        return later, f"from {name}{pin.specifier} in {shown(pin.path)}"
    evidence = of_pettingzoo(project.code)
    pinned, doubt = _pinned(project, name, every, DEFAULT_PETTINGZOO, evidence)
    if pinned is not None:
        return pinned
    installed = evidence and PettingZooRelease(version_of(name) or "1.99")
    if not (against := [e for e in evidence if e.is_decisive and not e.allows(installed)]):
        return None, ""
    release, reason = _judged(DEFAULT_PETTINGZOO, f"from {against[0]}", every, evidence)
    return release, reason + doubt


def _later_pettingzoo(specifier: str, old: Sequence[PettingZooRelease]) -> PettingZooRelease | None:
    """Give the release that a pin names, if it is newer than every release with an old API."""
    from .ranges import allowed_by

    named = re.search(r"(?:[=~>]=|>)(\d+\.\d+(\.\d+)?)", specifier)
    if named is None or allowed_by(specifier, old) or allowed_by(f">{named[1]}", old):
        return None
    return pettingzoo_release(named[1])


def _named(
    project: Project,
    package: str,
    asked: str | None,
    argument: str,
    variable: str,
    release_of: Callable[[object], R],
) -> tuple[R, str] | None:
    """Take the argument, else the variable, else the project's setting."""
    if asked is not None:
        return release_of(asked), f"from {argument}"
    value: Any = os.environ.get(variable) or None
    source = variable
    if value is None:
        table, path = project.setting(package)
        if (value := table.get(package)) is None:
            return None
        source = f"[tool.gym-compat] in {shown(path)}"
    try:
        return release_of(value), f"from {source}"
    except CompatError as error:
        raise type(error)(f"In {source}: {error}") from None


def _pinned(
    project: Project,
    package: str,
    every: Sequence[R],
    default: R,
    evidence: Sequence[Evidence],
) -> tuple[tuple[R, str] | None, str]:
    """Give the choice that the pins lead to, or else a sentence on a pin that was passed over."""
    if not (pins := project.pins(package)):
        unread = project.unreadable(package)
        return None, unread and f". {unread}, which could not be read as a pin"
    from .ranges import allowed_by, meant_by
    from .requirement import Role

    allowed, specifiers, doubt = list(every), [], ""
    spelt = [f"{package}{pin.specifier} in {shown(pin.path)}" for pin in pins]
    reasons: list[str] = []
    for pin, spelling in zip(pins, spelt):
        if not (narrower := allowed_by(str(pin.specifier), allowed)):
            doubt = doubt or f". {spelling} disagrees, and was passed over"
        elif narrower != allowed or not reasons:
            allowed = narrower
            specifiers.append(str(pin.specifier))
            reasons.append(spelling)
    is_firm = pins[0].role < Role.OPTIONAL
    if not reasons and is_firm:
        raise CompatValueError(
            f"No release of {package} fits {spelt[0]}. Correct the pin, or name one with "
            f"--{package}."
        )
    if not reasons:
        return None, f". No release fits {spelt[0]}"
    meant, reason = (
        meant_by(",".join(specifiers), allowed, default),
        "from " + " and ".join(reasons),
    )
    release, judgement = _judged(meant, reason, allowed, evidence)
    is_refuted = _objections(evidence, release) > min(
        _objections(evidence, other) for other in every
    )
    if is_refuted and not is_firm:
        return None, f". The code cannot run on {reasons[0]}, so that was passed over"
    if is_refuted:
        doubt += (
            f". If it fails, try --{package} {_judged(default, '', every, evidence)[0].version}"
        )
    within = "" if release == meant else f", within {reasons[0]}"
    return (release, judgement + within + doubt), ""


def _judged(
    preferred: R, reason: str, allowed: Sequence[R], evidence: Sequence[Evidence]
) -> tuple[R, str]:
    """Keep the preferred release if the code can run on it, and else take the nearest that can."""
    decisive = [piece for piece in evidence if piece.is_decisive]
    if all(piece.allows(preferred) for piece in decisive):
        return preferred, reason
    fewest = min(_objections(decisive, release) for release in allowed)
    release = preferred
    if _objections(decisive, preferred) > fewest:
        able = [other for other in allowed if _objections(decisive, other) == fewest]
        misfits = {other: sum(not piece.allows(other) for piece in evidence) for other in able}
        release = preferred.nearest([r for r in able if misfits[r] == min(misfits.values())])
        causes = [e for e in evidence if e.allows(release) and not e.allows(preferred)]
        causes.sort(key=lambda piece: not piece.is_decisive)
        further: list[Evidence] = [piece for piece in causes if piece.what != causes[0].what]
        reason = "from " + " and ".join(map(str, [causes[0], *further[:1]]))
    if against := [piece for piece in decisive if not piece.allows(release)]:
        rivals = (
            e for e in decisive if not any(e.allows(r) and against[0].allows(r) for r in allowed)
        )
        is_possible = any(map(against[0].allows, allowed))
        rival = next((e for e in rivals if is_possible and e.allows(release)), None)
        reason += f". But {against[0]} needs another release"
        reason += f", and conflicts with {rival}" if rival else ""
    return release, reason


def _objections(evidence: Sequence[Evidence], release: object) -> tuple[int, int]:
    """Count the subjects on which the scripts speak against a release, and then all the code."""
    against = [piece for piece in evidence if piece.is_decisive and not piece.allows(release)]
    return len({e.subject for e in against if e.is_in_script}), len({e.subject for e in against})
