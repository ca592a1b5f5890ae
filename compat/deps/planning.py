"""Decide what to install for each of a project's requirements."""

from __future__ import annotations

import importlib.metadata
import re
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from importlib.metadata import Distribution

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.version import Version
from tqdm import tqdm

from ..config import version_of
from ..config.requirement import canonical
from ..releases import PettingZooRelease, Release, supersuit_for
from . import packages
from .installer import Installer, Unmet
from .wheels import has_stand_in, requirements_of
from .wishes import Wish

_MOST_STEPS_BACK = 40
# The last releases of these that were built on gym. It spares a walk through all the later ones.
_BEFORE_GYMNASIUM = {
    "pettingzoo": "<1.22",
    "sb3-contrib": "<2",
    "stable-baselines3": "<2",
    "supersuit": "<3.7",
}


@dataclass
class Decision:
    """What becomes of one requirement."""

    wish: Wish
    reason: str = ""  # Why it is not installed as it was asked for.
    ordinary: str = ""  # A requirement that uv resolves, with all that it needs.
    version: str = ""  # What uv should prefer for that, or else the version of ``alone``.
    alone: str = ""  # A release whose own requirements are among ``more``.
    more: list[Wish] = field(default_factory=list)
    failure: str = ""  # What uv said, if the requirement cannot be met.


