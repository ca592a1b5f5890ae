"""Where a followed value comes from, and the layers of an env."""

from __future__ import annotations

import ast
import enum
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..gym_ids import TWINS, Twin
from .classes import Class


class Kind(enum.Enum):
    """What sort of expression a value comes from."""

    MADE = "gym.make(...)"
    BUILT = "a call of one of the project's env classes"
    SELF = "self in such a class, or an instance that is built out of sight"
    WRAPPED = "a call of one of gym's wrappers"
    VECTOR = "a call of one of gym.vector's makers"
    INNER = "whatever one of the project's wrappers is given, or one of a vector's envs"
    UNWRAPPED = "env.unwrapped"
    PEELED = "env.env"
    AEC = "a PettingZoo env whose agents take turns"
    PARALLEL = "a PettingZoo env whose agents act at once"
    DOWNGRADED = "compat.downgrade(...)"
    GENERATOR = "np_random"
    FOREIGN = "anything else that arrives where an env does"


GAMES = (Kind.AEC, Kind.PARALLEL)
VIEWS = (Kind.UNWRAPPED, Kind.PEELED)


@dataclass(eq=False)
class Origin:
    """One place that makes an env or a generator."""

    kind: Kind
    node: ast.AST
    cls: Class | None = None
    inner: set[Origin] = field(default_factory=set)  # What it wraps, or is a view of.
    id: str | None = None  # What gym.make is given, if that is known.
    is_computed: bool = False  # Whether only a run showed the id.
    registration: ast.Call | None = None  # The project's own register() for that id.

    @property
    def is_wrapper(self) -> bool:
        """Whether it stands before another env that it was given."""
        if self.cls and self.kind in (Kind.BUILT, Kind.SELF):
            return self.cls.is_wrapper or self.cls.is_proxy
        return self.kind is Kind.WRAPPED

    @property
    def is_outside(self) -> bool:
        """Whether it is made from an id that the project does not register."""
        return self.kind is Kind.MADE and self.registration is None

    @property
    def twin(self) -> Twin | None:
        """Gymnasium's env with the same rules, if it is made from an id that has one."""
        return TWINS.get(self.id or "") if self.is_outside else None


def layers(origins: Iterable[Origin]) -> set[Origin]:
    """Give every env that a call on one of these may pass through."""
    seen = {(origin, False) for origin in origins}
    pending, found = list(seen), set()
    while pending:
        origin, is_bare = pending.pop()
        if origin.kind not in VIEWS and not (is_bare and origin.is_wrapper):
            found.add(origin)
        is_bare = is_bare or origin.kind is Kind.UNWRAPPED
        within = {(inner, is_bare) for inner in origin.inner} - seen
        seen |= within
        pending += within
    return found


def cores(origins: Iterable[Origin]) -> set[Origin]:
    """Give the innermost envs. A wrapper's env counts as one if nobody is seen to give it."""
    return {layer for layer in layers(origins) if not layer.inner and not layer.is_wrapper}


def is_behind_wrappers(origin: Origin) -> bool:
    """Say whether the outermost layer may be one of Gymnasium's, which hand no attributes on."""
    if origin.kind is Kind.PEELED:
        return any(inner.kind is not Kind.MADE for inner in origin.inner)
    if origin.cls and origin.cls.is_proxy:
        others = (layer for layer in layers([origin]) if not (layer.cls and layer.cls.is_proxy))
        return any(map(is_behind_wrappers, others))
    return origin.is_wrapper or origin.kind in (Kind.MADE, Kind.INNER)


@dataclass(eq=False)
class Use:
    """An attribute of an env, with the call of it if there is one."""

    node: ast.Attribute
    origins: set[Origin]
    call: ast.Call | None
    is_mixed: bool = False  # Whether something that is no known env may be here too.
    above: Class | None = None  # The class that calls its parent, as with super().
    passes_self: bool = False  # As in `Base.step(self, action)`.

    @property
    def arguments(self) -> list[ast.expr]:
        """The positional arguments, without ``self``."""
        return self.call.args[self.passes_self :] if self.call else []

    @property
    def kinds(self) -> set[Kind]:
        """The kinds of its origins."""
        return {origin.kind for origin in self.origins}
