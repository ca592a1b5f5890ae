"""Find the first reset or step at which two runs differ."""

from __future__ import annotations

import marshal
from array import array
from collections import Counter, defaultdict, deque
from collections.abc import Container, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from .records import Event, Site, read_records
from .values import spelt

_FIELDS = ("action", "observation", "reward", "done")
_LONGEST_VALUE = 300


class Difference(NamedTuple):
    """What differs, and what each run had there."""

    what: str
    before: str = ""
    after: str = ""
    site: Site | None = None
    field: str = ""


class Episode:
    """What one env did from a reset to the next. The events themselves stay in their file."""

    __slots__ = ("content", "env", "number", "path", "positions", "start")

    def __init__(self, path: Path, env: int, number: int, first: Event) -> None:
        self.path, self.env, self.number = path, env, number
        self.start = hash((first.method, first.observation))
        self.content = 0
        self.positions = array("q")

    def events(self) -> Iterator[Event]:
        """Read the events."""
        with self.path.open("rb") as file:
            for position in self.positions:
                file.seek(position)
                yield Event(*marshal.load(file))


class Trace:
    """The episodes of all processes of a run, and how many events of each kind they hold."""

    def __init__(self, folder: Path) -> None:
        self.episodes: list[Episode] = []
        self.counts: Counter[str] = Counter()
        self.envs = 0
        for path in sorted(folder.glob("*.events")):
            current: dict[int, Episode] = {}
            for position, record in read_records(path):
                event = Event(*record)
                episode = current.get(event.env)
                if episode is None or event.method == "reset":
                    self.envs += episode is None
                    env, number = (episode.env, episode.number + 1) if episode else (self.envs, 1)
                    episode = current[event.env] = Episode(path, env, number, event)
                    self.episodes.append(episode)
                episode.positions.append(position)
                episode.content = hash((episode.content, *record[4:8]))
                self.counts[event.method] += 1


def differences(old: Trace, new: Trace, ignored: Container[str] = ()) -> Iterator[Difference]:
    """Give the differences, from the first. ``ignored`` holds fields of ``info``."""
    # A seed that only one run shows may have gone another way, as through np_random.
    doubtful_seeds: dict[int, Difference] = {}
    for before, after in _paired(old, new):
        episode = before or after
        assert episode is not None
        env = f"env {episode.env}, " * (old.envs > 1)
        steps = 0
        for one, other in zip_longest(*(e.events() if e else () for e in (before, after))):
            steps += (one or other).method == "step"
            moment = f"step {steps}" if steps else "the reset"
            place = f"{env}episode {episode.number}, {moment}"
            for field, *values in _unequal(one, other, ignored):
                spell = str if field == "call" else spelt
                sides = (spell(value)[:_LONGEST_VALUE] for value in values)
                found = Difference(f"{place}: {field}", *sides, (other or one).site, field)  # type: ignore[call-arg,arg-type]
                if field == "seed" and None in values:
                    doubtful_seeds[episode.env] = found
                elif field in ("observation", "reward") and episode.env in doubtful_seeds:
                    yield doubtful_seeds[episode.env]
                else:
                    yield found


def _paired(old: Trace, new: Trace) -> Iterator[tuple[Episode | None, Episode | None]]:
    """Pair episodes by what happened in them, since workers take their tasks in any order."""
    alike: dict[int, deque[Episode]] = defaultdict(deque)
    for episode in new.episodes:
        alike[episode.content].append(episode)
    pairs = [(e, alike[e.content].popleft() if alike[e.content] else None) for e in old.episodes]
    matched = {partner for _, partner in pairs}
    spare = {episode: None for episode in new.episodes if episode not in matched}
    if spare and len({episode.path for episode in (*old.episodes, *new.episodes)}) <= 2:
        yield from zip_longest(old.episodes, new.episodes)  # One process, whose order tells more.
        return
    for episode, partner in pairs:
        if partner is None and spare:
            same_start = (other for other in spare if other.start == episode.start)
            partner = next(same_start, None) or next(iter(spare))
            del spare[partner]
        yield episode, partner
    yield from ((None, episode) for episode in spare)


def _unequal(
    one: Event | None, other: Event | None, ignored: Container[str]
) -> Iterator[tuple[str, object, object]]:
    if one is None or other is None or one.method != other.method:
        ended = "no further call in this episode"
        before, after = (
            f"a call of {event.method}()" if event else ended for event in (one, other)
        )
        yield "call", before, after
        return
    for field in ("seed", *_FIELDS):
        if getattr(one, field) != getattr(other, field):
            yield field, getattr(one, field), getattr(other, field)
    if one.truncated is not None and one.truncated != other.truncated:
        yield "truncated and not terminated", one.truncated, other.truncated
    # Gymnasium's envs and wrappers put more in `info`, which old code does not look at.
    for field, value in one.info.items():
        if field not in ignored and value != other.info.get(field, "missing"):
            yield field, value, other.info.get(field, "missing")