class Planner:
    """Packages built on gym keep their pins. Other pins give way where they have to.

    Args:
        gym: The release that unpinned packages must fit, or None if the project is not old.
    """

    def __init__(
        self,
        installer: Installer,
        gym: Release | None,
        pettingzoo: PettingZooRelease | None,
        skipped: Collection[str],
    ) -> None:
        self._uv, self._gym, self._pettingzoo, self._skipped = installer, gym, pettingzoo, skipped
        self._seen: dict[str, Wish] = {}

    def decide_all(self, wishes: Sequence[Wish]) -> list[Decision]:
        """Decide on the wishes, and then on what those lead to."""
        decisions: list[Decision] = []
        with ThreadPoolExecutor(8) as pool, tqdm(desc="Planning", leave=False, disable=None) as bar:
            while wishes:
                # SuperSuit has to fit whichever PettingZoo is settled on.
                later = [w for w in wishes if w.name == "supersuit" and len(wishes) > 1]
                new = [
                    fresh for w in wishes if w not in later and (fresh := _if_new(w, self._seen))
                ]
                wishes = later[:1]
                for decision in pool.map(self._decide_or_explain, new):
                    decisions.append(decision)
                    wishes = [*wishes, *decision.more]
                    if decision.wish.name == "pettingzoo" and decision.version:
                        self._pettingzoo = PettingZooRelease(decision.version)
                    bar.update()
        return decisions

    def _decide_or_explain(self, wish: Wish) -> Decision:
        try:
            return self._decide(wish)
        except Unmet as error:
            if wish.is_dispensable:
                return Decision(
                    wish, "left out, since it cannot be installed and does not seem to be needed"
                )
            return Decision(wish, failure="\n".join(str(error).splitlines()[-8:]))

    def _decide(self, wish: Wish) -> Decision:
        name = wish.name
        if name in self._skipped:
            return Decision(wish, "left out, as --skip asks")
        if why := packages.why_unneeded(name):
            return Decision(wish, f"left out, since {why}")
        if name == "gym" or (name in packages.SIMULATORS and has_stand_in(name)):
            extra = [packages.SIMULATORS[name].extra] if name != "gym" else []
            return Decision(wish, "replaced by gym-compat's stand-in", more=wishes_for(extra))
        if name in packages.OUR_EXTRAS and wish.source != "gym-compat":
            more = wishes_for([packages.OUR_EXTRAS[name]])
            return Decision(wish, f"replaced by today's {more[0].name}", more=more)
        if successor := packages.SUCCESSORS.get(name):
            more = [wish._replace(name=successor, specifier="", url="")]
            return Decision(wish, f"replaced by {successor}, its successor", more=more)
        if (kept := self._kept(wish)) is not None:
            return kept
        if wish.url:
            return self._alone(wish, self._uv.fetch(f"{name} @ {wish.url}"))
        floor = packages.OLDEST_THAT_WORK.get(name)
        if floor and wish.specifier and not self._uv.wheel_for(f"{name}>={floor},{wish.specifier}"):
            return self._moved(wish, f">={floor}", "it does not import beside today's libraries")
        return self._from_index(wish)

    def _kept(self, wish: Wish) -> Decision | None:
        """Keep what is installed, unless the pin of a package built on gym says otherwise."""
        names = packages.OPENCV if wish.name in packages.OPENCV else [wish.name]
        if (name := next(filter(version_of, names), None)) is None:
            return None
        installed = importlib.metadata.distribution(name)
        fits = SpecifierSet(wish.specifier).contains(installed.version, prereleases=True)
        if self._is_built_on_gym(installed) or _requires(installed, "gymnasium"):
            if not (fits and self._suits(wish, installed)):
                return None
            return Decision(wish, version=installed.version, more=list(_needs_of(installed, wish)))
        is_newer = all(Version(installed.version) > bound for bound in _bounds(wish.specifier))
        if not fits and not is_newer:
            return None
        # A game's numbers depend on its engine, so the nearest release is worth having.
        may_move_back = not fits and wish.is_of_package and name not in _foundations()
        if may_move_back and self._nearest_wheel(wish) not in (None, installed.version):
            return None
        why = "" if fits else f"{name} {installed.version} is installed already, and is kept"
        return Decision(wish, why, wish._replace(name=name).with_extras, installed.version)

    def _from_index(self, wish: Wish) -> Decision:
        name = wish.name
        version = self._uv.wheel_for(name + wish.specifier)
        nearest = self._nearest_wheel(wish) if version is None else None
        may_move = nearest and name not in packages.WORTH_BUILDING
        if may_move and self._uv.is_compiled(f"{name}=={nearest}"):
            return self._moved(wish, f"=={nearest}", "it has no wheel for this Python")
        if version is not None and name not in packages.COMPANIONS:
            try:
                closure = self._uv.resolve([f"{wish.with_extras}=={version}"])
            except Unmet:
                closure = {"gym": ""}  # Its own requirements need a look.
            is_on_numpy = "numpy" in closure and not closure.keys() & {"gym", "gymnasium"}
            newest = self._uv.wheel_for(name) if is_on_numpy else version
            if newest != version and self._uv.is_compiled(f"{name}=={version}"):
                return self._moved(wish, f"=={newest}", "it may have been compiled for NumPy 1")
            if not closure.keys() & {"gym", "gymnasium", *packages.OUR_EXTRAS, *packages.OPENCV}:
                return Decision(wish, "", wish.with_extras, version)
        try:
            return self._fitting(wish)
        except Unmet:
            if nearest is None:
                raise
            return self._moved(wish, f"=={nearest}", "it cannot be built on this Python")

    def _nearest_wheel(self, wish: Wish) -> str | None:
        lowest = min(_bounds(wish.specifier), default=None)
        fitting = self._uv.wheel_for(wish.name + wish.specifier)
        if fitting or lowest is None:
            return fitting
        return self._uv.wheel_for(f"{wish.name}>={lowest}", "--resolution", "lowest-direct")

    def _moved(self, wish: Wish, specifier: str, why: str) -> Decision:
        decision = self._from_index(wish._replace(specifier=specifier))
        decision.wish, decision.reason = wish, f"moved to a later release, since {why}"
        return decision

    def _fitting(self, wish: Wish) -> Decision:
        """Step back from the newest release that is allowed, to the last that suits the others."""
        limits = [wish.specifier]
        if self._gym is not None and not wish.is_exact:
            limits.append(_BEFORE_GYMNASIUM.get(wish.name, ""))
            if wish.name == "pettingzoo" and self._pettingzoo is not None:
                limits[-1] = f"=={self._pettingzoo.version}"
        if wish.name == "supersuit" and self._pettingzoo is not None and not wish.is_exact:
            limits[1:] = [supersuit_for(self._pettingzoo)]
        try:
            first = found = self._uv.fetch(wish.name + ",".join(filter(None, limits)))
        except Unmet:
            if not any(limits[1:]):
                raise
            return self._alone(wish, self._uv.fetch(wish.name + wish.specifier))
        for _ in range(_MOST_STEPS_BACK):
            if self._suits(wish, found):
                is_held_back = found is not first or any(limits[1:])
                why = f"the last release that fits {self._gym}" if is_held_back else ""
                return self._alone(wish, found, why)
            try:
                earlier = ",".join(filter(None, [*limits, f"<{found.version}"]))
                found = self._uv.fetch(wish.name + earlier)
            except Unmet:
                break
        return self._alone(wish, first, f"none of its releases asks for {self._gym}")

    def _suits(self, wish: Wish, found: Distribution) -> bool:
        if wish.is_exact or self._gym is None:
            return True
        if wish.name == "supersuit" and self._pettingzoo is not None:
            return SpecifierSet(supersuit_for(self._pettingzoo)).contains(found.version)
        if wish.name == "pettingzoo" and self._pettingzoo is not None:
            return found.version == self._pettingzoo.version
        if (gym := _requires(found, "gym")) is not None:
            return gym.specifier.contains(self._gym.version)
        return _requires(found, "gymnasium") is None

    def _is_built_on_gym(self, found: Distribution) -> bool:
        return canonical(found.metadata["Name"]) in packages.COMPANIONS or bool(
            _requires(found, "gym")
        )

    def _alone(self, wish: Wish, found: Distribution, why: str = "") -> Decision:
        name = canonical(found.metadata["Name"])
        alone = f"{name} @ {wish.url}" if wish.url else f"{name}=={found.version}"
        return Decision(wish, why, "", found.version, alone, list(_needs_of(found, wish)))


