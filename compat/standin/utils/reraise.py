"""``gym.utils.reraise``: add words to the exception being handled."""

from __future__ import annotations

import sys
from typing import NoReturn

from ...errors import CompatValueError


class ReraisedException(Exception):
    """The exception ``old_exc``, with text before and after it."""

    def __init__(self, old_exc: BaseException, prefix: str | None, suffix: str | None) -> None:
        super().__init__(old_exc, prefix, suffix)
        self.old_exc, self.prefix, self.suffix = old_exc, prefix, suffix

    def __str__(self) -> str:
        original = f"{full_class_name(self.old_exc)}: {self.old_exc}"
        return "\n\n".join(filter(None, [self.prefix, original, self.suffix]))


def full_class_name(o: object) -> str:
    """Name an object's class, with its module unless it is a builtin."""
    return f"{type(o).__module__}.{type(o).__name__}".removeprefix("builtins.")


def reraise(prefix: str | None = None, suffix: str | None = None) -> NoReturn:
    """Raise a ``ReraisedException`` in place of the current one, with its traceback."""
    current = sys.exc_info()[1]
    if current is None:
        raise CompatValueError("There is no exception to reraise. Call this in an except block.")
    raise ReraisedException(current, prefix, suffix).with_traceback(current.__traceback__) from None