def wishes_for(extras: Sequence[str]) -> list[Wish]:
    """Give the wishes for some of gym-compat's own extras."""
    return [wish_from(text, "gym-compat") for text in requirements_of(extras)]


def wish_from(text: str, source: str) -> Wish:
    """Make a wish of a package's requirement."""
    parsed = Requirement(text)
    extras = frozenset(map(canonical, parsed.extras))
    return Wish(
        canonical(parsed.name), str(parsed.specifier), source, extras, parsed.url or "", True
    )


def _if_new(wish: Wish, seen: dict[str, Wish]) -> Wish | None:
    """The first wish for a package decides its version. A later one can only add extras."""
    name = packages.OPENCV[0] if wish.name in packages.OPENCV else wish.name
    key = f"{name} for us" if wish.source == "gym-compat" and name in packages.OUR_EXTRAS else name
    if (first := seen.get(key)) is None:
        return seen.setdefault(key, wish)
    if name == "gym":  # Each package's range counts towards the choice of the release.
        return wish
    if wish.extras <= first.extras:
        return None
    seen[key] = first._replace(extras=first.extras | wish.extras)
    return seen[key]


def _requirements(found: Distribution, extras: Collection[str] = ()) -> Iterator[Requirement]:
    for text in found.requires or ():
        try:
            needed = Requirement(text)
        except InvalidRequirement:  # Old tools let a version such as ">=3." through.
            needed = Requirement(re.split(r"[^\w.-]", text)[0] + "".join(text.partition(";")[1:]))
        if not needed.marker or any(needed.marker.evaluate({"extra": e}) for e in ("", *extras)):
            yield needed


def _requires(found: Distribution, name: str) -> Requirement | None:
    return next((r for r in _requirements(found) if canonical(r.name) == name), None)


def _needs_of(found: Distribution, wish: Wish) -> Iterator[Wish]:
    for needed in _requirements(found, wish.extras):
        yield wish_from(str(needed), f"{wish.name} {found.version}")


def _foundations() -> set[str]:
    """Name what is never moved back for a package's sake: what we need, and torch."""
    ours = (r.name for r in _requirements(importlib.metadata.distribution("gym-compat")))
    return {*map(canonical, ours), "torch", "typing-extensions"}


def _bounds(specifier: str) -> list[Version]:
    clauses = (clause for clause in SpecifierSet(specifier) if clause.operator != "!=")
    return [Version(clause.version.removesuffix(".*")) for clause in clauses]
